package planet_test

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

func TestReloadCarriesOverLongSteps(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		for reload, shots := range map[fixed.Duration]int64{30: 1000, 100: 300, 700: 43, 10_000: 3} {
			f := newField(1, with(turret, func(c *planet.Class) { c.Reload, c.ShotSpeed, c.Damage = reload, 0, point }), dummy)
			f.put(blue, 0, 0, 0)
			target := f.put(red, 1, 100, 0)
			if f.run(tier, 300); f.Counters().ShotsHit != shots || f.lost(target) != fixed.Amount(shots)*point {
				t.Errorf("a reload of %v s hit %d times for %v, want %d", reload, f.Counters().ShotsHit, f.lost(target), shots)
			}
		}
	})
}

func TestAGunReachesAsFarOnEveryBearing(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		dice := rng.Quality(1)
		for range 50 {
			bearing := rng.InDisc(&dice, 1<<28)
			for distance, fires := range map[fixed.Dist]bool{198 * unit: true, 202 * unit: false} {
				f := newField(1, turret, dummy)
				f.put(blue, 0, 0, 0)
				f.fleet(red, 1, 1, fixed.Pos{}.Toward(bearing, distance), 0)
				if f.run(tier, 20); (f.lost(2) > 0) != fires {
					t.Fatalf("a range of 200 did %v to a ship at %v", f.lost(2), f.ship(2).Pos)
				}
			}
		}
	})
}

func TestEveryTurretWithAnEnemyInRangeFires(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(turret, func(c *planet.Class) { c.ShotSpeed = 0 }), dummy)
		for i := range int32(100) {
			f.put(blue, 0, 7*i, 0)
			f.put(red, 1, 7*i, 199)
		}
		if f.run(tier, 10); f.Counters().ShotsHit != 100 {
			t.Errorf("%d of 100 turrets fired", f.Counters().ShotsHit)
		}
	})
}

func TestAShipClosesAndFiresOnArrival(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(fighter, func(c *planet.Class) { c.Reload, c.Accuracy, c.ShotSpeed = 100, fixed.Whole, 0 }), dummy)
		ship := f.put(red, 0, 0, 0)
		near, far := f.put(blue, 1, 0, 335), f.put(blue, 1, 0, -400)
		f.run(tier, 40)
		// It arrives after 2.25 s, which leaves time for 18 shots. Under rules 2 it stops half a unit inside its range.
		if pos := f.ship(ship).Pos; !pos.Within(fixed.Pos{Y: 135*unit + fixed.Dist(version-1)*unit/2}, unit/2) || f.lost(near) != 180*point || f.lost(far) != 0 {
			t.Errorf("the ship is at %v and did %v and %v", pos, f.lost(near), f.lost(far))
		}
	})
}

func TestShipsThatCloseOnEachOtherStopInRange(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		for start := int32(300); start < 360; start += 7 {
			f := newField(1, fighter)
			a, b := f.put(red, 0, 0, 0), f.put(blue, 0, start, 0)
			if version > 1 { // where a ship allows for its target's flight only once that has begun
				f = newField(1, fighter)
				a, b = f.put(red, 0, -30, 0), f.put(blue, 0, start, 0)
			}
			f.run(tier, 30)
			if apart := f.ship(a).Pos.Sub(f.ship(b).Pos).Len(); apart < 198*unit || apart > 201*unit {
				t.Errorf("from %d they stopped %v apart, want 200", start, apart)
			}
		}
	})
}

func TestAccuracyDecidesAHit(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(turret, func(c *planet.Class) { c.Reload, c.Damage, c.Accuracy = 10, point, fixed.Whole/4 }), dummy)
		f.put(blue, 0, 0, 0)
		f.put(red, 1, 50, 0)
		if f.run(tier, 400); f.Counters().ShotsHit < 900 || f.Counters().ShotsHit > 1100 {
			t.Errorf("%d of 4,000 shots hit, want about a quarter", f.Counters().ShotsHit)
		}
	})
}

func TestWhichShotsFly(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		for _, c := range []struct {
			mode                         planet.Mode
			atPlayer, fromPlayer, others bool
		}{
			{planet.Mode{Tier: planet.Viewed}, true, true, true},
			{planet.Mode{Tier: planet.Held}, true, false, false},
			{planet.Mode{Tier: planet.Held, PlayersShotsFly: true}, true, true, false},
			{planet.Mode{Tier: planet.Remote, PlayersShotsFly: true}, false, false, false},
		} {
			for sides, flies := range map[[2]planet.Faction]bool{{blue, red}: c.atPlayer, {red, blue}: c.fromPlayer, {blue, green}: c.others} {
				f := newField(1, with(turret, func(c *planet.Class) { c.ShotSpeed = 50 * unit }), dummy)
				f.put(sides[0], 0, 0, 0)
				target := f.put(sides[1], 1, 100, 0)
				f.Run(fixed.Second, c.mode, f.worker)
				flying := len(slices.Collect(f.Shots()))
				if (flying == 1) != flies || f.Counters().ShotsSpawned != int64(flying) || (f.lost(target) == 0) != flies {
					t.Errorf("%+v, sides %v: %d flying, %v lost; want flying to be %v", c.mode, sides, flying, f.lost(target), flies)
				}
			}
		}
	})
}

