package planet_test

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// overlaps counts the pairs of ships that are less than 85% of their radii apart, which is as near
// as the sides of their squares allow.
func (f *field) overlaps() (pairs int) {
	var seen []planet.Ship
	for _, s := range f.Ships() {
		for _, other := range seen {
			if s.Pos.Within(other.Pos, (f.Rules().Classes[s.Class].Radius+f.Rules().Classes[other.Class].Radius)*85/100) {
				pairs++
			}
		}
		seen = append(seen, s)
	}
	return pairs
}

func TestAGatheredFleetDoesNotStack(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, fighter, warden)
		f.fleet(red, 0, 900, fixed.At(-500, 0), 400*unit)
		f.fleet(red, 1, 100, fixed.At(-500, 0), 400*unit)
		f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: fixed.At(300, 0)})
		if f.run(tier, 600); f.overlaps() > 0 {
			t.Errorf("%d pairs overlap", f.overlaps())
		}
		// Under rules 2 the fleet needs a radius of 387, and a ship may stop two widths from its goal.
		for _, s := range f.Ships() {
			if !s.Pos.Within(fixed.At(300, 0), []fixed.Dist{1: 260, 2: 450}[version]*unit) || s.Order.Kind != planet.Idle {
				t.Fatalf("%+v has not arrived", s)
			}
		}
	})
}

func TestAPileOfShipsSpreadsOut(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, fighter)
		f.fleet(red, 0, 1000, fixed.Pos{}, 0)
		f.fleet(red, 0, 200, fixed.At(1000, 0), 5*unit)
		if f.run(tier, 300); f.overlaps() > 0 {
			t.Errorf("%d pairs overlap", f.overlaps())
		}
	})
}

func TestAnOrderReachesOnlyShipsThatCanObeyIt(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		f := newField(1, fighter, turret)
		ship, fixture, foreign := f.put(red, 0, 0, 0), f.put(red, 1, 0, 50), f.put(green, 0, 0, 100)
		if n := f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: fixed.At(600, 0)}); n != 1 {
			t.Errorf("%d obeyed, want 1", n)
		}
		f.run(planet.Viewed, 10)
		f.Order(red, everyShip, planet.Order{})
		f.run(planet.Viewed, 10)
		for id, want := range map[planet.ShipID]fixed.Pos{ship: fixed.At(60, 0), fixture: fixed.At(0, 50), foreign: fixed.At(0, 100)} {
			if got := f.ship(id).Pos; got != want {
				t.Errorf("ship %d is at %v, want %v", id, got, want)
			}
		}
	})
}

func TestAnAttackPassesNearerEnemiesAndThenEnds(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(fighter, func(c *planet.Class) { c.Accuracy = fixed.Whole }), with(dummy, func(c *planet.Class) { c.Hull = 50 * point }))
		ship, near, far := f.put(red, 0, 0, 0), f.put(blue, 1, 0, 100), f.put(blue, 1, 800, 0)
		f.Order(red, everyShip, planet.Order{Kind: planet.Attack, Target: far})
		if f.run(tier, 140); f.ship(far).ID != 0 || f.lost(near) != 0 || f.ship(ship).Order.Kind != planet.Idle {
			t.Errorf("the target is %+v, the other lost %v, and the order is %+v", f.ship(far), f.lost(near), f.ship(ship).Order)
		}
	})
}

func TestAnAttackOnAnAllyOrNobodyEnds(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		f := newField(1, fighter, dummy)
		ship, ally := f.put(red, 0, 0, 0), f.put(green, 1, 50, 0)
		for _, target := range []planet.ShipID{ally, 99} {
			f.Order(red, everyShip, planet.Order{Kind: planet.Attack, Target: target})
			if f.run(planet.Viewed, 10); f.lost(ally) != 0 || f.ship(ship).Order.Kind != planet.Idle {
				t.Errorf("attacking %d: the ally lost %v, and the order is %+v", target, f.lost(ally), f.ship(ship).Order)
			}
		}
	})
}

func TestATripTakesTheSameTimeOnAnyClocks(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		for seed := range uint64(30) {
			from, to := newField(seed, fighter), newField(seed, fighter)
			ship := from.put(red, 0, 0, 0)
			from.SetValue(0, 0, 77)
			from.Order(red, everyShip, planet.Order{Kind: planet.Travel, To: fixed.At(0, 250), Dest: 5})
			flip := func(f *field) {
				f.run(tiers[rng.Below(&f.dice, 3)], min(1+int(rng.Below(&f.dice, 10)), 100-int(f.Clock())))
			}
			for from.Len() > 0 {
				flip(from)
			}
			gone := slices.Clone(from.TakeDepartures())
			if len(gone) != 1 || gone[0].Step != 35 || gone[0].Ship.Order.Dest != 5 || len(from.Census()) != 0 {
				t.Fatalf("seed %d: %+v left, want one ship in step 35", seed, gone)
			}
			goal := fixed.At(3900, 0)
			to.Expect(gone[0], fixed.Pos{}, planet.Order{Kind: planet.Move, To: goal})
			for to.Clock() < 100 {
				flip(to)
			}
			// The same arrival, step by step.
			watched := newField(seed, fighter)
			watched.Expect(gone[0], fixed.Pos{}, planet.Order{Kind: planet.Move, To: goal})
			watched.run(planet.Viewed, 35+planet.TripSteps)
			want := watched.ship(ship).Pos.Toward(goal, 6*unit*(100-35-planet.TripSteps))
			if got := to.ship(ship).Pos; watched.Len() != 1 || !got.Within(want, unit/4) || to.Value(0, 0) != 77 {
				t.Errorf("seed %d: the ship is at %v with %d, want %v with 77", seed, got, to.Value(0, 0), want)
			}
		}
	})
}

func TestAShipOutrunsSlowShotsIntoAWormhole(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		gun := with(turret, func(c *planet.Class) { c.Damage, c.ShotSpeed = 1000*point, 20*unit })
		f := newField(1, gun, with(fighter, func(c *planet.Class) { c.Damage = 0 }))
		f.put(red, 0, 0, 0)
		f.put(blue, 1, 100, 0)
		f.Order(blue, everyShip, planet.Order{Kind: planet.Travel, To: fixed.At(260, 0)})
		f.run(tier, 100)
		if gone := f.TakeDepartures(); len(gone) != 1 || gone[0].Ship.Hull != fighter.Hull || f.Counters().ShotsHit != 0 {
			t.Errorf("%+v left; %+v", gone, f.Counters())
		}
	})
}
