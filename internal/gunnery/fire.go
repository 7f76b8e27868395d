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
				if target, span, at = g.retarget(row, target, span, at, fired); target == kernel.NoTarget || at >= until {
					break
				}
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
			if target >= 0 && g.plain[faction] && w.blast == 0 && fates[target] > w.damage && (g.fields.bare[target] || g.uncovered(target)) {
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

// retarget checks a target that is a part or has been dealt with, for a ship that wants to fire at
// a time and last fired in this leg at another, or at -1. It returns the target to fire at, its span
// and the time, which is later if the ship has to move first.
func (g *Guns) retarget(row, old, oldSpan int32, at, fired fixed.Duration) (target, span int32, when fixed.Duration) {
	if old < 0 && g.siege.worthShooting(old) {
		return old, oldSpan, at
	}
	a := g.a
	from, reach := kernel.SpotAt(a.Pos(row)), a.FullReach(row)
	target, to, distSq := g.scouts[0].pick(from, reach)
	if span = kernel.Root(distSq); span <= reach || target == kernel.NoTarget {
		return target, span, at
	}
	// The ship has been free to move on since it last fired, or else since it arrived.
	free, gap, pace := fired, (span-reach)*int32(kernel.Quarter), int32(a.Rows.Pace[row])
	if free < 0 {
		free = min(at, g.now+timeFor((oldSpan-reach)*int32(kernel.Quarter), pace))
	}
	if at = max(at, free+timeFor(gap, pace)); at < g.until {
		g.shift(row, from, to, span, fixed.Dist(gap))
	}
	return target, span, at
}
