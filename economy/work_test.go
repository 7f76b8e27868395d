package economy

import (
	"fmt"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

func TestAFurnaceSmeltsWhileThereIsOreAndRoom(t *testing.T) {
	w := onAster(t, workshop+"ore = 7")
	if w.run(39); w.ground().Stock(blue) != (Items{Ore: 3, Metal: 1}) {
		t.Errorf("after 3.9 s the stock is %v", w.ground().Stock(blue))
	}
	if w.run(100); w.ground().Stock(blue) != (Items{Ore: 1, Metal: 3}) {
		t.Errorf("in the end the stock is %v", w.ground().Stock(blue))
	}

	w = onAster(t, workshop+"ore = 20\nmetal = 499")
	if w.run(200); w.ground().Stock(blue) != (Items{Ore: 16, Metal: 500}) || w.ground().bases[0].wakeAt != frozen {
		t.Errorf("a full storage holds %v, or its base is not frozen", w.ground().Stock(blue))
	}
}

func TestMachinesWorkOnlyWithPower(t *testing.T) {
	for _, view := range []string{"Aster", "Void"} {
		for generators, want := range []int64{0, 3, 4} {
			w := load(t, fmt.Sprintf(twoPlanets, view)+fmt.Sprintf(`base = [{ planet = "Aster", faction = "Blue",
				at = [0, 0], generators = %d, furnaces = 4, storages = 1, ore = 100 }]`, generators))
			if w.run(30); w.ground().Totals().Metal != want {
				t.Errorf("viewing %s, %d generators smelt %d, want %d", view, generators, w.ground().Totals().Metal, want)
			}
		}
	}
}

func TestWorkWaitsWhileThePowerIsOut(t *testing.T) {
	w := onAster(t, `base = [{ planet = "Aster", faction = "Blue", at = [0, 0], generators = 1, furnaces = 1, storages = 1, ore = 2, wood = 30 }]`)
	generator := w.machine(Generator).Cell
	w.run(12)
	w.give(blue, &Demolish{Cell: generator})
	w.run(50)
	if furnace := w.ground().bases[0].Machines()[0]; furnace.Powered || furnace.Progress != 12*fixed.Step {
		t.Fatalf("without power the furnace is %+v", furnace)
	}
	w.give(blue, &Build{Kind: Generator, Cell: generator})
	if w.run(6); w.ground().Totals().Metal != 0 || w.ground().bases[0].Machines()[0].Progress != 19*fixed.Step {
		t.Fatal("the furnace gained or lost time")
	}
	if w.run(1); w.ground().Totals().Metal != 1 {
		t.Error("no metal came after 20 steps with power")
	}
}

func TestAStationCraftsShipsAndKits(t *testing.T) {
	w := onAster(t, workshop+`metal = 25
wood = 2
[[recipe]]
class = "fighter"
metal = 10
time = 3`)
	station := w.machine(Station).Cell
	w.give(blue, &Craft{Cell: station, Product: "wall", Count: 1})
	w.give(blue, &Craft{Cell: station, Product: "fighter", Count: 3})
	if w.run(47); w.Planet(0).Len() != 0 {
		t.Fatal("a ship came early")
	}
	if w.run(1); w.Planet(0).Len() != 1 {
		t.Fatal("no ship came 2 + 3 s after the first order")
	}
	w.run(100)
	if got := w.ground().Stock(blue); w.Planet(0).Len() != 2 || got[Metal] != 5 || got[Kit(bases.Wall)] != 1 {
		t.Errorf("%d ships and %v, want 2 ships, 5 metal and a wall kit", w.Planet(0).Len(), got)
	}
}

// mine has nodes that are small and far apart, so that miners are always on the move.
const mine = workshop + `metal = 40
[[ore]]
planet = "Aster"
at = [600, 0]
spread = 900
count = 150
amount = 4
[[forest]]
planet = "Aster"
at = [-600, 0]
spread = 300
count = 20
amount = 3
`

const twoMiners = `
[[fleet]]
planet = "Aster"
faction = "Blue"
class = "miner"
count = 2
at = [-600, 0]
spread = 100
`

// made runs a base whose station builds more miners, and returns its totals by the planet's clock.
func made(t *testing.T, scenario string, view func(step int) int, settings ...string) map[int64]Totals {
	t.Helper()
	w := load(t, fmt.Sprintf(twoPlanets, "Void")+scenario, settings...)
	w.give(blue, &Craft{Cell: w.machine(Station).Cell, Product: "miner", Count: 12})
	totals := map[int64]Totals{}
	for step := range 1500 {
		w.give(blue, &galaxy.View{Planet: view(step)})
		totals[w.Planet(0).Clock()] = w.ground().Totals()
	}
	return totals
}

func TestAnUnviewedBaseMakesWhatAViewedOneDoes(t *testing.T) {
	views := map[string]func(int) int{
		"unviewed":   func(int) int { return 1 },
		"flickering": func(step int) int { return min(step%17/3, 1) },
	}
	// Miners that the base launches keep time exactly. One that is placed, or comes to rest, is
	// noticed at the end of that bundle.
	for scenario, slack := range map[string]int64{mine: 0, mine + twoMiners: 10} {
		viewed := made(t, scenario, func(int) int { return 0 })
		if end := viewed[1500]; end.Ore < 200 || end.Metal < 50 || end.Ships < 8 {
			t.Fatalf("the viewed base made only %+v", end)
		}
		for name, view := range views {
			for clock, got := range made(t, scenario, view) {
				low, high := viewed[clock-slack], viewed[min(clock+slack, 1501)]
				if got.Metal < low.Metal || got.Metal > high.Metal || got.Ships < low.Ships || got.Ships > high.Ships ||
					slack == 0 && got != low {
					t.Fatalf("%s, step %d: made %+v, want from %+v to %+v", name, clock, got, low, high)
				}
			}
		}
	}
}

func TestMinersFollowTheirWorkAndTheirOrders(t *testing.T) {
	w := onAster(t, mine+twoMiners)
	w.run(200)
	if got := w.ground().Totals(); got.Wood == 0 || got.Ore != 0 {
		t.Fatalf("miners in the forest got %+v", got)
	}
	w.give(blue, &galaxy.Move{Ships: galaxy.AllShips(), To: fixed.At(900, 0)})
	before := w.ground().Totals()
	if w.run(100); w.ground().Totals().Wood != before.Wood || w.ground().Totals().Ore != 0 {
		t.Fatal("miners worked on their way")
	}
	beams := 0
	for range 600 {
		w.run(1)
		for _, m := range w.ground().Miners() {
			row, _ := w.Planet(0).Find(m.Ship)
			if at := w.Planet(0).Ship(row).Pos; m.Mining && !at.Within(m.At, leash) {
				t.Fatalf("a ship at %v mines at %v", at, m.At)
			} else if m.Mining {
				beams++
			}
		}
	}
	if got := w.ground().Totals(); got.Ore < 30 || beams < 300 || got.Wood != before.Wood {
		t.Errorf("miners at the ore got %+v, with %d beams", got, beams)
	}
}

func TestNothingIsMadeFromNothing(t *testing.T) {
	w := onAster(t, mine+twoMiners)
	count := func() (ore, wood int32) {
		all := w.ground().Stock(blue).plus(w.machine(Furnace).Items)
		for _, d := range w.ground().deposits {
			for _, node := range d.field.All() {
				all[d.item] += node.Left
			}
		}
		return all[Ore] + 2*all[Metal], all[Wood]
	}
	ore, wood := count()
	w.run(3000)
	if oreNow, woodNow := count(); oreNow != ore || woodNow != wood || w.ground().Totals().Metal == 0 {
		t.Errorf("%d ore and %d wood became %d and %d", ore, wood, oreNow, woodNow)
	}
}

func TestAMinerWithoutABaseFillsItsHold(t *testing.T) {
	w := onAster(t, `forest = [{ planet = "Aster", at = [-600, 0], spread = 50, count = 50 }]`+twoMiners)
	if w.run(700); w.ground().Stock(blue) != (Items{Wood: 2 * holdRoom}) {
		t.Errorf("two miners hold %v", w.ground().Stock(blue))
	}
	w.Edit(0).Hurt(0, 1000*fixed.Point)
	if w.run(2); w.ground().Stock(blue) != (Items{Wood: holdRoom}) {
		t.Errorf("after one died they hold %v", w.ground().Stock(blue))
	}
}

func TestACapturedMinerWorksForItsNewOwner(t *testing.T) {
	w := onAster(t, `forest = [{ planet = "Aster", at = [-600, 0], spread = 50, count = 50 }]`+twoMiners)
	w.run(10)
	w.Edit(0).SetOwner(0, red)
	if w.run(700); w.ground().Stock(blue) != (Items{Wood: holdRoom}) || w.ground().Stock(red) != (Items{Wood: holdRoom}) {
		t.Errorf("Blue holds %v, and Red %v", w.ground().Stock(blue), w.ground().Stock(red))
	}
}

func TestOnlySoManyMinersWork(t *testing.T) {
	w := onAster(t, `forest = [{ planet = "Aster", at = [0, 0], spread = 500, count = 5000 }]
fleet = [{ planet = "Aster", faction = "Blue", class = "miner", count = 150, spread = 300 }]`)
	w.run(30)
	row, _ := w.Planet(0).Find(1)
	w.Edit(0).Hurt(row, 1000*fixed.Point)
	if w.run(2); len(w.ground().Miners()) != maxMiners || w.Planet(0).Len() != 149 {
		t.Errorf("%d of %d miners work", len(w.ground().Miners()), w.Planet(0).Len())
	}
}

func TestWakingAFrozenBaseChangesNothing(t *testing.T) {
	left, woken := onAster(t, mine+twoMiners), onAster(t, mine+twoMiners)
	freezing, idling := 0, 0
	for range 1500 {
		if wakeAt := left.ground().bases[0].wakeAt; wakeAt == frozen {
			freezing++
		} else if wakeAt > left.Steps()+1 {
			idling++
		}
		woken.ground().bases[0].touch()
		left.Step(nil)
		if woken.Step(nil); left.Hash() != state.HashAfresh(woken) {
			t.Fatalf("the hashes part at step %d", left.Steps())
		}
	}
	if freezing < 100 || idling < 100 {
		t.Errorf("of 1,500 steps, the base was frozen for %d and idle for %d", freezing, idling)
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	w := onAster(t, workshop+`ore = 100
[[ore]]
planet = "Aster"
at = [-600, 0]
spread = 10
count = 5
amount = 1000`+twoMiners)
	w.run(100)
	if n := testing.AllocsPerRun(100, func() { w.Step(nil); w.Hash() }); n != 0 || w.ground().Totals().Ore == 0 {
		t.Errorf("%v allocations a step, with %+v", n, w.ground().Totals())
	}
}

func TestABaseHoldsItsPlanet(t *testing.T) {
	w := load(t, fmt.Sprintf(twoPlanets, "Void")+workshop)
	if w.run(1); w.Site(0).Tier != planet.Held || !w.Site(0).Owned || !w.Faction(blue).Standing {
		t.Errorf("with a base alone, the planet is %+v", w.Site(0))
	}
}
