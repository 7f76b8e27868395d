package gunnery

import (
	"math/bits"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/arena"
	"github.com/starstep-engine/starstep/internal/kernel"
	"github.com/starstep-engine/starstep/rng"
)

// Fire fires every weapon that Aim found due. It reports whether there was any.
func (g *Guns) Fire() (fired bool) {
	a := g.a
	// With three teams or more, one that fires early spares the next some shots. So they take turns.
	start := int(a.Forces[rng.Below(g.FastDice, uint32(len(a.Forces)))].First) / arena.WingRows
	for i := range a.Wings {
		w := a.Wings[(start+i)%len(a.Wings)]
		g.scouts[0].join(w.Force)
		first, end := w.Groups()
		for ; first < end; first += 8 {
			var due uint64
			for i, lanes := range a.Rows.Due[first:min(first+8, end)] {
				due |= uint64(lanes) << (i * kernel.Lanes & 63)
			}
			for ; due != 0; due &= due - 1 {
				row := int32(first*kernel.Lanes + bits.TrailingZeros64(due))
				g.volley(row, a.Rows.Target[row], a.Rows.Span[row], g.now)
				fired = true
			}
		}
	}
	return fired
}

// FireAt fires the weapon of a ship that has chosen its own target, a row or else a part, and that
// has it in range from the time free on.
func (g *Guns) FireAt(row, target int32, part combat.Part, free fixed.Duration) {
	to := kernel.SpotAt(part.Pos)
	if target == kernel.NoTarget {
		target = g.siege.add(part)
	} else {
		to = g.a.Rows.Spots[target]
	}
	g.scouts[0].join(g.a.ForceOf(row))
	span := int32(fixed.Sqrt(uint64(kernel.SpotAt(g.a.Pos(row)).DistSq(to))))
	g.volley(row, target, min(span, g.a.FullReach(row)), free)
}

// volley fires one ship's weapon as often as the leg has time for. The ship was span from its
// target at the time free, and has been moved into range.
func (g *Guns) volley(row, target, span int32, free fixed.Duration) {
	a := g.a
	w, until := &g.weapons[a.Class[row]], g.until
	if a.Hull[row] <= 0 {
		until = min(until, a.Fuse[row])
	}
	if span > w.reach {
		free += g.timeToCover(row, span-w.reach)
	}
	for at := max(a.Ready[row], free); at < until; at += w.reload {
		if !g.worthShooting(target) {
			var to kernel.Spot
			if target, to, span = g.retarget(row); target == kernel.NoTarget {
				return
			}
			if span > w.reach {
				if at = max(at, free+g.timeToCover(row, span-w.reach)); at >= until {
					return
				}
				a.Place(row, a.Pos(row).Toward(to.Pos(), fixed.Dist(span-w.reach)*kernel.Quarter))
			}
		}
		g.shoot(row, target, min(span, w.reach), at)
		free, a.Ready[row] = at, at+w.reload
	}
}

// timeToCover returns how long a ship takes to move a length, or a time past the end of any run.
func (g *Guns) timeToCover(row, length int32) fixed.Duration {
	const never = 10 * fixed.Second
	pace := g.a.Rows.Pace[row]
	if pace == 0 {
		return never
	}
	return min(fixed.Duration(length*int32(kernel.Quarter)*int32(fixed.Step)/int32(pace)), never)
}

func (g *Guns) worthShooting(target int32) bool {
	if target >= 0 {
		return g.a.Rows.Fate[target] > 0
	}
	return g.siege.worthShooting(target)
}

// retarget finds the nearest target of a ship whose own has been dealt with.
func (g *Guns) retarget(row int32) (target int32, to kernel.Spot, span int32) {
	s, from := &g.scouts[0], kernel.SpotAt(g.a.Pos(row))
	nearest := s.search(from, 0)
	target, to = s.course.Targets.Rows[nearest], s.course.Targets.Spots[nearest]
	return target, to, int32(fixed.Sqrt(uint64(from.DistSq(to))))
}

// shoot fires one shot over a span, at a time within the leg.
func (g *Guns) shoot(row, target, span int32, at fixed.Duration) {
	a := g.a
	s := shot{class: a.Class[row], faction: a.Faction[row], target: target}
	w, mine := &g.weapons[s.class], g.player[s.faction]&1
	var theirs uint8
	if target >= 0 {
		s.to, theirs = a.Rows.Spots[target], g.player[a.Faction[target]]&1
	} else {
		part := g.siege.part(target)
		s.target, s.part, s.to, theirs = kernel.NoTarget, part.ID, kernel.SpotAt(part.Pos), g.playerTeam[part.Team]&1
	}
	if g.Quality[mine] {
		s.hits = rng.Chance(g.QualityDice, w.accuracy)
	} else {
		s.hits = rng.Chance(g.FastDice, w.accuracy)
	}
	flight := fixed.Duration(min(int64(span)*w.slowness>>16, int64(longestFlight)))
	s.lands = at + flight
	if g.Events != nil {
		g.report(combat.EventShot, row, s.to)
	}

	if g.Flies[mine][theirs] {
		g.Counters.ShotsSpawned++
		if s.lands >= g.until {
			g.Shots.add(&s, kernel.SpotAt(a.Pos(row)), flight)
			g.strike(&s, forecastBook)
			return
		}
	} else if g.Leaving != nil && target >= 0 && g.Leaving.Before(target, s.lands-g.now) {
		s.target = kernel.NoTarget
	}
	// A fuse that ran out within this leg would silence only the ships that have yet to fire.
	s.lands = max(s.lands, g.until)
	g.strike(&s, realBook|forecastBook)
}

// Leaving knows which ships are about to enter a wormhole. A shot that would not have caught one
// doesn't hit it at once either.
type Leaving interface {
	// Before reports whether a ship will have left before that much of the leg has passed.
	Before(row int32, t fixed.Duration) bool
}
