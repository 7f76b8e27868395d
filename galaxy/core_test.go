package galaxy

import (
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy/internal/document"
)

// dance is a command that only these tests have.
type dance struct{ Resign }

func (*dance) Name() string { return "dance" }

func danceCommands() []func() Command { return []func() Command{func() Command { return &dance{} }} }

// withLaterCore builds a scenario as if rules 2 had added the command and the key "dance".
func withLaterCore(t *testing.T, rules int, keys string, mods ...Mod) (*Galaxy, error) {
	core := coreMod()
	core.Keys, core.Commands = append(core.Keys, "dance"), append(core.Commands, danceCommands()...)
	core.Additions = append(core.Additions, Addition{Version: 2, Keys: []string{"dance"}, Commands: []string{"dance"}})
	loaded := append([]Mod{core}, mods...)
	scenario, err := document.FromTOML([]byte("planet = [{ name = 'A' }]\n" + keys))
	if err != nil || checkNames(loaded) != nil {
		t.Fatal(err, checkNames(loaded))
	}
	scenario["mods"] = recordMods(loaded, rules)
	return Config{Workers: 1}.build(loaded, rules, scenario, true)
}

func TestALaterBuiltInIsUnknownToOlderRules(t *testing.T) {
	const why = "came with rules 2, and this match plays rules 1"
	code := []byte{0, byte(len(coreMod().Commands))}
	for rules := 1; rules <= 2; rules++ {
		g, err := withLaterCore(t, rules, "")
		if err != nil {
			t.Fatal(err)
		}
		_, _, decoding := g.decodeCommand(code)
		_, parsing := g.ParseCommand([]byte(`{"dance": true}`))
		_, loading := withLaterCore(t, rules, "dance = true")
		if rules == 2 && (decoding != nil || parsing != nil || loading != nil) ||
			rules == 1 && (decoding == nil || !strings.Contains(parsing.Error(), why) || !strings.Contains(loading.Error(), why)) {
			t.Errorf("rules %d: decoding gave %v, parsing %v and loading %v", rules, decoding, parsing, loading)
		}
	}
}

func TestAModsNameWinsOverALaterBuiltIn(t *testing.T) {
	for rules := 1; rules <= 2; rules++ {
		g, err := withLaterCore(t, rules, "dance = true", Mod{Name: "ball", Keys: []string{"dance"}, Commands: danceCommands()})
		if err != nil {
			t.Fatal(err)
		}
		if data, err := g.Encode(&dance{}); !slices.Equal(data, []byte{1, 0}) || slices.Contains(g.mods[0].Keys, "dance") {
			t.Errorf("rules %d: the command is %x, %v, and the core reads %v", rules, data, err, g.mods[0].Keys)
		}
	}
}

// A name that is missing from the additions would be accepted in a match of rules 1.
func TestRules1HaveOnlyTheNamesOfRelease1(t *testing.T) {
	setup, err := Config{}.Load("duel", Overrides{Rules: 1})
	if err != nil {
		t.Fatal(err)
	}
	g, err := Config{}.New(1, setup)
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(g.mods[0].Keys, " ") + "\n"
	for _, kind := range g.commands {
		c := kind.create()
		if attack, ok := c.(*Attack); ok {
			attack.Target = 1
		}
		text, _ := kind.context.AppendText(nil, described(c.Fields))
		got += kind.name + " " + string(text) + "\n"
	}
	settings, _ := g.EncodeSettings(g.Settings())
	const want = `seed settings class faction planet fleet generate reinforcements
view "Aster"
move {"planet":"Aster","ships":"all","to":[0,0]}
attack {"planet":"Aster","ships":"all","target":1,"part":0}
stop {"planet":"Aster","ships":"all"}
travel {"planet":"Aster","ships":"all","to":"Aster"}
resign true
{"coarse":true,"bundle":10,"bundle_tier2":true,"player_shots":"incoming","balance":true}`
	if got += string(settings); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
