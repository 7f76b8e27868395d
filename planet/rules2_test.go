package planet_test

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// halfInside returns the percentage of ships that lie half inside another.
func (f *field) halfInside() int {
	var all []planet.Ship
	for _, s := range f.Ships() {
		all = append(all, s)
	}
	classes, n := f.Rules().Classes, 0
	for _, s := range all {
		if slices.ContainsFunc(all, func(o planet.Ship) bool {
			return o.ID != s.ID && o.Pos.Within(s.Pos, (classes[s.Class].Radius+classes[o.Class].Radius)/2)
		}) {
			n++
		}
	}
	return (100*n + len(all) - 1) / len(all)
}

func TestShipsInABattleKeepApart(t *testing.T) {
	frail := with(fighter, func(c *planet.Class) { c.Hull, c.Speed, c.Radius = 120*point, 110*unit, 4*unit })
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, frail, with(frail, func(c *planet.Class) { c.Radius, c.Range = 9*unit, 400*unit }))
		for owner, x := range []int32{-600, 600} {
			f.fleet(planet.Faction(owner), 0, 450, fixed.At(x, 0), 300*unit)
			f.fleet(planet.Faction(owner), 1, 50, fixed.At(x, 0), 300*unit)
		}
		// Runs of 7 steps end at every point of a beat.
		for f.Clock() < 140 {
			if f.run(tier, 7); f.halfInside() > 10 {
				t.Fatalf("at step %d, %d%% of the ships lie half inside another", f.Clock(), f.halfInside())
			}
		}
		if f.Counters().Deaths < 100 {
			t.Errorf("that was no battle: %+v", f.Counters())
		}
	})
}

// wall is structures with one part.
type wall struct{ part planet.Part }

func (*wall) Describe(*state.Visitor)                   {}
func (*wall) Run(*planet.Planet)                        {}
func (w *wall) Hostile(to planet.Team) bool             { return w.part.Team != to && w.part.Health > 0 }
func (w *wall) Part(planet.PartID) (planet.Part, bool)  { return w.part, w.part.Health > 0 }
func (w *wall) Damage(_ planet.PartID, by fixed.Amount) { w.part.Health -= by }

func (w *wall) Nearest(from fixed.Pos, within fixed.Dist, enemyOf planet.Team, usable func(planet.Part) bool) (planet.Part, bool) {
	return w.part, w.Hostile(enemyOf) && from.Within(w.part.Pos, within) && usable(w.part)
}

func (w *wall) Around(at fixed.Pos, reach fixed.Dist, enemyOf planet.Team, visit func(planet.Part)) {
	if w.Hostile(enemyOf) && at.Within(w.part.Pos, reach) {
		visit(w.part)
	}
}

func TestAShipPrefersWhatCanHurtIt(t *testing.T) {
	gun := with(turret, func(c *planet.Class) { c.Hull, c.Damage = 50*point, point })
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f, harmless := newField(1, with(fighter, func(c *planet.Class) { c.Accuracy = fixed.Whole }), gun, dummy), &wall{planet.Part{ID: 1, Pos: fixed.At(0, 50), Team: 1, Health: 900 * point}}
		f.Attach("wall", harmless)
		f.put(red, 0, 0, 0)
		hulk, threat := f.put(blue, 2, 60, 0), f.put(blue, 1, 150, 0)
		if f.run(tier, 30); f.lost(hulk) != 0 || harmless.part.Health != 900*point || f.lost(threat) < 40*point {
			t.Fatalf("the hulk lost %v, the wall has %v, and the gun lost %v", f.lost(hulk), harmless.part.Health, f.lost(threat))
		}
		if f.run(tier, 30); f.ship(threat).ID != 0 || harmless.part.Health == 900*point {
			t.Errorf("with the gun gone, the wall still has %v", harmless.part.Health)
		}
	})
}

func TestAnArmedPartIsAThreatAndAnAttackOrderOverrides(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f, tower := newField(1, with(fighter, func(c *planet.Class) { c.Accuracy = fixed.Whole }), dummy), &wall{planet.Part{ID: 1, Pos: fixed.At(0, 150), Team: 1, Health: 900 * point, Armed: true}}
		f.Attach("tower", tower)
		f.put(red, 0, 0, 0)
		hulk := f.put(blue, 1, 60, 0)
		if f.run(tier, 20); f.lost(hulk) != 0 || tower.part.Health != 870*point {
			t.Fatalf("the hulk lost %v, and the tower has %v", f.lost(hulk), tower.part.Health)
		}
		f.Order(red, everyShip, planet.Order{Kind: planet.Attack, Target: hulk})
		if f.run(tier, 20); f.lost(hulk) != 30*point || tower.part.Health != 870*point {
			t.Errorf("under orders, the hulk lost %v, and the tower has %v", f.lost(hulk), tower.part.Health)
		}
	})
}

func TestAGunShorterThanItsShipStillFights(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(fighter, func(c *planet.Class) { c.Radius, c.Range = 12*unit, 5*unit }), with(dummy, func(c *planet.Class) { c.Radius = 40 * unit }))
		f.fleet(red, 0, 5, fixed.At(-200, 130), 50*unit)
		target := f.put(blue, 1, 0, 0)
		if f.run(tier, 150); f.lost(target) < 200*point {
			t.Errorf("it lost only %v", f.lost(target))
		}
	})
}

