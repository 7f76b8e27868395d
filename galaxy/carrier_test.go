package galaxy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
)

// hangar has Blue's carrier, ship 1, and Red's fort, which destroys a drone with each shot. Blue views the planet %q.
const hangar = `
faction = [{ name = "Blue", control = "player", view = %q }, { name = "Red", control = "none" }]
planet = [{ name = "A", links = ["B"] }, { name = "B" }]
fleet = [
  { planet = "A", faction = "Blue", class = "carrier", count = 1 },
  { planet = "A", faction = "Red", class = "fort", count = 1, at = [-700, 0] },
]
class.carrier = { hull = 500, speed = 100, radius = 9, drones = { class = "drone", count = 5, range = 800, rebuild = 4 } }
class.drone = { hull = 10, speed = 300, radius = 2, range = 100, damage = 10, reload = 1, shot_speed = 900 }
class.fort = { hull = %d, speed = 0, radius = 9, range = 150, damage = 10, reload = %d, shot_speed = 900 }
`

func blueShips(g *galaxy.Galaxy) int { return g.Faction(0).Ships }

func TestACarrierLaunchesReplacesAndRecallsAlikeViewedOrNot(t *testing.T) {
	var left [2]int64
	for i, view := range []string{"A", "B"} {
		g := start(t, fmt.Sprintf(hangar, view, 700, 4))
		idle(g, 30)
		if blueShips(g) != 6 {
			t.Errorf("viewing %s, Blue has %d ships after 3 s", view, blueShips(g))
		}
		idle(g, 120)
		g = restore(t, start(t, fmt.Sprintf(hangar, view, 700, 4)), g)
		left[i] = g.Edit(0).Census()[1].Hull
		for range 500 {
			if g.Step(nil); len(ships(g, 0)) > 7 {
				t.Fatalf("viewing %s, there are %+v", view, ships(g, 0))
			}
		}
		if deaths := g.Totals().Deaths; g.Faction(1).Ships != 0 || blueShips(g) != 1 || deaths < 6 {
			t.Errorf("viewing %s, %d died and these are left: %+v", view, deaths, ships(g, 0))
		}
	}
	if left[0]-left[1] > 3000 || left[1]-left[0] > 3000 {
		t.Errorf("the fort had %d left viewed, and %d unviewed", left[0], left[1])
	}
}

func TestDronesLeaveWithTheirCarrierAndDieWithIt(t *testing.T) {
	g := start(t, fmt.Sprintf(hangar, "A", 1_000_000, 3600))
	idle(g, 60)
	doomed := restore(t, start(t, fmt.Sprintf(hangar, "A", 1_000_000, 3600)), g)
	step(t, g, `"seat": 0, "travel": {"planet": "A", "ships": [1], "to": "B"}`)
	if idle(g, 250); len(ships(g, 1)) != 1 || blueShips(g) != 1 || g.Totals().Deaths != 1 {
		t.Errorf("%d died, and Blue has %d ships", g.Totals().Deaths, blueShips(g))
	}
	doomed.Edit(0).Hurt(0, 1_000_000)
	if idle(doomed, 20); blueShips(doomed) != 0 {
		t.Errorf("these outlived it: %+v", ships(doomed, 0))
	}
}

func TestCarriersInACrowdGetTheirDronesBack(t *testing.T) {
	g := start(t, strings.Replace(fmt.Sprintf(hangar, "A", 700, 3600), "count = 1 }", "count = 100, at = [-300, 0], spread = 300 }", 1))
	if idle(g, 25); blueShips(g) < 590 {
		t.Errorf("Blue has %d ships after the launch", blueShips(g))
	}
	if idle(g, 200); blueShips(g) != 100 || g.Totals().Deaths > 2 {
		t.Errorf("%d died, and Blue has %d ships", g.Totals().Deaths, blueShips(g))
	}
}
