package galaxy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// diamond has two equally short routes from A to D. Blue has the slow ship 1 and the quick ships 2 to 6 on A.
const diamond = `
faction = [{ name = "Blue", control = "player", view = "A", stance = "guard" }, { name = "Red", control = "none" }]
planet = [
  { name = "A", at = [0, 0], links = ["B", "C"] }, { name = "B", at = [100, 100], links = ["D"] },
  { name = "C", at = [100, -100], links = ["D"] }, { name = "D", at = [200, 0] },
]
class.barge = { hull = 100, speed = 300, radius = 4 }
class.scout = { hull = 100, speed = 900, radius = 2, range = 100, damage = 10, reload = 1, shot_speed = 500 }
class.fort = { hull = 9000, speed = 0, radius = 4, range = 10, damage = 1, reload = 1, shot_speed = 500 }
[[fleet]]
planet = "A"
faction = "Blue"
class = "barge"
count = 1
[[fleet]]
planet = "A"
faction = "Blue"
class = "scout"
count = 5
spread = 50
`

func fort(at string, count int) string {
	return fmt.Sprintf("[[fleet]]\nplanet = %q\nfaction = 'Red'\nclass = 'fort'\ncount = %d\nat = [-3000, 0]\n", at, count)
}

// visits runs a galaxy, and returns the names of the planets that a ship is seen on, in order.
func visits(g *galaxy.Galaxy, id planet.ShipID, steps int) (names string) {
	for range steps {
		g.Step(nil)
		for at := range g.Planets() {
			if _, here := g.Inspect(at).Find(id); here && !strings.HasSuffix(names, g.Site(at).Name) {
				names += g.Site(at).Name
			}
		}
	}
	return names
}

func TestShipsTakeTheSaferOfTwoShortestRoutes(t *testing.T) {
	for forts, want := range map[string]string{fort("B", 2) + fort("C", 1): "ACD", fort("B", 1) + fort("C", 2): "ABD"} {
		g := start(t, diamond+forts)
		route := g.RouteFor(0, 0, 3)
		step(t, g, `"seat": 0, "travel": {"planet": "A", "to": "D"}`)
		if got := visits(g, 2, 200); got != want || g.Site(route[0]).Name != want[1:2] || len(route) != 2 {
			t.Errorf("the ship went %s and the route is %v, want %s", got, route, want)
		}
	}
}

func TestAQueueLeadsAcrossPlanetsByTheRouteThatItNames(t *testing.T) {
	g := start(t, diamond+fort("B", 2))
	step(t, g,
		`"seat": 0, "travel": {"planet": "A", "ships": [[2, 4]], "to": "B"}`,
		`"seat": 0, "travel": {"planet": "A", "to": "D", "queue": true}`,
		`"seat": 0, "move": {"planet": "A", "to": [700, 700], "queue": true}`)
	if end, last := g.EndOfQueue(0, 1); end != 3 || last.To != fixed.At(700, 700) {
		t.Errorf("the queue ends on planet %d with %+v", end, last)
	}
	other := restore(t, start(t, diamond+fort("B", 2)), g)
	if got, direct := visits(g, 2, 400), visits(other, 5, 400); got != "ABD" || direct != "ACD" {
		t.Errorf("one ship went %s, and one with no first trip %s", got, direct)
	}
	same(t, g, other)
	if there := ships(g, 3); len(there) != 6 || slices.ContainsFunc(there, func(s planet.Ship) bool { return !s.Pos.Within(fixed.At(700, 700), 60*fixed.Unit) }) {
		t.Errorf("they ended as %+v", there)
	}
}

func TestAQueuedStopEndsAPatrolAtItsGoal(t *testing.T) {
	g := start(t, diamond)
	step(t, g, `"seat": 0, "patrol": {"planet": "A", "ships": [1], "to": [600, 0]}`, `"seat": 0, "stop": {"planet": "A", "queue": true}`)
	if idle(g, 60); ships(g, 0)[0].Order.Kind != planet.Idle || !ships(g, 0)[0].Pos.Within(fixed.At(600, 0), fixed.Unit) {
		t.Errorf("the ship is %+v", ships(g, 0)[0])
	}
}