func TestAShipHitAtOnceFightsUntilTheShotWouldHaveLanded(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		slow := with(turret, func(c *planet.Class) { c.Hull, c.Damage, c.ShotSpeed = dummy.Hull, 1000*point, 20*unit })
		f := newField(1, slow, turret)
		gun, victim := f.put(red, 0, 0, 0), f.put(blue, 1, 90, 0)
		if f.run(tier, 40); f.ship(victim).ID == 0 {
			t.Error("the victim died before the shot could reach it")
		}
		// The shot lands after 4.5 s, and no second one is wasted.
		if f.run(tier, 10); f.ship(victim).ID != 0 || f.lost(gun) != 50*point || f.Counters().ShotsHit != 6 || f.Counters().Deaths != 1 {
			t.Errorf("the gun lost %v, want 50; %+v", f.lost(gun), f.Counters())
		}
	})
}

func TestBothSidesFireBeforeEitherDies(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(turret, func(c *planet.Class) { c.Damage, c.ShotSpeed = c.Hull, 0 }))
		f.put(red, 0, 0, 0)
		f.put(blue, 0, 100, 0)
		if f.run(tier, 10); f.Len() != 0 {
			t.Errorf("%+v survived", f.Ship(0))
		}
	})
}

func TestShotsLandOnceHoweverTheTierChanges(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		for seed := range uint64(20) {
			f := newField(seed, with(turret, func(c *planet.Class) { c.Reload, c.ShotSpeed = 300, 40*unit }), dummy)
			gun, target := f.put(blue, 0, 0, 0), f.put(red, 1, 150, 0)
			for f.Clock() < 300 {
				f.run(tiers[rng.Below(&f.dice, 3)], min(1+int(rng.Below(&f.dice, 12)), 300-int(f.Clock())))
			}
			row, _ := f.Find(gun)
			f.Hurt(row, turret.Hull)
			if f.run(planet.Viewed, 50); f.Counters().ShotsHit != 100 || f.lost(target) != 1000*point {
				t.Errorf("seed %d: 100 shots made %d hits for %v", seed, f.Counters().ShotsHit, f.lost(target))
			}
		}
	})
}

func TestABlastHurtsEveryEnemyInItsShape(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(turret, func(c *planet.Class) { c.Blast, c.Reload = 50*unit, 10_000 }), dummy)
		f.put(red, 0, 0, 0)
		square := tier == planet.Remote
		hurt := map[planet.ShipID]bool{
			f.put(blue, 1, 100, 0): true, f.put(blue, 1, 130, 20): true, f.put(blue, 1, 170, 0): false,
			f.put(green, 1, 110, 0): false, f.put(blue, 1, 148, 0): !square, f.put(blue, 1, 142, 42): square,
		}
		f.run(tier, 10)
		for id, want := range hurt {
			if got := f.lost(id); (got == 10*point) != want || got%(10*point) != 0 {
				t.Errorf("the ship at %v lost %v", f.ship(id).Pos, got)
			}
		}
	})
}

func TestAShotAtADeadShipIsSpentButItsBlastGoesOff(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		f := newField(1, with(turret, func(c *planet.Class) { c.Blast, c.Reload, c.ShotSpeed = 50*unit, 10_000, 50*unit }), dummy)
		f.put(red, 0, 0, 0)
		target, beside := f.put(blue, 1, 100, 0), f.put(blue, 1, 130, 0)
		f.run(planet.Viewed, 5)
		row, _ := f.Find(target)
		f.Hurt(row, dummy.Hull)
		if f.run(planet.Viewed, 5); f.lost(beside) != 0 || f.Counters().Deaths != 1 {
			t.Fatalf("before the shot landed: %v lost, %+v", f.lost(beside), f.Counters())
		}
		if f.run(planet.Viewed, 20); f.lost(beside) != 10*point || f.Counters().ShotsHit != 0 {
			t.Errorf("after it: %v lost, %+v", f.lost(beside), f.Counters())
		}
	})
}

