package planet_test

import (
	"flag"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// wallWithGap runs up the planet's middle, with a gap 460 wide around y = 1,430.
func wallWithGap() (rocks []planet.Obstacle) {
	for y := int32(-3900); y <= 3900; y += 260 {
		if y != 1300 && y != 1560 {
			rocks = append(rocks, planet.Obstacle{At: fixed.At(0, y), Radius: 160 * unit})
		}
	}
	return rocks
}

func (f *field) checkClearOfObstacles(t *testing.T) {
	t.Helper()
	for _, s := range f.Ships() {
		for _, o := range f.Obstacles() {
			if s.Pos.Within(o.At, o.Radius) {
				t.Fatalf("at step %d, %+v is inside %+v", f.Clock(), s, o)
			}
		}
	}
}

// cross sends fleets through the gap, n from the west and oncoming from the east, and returns how long that takes.
func cross(t *testing.T, tier planet.Tier, n, oncoming int) int64 {
	f := newField(1, flying(dummy, 110, 4))
	f.SetObstacles(wallWithGap())
	f.fleet(red, 0, n, fixed.At(-2000, 0), 14*unit*fixed.Dist(fixed.Sqrt(uint64(n))))
	f.fleet(green, 0, oncoming, fixed.At(2000, 0), 400*unit)
	f.Order(red, everyShip, moveTo(2200, 0))
	f.Order(green, everyShip, moveTo(-2200, 0))
	for busy := true; busy && f.Clock() < 6000; {
		f.run(tier, 17)
		f.checkClearOfObstacles(t)
		busy = false
		for _, s := range f.Ships() {
			if busy = busy || s.Order.Kind != planet.Idle; s.Order.Kind == planet.Idle && (s.Pos.X > 0) != (s.Faction == red) {
				t.Fatalf("%+v was left behind", s)
			}
		}
	}
	return f.Clock()
}

func TestFleetsGetThroughAGap(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		// The way is 5,000 long, which takes a lone ship 460 steps.
		if alone, both := cross(t, tier, 500, 0), cross(t, tier, 400, 400); alone > 700 || both > 1000 {
			t.Errorf("one fleet took %d steps, and two that meet %d", alone, both)
		}
	})
	if steps := cross(t, planet.Remote, 10_000, 0); steps > 2500 {
		t.Errorf("ten thousand took %d steps", steps)
	}
}

func TestShipsPursueRoundAnObstacleAndShootOverOne(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		for radius, moves := range map[fixed.Dist]bool{60: false, 400: true} {
			f := newField(1, quick, dummy)
			f.SetObstacles([]planet.Obstacle{{Radius: radius * unit}})
			ship, target := f.put(red, 0, -int32(radius)-20, 0), f.put(blue, 1, int32(radius)+20, 0)
			for range 20 {
				f.run(tier, 9)
				f.checkClearOfObstacles(t)
			}
			if f.lost(target) == 0 || (f.ship(ship).Pos.X > 0) != moves {
				t.Errorf("radius %d: the ship is at %v, and did %v", radius, f.ship(ship).Pos, f.lost(target))
			}
		}
	})
}

func TestAGoalOutOfReachMeansTheNearestPlaceInReach(t *testing.T) {
	// A closed ring round [1000, 0], and a lone rock.
	rocks := []planet.Obstacle{{At: fixed.At(-1000, 0), Radius: 200 * unit}}
	for _, at := range [][2]int32{{700, 0}, {1000, 300}, {1300, 0}, {1000, -300}} {
		rocks = append(rocks, planet.Obstacle{At: fixed.At(at[0], at[1]), Radius: 240 * unit})
	}
	for goal, want := range map[fixed.Pos]fixed.Pos{fixed.At(-1000, 50): fixed.At(-1000, 216), fixed.At(1010, 10): fixed.At(1250, 250)} {
		f := newField(1, quick)
		f.SetObstacles(rocks)
		ship := f.put(red, 0, 0, 0)
		f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: goal})
		if f.run(planet.Viewed, 300); !f.ship(ship).Pos.Within(want, 70*unit) || f.ship(ship).Order.Kind != planet.Idle || f.Connected(fixed.Pos{}, goal) {
			t.Errorf("sent to %v, the ship is %+v", goal, f.ship(ship))
		}
	}
}