func TestAnEscortStaysWithItsShipAcrossTheGalaxy(t *testing.T) {
	for _, c := range []struct{ escorts, escorted planet.ShipID }{{2, 1}, {1, 2}} {
		g := start(t, diamond)
		step(t, g,
			fmt.Sprintf(`"seat": 0, "escort": {"planet": "A", "ships": [%d], "target": %d}`, c.escorts, c.escorted),
			fmt.Sprintf(`"seat": 0, "travel": {"planet": "A", "ships": [%d], "to": "D"}`, c.escorted))
		for range 500 {
			g.Step(nil)
			if there := ships(g, 3); len(there) == 1 && there[0].ID == c.escorts {
				t.Fatalf("%+v: the escort arrived first", c)
			}
		}
		if there := ships(g, 3); len(there) != 2 || there[1].Order.Kind != planet.Escort || !there[0].Pos.Within(there[1].Pos, 80*fixed.Unit) {
			t.Errorf("%+v: they ended as %+v", c, there)
		}
	}
}

func TestATripQueuedBehindAnEscortStartsWhereThatEnds(t *testing.T) {
	g := start(t, diamond+fort("C", 2)+"[class.slayer]\nhull = 9000\nspeed = 0\nradius = 4\nrange = 300\ndamage = 100\nreload = 1000\nshot_speed = 5000\n"+
		"[[fleet]]\nplanet = 'B'\nfaction = 'Red'\nclass = 'slayer'\ncount = 1\nat = [-3000, 0]")
	step(t, g,
		`"seat": 0, "escort": {"planet": "A", "ships": [1], "target": 2}`,
		`"seat": 0, "travel": {"planet": "A", "ships": [1], "to": "D", "queue": true}`,
		`"seat": 0, "travel": {"planet": "A", "ships": [2], "to": "B"}`)
	idle(g, 150)
	step(t, g, `"seat": 0, "move": {"planet": "B", "ships": [2], "to": [-3000, 0]}`)
	var last fixed.Pos
	for range 500 {
		if row, here := g.Inspect(1).Find(1); here {
			last = g.Inspect(1).Ship(row).Pos
		}
		g.Step(nil)
	}
	if mouth := g.Site(1).Wormholes[1].Mouth; len(ships(g, 3)) != 1 || !last.Within(mouth, 400*fixed.Unit) {
		t.Errorf("it left from %v and not %v, and D has %+v", last, mouth, ships(g, 3))
	}
}

func TestAnEscortOfAnEnemyOrOfNobodyLeavesNoTrace(t *testing.T) {
	g, quiet := start(t, diamond+fort("A", 1)), start(t, diamond+fort("A", 1))
	step(t, g, `"seat": 0, "escort": {"planet": "A", "target": 7}`, `"seat": 0, "escort": {"planet": "A", "target": 99}`)
	step(t, quiet)
	same(t, g, quiet)
}

func TestReinforcementsTakeTheirFactionsStanceToItsRallyPoint(t *testing.T) {
	g := start(t, diamond+"[reinforcements]\nevery = 10\nships = ['scout']\nplayers = true\n")
	step(t, g, `"seat": 0, "rally": {"planet": "A", "on": "D", "to": [0, 900]}`)
	g = restore(t, start(t, diamond+"[reinforcements]\nevery = 10\nships = ['scout']\nplayers = true\n"), g)
	idle(g, 150)
	step(t, g, `"seat": 0, "rally": {"planet": "A", "clear": true}`)
	idle(g, 100)
	if there := ships(g, 3); len(there) == 0 || there[0].ID != 7 || there[0].Stance != planet.Guard || !there[0].Pos.Within(fixed.At(0, 900), fixed.Unit) || len(ships(g, 0)) != 7 {
		t.Errorf("the rally point has %+v, and %d stayed", there, len(ships(g, 0)))
	}
}

