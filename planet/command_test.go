package planet_test

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

var (
	quick = flying(with(fighter, func(c *planet.Class) { c.Accuracy = fixed.Whole }), 110, 4)
	scout = flying(dummy, 200, 3)
)

func (f *field) stand(owner planet.Faction, stance planet.Stance) {
	for row, s := range f.Ships() {
		if s.Faction == owner {
			f.SetStance(row, stance)
		}
	}
}

func moveTo(x, y int32) planet.Order { return planet.Order{Kind: planet.Move, To: fixed.At(x, y)} }

// furthest returns how far from a place the furthest of a faction's ships is.
func (f *field) furthest(owner planet.Faction, x, y int32) (most fixed.Dist) {
	for _, s := range f.Ships() {
		if s.Faction == owner {
			most = max(most, s.Pos.Sub(fixed.At(x, y)).Len())
		}
	}
	return most
}

func TestGuardsChaseOnlySoFarAndGoBackToSleep(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, quick, scout)
		f.fleet(blue, 0, 60, fixed.At(2000, 0), 100*unit)
		f.stand(blue, planet.Guard)
		f.put(red, 1, 1700, 0)
		f.Order(red, everyShip, moveTo(-3000, 0))
		var strayed fixed.Dist
		for range 30 {
			f.run(tier, 10)
			strayed = max(strayed, f.furthest(blue, 2000, 0))
		}
		if home := f.furthest(blue, 2000, 0); strayed < 200*unit || strayed > 700*unit || home > 170*unit || f.Cost() > 12 {
			t.Errorf("they strayed %v, and ended %v from their posts' centre at a cost of %d", strayed, home, f.Cost())
		}
	})
}

func TestAGuardGoesForAGunThatFiresOnItWithinItsLeash(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		for _, c := range []struct {
			at, reach int32
			goes      bool
		}{{500, 100, true}, {900, 100, false}, {900, 1000, true}, {1300, 1500, false}} {
			f := newField(1, quick, with(turret, func(g *planet.Class) { g.Hull, g.Damage, g.Range = 50*point, 1, fixed.Dist(c.reach)*unit }))
			f.put(red, 0, 0, 0)
			f.stand(red, planet.Guard)
			gun := f.put(blue, 1, c.at, 0)
			if f.run(tier, 300); (f.ship(gun).ID == 0) != c.goes || f.furthest(red, 0, 0) > unit {
				t.Errorf("%+v: the gun is %+v, and the guard %v from its post", c, f.ship(gun), f.furthest(red, 0, 0))
			}
		}
	})
}

func TestGuardsAreNotPickedOffOneByOne(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, quick, with(turret, func(g *planet.Class) {
			g.Hull, g.Damage, g.Range, g.Reload = 300*point, quick.Hull, 1000*unit, 2*fixed.Second
		}))
		f.fleet(red, 0, 30, fixed.Pos{}, 100*unit)
		f.stand(red, planet.Guard)
		gun := f.put(blue, 1, 900, 0)
		if f.run(tier, 300); f.ship(gun).ID != 0 || f.Len() < 20 || f.furthest(red, 0, 0) > 200*unit {
			t.Errorf("the gun is %+v, and %d are left, up to %v from home", f.ship(gun), f.Len(), f.furthest(red, 0, 0))
		}
	})
}

func TestAShipThatHoldsFiresButStays(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, quick, with(dummy, func(c *planet.Class) { c.Hull = 50 * point }))
		f.put(red, 0, 0, 0)
		f.stand(red, planet.Hold)
		near, far := f.put(blue, 1, 150, 0), f.put(blue, 1, 250, 0)
		if f.run(tier, 200); f.ship(near).ID != 0 || f.lost(far) != 0 || f.furthest(red, 0, 0) != 0 {
			t.Errorf("it is at %v, and left %+v and %+v", f.ship(1).Pos, f.ship(near), f.ship(far))
		}
	})
}

func TestAnAttackMoveDestroysWhatItMeetsAndGoesOn(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, quick, with(dummy, func(c *planet.Class) { c.Hull = 1000 * point }))
		f.fleet(red, 0, 10, fixed.At(-1000, 0), 50*unit)
		f.stand(red, planet.Guard)
		met, aside := f.put(blue, 1, 0, 350), f.put(blue, 1, 0, -900)
		f.Order(red, everyShip, planet.Order{Kind: planet.AttackMove, To: fixed.At(1000, 0)})
		if f.run(tier, 400); f.ship(met).ID != 0 || f.lost(aside) != 0 || f.furthest(red, 1000, 0) > 100*unit {
			t.Errorf("they left %+v and %+v, and are up to %v from their goal", f.ship(met), f.ship(aside), f.furthest(red, 1000, 0))
		}
	})
}

func TestAPatrolGoesBackAndForthWithoutPause(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, quick)
		ship := f.put(red, 0, 0, 0)
		f.Order(red, everyShip, planet.Order{Kind: planet.Patrol, To: fixed.At(0, 330)})
		for _, y := range []int32{330, 0, 330, 0} {
			if f.run(tier, 30); !f.ship(ship).Pos.Within(fixed.At(0, y), unit) {
				t.Fatalf("at step %d it is at %v, want y = %d", f.Clock(), f.ship(ship).Pos, y)
			}
		}
	})
}