func TestNoShipAppearsInsideAnObstacle(t *testing.T) {
	f := newField(1, quick, turret)
	f.SetObstacles([]planet.Obstacle{{Radius: 200 * unit}, {At: fixed.At(250, 0), Radius: 100 * unit}})
	f.fleet(red, 0, 300, fixed.At(100, 0), 200*unit)
	f.fleet(red, 1, 20, fixed.Pos{}, 0)
	f.checkClearOfObstacles(t)
	f.Expect(planet.Traveller{Ship: planet.Ship{ID: 999, Hull: point}}, fixed.At(150, 0), planet.Order{})
	for range 40 {
		f.run(planet.Viewed, 1)
		f.checkClearOfObstacles(t)
	}
	if f.Len() != 321 {
		t.Errorf("%d ships are here", f.Len())
	}
}

func TestNobodyIsLeftBehindInARandomField(t *testing.T) {
	for seed := range uint64(*mazes) {
		dice := rng.Quality(seed)
		below := func(n int) int32 { return int32(rng.Below(&dice, uint32(n))) }
		speed, pursues := []fixed.Dist{40, 110, 110, 700}[below(4)], seed%3 == 0
		f := newField(seed, flying(fighter, speed, fixed.Dist(2+below(12))), with(dummy, func(c *planet.Class) { c.Hull = 30 * point }))
		rocks, largest := make([]planet.Obstacle, 5+below(60)), 60+int(below(300))
		for i := range rocks {
			rocks[i] = planet.Obstacle{At: rng.InDisc(&dice, 1500*unit), Radius: fixed.Dist(10+below(largest)) * unit}
		}
		f.SetObstacles(rocks)
		from, to := fixed.At(-2100, below(600)), rng.InDisc(&dice, 1800*unit)
		if !f.Connected(from, to) {
			to = fixed.At(2100, 0)
		}
		f.fleet(red, 0, 1+int(below(60)), from, 150*unit)
		if pursues {
			f.fleet(blue, 1, 1, to, 0)
		} else {
			f.Order(red, everyShip, planet.Order{Kind: planet.Move, To: to, Formation: seed%5 == 0})
		}
		for range 40 + 12_000/speed {
			f.run(planet.Remote, 10)
			f.checkClearOfObstacles(t)
		}
		for _, s := range f.Ships() {
			if s.Faction == blue || s.Order.Kind != planet.Idle || !pursues && !s.Pos.Within(to, 700*unit+speed*unit) {
				t.Errorf("seed %d: with the goal at %v and a speed of %d, one ship is %+v", seed, to, speed, s)
				break
			}
		}
	}
}

var mazes = flag.Int("mazes", 40, "how many random fields of obstacles fleets cross")

func TestAnEnemyBehindALongWallDrawsNobodyRoundIt(t *testing.T) {
	f := newField(1, quick, dummy)
	f.SetObstacles(wallWithGap())
	guard, passing := f.put(red, 0, -200, 0), f.put(red, 0, -200, -1000)
	f.put(blue, 1, 200, 0)
	f.stand(red, planet.Guard)
	f.Order(red, func(s planet.Ship) bool { return s.ID == passing }, planet.Order{Kind: planet.AttackMove, To: fixed.At(-200, 800)})
	if f.run(planet.Viewed, 170); f.ship(guard).Pos != fixed.At(-200, 0) || !f.ship(passing).Pos.Within(fixed.At(-200, 800), unit) {
		t.Errorf("the guard is at %v, and the other at %v", f.ship(guard).Pos, f.ship(passing).Pos)
	}
}

func TestAFleetGathersOnItsGoalsSideOfAWall(t *testing.T) {
	f := newField(1, quick)
	f.SetObstacles(wallWithGap())
	f.fleet(red, 0, 1500, fixed.At(-1200, 0), 600*unit)
	f.Order(red, everyShip, moveTo(-200, 0))
	f.run(planet.Remote, 300)
	for _, s := range f.Ships() {
		if s.Pos.X > 0 || s.Order.Kind != planet.Idle {
			t.Fatalf("one ship is %+v", s)
		}
	}
}

func TestAWaypointInARockMovesNoLaterGoal(t *testing.T) {
	f := newField(1, quick)
	f.SetObstacles([]planet.Obstacle{{Radius: 500 * unit}})
	for i := range int32(5) {
		f.put(red, 0, -1500, 40*i-80)
	}
	for _, to := range []fixed.Pos{fixed.At(-10, 0), fixed.At(-1000, 1500)} {
		f.Enqueue(red, everyShip, planet.Order{Kind: planet.Move, To: to, Formation: true})
	}
	f.run(planet.Remote, 300)
	for _, s := range f.Ships() {
		if want := fixed.At(-1000, 1380+40*int32(s.ID)); !s.Pos.Within(want, unit) {
			t.Errorf("ship %d is at %v, want %v", s.ID, s.Pos, want)
		}
	}
}
