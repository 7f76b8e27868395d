package planet_test

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// script is a system with no state, which wakes at each multiple of a number of steps, unless that is 0.
type script struct {
	every int64
	run   func(p *planet.Planet)
}

func (script) Describe(*state.Visitor) {}
func (s script) Run(p *planet.Planet)  { s.run(p) }
func (s script) NextAlarm(p *planet.Planet) int64 {
	return (p.Clock()/max(s.every, 1) + 1) * s.every
}

func TestReportsAreTheSameOnEveryTierWatchedOrNot(t *testing.T) {
	party := func(id planet.ShipID, f planet.Faction, c planet.ClassID) combat.Party {
		return combat.Party{ID: id, Faction: f, Class: c}
	}
	gun, victim, runner := party(1, red, 0), party(2, blue, 1), party(3, red, 2)
	want := []combat.Report{
		{Kind: combat.ReportHit, Step: 3, Ship: victim, Pos: fixed.At(150, 0), By: gun, Value: int64(10 * point)},
		{Kind: combat.ReportDeparture, Step: 6, Ship: runner, Pos: fixed.At(0, -1060)},
		{Kind: combat.ReportHit, Step: 13, Ship: victim, Pos: fixed.At(150, 0), By: gun, Value: int64(5 * point)},
		{Kind: combat.ReportDeath, Step: 13, Ship: victim, Pos: fixed.At(150, 0), By: gun},
	}
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		for _, listened := range []combat.ReportKind{0, combat.ReportDeath, combat.ReportDeath | combat.ReportHit | combat.ReportDeparture} {
			f := newField(1, turret, with(dummy, func(c *planet.Class) { c.Hull = 15 * point }), flying(dummy, 100, 1))
			var got []combat.Report
			f.Rules().Listened = listened
			f.Attach("log", script{run: func(p *planet.Planet) { got = append(got, p.Reports()...) }})
			f.Watch(tier == planet.Held)
			f.put(red, 0, 0, 0)
			f.put(blue, 1, 150, 0)
			f.put(red, 2, 0, -1000)
			f.Order(red, everyShip, planet.Order{Kind: planet.Travel, To: fixed.At(0, -1100)})
			f.run(tier, 40)
			if asked := slices.DeleteFunc(slices.Clone(want), func(r combat.Report) bool { return r.Kind&listened == 0 }); !slices.Equal(got, asked) || f.Reports() != nil {
				t.Errorf("listening for %b gave %+v", listened, got)
			}
		}
	})
}

func TestAnAlarmCutsALongRunAtItsStep(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, dummy)
		var woken []int64
		var total fixed.Duration
		f.Attach("timer", script{7, func(p *planet.Planet) {
			if total += p.LocalDeltaTime(); p.Clock()%7 == 0 {
				woken = append(woken, p.Clock())
			}
		}})
		if f.run(tier, 30); !slices.Equal(woken, []int64{7, 14, 21, 28}) || total != 3*fixed.Second {
			t.Errorf("it woke at %v, and ran for %v s", woken, total)
		}
	})
}

func TestSearchesFindWhatAScanWould(t *testing.T) {
	f, dice := war(3, 300), rng.Quality(1)
	f.run(planet.Remote, 25)
	found := 0
	for range 300 {
		at, radius := rng.InDisc(&dice, 600*unit), fixed.Dist(rng.Below(&dice, 400))*unit
		q := planet.Query{Whose: planet.Whose(rng.Below(&dice, 3)), Of: green, Match: func(s planet.Ship) bool { return s.ID%3 != 0 }}
		var want []int
		nearest := -1
		for row, s := range f.Ships() {
			if s.Hull > 0 && q.Match(s) && s.Pos.Within(at, radius) && (q.Whose == planet.Anyone || (s.Faction == red) == (q.Whose == planet.Allies)) {
				if want = append(want, row); nearest < 0 || s.Pos.Sub(at).LenSq() < f.Ship(nearest).Pos.Sub(at).LenSq() {
					nearest = row
				}
			}
		}
		row, ok := f.Nearest(at, radius, q)
		if got := slices.Sorted(maps.Keys(maps.Collect(f.Within(at, radius, q)))); !slices.Equal(got, want) || ok != (nearest >= 0) || ok && row != nearest {
			t.Fatalf("within %v of %v: got %v and %d, want %v and %d", radius, at, got, row, want, nearest)
		}
		found += len(want)
	}
	if found < 1000 {
		t.Errorf("only %d were found", found)
	}
}

func TestATripwireCatchesAFastShipInTheSameStepOnEveryTier(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, flying(dummy, 1000, 1))
		f.Rules().Listened = combat.ReportPaths
		caught := map[planet.ShipID]int64{}
		f.Attach("wire", script{run: func(p *planet.Planet) {
			for row, step := range p.Passing(fixed.At(450, 10), 20*unit, planet.Query{}) {
				caught[p.Ship(row).ID] = step
			}
		}})
		f.put(red, 0, -1000, 0)
		f.put(blue, 0, -1000, 40)
		f.Order(red, everyShip, moveTo(2000, 0))
		f.Order(blue, everyShip, moveTo(2000, 40))
		if f.run(tier, 40); len(caught) != 1 || caught[1] != 15 {
			t.Errorf("it caught %v", caught)
		}
	})
}

func TestSearchesFollowWhatAModChanges(t *testing.T) {
	f := war(3, 100)
	f.run(planet.Remote, 1)
	far := fixed.At(0, 3000)
	for row := range 60 { // past the number at which the index is built again
		f.SetOwner(row, green)
		f.Teleport(row, far)
		all := planet.Query{Whose: planet.Allies, Of: green, Match: func(s planet.Ship) bool { return s.Faction == green }}
		_, near := f.Nearest(far, unit, all)
		if got := maps.Collect(f.Within(far, unit, all)); !near || len(got) != row+1 {
			t.Fatalf("%d have come, and it finds %d", row+1, len(got))
		}
	}
}

