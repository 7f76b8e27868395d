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

func TestAnAICraftsWhatBeatsTheEnemyThatItKnowsOf(t *testing.T) {
	for enemy, counter := range map[string]string{"bomber": "fighter", "frigate": "bomber", "fighter": "frigate", "tender": "bomber"} {
		w := load(t, `
settings = { fog = true }
faction = [{ name = "Mind", control = "ai" }, { name = "Foe", control = "none" }]
planet = [{ name = "Aster", links = ["Briar"] }, { name = "Briar" }]
fleet = [{ planet = "Aster", faction = "Mind", class = "scout", count = 2 }, { planet = "Briar", faction = "Foe", class = "`+enemy+`", count = 500 }]
class.tender = { hull = 900, speed = 50, radius = 9, armour = "heavy", drones = { class = "frigate", count = 1, range = 9, rebuild = 9 } }
recipe = [{ class = "miner" }, { class = "scout" }, { class = "fighter" }, { class = "bomber" }, { class = "frigate" }, { class = "warden" }]
reinforcements = { ships = [] }
economy = { home_bases = true, ore = 200, trees = 300 }`)
		w.run(4000)
		class, _ := w.FindClass(counter)
		var counters, warships int32
		for _, s := range w.Inspect(0).Squads() {
			if w.Classes()[s.Class].Damage > 0 {
				warships += s.Ships
			}
			if s.Class == class {
				counters += s.Ships
			}
		}
		if warships < 10 || counters*5 < warships*3 {
			t.Errorf("against %ss it made %+v", enemy, w.Inspect(0).Squads())
		}
	}
}

func TestAnAIThatHasLostItsBaseAndMinersBeginsAgain(t *testing.T) {
	w := load(t, `
faction = [{ name = "Mind", control = "ai" }]
planet = [{ name = "Aster" }]
fleet = [{ planet = "Aster", faction = "Mind", class = "turret", count = 1 }]
economy = { home_bases = true, miners = 0, ore = 200, trees = 300 }`)
	for _, part := range w.ground().bases[0].parts.All() {
		w.hurt(part.Cell, 1000)
	}
	if w.run(10); len(w.ground().Bases()) != 0 {
		t.Fatal("the base stands")
	}
	if w.run(9000); len(w.ground().Bases()) != 1 || w.ground().Totals().Ships == 0 {
		t.Errorf("after 15 minutes it has made %+v", w.ground().Totals())
	}
}

func TestReliefIsOneMinerForAFactionWithNone(t *testing.T) {
	for name, tables := range map[string]string{
		"viewed":                        `faction = [{ name = "Blue", control = "player", view = "Aster" }]`,
		"unviewed":                      `faction = [{ name = "Blue", control = "player", view = "Void" }]`,
		"with a miner on a bare planet": `faction = [{ name = "Blue", control = "player", view = "Aster" }]` + "\n" + `fleet = [{ planet = "Void", faction = "Blue", class = "miner", count = 1 }]`,
	} {
		w := load(t, tables+`
planet = [{ name = "Aster", owner = "Blue" }, { name = "Void" }]
forest = [{ planet = "Aster", at = [900, 0], spread = 50, count = 50 }]
economy = { home_bases = true, miners = 0, relief = 0.1 }`)
		home := At(w.Galaxy, w.Faction(blue).Home).bases[0]
		w.give(blue, &Demolish{Planet: w.Faction(blue).Home, Cell: home.machines[len(home.machines)-1].Cell}) // the station
		if w.run(50); w.Faction(blue).Ships != 1 {
			t.Errorf("%s, it has %d miners", name, w.Faction(blue).Ships)
		}
	}
}

func TestOnlyAMinerPutsOffADraw(t *testing.T) {
	for class, drawn := range map[string]bool{"miner": false, "barge": true} {
		w := load(t, `
faction = [{ name = "Blue", control = "player" }, { name = "Red", control = "player" }]
planet = [{ name = "Aster" }, { name = "Briar" }]
class.barge = { hull = 9, speed = 9, radius = 1 }
fleet = [{ planet = "Aster", faction = "Blue", class = "`+class+`", count = 1 }, { planet = "Briar", faction = "Red", class = "turret", count = 1 }]
economy = { ore = 200, trees = 300 }`)
		if w.run(600); w.Over() != drawn {
			t.Errorf("with a %s, over is %v", class, w.Over())
		}
	}
}