func TestACrowdLosesNoTimeAtWaypoints(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, quick)
		f.fleet(red, 0, 300, fixed.Pos{}, 250*unit)
		for _, o := range []planet.Order{moveTo(1000, 0), moveTo(1000, 700), moveTo(0, 700), moveTo(0, 2000)} {
			if n := f.Enqueue(red, everyShip, o); n != 300 {
				t.Fatalf("%d obeyed", n)
			}
		}
		// The way is 4,000 long, which takes 364 steps.
		if f.run(tier, 380); f.furthest(red, 0, 2000) > 330*unit {
			t.Errorf("one is still %v from the last", f.furthest(red, 0, 2000))
		}
	})
}

func TestAQueueHasALimitAndAnOrderReplacesIt(t *testing.T) {
	f := newField(1, quick)
	f.put(red, 0, 0, 0)
	for i := range int32(planet.MaxQueue + 3) {
		if n := f.Enqueue(red, everyShip, moveTo(100, i)); (n == 1) != (i <= planet.MaxQueue) {
			t.Errorf("%d obeyed order %d", n, i)
		}
	}
	if queue := slices.Collect(f.Queue(0)); len(queue) != planet.MaxQueue || queue[0] != moveTo(100, 1) {
		t.Errorf("the queue is %v", queue)
	}
	if f.Order(red, everyShip, moveTo(5, 5)); len(slices.Collect(f.Queue(0))) != 0 {
		t.Error("the queue outlived a new order")
	}
}

func TestAFormationKeepsItsShapeAndTheSlowestPace(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, quick, flying(fighter, 50, 9))
		for i := range int32(11) {
			f.put(red, planet.ClassID(i%2), 40*i-200, 0)
		}
		for _, to := range []fixed.Pos{fixed.At(0, 500), fixed.At(500, 500)} {
			f.Enqueue(red, everyShip, planet.Order{Kind: planet.Move, To: to, Formation: true})
		}
		for _, centre := range []fixed.Pos{fixed.At(0, 250), fixed.At(0, 500), fixed.At(250, 500), fixed.At(500, 500)} {
			f.run(tier, 50)
			for _, s := range f.Ships() {
				if want := centre.Add(fixed.At(40*int32(s.ID)-240, 0)); !s.Pos.Within(want, 6*unit) {
					t.Fatalf("at step %d ship %d is at %v, want %v", f.Clock(), s.ID, s.Pos, want)
				}
			}
		}
	})
}

func TestAnEscortFollowsThroughAWormholeAndAQueueGoesOnBeyondIt(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		from, to := newField(1, quick, flying(dummy, 60, 4)), newField(1, quick, flying(dummy, 60, 4))
		leader, escort := from.put(red, 1, 0, 0), from.put(red, 0, -100, 0)
		from.stand(red, planet.Guard)
		from.Order(red, everyShip, planet.Order{Kind: planet.Escort, Target: leader})
		for _, o := range []planet.Order{{Kind: planet.Travel, To: fixed.At(600, 0), Dest: 1}, moveTo(0, 900)} {
			from.Enqueue(red, func(s planet.Ship) bool { return s.ID == leader }, o)
		}
		for range 35 {
			from.run(tier, 10)
			for _, gone := range from.TakeDepartures() {
				to.Expect(gone, fixed.Pos{}, planet.Order{})
			}
			to.run(tier, 10)
		}
		if s := to.ship(escort); to.Len() != 2 || to.furthest(red, 0, 900) > 100*unit || s.Order.Kind != planet.Escort || s.Stance != planet.Guard {
			t.Errorf("the leader is %+v, and the escort %+v", to.ship(leader), s)
		}
		row, _ := to.Find(leader)
		to.Hurt(row, dummy.Hull)
		if to.run(tier, 10); to.ship(escort).Order.Kind != planet.Idle || len(to.LostEscorts()) > 0 {
			t.Errorf("with its leader dead, the escort is %+v", to.ship(escort))
		}
	})
}

func TestAFleetTakesItsShapeAgainBeyondAWormhole(t *testing.T) {
	from, to := newField(1, quick), newField(1, quick)
	for i := range int32(5) {
		from.put(red, 0, -300*i, 0)
	}
	for _, o := range []planet.Order{{Kind: planet.Move, Formation: true}, {Kind: planet.Travel, To: fixed.At(900, 0)}, moveTo(0, 900)} {
		from.Enqueue(red, everyShip, o)
	}
	for range 40 {
		from.run(planet.Remote, 10)
		for _, gone := range from.TakeDepartures() {
			to.Expect(gone, fixed.Pos{}, planet.Order{})
		}
		to.run(planet.Remote, 10)
	}
	for id := range planet.ShipID(5) {
		if s, want := to.ship(id+1), fixed.At(600-300*int32(id), 900); !s.Pos.Within(want, unit) {
			t.Errorf("one ship is %+v, want it at %v", s, want)
		}
	}
}

func TestRules1KnowNoneOfThis(t *testing.T) {
	version = 1
	defer func() { version = 2 }()
	f := war(1, 25)
	before := state.Hash(f)
	f.SetStance(0, planet.Hold)
	f.SetObstacles(wallWithGap())
	if n := f.Enqueue(red, everyShip, moveTo(0, 0)) + f.Order(red, everyShip, planet.Order{Kind: planet.Patrol}); n != 0 || state.Hash(f) != before || len(f.Obstacles()) != 0 {
		t.Errorf("%d obeyed, or the state changed", n)
	}
}
