package galaxy_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// paint gives a planet's ships a colour, in a column. Version 2 added a word and a field.
type paint struct {
	column       string
	Colour, Coat int32
}

func (c *paint) Name() string { return "paint_" + c.column }

func (c *paint) Fields(f *galaxy.Fields) {
	colours := []string{"none", "red"}
	if f.SinceVersion(2, "gold") {
		colours = append(colours, "gold")
	}
	galaxy.Choice(f, "colour", &c.Colour, colours...)
	if f.SinceVersion(2, "coat") {
		f.Optional("coat")
		galaxy.Int(f, "coat", &c.Coat, 0, 9)
	}
}

func (c *paint) Apply(g *galaxy.Galaxy, _ planet.Faction) {
	for row := range g.Edit(0).Len() {
		g.Edit(0).SetValue(g.Column(c.column), row, c.Colour+10*c.Coat)
	}
}

// painter returns a mod with a command for each of its columns.
func painter(name string, version int, columns ...string) galaxy.Mod {
	mod := galaxy.Mod{Name: name, Version: version, Columns: columns}
	for _, column := range columns {
		mod.Commands = append(mod.Commands, func() galaxy.Command { return &paint{column: column} })
	}
	return mod
}

func configOf(mods ...galaxy.Mod) galaxy.Config { return galaxy.Config{Mods: mods, Workers: 1} }

func firstRelease() galaxy.Config { return configOf(painter("a", 1, "bow"), painter("b", 1, "keel")) }

func secondRelease() galaxy.Config {
	a := painter("a", 2, "bow", "stern")
	a.Additions = []galaxy.Addition{{Version: 2, Commands: []string{"paint_stern"}, Columns: []string{"stern"}}}
	return configOf(a, painter("b", 1, "keel"))
}

func resolveFor(t *testing.T, config galaxy.Config, rules int, scenario string) []byte {
	t.Helper()
	setup, err := config.Resolve("test.toml", []byte(scenario), galaxy.Overrides{Rules: rules})
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// replayAlike has two programs play one match, in which painted ships go through wormholes and a
// seat sends these bytes. At every step the newer must have the older's hash, and load its snapshot.
func replayAlike(t *testing.T, older, newer galaxy.Config, rules int, sent ...[]byte) *galaxy.Galaxy {
	t.Helper()
	setup := resolveFor(t, older, rules, chain)
	recorded, replayed := openAs(t, older, rules, setup), openAs(t, newer, rules, setup)
	var entries []lockstep.Entry
	for _, data := range sent {
		entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Data: data})
	}
	for _, g := range []*galaxy.Galaxy{recorded, replayed} {
		step(t, g, `"seat": 0, "paint_keel": {"colour": "red"}`, `"seat": 0, "travel": {"planet": "A", "to": "B"}`)
		g.Step(entries)
	}
	for range 80 {
		same(t, recorded, replayed)
		same(t, recorded, restore(t, openAs(t, newer, rules, setup), recorded))
		recorded.Step(nil)
		replayed.Step(nil)
	}
	if p := replayed.Inspect(1); p.Len() != 10 || p.Value(replayed.Column("keel"), 0) != 1 {
		t.Fatalf("%d ships arrived, want 10 with red keels", p.Len())
	}
	return replayed
}

func wantError(t *testing.T, err, kind error, text string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want %v with %s", err, kind, text)
	}
}