func TestAPathBeginsOnArrivalAndLeavesOutTeleports(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, dummy)
		f.Rules().Listened = combat.ReportPaths
		caught := map[planet.ShipID]int64{}
		f.Attach("blink", script{run: func(p *planet.Planet) { p.Teleport(0, fixed.At(500, 0)) }})
		f.Attach("wire", script{run: func(p *planet.Planet) {
			for row, step := range p.Passing(fixed.Pos{}, 100*unit, planet.Query{}) {
				caught[p.Ship(row).ID] = cmp.Or(caught[p.Ship(row).ID], step)
			}
		}})
		f.put(red, 0, -500, 0)
		f.Expect(planet.Traveller{Ship: planet.Ship{ID: 2, Hull: point}, Step: 7}, fixed.Pos{}, planet.Order{})
		if f.run(tier, 40); len(caught) != 1 || caught[2] != 7+planet.TripSteps {
			t.Errorf("it caught %v", caught)
		}
	})
}

func TestNoModSavesAShipFromTheShotsAlreadyFired(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		slow := with(turret, func(c *planet.Class) { c.ShotSpeed, c.Reload = 50*unit, 60*fixed.Second })
		f := newField(1, slow, with(dummy, func(c *planet.Class) { c.Hull = 20 * point }), dummy)
		f.put(red, 0, 0, 0)
		f.put(blue, 1, 150, 0)
		f.Hurt(1, 10*point)
		f.run(tier, 10)
		f.Repair(1, 10*point)
		f.SetClass(1, 2)
		removed := f.Remove(1)
		if f.run(tier, 30); removed || f.Counters().Deaths != 1 {
			t.Errorf("they are %+v", maps.Collect(f.Ships()))
		}
	})
}

func TestAStrikeGoesThroughArmourFieldsAndShieldsAndIsDrawn(t *testing.T) {
	f := newField(1, with(dummy, func(c *planet.Class) {
		c.Armour, c.Shield, c.Field, c.FieldStrength = "heavy", 30*point, unit, 20*point
	}))
	id := f.put(red, 0, 0, 0)
	f.Watch(true)
	f.Strike(0, planet.Strike{Damage: 40 * point, Against: against(0, 2*fixed.Whole), From: fixed.At(9, 9)})
	f.run(planet.Viewed, 1)
	if drawn := slices.ContainsFunc(f.Events(), func(e planet.Event) bool { return e.Kind == combat.EventStrike && e.Pos == fixed.At(9, 9) }); f.lost(id) != 30*point || !drawn {
		t.Errorf("it is %+v, after %+v", f.ship(id), f.Events())
	}
}

func TestAModMovesRemovesConvertsAndCapturesShips(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, turret, dummy)
		f.SetObstacles([]planet.Obstacle{{At: fixed.At(2000, 0), Radius: 100 * unit}})
		for i := range int32(4) {
			f.put(red, 1, 50*i, 0)
		}
		f.run(tier, 30)
		f.Teleport(0, fixed.At(2050, 0))
		f.Remove(1)
		f.Hurt(2, dummy.Hull/2)
		f.SetClass(2, 0)
		f.SetOwner(3, blue)
		f.run(tier, 10)
		if f.ship(1).Pos != fixed.At(2116, 0) || f.Len() != 3 || f.Counters().Deaths != 0 || f.ship(3).Hull != turret.Hull/2 || f.lost(4) != 10*point {
			t.Errorf("they are %+v", maps.Collect(f.Ships()))
		}
		if census := f.Census(); len(census) != 2 || census[0].Armed != 1 || census[1].Ships != 1 {
			t.Errorf("the census is %+v", census)
		}
	})
}

// post is a system with one part.
type post struct {
	script
	part planet.Part
}

func (s *post) Hostile(to planet.Team) bool { return s.part.Team != to && s.part.Health > 0 }
func (s *post) Part(id planet.PartID) (planet.Part, bool) {
	return s.part, id == 1 && s.part.Health > 0
}
func (s *post) Damage(_ planet.PartID, amount fixed.Amount) { s.part.Health -= amount }

func (s *post) Nearest(from fixed.Pos, within fixed.Dist, of planet.Team, usable func(planet.Part) bool) (planet.Part, bool) {
	return s.part, s.Hostile(of) && s.part.Pos.Within(from, within) && usable(s.part)
}

func (s *post) Around(at fixed.Pos, reach fixed.Dist, of planet.Team, visit func(planet.Part)) {
	if s.Hostile(of) && s.part.Pos.Within(at, reach) {
		visit(s.part)
	}
}

func TestSeveralSystemsHaveStructures(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, turret)
		var posts [3]post
		for i, name := range []string{"a", "b", "c"} {
			posts[i] = post{script{run: func(*planet.Planet) {}}, planet.Part{ID: 1, Pos: fixed.At(50*int32(i+1), 0), Team: 1, Health: 20 * point}}
			f.Attach(name, &posts[i])
		}
		f.put(red, 0, 0, 0)
		f.Order(red, everyShip, planet.Order{Kind: planet.Attack, Part: f.PartID("c", 1)})
		if f.run(tier, 20); posts[2].part.Health != 0 || posts[0].part.Health != 20*point {
			t.Errorf("after the attack they are %+v", posts)
		}
		if f.run(tier, 60); f.Structures().Hostile(0) {
			t.Errorf("in the end they are %+v", posts)
		}
	})
}
