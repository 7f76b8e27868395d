package economy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// siege has a base of the Keepers under fire from the Raiders. Its verbs are what the player views,
// who controls the Keepers, and more fleets.
const siege = `
faction = [
  { name = "Watcher", control = "player", view = %q },
  { name = "Keepers", control = %q, view = "Void" },
  { name = "Raiders", control = "none" },
]
planet = [{ name = "Aster" }, { name = "Void" }]
base = [{ planet = "Aster", faction = "Keepers", at = [0, 0], walls = 2, storages = 1 }]
fleet = [%s]

[class]
gun = { hull = 100, speed = 0, radius = 1, range = 500, damage = 10, reload = 1, shot_speed = 1000 }
mortar = { hull = 100, speed = 0, radius = 1, range = 500, damage = 10, reload = 1, shot_speed = 1000, blast = 30 }
dome = { hull = 100000, speed = 0, radius = 1, damage = 0, field = 400, field_strength = 5000 }
`

func besiege(t *testing.T, tier planet.Tier, fleets ...string) world {
	t.Helper()
	view, keepers := "Void", "player"
	if tier == planet.Viewed {
		view = "Aster"
	}
	text := siege
	if tier == planet.Remote {
		keepers, text = "none", strings.Replace(siege, `%q, view = "Void"`, "%q", 1)
	}
	w := load(t, fmt.Sprintf(text, view, keepers, strings.Join(fleets, ", ")))
	if w.run(1); w.Site(0).Tier != tier {
		t.Fatalf("the planet is on tier %d, want %d", w.Site(0).Tier, tier)
	}
	return w
}

func fleet(faction, class string, count, x int) string {
	return fmt.Sprintf(`{ planet = "Aster", faction = %q, class = %q, count = %d, at = [%d, 0] }`, faction, class, count, x)
}

// wounds returns how many passive parts are damaged, and the points that they have lost.
func (w world) wounds() (parts int, points int32) {
	for _, part := range w.ground().bases[0].parts.All() {
		if lost := w.ground().blueprint(part.Kind).Health - part.Health; lost > 0 {
			parts, points = parts+1, points+int32(lost/100)
		}
	}
	return parts, points
}

func TestPartsAreShotBlastedAndShieldedOnEveryTier(t *testing.T) {
	for tier := planet.Viewed; tier <= planet.Remote; tier++ {
		t.Run(fmt.Sprint("tier ", tier), func(t *testing.T) {
			w := besiege(t, tier, fleet("Raiders", "gun", 1, 300))
			w.run(199)
			if parts, points := w.wounds(); parts != 1 || points < 180 || points > 200 {
				t.Errorf("20 s of a gun took %d points from %d parts", points, parts)
			}
			if wall, _ := w.ground().bases[0].at(cell(2, 0, 2)); wall.health == w.ground().blueprint(bases.Wall).Health {
				t.Error("the top of the nearest wall was not hit")
			}

			w = besiege(t, tier, fleet("Raiders", "mortar", 1, 300))
			w.run(99)
			// Three stacks of three on the rim and three foundations inside it, in a circle or a square.
			if parts, _ := w.wounds(); parts != 12 {
				t.Errorf("blasts hurt %d parts, want 12", parts)
			}

			for _, weapon := range []string{"gun", "mortar"} {
				w = besiege(t, tier, fleet("Raiders", weapon, 1, 300), fleet("Keepers", "dome", 1, -300))
				w.run(99)
				row, _ := w.Planet(0).Find(2)
				if _, points := w.wounds(); points != 0 || w.Planet(0).Ship(row).Field >= 5000*100 {
					t.Errorf("a %s took %d points from under a field, which has %v", weapon, points, w.Planet(0).Ship(row).Field)
				}
			}

			w = besiege(t, tier, fleet("Raiders", "gun", 1, 700), fleet("Keepers", "gun", 1, -200))
			w.run(99)
			if _, points := w.wounds(); points != 0 {
				t.Errorf("friends, and enemies out of range, took %d points", points)
			}
		})
	}
}

func TestABaseIsRazedAsFastOnEveryTier(t *testing.T) {
	var viewed int64
	for tier := planet.Viewed; tier <= planet.Remote; tier++ {
		w := besiege(t, tier, fleet("Raiders", "fighter", 20, 900))
		for len(w.ground().Bases()) > 0 && w.Steps() < 3000 {
			w.run(1)
		}
		if tier == planet.Viewed {
			viewed = w.Steps()
		}
		if got := w.Steps(); got == 3000 || got < viewed*9/10 || got > viewed*11/10 {
			t.Errorf("tier %d: razed in %d steps, and in %d when viewed", tier, got, viewed)
		}
		if w.Faction(1).Standing || w.ground().Totals().Lost != 25+32+1 {
			t.Errorf("tier %d: the Keepers stand: %v; %+v", tier, w.Faction(1).Standing, w.ground().Totals())
		}
	}
}

// A far base that changed a battle would show that ships search for targets in a slower way near it.
func TestAFarBaseLeavesABattleAsItIs(t *testing.T) {
	const battle = `fleet = [
  { planet = "Aster", faction = "Blue", class = "fighter", count = 300, at = [-250, 0], spread = 200 },
  { planet = "Aster", faction = "Red", class = "fighter", count = 300, at = [250, 0], spread = 200 },
]
`
	bare := onAster(t, battle+`economy = {}`)
	built := onAster(t, battle+`base = [{ planet = "Aster", faction = "Blue", at = [0, 3600] }]`)
	bare.run(150)
	if built.run(150); bare.Totals() != built.Totals() || bare.Totals().Deaths < 100 {
		t.Errorf("without the base: %+v\nwith it: %+v", bare.Totals(), built.Totals())
	}
}

func TestAnOrderToAttackAPartNeverReachesItsSuccessor(t *testing.T) {
	w := onAster(t, yard)
	w.give(blue, &Build{Kind: bases.Wall, Cell: cell(3, 0, 1)})
	old, _ := w.ground().PartAt(cell(3, 0, 1))
	w.give(blue, &Demolish{Cell: cell(3, 0, 1)})
	w.give(blue, &Build{Kind: bases.Wall, Cell: cell(3, 0, 1)})
	if _, stands := (*system)(w.ground()).Part(old); stands {
		t.Error("the new wall answers to the old one's id")
	}
}

func TestShipsAttackThePartThatTheyAreToldTo(t *testing.T) {
	w := onAster(t, workshop+`
[[fleet]]
planet = "Aster"
faction = "Red"
class = "frigate"
count = 4
at = [900, 0]
spread = 50`)
	station, _ := w.ground().PartAt(w.machine(Station).Cell)
	w.give(red, &galaxy.Attack{Ships: galaxy.AllShips(), Part: station})
	for w.ground().Totals().Lost == 0 && w.Steps() < 1000 {
		w.run(1)
	}
	if _, stands := (*system)(w.ground()).Part(station); stands {
		t.Error("the station was not the first to go")
	}
}
