package galaxy_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
)

const composed, combining = "\u00e9", "e\u0301"

// accented defines each name with "É", and uses it with "È".
const accented = `
faction = [{ name = "RÉd", control = "player", view = "VÉnus" }, { name = "Blue", control = "none" }]
planet = [{ name = "VÉnus" }, { name = "Briar", links = ["VÈnus"], owner = "RÈd" }]
fleet = [{ planet = "VÈnus", faction = "RÈd", class = "frÈgate", count = 3 }]
class."frÉgate" = { hull = 9, speed = 9, radius = 1, armour = "blindÉ", range = 9, damage = 1, reload = 1, shot_speed = 9, against."blindÈ" = 2 }
class.tug = { hull = 9, speed = 9, radius = 1, armour = "blindÈ" }
`

func spell(text, defined, used string) string {
	return strings.NewReplacer("É", defined, "È", used).Replace(text)
}

func TestANameIsOneHoweverItsAccentsAreEncoded(t *testing.T) {
	const generated = `
faction = [{ name = "A", control = "ai" }, { name = "GardÉ", control = "none", neutral = true }]
generate = { planets = 3, garrison."frÈgate" = 2, garrison_faction = "GardÈ" }
class."frÉgate" = { hull = 9, speed = 9, radius = 1 }
`
	for _, forms := range [][2]string{{composed, combining}, {combining, composed}} {
		defined, other := forms[0], forms[1]
		for _, text := range []string{accented, generated} {
			load := func(used string) ([]byte, error) {
				return resolve(spell(text, defined, used), galaxy.Overrides{Set: []string{spell("class.frÈgate.hull=5", defined, used)}})
			}
			want, _ := load(defined)
			if got, err := load(other); err != nil || !bytes.Equal(got, want) {
				t.Errorf("got %s, %v\nwant %s", got, err, want)
			}
		}

		g := start(t, spell(accented, defined, defined))
		_, planet := g.FindPlanet("V" + other + "nus")
		_, faction := g.FindFaction("R" + other + "d")
		_, class := g.FindClass("fr" + other + "gate")
		if !planet || !faction || !class {
			t.Errorf("found the planet: %t, the faction: %t, the class: %t", planet, faction, class)
		}
		for line, want := range map[string]string{`"view":"VÈnus"`: `"view":"VÉnus"`, `"join":"VÈnus"`: `"join":"VÈnus"`} {
			step, entry, err := g.ParseLine([]byte(spell(`{"step":1,"seat":0,`+line+"}", defined, other)))
			if got := g.AppendLine(nil, step, entry); err != nil || !bytes.Contains(got, []byte(spell(want, defined, other))) {
				t.Errorf("%s became %+q, %v", line, got, err)
			}
		}
	}
}

func TestUnderRules1AStepFindsOnlyTheExactName(t *testing.T) {
	setup, err := resolve(spell("faction = [{ name = 'Red', control = 'player' }]\nplanet = [{ name = 'VÉnus' }]", composed, ""), galaxy.Overrides{Rules: 1})
	if err != nil {
		t.Fatal(err)
	}
	g, err := galaxy.Config{}.New(1, setup)
	if err != nil {
		t.Fatal(err)
	}
	if _, found := g.FindPlanet("V" + combining + "nus"); found {
		t.Error("a mod finds a planet that it did not find in release 1")
	}
	if _, _, err := g.ParseLine([]byte(`{"step":1,"seat":0,"view":"V` + combining + `nus"}`)); err != nil {
		t.Errorf("a typed line: %v", err)
	}
}

func TestAScenarioMayDefineBothSpellings(t *testing.T) {
	g := start(t, spell(`
faction = [{ name = "Red", control = "player" }]
planet = [{ name = "VÉnus" }, { name = "VÈnus" }]
fleet = [{ planet = "VÈnus", faction = "Red", class = "fighter", count = 3 }]`, composed, combining))
	first, _ := g.FindPlanet("V" + composed + "nus")
	second, _ := g.FindPlanet("V" + combining + "nus")
	if first != 0 || second != 1 || g.Planet(1).Len() != 3 {
		t.Errorf("the planets are %d and %d, and the second has %d ships", first, second, g.Planet(1).Len())
	}
}

