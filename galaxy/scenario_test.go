package galaxy_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const sample = `seed = 7

[settings]
bundle = 10

[class.scout]
hull = 100
speed = 60
radius = 3
range = 200
damage = 10
reload = 1.5
shot_speed = 600
accuracy = 0.8

[[faction]]
name = "Красные"
control = "player"
view = "星"

[[faction]]
name = "Blue"
control = "none"

[[planet]]
name = "Aster"
links = ["星"]

[[planet]]
name = "星"

[[fleet]]
planet = "Aster"
faction = "Красные"
class = "scout"
count = 20
at = [-600, 0.5]
spread = 150
to = [0, 0]

[[fleet]]
planet = "星"
faction = "Blue"
class = "frigate"
count = 5
`

func resolve(text string, o galaxy.Overrides) ([]byte, error) {
	return galaxy.Config{}.Resolve("s.toml", []byte(text), o)
}

func TestAScenarioBecomesAGalaxy(t *testing.T) {
	g := start(t, sample)
	scout, _ := g.FindClass("scout")
	want := planet.Class{
		Name: "scout", Hull: 100 * fixed.Point, Speed: 60 * fixed.Unit, Radius: 3 * fixed.Unit, Range: 200 * fixed.Unit,
		Damage: 10 * fixed.Point, Reload: 1500, ShotSpeed: 600 * fixed.Unit, Accuracy: 52429,
	}
	if len(g.Classes()) != 2 || g.Classes()[scout] != want {
		t.Errorf("the classes are %+v, want the frigate and %+v", g.Classes(), want)
	}
	if g.Seats() != 1 || g.Seat(0).View != 1 || !slices.Equal(g.Route(1, 0), []int{0}) {
		t.Errorf("seat 0 of %d is %+v, and the way back is %v", g.Seats(), g.Seat(0), g.Route(1, 0))
	}
	for _, ship := range ships(g, 0) {
		if ship.ID > 20 || !ship.Pos.Within(fixed.At(-600, 0), 152*fixed.Unit) || ship.Order.Kind != planet.Move {
			t.Errorf("ship %+v is out of place", ship)
		}
	}
	if s := g.Summary(); s.Ships != 25 || s.Planets[0].Hull["Красные"] != "2000" || s.Planets[1].Owner != "Blue" {
		t.Errorf("the summary is %+v", s)
	}
}

