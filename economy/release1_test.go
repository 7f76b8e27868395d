package economy

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

// chainOf is planets in a row with no at key, and two AI factions at its ends.
func chainOf(planets int) string {
	text := fmt.Sprintf(`faction = [{ name = "A", control = "ai" }, { name = "B", control = "ai" }]
fleet = [{ planet = "1", faction = "A", class = "fighter", count = 20 }, { planet = "%d", faction = "B", class = "bomber", count = 9 }]
[[planet]]
name = "1"
`, planets)
	for i := 2; i <= planets; i++ {
		text += fmt.Sprintf("[[planet]]\nname = '%d'\nlinks = ['%d']\n", i, i-1)
	}
	return text
}

func generated(planets, sides int) string {
	text := fmt.Sprintf("generate = { planets = %d, garrison.turret = 2, garrison_faction = 'N' }\n", planets)
	for side := range sides {
		text += fmt.Sprintf("[[faction]]\nname = 'F%d'\ncontrol = 'ai'\n", side)
	}
	return text + "[[faction]]\nname = 'N'\ncontrol = 'none'\nneutral = true"
}

// fingerprint plays a scenario under rules 1 with the AI in every seat. It returns digests of the
// setup, of the places, parts and recipes, and of the last state.
func fingerprint(t *testing.T, name, text string, seed, steps int64) string {
	o := galaxy.Overrides{Seed: &seed, Rules: 1}
	setup, err := config().Load(name, o)
	if text != "" {
		setup, err = config().Resolve(name, []byte(text), o)
	}
	if err != nil {
		t.Fatal(err)
	}
	g, err := config().New(1, setup)
	if err != nil {
		t.Fatal(err)
	}
	values := sha256.New()
	for i := range g.Planets() {
		fmt.Fprint(values, g.Site(i).At, g.Site(i).Wormholes)
	}
	if ground := At(g, 0); ground != nil {
		fmt.Fprint(values, ground.Blueprints(), ground.Recipes(), ground.catalogue.smelting)
	}
	var vacancies []lockstep.Entry
	for seat := range g.Seats() {
		vacancies = append(vacancies, lockstep.Entry{Kind: lockstep.Vacant, Seat: seat})
	}
	for g.Step(vacancies); g.Steps() < steps; {
		g.Step(nil)
	}
	return fmt.Sprintf("%s, seed %d: setup %.8x, values %.8x, step %d %016x\n", name, seed, sha256.Sum256(setup), values.Sum(nil), steps, g.Hash())
}

// The record was made with release 1's code, and no script rewrites it. It holds what is sealed, in
// the galaxy and here: classes, scenarios, the generator, places, parts, the planner and the advice.
func TestRules1ResolveAndPlayAsRelease1Did(t *testing.T) {
	var got strings.Builder
	for _, c := range []struct {
		name, text  string
		seed, steps int64
	}{
		{"duel", "", 1, 6000},
		{"skirmish", "", 1, 2000},
		{"skirmish", "", 2, 1},
		{"campaign", "", 1, 300},
		{"a small ring", chainOf(3), 1, 1000},
		{"the largest ring", chainOf(16), 1, 1000},
		{"rows", chainOf(17), 1, 1000},
		{"one side", generated(2, 1), 3, 1},
		{"three sides", generated(14, 3), 4, 1000},
		{"seven sides", generated(1200, 7), 5, 1},
		{"colonies", "economy = { home_bases = true, ore = 200, trees = 300 }\n" + chainOf(5), 1, 9000},
		{"a lone miner", `faction = [{ name = "A", control = "ai" }]
planet = [{ name = "1" }]
fleet = [{ planet = "1", faction = "A", class = "miner", count = 1 }]
forest = [{ planet = "1", at = [0, 0], spread = 300, count = 3000 }]`, 1, 3000},
		{"tables with keys left out", `base = [{ planet = "1", faction = "A", at = [0, 900], storages = 1, wood = 300 }]
ore = [{ planet = "1", at = [0, 0], spread = 100, count = 20 }]
recipe = [{ class = "miner" }, { class = "warden", wood = 1 }]
miner = [{ class = "miner" }]
` + strings.Replace(chainOf(2), `"fighter"`, `"miner"`, 1), 1, 2000},
	} {
		got.WriteString(fingerprint(t, c.name, c.text, c.seed, c.steps))
	}
	want, err := os.ReadFile("testdata/release-1.txt")
	if got.String() != strings.ReplaceAll(string(want), "\r", "") {
		t.Errorf("something sealed has changed (%v): got\n%swant\n%s", err, &got, want)
	}
}
