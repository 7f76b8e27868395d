package economy

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
)

func TestScenarioMistakes(t *testing.T) {
	const base, ore = `planet = "Aster", faction = "Blue", at = [0, 0]`, `planet = "Aster", at = [0, 0], spread = 9`
	for _, c := range [][2]string{
		{`base = [{ planet = "Astr", faction = "Blue", at = [0, 0] }]`, `Astr`},
		{`base = [{ ` + base + `, furnace = 1 }]`, `furnace: unknown key`},
		{`base = [{ ` + base + `, width = 32 }]`, `width`},
		{`base = [{ ` + base + `, levels = 21 }]`, `levels`},
		{`base = [{ ` + base + `, furnaces = 10 }]`, `do not fit`},
		{`base = [{ ` + base + `, storages = 1, ore = 501 }]`, `ore: the base's storages hold 500`},
		{`base = [{ ` + base + ` }, { ` + base + ` }]`, `620 units apart`},
		{`base = [{ planet = "Aster", faction = "Blue", at = [3990, 0] }]`, `beyond the planet`},
		{`ore = [{ ` + ore + ` }]`, `count: this key is missing`},
		{`ore = [{ ` + ore + `, count = 50001 }]`, `count`},
		{`ore = [{ ` + ore + `, count = 30000 }, { ` + ore + `, count = 30000 }]`, `at most 50000 on a planet`},
		{`ore = [` + strings.Repeat(`{ `+ore+`, count = 1 },`, 65) + `]`, `at most 64`},
		{`forest = [{ planet = "Aster", at = [3000, 0], spread = 1001, count = 1 }]`, `spread: it reaches beyond`},
		{`forest = 3`, `want a list`},
		{`economy = { tree = 1 }`, `tree: unknown key`},
		{`recipe = [{ class = "moon" }]`, `moon`},
		{`recipe = [{ metal = 1 }]`, `class: this key is missing`},
		{`recipe = [{ class = "miner", time = 0 }]`, `time`},
		{`recipe = [{ class = "miner" }, { class = "miner" }]`, `has a recipe already`},
		{`miner = [{ class = "fighter" }]`, `cannot mine`},
		{`miner = [{ class = "miner" }, { class = "miner" }]`, `is a miner already`},
	} {
		_, err := config().Resolve("my.toml", []byte(fmt.Sprintf(twoPlanets, "Aster")+c[0]), galaxy.Overrides{})
		if !errors.Is(err, galaxy.ErrScenario) || !strings.Contains(err.Error(), "my.toml:4: ") || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.80s\n\tgives %v\n\twant line 4 and %q", c[0], err, c[1])
		}
	}
}

func TestTooManyNodesInAGeneratedGalaxyAreRefused(t *testing.T) {
	_, err := config().Resolve("my.toml", []byte(`
faction = [{ name = "Blue", control = "player" }]
generate = { planets = 300 }
economy = { ore = 50000 }`), galaxy.Overrides{})
	if !errors.Is(err, galaxy.ErrScenario) || !strings.Contains(err.Error(), "10000000 in all") {
		t.Error(err)
	}
}

func TestTheTallestBaseStandsWhole(t *testing.T) {
	w := onAster(t, `base = [{ planet = "Aster", faction = "Blue", at = [0, 0], width = 13, depth = 13, levels = 20, walls = 5, stations = 1 }]
forest = [{ planet = "Aster", at = [0, 0], spread = 100, count = 10 }]`)
	if got := w.ground().bases[0].Len(); got != 13*13*20+48*5 || w.machine(Station).Cell != cell(0, 0, 20) {
		t.Errorf("%d parts, and a station at %v", got, w.machine(Station).Cell)
	}
	if trees := w.ground().Deposits()[0].Len(); trees != 0 {
		t.Errorf("%d trees stand inside the base", trees)
	}
}

func TestAMatchWithoutItsKeysIsUnchangedByTheMod(t *testing.T) {
	scenario := fmt.Sprintf(twoPlanets, "Aster") + `fleet = [{ planet = "Aster", faction = "Red", class = "fighter", count = 5 }]`
	with := load(t, scenario)
	setup, err := galaxy.Config{}.Resolve("test.toml", []byte(scenario), galaxy.Overrides{})
	if err != nil || string(setup) != string(with.setup) {
		t.Fatalf("the setups differ; error: %v", err)
	}
	without, err := galaxy.Config{}.New(galaxy.Rules, setup)
	if err != nil {
		t.Fatal(err)
	}
	without.Step(nil)
	if with.run(1); with.Hash() != without.Hash() || with.ground() != nil {
		t.Error("the mod left a trace")
	}
}
