package economy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
)

func TestAScenarioTunesPartsSmeltingAndKits(t *testing.T) {
	w := onAster(t, workshop+`wood = 50
ore = 12
[economy]
kit_share = 0.1
kit_time = 7
smelting = { ore = 3, time = 0.5 }
part.wall = { health = 9, wood = 25 }
part.generator.power = 4
part.station.power = -1`)
	w.give(blue, &Build{Kind: bases.Wall, Cell: cell(3, 3, 1)})
	w.run(20)
	g := w.ground()
	if wall, _ := g.bases[0].at(cell(3, 3, 1)); wall.health != 9*fixed.Point || g.Stock(blue) != (Items{Wood: 25, Metal: 4}) {
		t.Errorf("the wall has health %v, and the stock is %v", wall.health, g.Stock(blue))
	}
	if supply, demand := g.bases[0].Power(); supply != 8 || demand != 4 {
		t.Errorf("the base supplies %d and draws %d, want 8 and 4", supply, demand)
	}
	kit, _ := g.catalogue.product("wall")
	if r := g.Recipes()[kit]; r.Cost != (Items{Wood: 3}) || r.Time != 7*fixed.Second {
		t.Errorf("a wall's kit is %+v", r)
	}
}

func TestFromRules2ASetupHoldsEveryDefault(t *testing.T) {
	for _, tables := range []string{"ore = []", `recipe = [{ class = "fighter" }]`} {
		w := onAster(t, tables)
		var setup struct {
			Economy struct {
				Part          map[string]map[string]float64
				Smelting      map[string]float64
				KitShare      float64 `json:"kit_share"`
				KitTime       float64 `json:"kit_time"`
				AdviceVersion int     `json:"advice_version"`
			}
			Recipe []map[string]any
		}
		if err := json.Unmarshal(w.setup, &setup); err != nil {
			t.Fatal(err)
		}
		e := setup.Economy
		if len(e.Part) != int(kindCount) || len(e.Part["furnace"]) != 4 || len(e.Smelting) != 2 || e.KitShare*e.KitTime == 0 ||
			e.AdviceVersion != len(advisers()) || len(setup.Recipe) == 0 ||
			slices.ContainsFunc(setup.Recipe, func(r map[string]any) bool { return len(r) != 4 }) {
			t.Errorf("with %s the setup is %s", tables, w.setup)
		}
	}
}

func TestEitherRulesOpenEitherSetup(t *testing.T) {
	for _, c := range [][2]int{{1, 2}, {2, 1}} {
		setup, err := config().Load("duel", galaxy.Overrides{Rules: c[0]})
		if err != nil {
			t.Fatal(err)
		}
		g, err := config().New(c[1], setup)
		if err != nil || !slices.Equal(At(g, 0).Blueprints(), new(tuningV1()).blueprints[:]) {
			t.Errorf("rules %d do not play a setup of rules %d with release 1's parts: %v", c[1], c[0], err)
		}
	}
}

func TestMistakesInTuning(t *testing.T) {
	for _, c := range []struct {
		rules     int
		key, want string
	}{
		{1, "part.wall.health = 5", "economy.part: this key came with rules 2, and this match plays rules 1"},
		{2, "part.wal.health = 5", "economy.part.wal: unknown key"},
		{2, "part.wall.health = 0", "economy.part.wall.health: want a number from 0.01 to 1000000"},
		{2, "part.wall.power = 1", "economy.part.wall.power: unknown key"},
		{2, "part.furnace.power = 1", "economy.part.furnace.power: want a whole number from -1000 to 0"},
		{2, "smelting = 5", "economy.smelting: want a table, not 5"},
		{2, "advice_version = 99", "economy.advice_version: want a whole number from 1 to"},
	} {
		text := fmt.Sprintf(twoPlanets, "Aster") + "[economy]\n" + c.key
		if _, err := config().Resolve("t.toml", []byte(text), galaxy.Overrides{Rules: c.rules}); err == nil || !strings.Contains(err.Error(), "t.toml:5: "+c.want) {
			t.Errorf("%s: got %v, want %s", c.key, err, c.want)
		}
	}
}