func TestAForcefieldAbsorbsItsStrengthAndRechargesInPeace(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		shield := with(dummy, func(c *planet.Class) { c.Field, c.FieldStrength = 60*unit, 95*point })
		f := newField(1, turret, dummy, shield)
		gun, covered, source := f.put(blue, 0, 0, 0), f.put(red, 1, 100, 0), f.put(green, 2, 150, 0)
		f.put(blue, 0, 0, 1000)
		f.put(blue, 2, 90, 1000) // an enemy's field is no help
		bare := f.put(red, 1, 100, 1000)
		if f.run(tier, 200); f.lost(covered) != 105*point || f.ship(source).Field != 0 || f.lost(bare) != 200*point {
			t.Fatalf("lost %v under the field and %v outside, want 105 and 200", f.lost(covered), f.lost(bare))
		}
		for row, s := range f.Ships() {
			if s.Faction == f.ship(gun).Faction {
				f.Hurt(row, dummy.Hull)
			}
		}
		if f.run(tier, 220); f.ship(source).Field != 95*point {
			t.Errorf("the field recharged to %v", f.ship(source).Field)
		}
	})
}

func TestGravitySlowsEnemiesAlongTheirWholePath(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		well := with(dummy, func(c *planet.Class) { c.Gravity, c.GravitySlow = 100*unit, fixed.Whole/2 })
		f := newField(1, with(dummy, func(c *planet.Class) { c.Speed = 300 * unit }), well)
		enemy, ally := f.put(red, 0, -450, 45), f.put(blue, 0, -450, -45)
		f.put(blue, 1, 0, 0)
		f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: fixed.At(3000, 45)})
		f.Order(blue, everyShip, planet.Order{Kind: planet.Move, To: fixed.At(3000, -45)})
		f.run(tier, 50)
		// The path crosses about 178 units of the well, in either shape, at half speed, give or take a step.
		if x, behind := f.ship(ally).Pos.X, f.ship(ally).Pos.X-f.ship(enemy).Pos.X; x != 1050*unit || behind < 148*unit || behind > 196*unit {
			t.Errorf("the ally is at %v, and the enemy %v behind", x, behind)
		}
	})
}

func TestAFastShipIsShotAsItPasses(t *testing.T) {
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(turret, func(c *planet.Class) { c.Range, c.Reload = 95*unit, 100 }), with(dummy, func(c *planet.Class) { c.Speed = 600 * unit }))
		f.put(blue, 0, 0, 0)
		runner := f.put(red, 1, -300, 20)
		f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: fixed.At(3000, 20)})
		if f.run(tier, 20); f.lost(runner) != 30*point {
			t.Errorf("it lost %v, want 30", f.lost(runner))
		}
	})
}

func TestShipsTakeNearTargets(t *testing.T) {
	underAllRules(t, func(t *testing.T) {
		f := war(3, 600)
		f.Watch(true)
		var shots int
		var taken, nearest int64
		for range 100 {
			before := slices.Collect(func(yield func(planet.Ship) bool) {
				for _, s := range f.Ships() {
					yield(s)
				}
			})
			f.run(planet.Viewed, 1)
			for _, e := range f.Events() {
				if e.Kind != combat.EventShot {
					continue
				}
				least := planet.Radius
				for _, s := range before {
					if s.Faction != e.Faction && s.Pos.Within(e.Pos, least) {
						least = s.Pos.Sub(e.Pos).Len()
					}
				}
				shots, taken, nearest = shots+1, taken+int64(e.To.Sub(e.Pos).Len()), nearest+int64(least)
			}
		}
		// Some of the excess is by design: the nearest is passed over when it is as good as dead.
		if shots < 1000 || taken > nearest*110/100 {
			t.Errorf("%d shots went %d%% as far as the nearest enemies were", shots, taken*100/nearest)
		}
	})
}

func TestEqualFleetsWinEquallyOften(t *testing.T) {
	frail := with(fighter, func(c *planet.Class) { c.Hull, c.ShotSpeed = 30*point, 0 })
	onEveryTier(t, func(t *testing.T, tier planet.Tier) {
		lead, worker := 0, planet.NewWorker(false, 1)
		for seed := range uint64(600) {
			f := newField(seed, frail)
			f.worker = worker
			f.fleet(red, 0, 12, fixed.At(-150, -60), 40*unit)
			f.fleet(blue, 0, 12, fixed.At(150, 60), 40*unit)
			f.run(tier, 100)
			lead += int(min(f.hull(red), 1) - min(f.hull(blue), 1))
		}
		if lead < -75 || lead > 75 { // three standard deviations
			t.Errorf("the first side won %d more of 600 battles", lead)
		}
	})
}
