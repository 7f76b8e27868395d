package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// try carries out a request of Blue's in one step, or returns why it is refused.
func (s still) try(format string, args ...any) error {
	r, err := parseRequest(fmt.Appendf(nil, format, args...))
	if err != nil {
		return err
	}
	encoded, err := r.order(withEconomy(storyView)).encode(s.g, 0)
	var entries []lockstep.Entry
	for _, data := range encoded {
		entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Data: data})
	}
	s.g.Step(entries)
	return err
}

// tell gives ships an order as the page does while it shows a planet.
func (s still) tell(shown int, ships string, queue bool, name, fields string) error {
	return s.try(`{"verb":"order","planet":%d,"ships":%s,"queue":%v,"command":{%q:{"planet":"Aster"%s}}}`, shown, ships, queue, name, fields)
}

func succeed(t *testing.T, errs ...error) {
	t.Helper()
	for i, err := range errs {
		if err != nil {
			t.Fatalf("request %d: %v", i+1, err)
		}
	}
}

func (s still) stepUntil(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for !holds() {
		if s.g.Step(nil); s.g.Steps() > 2000 {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func (s still) wantQueue(t *testing.T, at int, id planet.ShipID, want ...planet.OrderKind) {
	t.Helper()
	var got []planet.OrderKind
	for _, o := range fixture.OrdersOf(s.g, at, id) {
		got = append(got, o.Kind)
	}
	if !slices.Equal(got, want) {
		t.Errorf("ship %d has the orders %v, want %v", id, got, want)
	}
}

func TestAnOrderIsForThePlanetShown(t *testing.T) {
	s := newStill(t, "drill")
	succeed(t, s.tell(fixture.Aster, "[1]", false, "travel", `,"to":"Briar"`), s.tell(fixture.Briar, "[1]", true, "attack_move", `,"to":[9,9]`))
	s.wantQueue(t, fixture.Aster, 1, planet.Travel, planet.AttackMove)
	succeed(t, s.tell(fixture.Aster, "[1]", true, "patrol", `,"to":[9,9]`))
	s.wantQueue(t, fixture.Aster, 1, planet.Travel, planet.AttackMove, planet.Travel, planet.Patrol)
	succeed(t, s.tell(fixture.Crux, "[1]", false, "move", `,"to":[9,9]`))
	s.wantQueue(t, fixture.Aster, 1, planet.Travel, planet.Move)
	succeed(t, s.tell(fixture.Crux, "[1]", false, "travel", `,"to":"Aster"`))
	s.wantQueue(t, fixture.Aster, 1)
}

func TestAnOrderFindsItsShipsOnEveryPlanet(t *testing.T) {
	s := newStill(t, "drill")
	succeed(t, s.tell(fixture.Aster, "[5]", false, "travel", `,"to":"Briar"`))
	s.stepUntil(t, "the scout has left", func() bool { return s.g.Planet(fixture.Aster).Len() == 4 })
	if err := s.tell(fixture.Aster, "[5]", false, "stop", ""); err == nil || !strings.Contains(err.Error(), "on a planet") {
		t.Errorf("an order to a ship in a wormhole got %v", err)
	}
	s.stepUntil(t, "the scout has landed", func() bool { return s.g.Planet(fixture.Briar).Len() == 1 })
	succeed(t, s.tell(fixture.Aster, "[1,4,5]", false, "move", `,"to":[900,900]`))
	s.wantQueue(t, fixture.Aster, 1, planet.Move)
	s.wantQueue(t, fixture.Aster, 2)
	s.wantQueue(t, fixture.Briar, 5, planet.Travel, planet.Move)
}

func TestStrikesAndDispatchesQueue(t *testing.T) {
	s := newStill(t, "siege")
	part, _ := economy.At(s.g, fixture.Aster).PartAt(bases.Cell{X: 16, Y: -5})
	succeed(t, s.tell(0, "[1]", false, "move", `,"to":[900,900]`),
		s.try(`{"verb":"strike","ships":[1],"part":"%d","queue":true}`, part), s.try(`{"verb":"dispatch","to":1,"queue":true}`))
	s.wantQueue(t, fixture.Aster, 1, planet.Move, planet.Attack, planet.Travel)
	if got := s.plans(look{}, 1)[0].Waypoints[1].place; got != (place{320, -100}) {
		t.Errorf("the part's waypoint is at %v", got)
	}
}

func TestStopMakesOnlyPursuersGuard(t *testing.T) {
	s := newStill(t, "drill")
	succeed(t, s.tell(fixture.Aster, "[1,5]", false, "stop", ""))
	for id, want := range map[planet.ShipID]planet.Stance{1: planet.Guard, 2: planet.Pursue, 5: planet.Hold} {
		row, _ := s.g.Planet(fixture.Aster).Find(id)
		if got := s.g.Planet(fixture.Aster).Ship(row).Stance; got != want {
			t.Errorf("ship %d has the stance %d, want %d", id, got, want)
		}
	}
}

func TestAFullQueueIsRefused(t *testing.T) {
	s := newStill(t, "drill")
	full := func(err error) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), "queue is full") {
			t.Errorf("one order too many got %v", err)
		}
	}
	for i := range planet.MaxQueue {
		succeed(t, s.tell(fixture.Aster, "[1]", true, "move", fmt.Sprintf(`,"to":[%d,900]`, i)))
	}
	full(s.tell(fixture.Briar, "[1]", true, "move", `,"to":[0,0]`)) // with its trip, it takes two places
	succeed(t, s.tell(fixture.Aster, "[1]", true, "move", `,"to":[0,-900]`))
	full(s.tell(fixture.Aster, "[1,2]", true, "move", `,"to":[0,900]`))
	full(s.tell(fixture.Aster, "[1]", true, "travel", `,"to":"Briar"`))
	s.wantQueue(t, fixture.Aster, 1, slices.Repeat([]planet.OrderKind{planet.Move}, planet.MaxQueue+1)...)
	s.wantQueue(t, fixture.Aster, 2)
}

// ownPatrol is a mod's command with the name of a built-in one.
type ownPatrol struct{ galaxy.Resign }

func (*ownPatrol) Name() string { return "patrol" }

func TestOnlyTheControlsThatWorkAreOffered(t *testing.T) {
	patrols := galaxy.Mod{Name: "patrols", Version: 1, Commands: []func() galaxy.Command{func() galaxy.Command { return new(ownPatrol) }}}
	for _, c := range []struct {
		rules   int
		mods    []galaxy.Mod
		missing string
	}{
		{2, []galaxy.Mod{economy.Mod()}, ""},
		{2, []galaxy.Mod{patrols}, "patrol"},
		{1, []galaxy.Mod{economy.Mod()}, "attack_move escort formation patrol queue rally stance"},
	} {
		config := galaxy.Config{Mods: c.mods, Workers: 1}
		setup := fixture.Must(config.Load("duel", galaxy.Overrides{Rules: c.rules}))(t)
		var missing []string
		for name, works := range controlsOf(fixture.Must(config.New(c.rules, setup))(t)) {
			if !works {
				missing = append(missing, name)
			}
		}
		if slices.Sort(missing); strings.Join(missing, " ") != c.missing {
			t.Errorf("rules %d with the mod %s lack %v, want %s", c.rules, c.mods[0].Name, missing, c.missing)
		}
	}
}