func TestAMatchKnowsOnlyItsOwnVersionOfAMod(t *testing.T) {
	for rules := 1; rules <= galaxy.Rules; rules++ {
		newest := openAs(t, secondRelease(), rules, resolveFor(t, secondRelease(), rules, chain))
		later := []*paint{{column: "stern", Colour: 1}, {column: "bow", Colour: 2}, {column: "bow", Colour: 1, Coat: 3}}
		sent := [][]byte{{1, 1, 1}, {1, 0, 2}} // the new command and the new word, with no field after them
		for _, c := range later {
			data, err := newest.Encode(c)
			if newest.Step([]lockstep.Entry{{Kind: lockstep.Command, Data: data}}); err != nil ||
				newest.Inspect(0).Value(newest.Column(c.column), 0) != c.Colour+10*c.Coat {
				t.Errorf("version 2 did not carry out %+v: %v", c, err)
			}
			sent = append(sent, data)
		}

		g := replayAlike(t, firstRelease(), secondRelease(), rules, sent...)
		if r := g.Inspect(0).Rules(); !slices.Equal(r.Columns, []string{"bow", "keel", "stern"}) || r.LaterColumns != 1 {
			t.Errorf("the columns are %v, of which %d are later", r.Columns, r.LaterColumns)
		}
		for _, data := range sent {
			if line := g.AppendLine(nil, 1, lockstep.Entry{Kind: lockstep.Command, Data: data}); !bytes.Contains(line, []byte(`"raw"`)) {
				t.Errorf("%x is taken for %s", data, line)
			}
		}
		const why = ` came with version 2 of the mod "a", and this match plays version 1`
		for text, want := range map[string]string{
			`{"paint_stern": {"colour": "red"}}`:          `the command "paint_stern"`,
			`{"paint_bow": {"colour": "gold"}}`:           `paint_bow.colour: "gold"`,
			`{"paint_bow": {"colour": "red", "coat": 1}}`: `paint_bow.coat: this key`,
		} {
			_, err := g.ParseCommand([]byte(text))
			wantError(t, err, galaxy.ErrCommand, want+why)
		}
		for i, want := range []string{`"paint_stern"` + why, "colour: want a whole number from 0 to 1", "coat: this key" + why} {
			_, err := g.Encode(later[i])
			wantError(t, err, galaxy.ErrCommand, want)
		}
		if data, err := g.Encode(&paint{column: "bow", Colour: 1}); !bytes.Equal(data, []byte{1, 0, 1}) {
			t.Errorf("a command of version 1 is %x, %v", data, err)
		}
	}
}

func TestFromRules2AnUndeclaredAdditionKeepsOldReplays(t *testing.T) {
	careless := configOf(painter("a", 1, "bow", "stern"), painter("b", 1, "keel"))
	g := replayAlike(t, firstRelease(), careless, 2, []byte{1, 1, 1})
	_, err := g.ParseCommand([]byte(`{"paint_stern": {"colour": "red"}}`))
	wantError(t, err, galaxy.ErrCommand, `"paint_stern" was added to the mod "a" after this match was set up`)

	_, err = firstRelease().New(2, resolveFor(t, careless, 2, chain))
	wantError(t, err, galaxy.ErrMod, `mod "a" has 2 commands and 2 columns, and this program's has 1 and 1`)
}

// gauge is a mod with one value, whose default was 1 under rules 1.
func gauge(newest int32, played *int32) galaxy.Config {
	return configOf(galaxy.Mod{Name: "gauge", Keys: []string{"gauge"}, Start: func(_ *galaxy.Galaxy, _ int, f *galaxy.Fields) {
		f.Table("gauge", func(f *galaxy.Fields) {
			if *played = 1; f.SinceRules(2, "level") {
				f.Defaults(func(f *galaxy.Fields) { galaxy.Int(f, "level", &newest, 0, 9) })
				f.Optional("level")
				galaxy.Int(f, "level", played, 0, 9)
			}
		})
	}})
}

func TestASetupKeepsTheDefaultsThatItWasResolvedWith(t *testing.T) {
	var played int32
	for _, c := range []struct {
		table            string
		resolved, opened int
		want             int32
	}{
		{"{}", 2, 2, 5}, {"{ level = 3 }", 2, 2, 3}, {"{}", 1, 1, 1}, {"{}", 1, 2, 1}, {"{}", 2, 1, 1},
	} {
		setup := resolveFor(t, gauge(5, &played), c.resolved, chain+"gauge = "+c.table)
		if g := openAs(t, gauge(7, &played), c.opened, setup); played != c.want || g.RulesVersion() != c.opened {
			t.Errorf("%+v: rules %d play the level %d", c, g.RulesVersion(), played)
		}
	}
	_, err := gauge(5, &played).Resolve("g.toml", []byte(chain+"gauge.level = 3"), galaxy.Overrides{Rules: 1})
	wantError(t, err, galaxy.ErrScenario, "g.toml:9: gauge.level: this key came with rules 2, and this match plays rules 1")
	_, err = gauge(10, &played).Resolve("", []byte(chain+"gauge = {}"), galaxy.Overrides{})
	wantError(t, err, galaxy.ErrScenario, "gauge: a default is wrong: level: want a whole number from 0 to 9")
	_, err = gauge(5, &played).Load("duel", galaxy.Overrides{Rules: galaxy.Rules + 1})
	wantError(t, err, lockstep.ErrOtherRules, "this program's newest")
}

func TestFromRules2ASetupHoldsThePlacesOfPlanets(t *testing.T) {
	older, newer := resolveFor(t, configOf(), 1, chain), resolveFor(t, configOf(), 2, chain)
	places := func(setup []byte) int { return bytes.Count(setup, []byte(`"at":`)) }
	if places(older) != 0 || places(newer) != 5 {
		t.Errorf("the setups have %d and %d places, want 0 and 5", places(older), places(newer))
	}
}