func TestANearMissGetsTheNameThatWasMeant(t *testing.T) {
	for _, c := range [][3]string{
		{`planet = "Aster"`, `planet = "ASTER"`, `no planet named "ASTER"; did you mean "Aster"?`},
		{`planet = "Aster"`, `planet = "Aster "`, `; did you mean "Aster"?`},
		{`planet = "Aster"`, `planet = "Moon"`, `no planet named "Moon"`},
		{`faction = "Blue"`, `faction = "Bleu"`, `; did you mean "Blue"?`},
		{`faction = "Красные"`, `faction = "красный"`, `; did you mean "Красные"?`},
		{`class = "scout"`, `class = "scot"`, `; did you mean "scout"?`},
		{`class = "frigate"`, `class = "frigat"`, `no class named "frigat"; did you mean "frigate"?`},
		{`control = "none"`, `control = "AI"`, `; did you mean "ai"?`},
		{`control = "none"`, "control = 'ai'\nplanner = 'conquer'", `; did you mean "conquest"?`},
		{"shot_speed", "shotspeed", `; did you mean "shot_speed"?`},
		{"seed = 7", "mine = []", `:1: mine: unknown key; the keys here are seed, settings, class, faction, planet, fleet, generate, reinforcements, obstacle, mines; did you mean "mines"?`},
		{sample, "generate = { planets = 2, fleet.figter = 1 }\nfaction = [{ name = 'A', control = 'ai' }]", `; did you mean "fighter"?`},
	} {
		_, err := modded().Resolve("s.toml", []byte(strings.Replace(sample, c[0], c[1], 1)), galaxy.Overrides{})
		if err == nil || !strings.HasSuffix(err.Error(), c[2]) {
			t.Errorf("%s: got %v\nwant %s", c[1], err, c[2])
		}
	}
	if _, err := resolve(sample, galaxy.Overrides{Set: []string{"class.bombr.hull=1"}}); err == nil || !strings.HasSuffix(err.Error(), `did you mean "bomber"?`) {
		t.Errorf("--set: got %v", err)
	}
	g := start(t, sample)
	for line, want := range map[string]string{`{"view": "aster"}`: `"Aster"?`, `{"attackmove": {}}`: `"attack_move"?`} {
		if _, err := g.ParseCommand([]byte(line)); err == nil || !strings.HasSuffix(err.Error(), "; did you mean "+want) {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestAHintNamesNoClassThatWouldBeRefusedToo(t *testing.T) {
	setup, err := resolve(sample, galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	_, inSetup := galaxy.Config{}.Override(setup, galaxy.Overrides{Set: []string{"class.bomber.hull=1"}})
	_, inRules1 := galaxy.Config{}.Load("duel", galaxy.Overrides{Rules: 1, Set: []string{"class.scout.hull=1"}})
	for _, err := range []error{inSetup, inRules1} {
		if err == nil || !strings.Contains(err.Error(), "there is no class") || strings.Contains(err.Error(), "did you mean") {
			t.Errorf("got %v", err)
		}
	}
}

func TestWholeNumbersAsDataToolsWriteThem(t *testing.T) {
	g := start(t, sample)
	for line, want := range map[string]string{
		`{"step": 12.0, "seat": 0.0, "stop": {"planet": "Aster", "ships": [[1.0, 1e1], 1.2E+01]}}`: `{"step":12,"seat":0,"stop":{"planet":"Aster","ships":[[1,10],12]}}`,
		`{"step": 1, "settings": {"bundle": 5.0}}`:                                                 `{"step":1,"settings":{"bundle":5}}`,
		`{"step": 1, "raw_host": "7b2262756e646c65223a352e307d"}`:                                  `{"step":1,"raw_host":"7b2262756e646c65223a352e307d"}`, // {"bundle":5.0}, which release 1 drops
		`{"step": 12.5, "seat": 0, "resign": true}`:                                                `not 12.5`,
		`{"step": 12.0000000000000000001, "seat": 0, "resign": true}`:                              `not 12.0000000000000000001`,
		`{"step": 1e999, "seat": 0, "resign": true}`:                                               `not 1e999`,
	} {
		step, entry, err := g.ParseLine([]byte(line))
		got := string(g.AppendLine(nil, step, entry))
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestAStrayCharacterIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"hull = 100", "hull =\u00a0100", ":7: unexpected character U+00A0 (no-break space)"},
		{"hull = 100", "hull\u00a0= 100", ":7: unexpected character U+00A0 (no-break space)"},
		{"hull = 100", "\u3000hull = 100", ":7: unexpected character U+3000 (ideographic space)"},
		{"hull = 100", "hull = 1\u202f000", ":7: unexpected character U+202F (narrow no-break space)"},
		{"[-600,", "[−600,", ":37: unexpected character U+2212 (minus sign)"},
		{`"Blue"`, "“Blue”", ":22: unexpected character U+201C (left double quotation mark)"},
		{`"Blue"`, `"Blue\Été"`, ":22: unexpected character U+00C9 (latin capital letter e with acute) after a backslash"},
		{"class.scout", "class.frégate", ":6: unexpected character U+00E9 (latin small letter e with acute); a name that has it needs quotes"},
	} {
		if _, err := resolve(strings.Replace(sample, c[0], c[1], 1), galaxy.Overrides{}); err == nil || !strings.HasSuffix(err.Error(), c[2]) {
			t.Errorf("%q: got %v\nwant %s", c[1], err, c[2])
		}
	}
	if _, err := start(t, sample).ParseCommand([]byte("{\"view\":\u00a0\"Aster\"}")); err == nil || !strings.HasSuffix(err.Error(), "U+00A0 (no-break space)") {
		t.Errorf("a command: got %v", err)
	}
}

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestAFileOutOfAllProportionIsRefusedUnread(t *testing.T) {
	const deep, wide = "nested more than 32 deep", "a table has more than 10000 keys"
	for text, want := range map[string]string{
		numbered("k%d = 1\n", 50_000):                               ":10001: " + wide,
		numbered("[k%d]\n", 50_000):                                 wide,
		"settings = {" + numbered("k%d = 1, ", 50_000) + "}":        wide,
		numbered("k%[1]d = { a = 1, b = 1, c = 1, d = 1 }\n", 9000): "more than 40000 different keys",
		"[[fleet]]\n" + numbered("k%d = 1\n", 300):                  "more than 256 different keys",
		"fleet = [{" + numbered("k%d = 1, ", 300) + "}]":            "more than 256 different keys",
		strings.Repeat("a.", 200_000) + "a = 1":                     ":1: tables and lists are " + deep,
		"[" + strings.Repeat("a.", 200_000) + "a]":                  deep,
		"a = " + strings.Repeat("[", 99) + strings.Repeat("]", 99):  deep,
		strings.Repeat("a", 400_000) + " = 1":                       "unknown key",
	} {
		if _, err := resolve(text, galaxy.Overrides{}); !errors.Is(err, galaxy.ErrScenario) || !strings.Contains(err.Error(), want) || len(err.Error()) > 400 {
			t.Errorf("%.30q: got %.400v, want %s", text, err, want)
		}
	}
	if _, err := resolve(sample+numbered("[[fleet]]\nplanet = 'Aster'\nfaction = 'Blue'\nclass = 'scout'\ncount = 0 # %d\n", 11_000), galaxy.Overrides{}); err != nil {
		t.Errorf("keys that a list repeats count once, but: %v", err)
	}
}
