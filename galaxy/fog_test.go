package galaxy_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// misty is A to D in a row. Blue's ship 1 is a scout, and ships 2 and 3 are not.
const misty = `
settings = { fog = true }
faction = [{ name = "Blue", control = "player", view = "A", team = 1 }, { name = "Red", control = "none" }, { name = "Green", control = "none", team = 1 }]
planet = [{ name = "A", links = ["B"] }, { name = "B", links = ["C"] }, { name = "C", links = ["D"] }, { name = "D" }]
class.eye = { hull = 9, speed = 900, radius = 1, scout = true }
class.fort = { hull = 9, speed = 0, radius = 1, range = 1, damage = 1, reload = 1, shot_speed = 1 }
class.ghost = { hull = 9, speed = 0, radius = 1, cloaked = true }
class.tug = { hull = 9, speed = 900, radius = 1 }
fleet = [
  { planet = "A", faction = "Blue", class = "eye", count = 1 },
  { planet = "A", faction = "Blue", class = "tug", count = 2 },
  { planet = "B", faction = "Red", class = "ghost", count = 4, at = [0, 900] },
  { planet = "C", faction = "Red", class = "fort", count = 3, at = [0, 900] },
  { planet = "D", faction = "Green", class = "tug", count = 1 },
]
`

func seen(s galaxy.Sight) (marks string) {
	for at := range s.Planets() {
		switch p := s.Planet(at); {
		case p.Visible:
			marks += "V"
		case p.Known:
			marks += "m"
		default:
			marks += "-"
		}
	}
	return marks
}

func TestATeamSeesWhereItIsAndRemembersTheRest(t *testing.T) {
	g := start(t, misty)
	if blue, red := seen(g.Sight(0)), seen(g.Sight(1)); blue != "VV-V" || red != "-VV-" || seen(g.SightOfAll()) != "VVVV" {
		t.Fatalf("Blue has %s and Red %s", blue, red)
	}
	if n := len(slices.Collect(g.Sight(0).Ships(1))) + len(g.Sight(0).Planet(1).Squads) + len(slices.Collect(g.Sight(0).Ships(2))); n != 0 || len(g.Sight(1).Planet(1).Squads) != 1 {
		t.Errorf("Blue sees %d cloaked or hidden ships", n)
	}
	step(t, g, `"seat": 0, "view": "C"`, `"seat": 0, "travel": {"planet": "A", "ships": [1], "to": "B"}`)
	if got := seen(g.Sight(0)); got != "VV-V" || g.Site(2).Tier != planet.Viewed {
		t.Errorf("viewing C, Blue has %s, and C is on tier %d", got, g.Site(2).Tier)
	}
	idle(g, 60)
	step(t, g, `"seat": 0, "travel": {"planet": "B", "to": "A"}`)
	idle(g, 60)
	g.Edit(2).Hurt(0, 900)
	idle(g, 20)
	g = restore(t, start(t, misty), g)
	got := g.Sight(0).Planet(2)
	want := galaxy.Sighting{Known: true, Step: got.Step, Owner: 1, Owned: true, Squads: []combat.Squad{{Faction: 1, Class: 1, Ships: 3}}}
	if got.Structures = nil; !reflect.DeepEqual(got, want) || got.Step < 62 || got.Step > 80 || seen(g.Sight(2)) != "VVmV" || seen(g.Sight(1)) != "-VV-" {
		t.Errorf("Blue remembers %+v, and its ally has %s", got, seen(g.Sight(2)))
	}
}

func TestASnapshotWithAnImpossibleMemoryIsRefused(t *testing.T) {
	g := start(t, misty)
	for _, to := range []string{`"A", "ships": [1], "to": "B"`, `"B", "to": "A"`} {
		step(t, g, `"seat": 0, "travel": {"planet": `+to+`}`)
		idle(g, 60)
	}
	for _, squad := range []combat.Squad{{Ships: -1}, {Faction: 3, Ships: 1}, {Class: 4, Ships: 1}} {
		g.Sight(0).Planet(2).Squads[0] = squad
		if err := state.Load(start(t, misty), state.Save(g)); !errors.Is(err, state.ErrBadSnapshot) {
			t.Errorf("a memory of %+v gave %v", squad, err)
		}
	}
}

func TestTheHostCannotLiftTheFog(t *testing.T) {
	g := start(t, misty)
	if _, _, err := g.ParseLine([]byte(`{"step": 1, "settings": {"fog": false}}`)); err == nil {
		t.Error("the line was accepted")
	}
	if step(t, g, `"settings": {"bundle": 5}`); !g.Fog() || start(t, misty, "fog=false").Fog() {
		t.Error("a setting lifted it, or --set did not")
	}
}

// Two galaxies differ only in what Red has on the planets that Blue can't see.
func TestWhatIsHiddenChangesNoPlan(t *testing.T) {
	compared := 0
	for seed := range 6 {
		text := fmt.Sprintf(`
			seed = %d
			settings = { fog = true, balance = false }
			faction = [{ name = "Blue", control = "player", difficulty = "hard" }, { name = "Red", control = "none" }, { name = "W", control = "none", neutral = true }]
			generate = { planets = 30, garrison = { fighter = 9 }, garrison_faction = "W", fleet = { fighter = 60, frigate = 20, scout = 1 } }
			reinforcements = { ships = [] }`, seed)
		a, b := start(t, text), start(t, text)
		frigate, _ := b.FindClass("frigate")
		stuffed := map[int]bool{}
		for at := range b.Planets() {
			if stuffed[at] = !b.Sight(0).Sees(at) && len(b.Route(b.Faction(0).Home, at)) > 3; stuffed[at] {
				for range 100 {
					b.Spawn(at, planet.Launch{Faction: 2, Class: frigate})
				}
			}
		}
		playA, playB := bots(t, a), bots(t, b)
		found := func() bool {
			return slices.ContainsFunc(slices.Collect(maps.Keys(stuffed)), func(at int) bool { return stuffed[at] && b.Sight(0).Planet(at).Known })
		}
		for ; !found() && a.Steps() < 1500; compared++ {
			entriesA, entriesB := playA(), playB()
			if !reflect.DeepEqual(entriesA, entriesB) {
				t.Fatalf("seed %d, step %d: the commands are %v and %v", seed, a.Steps(), entriesA, entriesB)
			}
			a.Step(entriesA)
			b.Step(entriesB)
		}
	}
	if compared < 2000 {
		t.Errorf("only %d steps were compared", compared)
	}
}

func TestARouteAvoidsOnlyTheEnemiesThatAreKnown(t *testing.T) {
	text := strings.Replace(diamond, "faction =", "settings = { fog = true }\nfaction =", 1) + fort("B", 9)
	blind, scouting := start(t, text), start(t, strings.Replace(text, "speed = 300", "speed = 300, scout = true", 1))
	if blind.RouteFor(0, 0, 3)[0] != 1 || scouting.RouteFor(0, 0, 3)[0] != 2 {
		t.Errorf("the routes are %v and %v", blind.RouteFor(0, 0, 3), scouting.RouteFor(0, 0, 3))
	}
}
