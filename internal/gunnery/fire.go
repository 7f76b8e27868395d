package gunnery

import (
	"encoding/binary"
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
		for ; first < end; first += kernel.Lanes {
			row := int32(first * kernel.Lanes)
			due := binary.LittleEndian.Uint64(a.Rows.Due[first:]) | g.arrive(row, binary.LittleEndian.Uint64(a.Rows.Arriving[first:]))
			fired = fired || due != 0
			g.volleys(row, due)
		}
	}
	return fired
}

// FireAt fires the weapon of a ship that has chosen its own target, a row or else a part, and that
// has it in range from the time free on.
func (g *Guns) FireAt(row, target int32, part combat.Part, free fixed.Duration) {
	a, to := g.a, kernel.SpotAt(part.Pos)
	if target == kernel.NoTarget {
		target = g.siege.add(part)
	} else {
		to = a.Rows.Spots[target]
	}
	g.scouts[0].join(a.ForceOf(row))
	span := kernel.Root(kernel.SpotAt(a.Pos(row)).DistSq(to))
	a.Rows.Target[row], a.Rows.Span[row], a.Ready[row] = target, min(span, a.FullReach(row)), max(a.Ready[row], free)
	g.volleys(row, 1)
}

// volleys fires the weapons of the rows from first on whose bits are set, each as often as the leg
// has time for. Each ship was its span from its target when the leg began, and has been moved into range.
func (g *Guns) volleys(first int32, due uint64) {
	a := g.a
	hulls, fates := a.Hull, a.Rows.Fate[:len(a.Hull)]
	for ; due != 0; due &= due - 1 {
		row := first + int32(bits.TrailingZeros64(due))
		w, target, span := &g.weapons[a.Class[row]], a.Rows.Target[row], a.Rows.Span[row]
		fired, until := fixed.Duration(-1), g.until
		if hulls[row] <= 0 {
			until = min(until, a.Fuse[row])
		}
		for at := max(a.Ready[row], g.now); at < until; at += w.reload {
			if target < 0 || fates[target] <= 0 {
				// The ship is free to move on from the time that it arrived, or last fired.
				free, wait := fired, fixed.Duration(0)
				if free < 0 {
					free = min(at, g.now+g.timeToCover(row, span-w.reach))
				}
				if target, span, wait = g.retarget(row, target, span, until-free); target == kernel.NoTarget {
					break
				}
				at = max(at, free+wait)
			}
			fired, a.Ready[row] = at, at+w.reload
			faction := a.Faction[row]
			var roll uint32
			if g.Quality[g.player[faction]&1] {
				roll = g.QualityDice.Uint32()
			} else {
				roll = g.FastDice.Uint32()
			}
			var hits fixed.Amount
			if fixed.Fraction(roll>>16) < w.accuracy {
				hits = 1
			}
			flight := fixed.Duration(min(int64(min(span, w.reach))*w.slowness>>16, int64(longestFlight)))

			// Most shots in the background are plain: they hit at once, and leave a ship without a
			// forcefield alive. This does for them what shoot would.
			if target >= 0 && g.plain[faction] && w.blast == 0 && g.fields.bare[target] && fates[target] > w.damage {
				damage := w.damage * hits
				hulls[target] -= damage
				fates[target] -= damage
				a.Fuse[target] = max(a.Fuse[target], max(at+flight, g.until)*fixed.Duration(hits))
				g.Lost[a.Faction[target]] += int64(damage)
				g.Counters.ShotsHit += int64(hits)
				continue
			}
			g.shoot(row, target, kind(hits), at, flight)
		}
	}
}

// timeToCover returns how long a ship takes to move a length.
func (g *Guns) timeToCover(row, length int32) fixed.Duration {
	return timeFor(length*int32(kernel.Quarter), int32(g.a.Rows.Pace[row]))
}

// retarget checks a target that is a part or has been dealt with. It returns the target to fire at,
// if the ship can reach one in less than the time left, and how long moving it there took.
func (g *Guns) retarget(row, old, oldSpan int32, left fixed.Duration) (target, span int32, wait fixed.Duration) {
	if old < 0 && g.siege.worthShooting(old) {
		return old, oldSpan, 0
	}
	a := g.a
	from, reach := kernel.SpotAt(a.Pos(row)), a.FullReach(row)
	target, to, distSq := g.scouts[0].pick(from)
	if span = kernel.Root(distSq); span > reach && target != kernel.NoTarget {
		if wait = g.timeToCover(row, span-reach); wait >= left {
			return kernel.NoTarget, 0, 0
		}
		g.shift(row, from, to, span, fixed.Dist(span-reach)*kernel.Quarter)
	}
	return target, span, wait
}