func TestOrdersAndViewsDontSpeedUpReloading(t *testing.T) {
	f := newField(1, with(fighter, func(c *planet.Class) { c.Accuracy, c.ShotSpeed, c.Reload = fixed.Whole, 0, 1000 }), dummy)
	f.put(red, 0, 0, 0)
	target := f.put(blue, 1, 100, 0)
	for range 10 {
		f.Order(red, everyShip, planet.Order{Kind: planet.Attack, Target: target})
		f.run(planet.Viewed, 3)
		f.run(planet.Held, 10)
	}
	if f.Counters().ShotsHit != 13 {
		t.Errorf("%d shots in 13 s, want one each second", f.Counters().ShotsHit)
	}
}

func TestWideBlastsInFlightTakeMemoryByTheVictim(t *testing.T) {
	f := newField(1, with(turret, func(c *planet.Class) { c.Range, c.Blast, c.Damage, c.ShotSpeed = 2000*unit, 2000*unit, 1, 900*unit }))
	f.fleet(red, 0, 200, fixed.At(-400, 0), 200*unit)
	f.fleet(blue, 0, 200, fixed.At(400, 0), 200*unit)
	if f.run(planet.Viewed, 1); f.Cost() > 10*int64(f.Len()) {
		t.Errorf("%d ships and their shots cost %d", f.Len(), f.Cost())
	}
	if f.run(planet.Viewed, 9); f.hull(red) != 200*int64(turret.Hull-200) {
		t.Errorf("the fleet has %d, want each ship hit 200 times", f.hull(red))
	}
}

func flying(c planet.Class, speed, radius fixed.Dist) planet.Class {
	c.Speed, c.Radius = speed*unit, radius*unit
	return c
}

func TestRepeatingAnOrderDoesNotShakeOffAPursuer(t *testing.T) {
	f := newField(1, flying(dummy, 60, 1), flying(with(fighter, func(c *planet.Class) { c.Accuracy = fixed.Whole }), 200, 3))
	runner := f.put(red, 0, 0, 0)
	f.put(blue, 1, -300, 0)
	for range 40 {
		f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: fixed.At(3900, 0)})
		f.run(planet.Viewed, 10)
	}
	if f.lost(runner) < 500*point {
		t.Errorf("it lost %v in 40 s, want nearly all of 57 shots", f.lost(runner))
	}
}

func TestGunsAnswerARaidThatBeginsAndEndsWithinABeat(t *testing.T) {
	f := newField(1, flying(with(turret, func(c *planet.Class) { c.Range = 190 * unit }), 110, 3), turret)
	raider, gun, back := f.put(red, 0, -210, 0), f.put(blue, 1, 0, 0), planet.Order{Kind: planet.Move, To: fixed.At(-210, 0)}
	for range 10 {
		f.run(planet.Viewed, 1)
		f.Order(red, everyShip, planet.Order{Kind: planet.Attack, Target: gun})
		f.run(planet.Viewed, 4)
		f.Order(red, everyShip, back)
		f.run(planet.Viewed, 5)
	}
	if f.lost(raider) != 100*point {
		t.Errorf("the raider lost %v, want 100", f.lost(raider))
	}
}

func TestAShipThatStopsAtItsRangeFires(t *testing.T) {
	f := newField(1, flying(with(fighter, func(c *planet.Class) { c.Range = 180 * unit }), 110, 4), dummy)
	f.fleet(red, 0, 1, fixed.Pos{X: -64246, Y: -55231}, 0)
	f.fleet(blue, 1, 1, fixed.Pos{X: 7144, Y: -34876}, 0)
	if f.run(planet.Remote, 100); f.lost(2) == 0 {
		t.Errorf("it stands %v away and has not fired", f.ship(1).Pos.Sub(f.ship(2).Pos).Len())
	}
}

func TestAnAttackerGetsRoundFriendsThatStandInItsWay(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		for _, c := range []struct{ speed, radius, friend fixed.Dist }{{45, 10, 10}, {50, 12, 10}, {110, 4, 60}} {
			for try := range int32(10) {
				f := newField(1, flying(fighter, c.speed, c.radius), flying(dummy, 0, c.friend), flying(dummy, 0, 4))
				f.put(red, 0, -250-5*try, try%5-2)
				for y := int32(-90); y <= 90; y += 3 * int32(c.friend) {
					f.put(red, 1, 0, y)
				}
				target := f.put(blue, 2, 600, 0)
				if f.run(tier, 600); f.lost(target) == 0 {
					t.Errorf("%+v is stuck at %v", c, f.ship(1).Pos)
				}
			}
		}
	})
}

func TestAShipHeldShortOfAWormholeIsHit(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, fighter, with(turret, func(c *planet.Class) { c.Gravity, c.GravitySlow, c.ShotSpeed = 300*unit, fixed.Whole, 200*unit }))
		ship := f.put(red, 0, 0, 0)
		f.put(blue, 1, 0, 180)
		f.Order(red, everyShip, planet.Order{Kind: planet.Travel, To: fixed.At(70, 0)})
		if f.run(tier, 40); f.lost(ship) != 40*point {
			t.Errorf("it lost %v, want 40", f.lost(ship))
		}
	})
}

func TestAQuickFleetGetsAsNearToItsGoalAsASlowOne(t *testing.T) {
	f := newField(1, flying(dummy, 2000, 4))
	f.fleet(red, 0, 100, fixed.At(-1500, 0), 200*unit)
	f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: fixed.At(400, 0)})
	f.run(planet.Viewed, 100)
	for _, s := range f.Ships() {
		if !s.Pos.Within(fixed.At(400, 0), 220*unit) || s.Order.Kind != planet.Idle {
			t.Fatalf("%+v has not arrived", s)
		}
	}
}