func TestMistakesNameTheFileLineKeyAndCause(t *testing.T) {
	for _, c := range [][3]string{
		{"seed = 7", "sed = 7", `:1: sed: unknown key; the keys here are seed, settings,`},
		{"seed = 7", "seed = 7.5", `:1: seed: want a whole number`},
		{"seed = 7", "seed = 2026-01-01", `, not a date or time`},
		{"seed = 7", "mods = {}", `:1: mods: unknown key`},
		{"seed = 7", "seed = ", `:1: `},
		{"seed = 7", "seed = 7\nseed = 8", `:2: `},
		{"seed = 7", "generate.planets = 5", `planet: a scenario has [[planet]] tables or [generate], not both`},
		{"bundle = 10", "bundle = 11", `:4: settings.bundle: want a whole number from 4 to 10, not 11`},
		{"bundle = 10", "coarse = 'yes'", `:4: settings.coarse: want true or false, not "yes"`},
		{"bundle = 10", "player_shots = 'all'", `:4: settings.player_shots: want one of "incoming", "both", not "all"`},
		{"hull = 100", "hul = 100", `:7: class.scout.hul: unknown key; the keys here are hull, speed,`},
		{"hull = 100", "Hull = 100", `:7: class.scout.Hull: unknown key`},
		{"hull = 100", "", `:6: class.scout.hull: this key is missing`},
		{"hull = 100", "hull = 1e30", `:7: class.scout.hull: want a number from 0.01 to 10000000, not 1000000`},
		{"hull = 100", "hull = 9223372036854775807", `:7: class.scout.hull: want a number from`},
		{"hull = 100", "hull = nan", `:7: class.scout.hull: want a number from 0.01 to 10000000, not NaN`},
		{"hull = 100", "hull = 100\nfield = 5", `:6: class.scout.field_strength: this key is missing`},
		{"speed = 60", "speed = -inf", `:8: class.scout.speed: want a number from 0 to 10000, not -Inf`},
		{"damage = 10", "damage = 0.001", `:11: class.scout.damage: want 0, or else at least 0.01, not 0.001`},
		{"reload = 1.5", "reload = 0", `:12: class.scout.reload: want a number from 0.01 to 3600, not 0`},
		{"reload = 1.5", `reload = "1,5"`, `:12: class.scout.reload: want a number from 0.01 to 3600, not "1,5"`},
		{"accuracy = 0.8", "accuracy = 80", `:14: class.scout.accuracy: want a number from 0 to 1, not 80`},
		{`view = "星"`, `view = "Aser"`, `:19: faction[1].view: there is no planet named "Aser"`},
		{`name = "Blue"`, `name = "Красные"`, `:22: faction[2].name: the name "Красные" is used twice`},
		{`name = "Blue"`, `name = "\u001b[2J"`, `:22: faction[2].name: the name "\x1b[2J" has a control character`},
		{`name = "Blue"`, `name = ""`, `:22: faction[2].name: a name must have 1 to 64 characters`},
		{`control = "none"`, "control = 'ai'\nplanner = 'wise'", `:24: faction[2].planner: there is no planner named "wise"`},
		{`control = "none"`, "control = 'ai'\nplanner_version = 9", `has no version 9; this program's newest is 2`},
		{`links = ["星"]`, `links = ["星", "Moon"]`, `:27: planet[1].links[2]: there is no planet named "Moon"`},
		{`links = ["星"]`, `links = ["Aster"]`, `:27: planet[1].links[1]: a planet can't link to itself`},
		{`links = ["星"]`, `links = "星"`, `:27: planet[1].links: want a list, not "星"`},
		{`links = ["星"]`, `"\u0007" = 1`, `:27: planet[1]."\a": unknown key`},
		{`name = "星"`, `name = "Aster"`, `:30: planet[2].name: the name "Aster" is used twice`},
		{`class = "frigate"`, `class = "frigat"`, `:44: fleet[2].class: there is no class named "frigat"`},
		{"count = 5", "count = -5", `:45: fleet[2].count: want a whole number from 0 to 20000000, not -5`},
		{"count = 5", "count = 20_000_000", `:45: fleet[2].count: this makes 20000020 ships, and the limit is 20000000`},
		{"[-600, 0.5]", "[-3000, 3000]", `:37: fleet[1].at: [-3000, 3000] is beyond the planet`},
		{"[-600, 0.5]", "[-3900, 0]", `:38: fleet[1].spread: 150 around [-3900, 0] reaches beyond the planet`},
		{"[-600, 0.5]", "[5]", `:37: fleet[1].at: want two numbers`},
		{"[-600, 0.5]", strings.Repeat("[", 100_000), `:37: arrays and inline tables are nested`},
		{"[settings]", "[[settings]]", `:3: settings: want a table, not a list of 1`},
		{sample, "", `s.toml: planet: a scenario needs a [[planet]] or [generate]`},
		{sample, strings.Repeat(" ", 32<<20+1), `s.toml: it is larger than 32 MiB`},
	} {
		_, err := resolve(strings.Replace(sample, c[0], c[1], 1), galaxy.Overrides{})
		if !errors.Is(err, galaxy.ErrScenario) || !strings.Contains(err.Error(), c[2]) || !strings.Contains(err.Error(), "s.toml") {
			t.Errorf("%.40q: got %v\nwant %s", c[1], err, c[2])
		}
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	want, err := resolve(sample, galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	crlf := strings.ReplaceAll(sample, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for name, text := range map[string]string{"crlf": crlf, "bom": "\ufeff" + crlf, "utf-16le": little, "utf-16be": big} {
		path := filepath.Join(t.TempDir(), name+".toml")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := (galaxy.Config{}).Load(path, galaxy.Overrides{}); !bytes.Equal(got, want) {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestOverrides(t *testing.T) {
	seed := int64(-9)
	o := galaxy.Overrides{Seed: &seed, Set: []string{"bundle=4", "player_shots=both", "coarse = false"}}
	got, err := resolve(sample, o)
	if err != nil {
		t.Fatal(err)
	}
	edited := strings.NewReplacer("seed = 7", "seed = -9", "bundle = 10", "bundle = 4\nplayer_shots = 'both'\ncoarse = false").Replace(sample)
	if want, _ := resolve(edited, galaxy.Overrides{}); !bytes.Equal(got, want) {
		t.Errorf("overriding gives\n%s\nand editing\n%s", got, want)
	}
	plain, _ := resolve(sample, galaxy.Overrides{})
	if later, err := (galaxy.Config{}).Override(plain, o); !bytes.Equal(later, got) {
		t.Errorf("overriding the setup gives %s, %v", later, err)
	}
	for set, want := range map[string]string{
		"bundle=11": `--set "bundle=11": bundle: want a whole number from 4 to 10`, "bundel=4": "bundel: unknown key", "bundle": "want KEY=VALUE",
	} {
		if _, err := resolve(sample, galaxy.Overrides{Set: []string{set}}); !errors.Is(err, galaxy.ErrScenario) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", set, err, want)
		}
	}
}

func TestAMissingFileListsTheBuiltInScenarios(t *testing.T) {
	if _, err := (galaxy.Config{}).Load("dule", galaxy.Overrides{}); err == nil || !strings.HasSuffix(err.Error(), `campaign, duel, skirmish; did you mean "duel"?`) {
		t.Errorf("got %v", err)
	}
}

// outlook describes a galaxy as seen from one planet: for each distance in wormholes, the ships there.
func outlook(g *galaxy.Galaxy, from int) (rings []string, reached int) {
	seen := map[int]bool{from: true}
	for ring := []int{from}; len(ring) > 0; {
		var next, sizes []int
		for _, at := range ring {
			sizes = append(sizes, g.Planet(at).Len())
			for _, w := range g.Site(at).Wormholes {
				if !seen[w.To] {
					seen[w.To], next = true, append(next, w.To)
				}
			}
		}
		slices.Sort(sizes)
		rings, ring = append(rings, fmt.Sprint(sizes)), next
	}
	return rings, len(seen)
}

func TestGeneratedGalaxiesAreConnectedAndEven(t *testing.T) {
	for _, c := range [][2]int{{2, 1}, {2, 2}, {3, 2}, {5, 3}, {7, 4}, {21, 4}, {100, 7}, {333, 2}, {400, 254}, {galaxy.MaxPlanets, 6}} {
		planets, sides := c[0], c[1]
		scenario := fmt.Sprintf("seed = %d\ngenerate = { planets = %[1]d, fleet.fighter = 9, garrison.turret = 2, garrison_faction = 'N' }\n", planets)
		for side := range sides {
			scenario += fmt.Sprintf("[[faction]]\nname = 'F%d'\ncontrol = 'ai'\n", side)
		}
		g := start(t, scenario+"[[faction]]\nname = 'N'\ncontrol = 'none'\nneutral = true")
		want, _ := outlook(g, g.Faction(0).Home)
		for side := range planet.Faction(sides) {
			f := g.Faction(side)
			if got, reached := outlook(g, f.Home); reached != planets || !slices.Equal(got, want) || f.Ships != 9 || f.Planets != 1 {
				t.Fatalf("%d planets, %d sides: %+v reaches %d and sees %.200s, but the first side %.200s", planets, sides, f, reached, got, want)
			}
		}
	}
}

func TestTheSeedShapesAGeneratedGalaxy(t *testing.T) {
	names := map[string]bool{}
	for seed := range int64(3) {
		setup, err := galaxy.Config{}.Load("skirmish", galaxy.Overrides{Seed: &seed})
		if err != nil || bytes.Contains(setup, []byte("generate")) {
			t.Fatalf("the setup is %s, %v", setup, err)
		}
		names[open(t, galaxy.Config{}, setup).Site(0).Name] = true
	}
	if len(names) != 3 {
		t.Errorf("three seeds gave the first planets %v", names)
	}
}

func FuzzScenario(f *testing.F) {
	f.Add(sample)
	f.Add(chain + "mines = [{ planet = 'C', faction = 'Red' }]")
	f.Add("generate = { planets = 9, fleet = { fighter = 2 } }\nfaction = [{ name = 'A', control = 'ai' }]")
	f.Fuzz(func(t *testing.T, text string) {
		setup, err := modded().Resolve("f.toml", []byte(text), galaxy.Overrides{})
		if err == nil && !hasLargeNumber(text) {
			idle(open(t, modded(), setup), 11)
		}
	})
}

func FuzzSetup(f *testing.F) {
	setup, _ := resolve(sample, galaxy.Overrides{})
	f.Add(setup)
	f.Fuzz(func(_ *testing.T, setup []byte) {
		if hasLargeNumber(string(setup)) {
			return
		}
		if g, err := modded().New(galaxy.Rules, setup); err == nil {
			idle(g, 11)
		}
	})
}

// hasLargeNumber keeps fuzzing from galaxies that are valid but slow.
func hasLargeNumber(text string) bool {
	numbers := strings.FieldsFunc(text, func(r rune) bool { return (r < '0' || r > '9') && r != '_' })
	return slices.ContainsFunc(numbers, func(n string) bool { return len(n) > 4 })
}