// Programs written for release 1 pass 1 to New, with a setup that is now resolved for newer rules.
func TestRules1PlayASetupOfTheNewestRules(t *testing.T) {
	want, got := openAs(t, modded(), 1, resolveFor(t, modded(), 1, chain)), openAs(t, modded(), 1, resolveFor(t, modded(), 0, chain))
	for _, g := range []*galaxy.Galaxy{want, got} {
		step(t, g, `"seat": 0, "travel": {"planet": "A", "to": "D"}`)
		idle(g, 100)
	}
	same(t, want, got)
	for _, name := range modded().Scenarios() {
		setup, err := modded().Load(name, galaxy.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		g := openAs(t, modded(), 1, setup)
		if idle(g, 150); g.Totals().Ships == 0 || name == "duel" && g.Totals().Deaths == 0 {
			t.Errorf("%s came to %+v", name, g.Totals())
		}
	}
}

func TestAnEditionResolvesForOlderRules(t *testing.T) {
	mod := galaxy.Mod{
		Name: "a", Version: 2, Keys: []string{"old", "new"}, Classes: "class.tug = { hull = 2, speed = 1, radius = 1 }",
		Additions: []galaxy.Addition{{Version: 2, Keys: []string{"new"}}},
		Editions:  []galaxy.Edition{{Rules: 1, Version: 1, Classes: "class.tug = { hull = 1, speed = 1, radius = 1 }"}},
	}
	var played [2]int
	mod.Start = func(_ *galaxy.Galaxy, _ int, f *galaxy.Fields) { played = [2]int{f.RulesVersion(), f.ModVersion()} }
	setup := resolveFor(t, configOf(mod), 1, chain+"old = true")
	if !bytes.Contains(setup, []byte(`"mods":{"a":1}`)) || !bytes.Contains(setup, []byte(`"tug":{"hull":1,`)) || played != [2]int{1, 1} {
		t.Errorf("the setup is %s, and the versions are %v", setup, played)
	}
	_, err := configOf(mod).Resolve("", []byte(chain+"new = true"), galaxy.Overrides{Rules: 1})
	wantError(t, err, galaxy.ErrScenario, `new: this key came with version 2 of the mod "a"`)
}

func TestAMistakenAdditionIsRefused(t *testing.T) {
	for want, addition := range map[string]galaxy.Addition{
		`lists the column "stem" as an addition, and lacks it`: {Version: 2, Columns: []string{"stem"}},
		"has version 2, and an addition of version 3":          {Version: 3, Columns: []string{"stern"}},
	} {
		mod := painter("a", 2, "bow", "stern")
		mod.Additions = []galaxy.Addition{addition}
		_, err := configOf(mod).Resolve("", []byte(chain), galaxy.Overrides{})
		wantError(t, err, galaxy.ErrMod, want)
	}
}

func TestAColumnMayHaveTheNameOfABuiltInOne(t *testing.T) {
	config := configOf(painter("a", 1, "ready", "hull", "order", "fuse"), painter("b", 1, "keel"))
	for rules := 1; rules <= galaxy.Rules; rules++ {
		g := replayAlike(t, config, config, rules, []byte{1, 0, 1}, []byte{1, 1, 1}, []byte{1, 2, 1}, []byte{1, 3, 1})
		for column, name := range config.Mods[0].Columns {
			if p := g.Inspect(1); p.Value(column, 0) != 1 || p.Ship(0).Hull != 100*fixed.Point {
				t.Errorf("%s is %d on %+v", name, p.Value(column, 0), p.Ship(0))
			}
		}
	}
}

func TestAWriteThroughPlanetLeavesNoStaleHash(t *testing.T) {
	g := startWith(t, firstRelease(), chain)
	for i, write := range []func(p *planet.Planet){
		func(p *planet.Planet) { p.Hurt(0, fixed.Point) },
		func(p *planet.Planet) { p.SetValue(0, 0, 7) },
		func(p *planet.Planet) { p.Launch(0, 0, fixed.Pos{}) },
		func(p *planet.Planet) { p.Run(fixed.Step, planet.Mode{Tier: planet.Viewed}, planet.NewWorker(true, 1)) },
	} {
		before := g.Hash()
		if write(g.Planet(0)); g.Hash() == before || g.Hash() != state.HashAfresh(g) {
			t.Errorf("write %d: the hash was %x, is %x, and should be %x", i, before, g.Hash(), state.HashAfresh(g))
		}
	}
}
