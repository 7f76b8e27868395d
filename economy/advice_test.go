package economy

import (
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

func TestAnAIGrowsItsBaseAndBeginsAnother(t *testing.T) {
	w := load(t, `
faction = [{ name = "Mind", control = "ai" }]
planet = [{ name = "Aster", links = ["Briar"] }, { name = "Briar" }]
fleet = [
  { planet = "Aster", faction = "Mind", class = "turret", count = 1 },
  { planet = "Briar", faction = "Mind", class = "turret", count = 1 },
]
economy = { home_bases = true, ore = 200, trees = 300 }`)
	w.run(9000)
	for i := range 2 {
		g := At(w.Galaxy, i)
		if len(g.Bases()) != 1 || len(g.Bases()[0].Machines()) != 10 || g.Totals().Ships < 15 {
			t.Errorf("after 15 minutes, planet %d has %d bases and made %+v", i, len(g.Bases()), g.Totals())
		}
	}
}

func TestAnAIFindsRoomForABaseInAForest(t *testing.T) {
	w := load(t, `
faction = [{ name = "Mind", control = "ai" }]
planet = [{ name = "Aster" }]
fleet = [{ planet = "Aster", faction = "Mind", class = "miner", count = 1 }]
forest = [{ planet = "Aster", at = [0, 0], spread = 300, count = 5000, amount = 1000 }]`)
	if w.run(1500); len(w.ground().Bases()) != 1 || len(w.ground().Bases()[0].Machines()) == 0 {
		t.Errorf("a lone miner made %+v", w.ground().Totals())
	}
}

func TestBotsBuildInEveryBuiltInScenario(t *testing.T) {
	for _, name := range config().Scenarios() {
		setup, err := config().Load(name, galaxy.Overrides{})
		if err != nil {
			t.Fatal(err)
		}
		w, bot := world{t: t, setup: setup}.fresh(), galaxy.NewBot(0, 1)
		for range 200 {
			w.Step([]lockstep.Entry{w.entry(0, bot.Act(w.Galaxy))})
			w.Step(nil)
			w.Step(nil)
		}
		if got := At(w.Galaxy, w.Faction(0).Home).Totals(); got.Built == 0 || got.Ships == 0 || got.Ore == 0 {
			t.Errorf("%s: in a minute a bot made %+v", name, got)
		}
	}
}