func TestRules1RefuseTheNewKeysAndCommandsByName(t *testing.T) {
	const why = "came with rules 2"
	for _, text := range []string{diamond, chain + "[[obstacle]]\nplanet = 'A'\nat = [0, 0]\nradius = 5"} {
		if _, err := (galaxy.Config{}).Resolve("s.toml", []byte(text), galaxy.Overrides{Rules: 1}); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v", err)
		}
	}
	setup, err := galaxy.Config{}.Resolve("s.toml", []byte(chain), galaxy.Overrides{Rules: 1})
	if err != nil {
		t.Fatal(err)
	}
	g := openAs(t, galaxy.Config{}, 1, setup)
	for _, c := range []galaxy.Command{&galaxy.Move{Queue: true}, &galaxy.Move{Formation: true}, &galaxy.Patrol{}, &galaxy.Rally{}} {
		if _, err := g.Encode(c); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestAsteroidsNeverWallOffAWormhole(t *testing.T) {
	for seed := range int64(6) {
		for _, scenario := range []string{"duel", "skirmish", "campaign"} {
			setup, err := galaxy.Config{}.Load(scenario, galaxy.Overrides{Seed: &seed})
			if err != nil {
				t.Fatal(err)
			}
			g, rocks := open(t, galaxy.Config{}, setup), 0
			for at := range g.Planets() {
				rocks += len(g.Inspect(at).Obstacles())
				for _, w := range g.Site(at).Wormholes {
					if !g.Planet(at).Connected(w.Mouth, fixed.Pos{}) {
						t.Errorf("%s, seed %d: on %s the wormhole at %v is cut off", scenario, seed, g.Site(at).Name, w.Mouth)
					}
				}
			}
			if rocks < 2*g.Planets() {
				t.Errorf("%s has %d asteroids on %d planets", scenario, rocks, g.Planets())
			}
		}
	}
}

func TestEveryGeneratedHomeHasTheSameAsteroids(t *testing.T) {
	g := load(t, galaxy.Config{}, "skirmish")
	radii := func(f planet.Faction) (all []fixed.Dist) {
		for _, o := range g.Inspect(g.Faction(f).Home).Obstacles() {
			all = append(all, o.Radius)
		}
		return slices.Sorted(slices.Values(all))
	}
	for f := range planet.Faction(4) {
		if len(radii(f)) == 0 || !slices.Equal(radii(f), radii(0)) {
			t.Errorf("home %d has %v, and the first %v", f, radii(f), radii(0))
		}
	}
	bare := start(t, "faction = [{ name = 'A', control = 'ai' }]\ngenerate = { planets = 5, asteroids = false }")
	if n := len(bare.Inspect(0).Obstacles()); n != 0 {
		t.Errorf("with none asked for there are %d", n)
	}
}

// tender is a class whose only arms are its drones.
const tender = "[class.tender]\nhull = 900\nspeed = 900\nradius = 4\ndrones = { class = 'scout', count = 2, range = 500, rebuild = 9 }\n"

func TestACarrierWithNoGunIsAWarshipToRalliesAndRoutes(t *testing.T) {
	g := start(t, diamond+tender+strings.Replace(fort("B", 1), "'fort'", "'tender'", 1))
	if route := g.RouteFor(0, 0, 3); route[0] != 2 {
		t.Errorf("the route is %v, and an enemy carrier is on planet 1", route)
	}
	step(t, g, `"seat": 0, "rally": {"planet": "A", "on": "C"}`)
	class, _ := g.FindClass("tender")
	if got := visits(g, g.Spawn(0, planet.Launch{Class: class}), 100); got != "AC" {
		t.Errorf("a new carrier went %s", got)
	}
}

func TestAModCannotSetARallyPointUnderRules1(t *testing.T) {
	g := openAs(t, galaxy.Config{}, 1, resolveFor(t, galaxy.Config{}, 1, chain))
	(&galaxy.Rally{To: galaxy.RallyPoint{Planet: 1}}).Apply(g, 0)
	if _, set := g.RallyPoint(0, 0); set {
		t.Error("it is set, though a snapshot would lack it")
	}
}
