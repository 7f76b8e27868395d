package gunnery

import (
	"encoding/binary"
	"math/bits"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
	"github.com/starstep-engine/starstep/rng"
)

// Fire fires every weapon that Aim found due. It reports whether there was any.
func (g *Guns) Fire() (fired bool) {
	a := g.a
	// With three teams or more, one that fires early spares the next some shots. So they take turns.
	start := int(a.Forces[rng.Below(&g.fast, uint32(len(a.Forces)))].First) / arena.WingRows
	for i := range a.Wings {
		fired = g.fireWing(a.Wings[(start+i)%len(a.Wings)]) || fired
	}
	return fired
}

// fireWing fires a wing's weapons, each as often as the leg has time for. Each ship was its span from
// its target when the leg began, and has been moved into range.
func (g *Guns) fireWing(wing arena.Wing) (fired bool) {
	a, first := g.a, wing.First
	g.scouts[0].join(wing.Force)
	plain := g.arePlain(wing.Force)
	classes, ready := (*[arena.WingRows]combat.ClassID)(a.Class[first:]), (*[arena.WingRows]fixed.Duration)(a.Ready[first:])
	targets, spans := (*[arena.WingRows]int32)(a.Rows.Target[first:]), (*[arena.WingRows]int32)(a.Rows.Span[first:])
	fates := a.Rows.Fate
	hulls, fuses, owners, covered := a.Hull[:len(fates)], a.Fuse[:len(fates)], a.Faction[:len(fates)], g.fields.covered[:len(fates)]
	own := (*[arena.WingRows]fixed.Amount)(hulls[first:])
	for block := 0; block < int(wing.End-first); block += arena.BlockRows {
		due := binary.LittleEndian.Uint64(a.Rows.Due[(int(first)+block)/kernel.Lanes:])
		fired = fired || due != 0
		for due != 0 {
			i := uint(block+bits.TrailingZeros64(due)) % arena.WingRows
			w, target := &g.weapons[classes[i]], uint(uint32(targets[i]))
			if target < uint(len(fates)) && fates[target] <= 0 {
				if heir := g.scouts[0].heir(a.Rows.Spots[first+int32(i)], w.reach); heir >= 0 {
					targets[i], target = heir, uint(heir)
				}
			}
			if !plain || target >= uint(len(fates)) || fates[target] <= w.plainAbove || covered[target] || own[i] <= 0 {
				if !g.next(first+int32(i), plain) {
					due &= due - 1
				}
				continue
			}
			// Most shots in the background are plain: they hit at once, and leave a ship without a
			// forcefield alive. This does for them what next would.
			at := max(ready[i], g.now)
			if ready[i] = at + w.reload; ready[i] >= g.until {
				due &= due - 1
			}
			var hits int32
			if g.qualityForce {
				hits = w.hits(g.quality.Uint32())
			} else {
				hits = w.hits(g.fast.Uint32())
			}
			g.hit -= int64(hits)
			fuses[target] = max(fuses[target], max(at+w.flight(spans[i]), g.until)&fixed.Duration(hits))
			damage := w.damage & fixed.Amount(hits)
			fates[target] -= damage
			hulls[target] -= damage
			g.Lost[owners[target]] += int64(damage)
		}
	}
	return fired
}

// arePlain reports whether a force's shots can be plain: they all hit at once and roll the
// same dice, and nothing needs to know of each.
func (g *Guns) arePlain(f *arena.Force) bool {
	var own, enemy [2]bool // whether there are factions without a player, and with one
	for _, faction := range g.a.Factions {
		if g.a.Sides[faction].Team == f.Team {
			own[g.player[faction]] = true
		} else {
			enemy[g.player[faction]] = true
		}
	}
	from := 0
	if own[1] {
		from = 1
	}
	g.qualityForce = g.Quality[from]
	flies := enemy[0] && g.Flies[from][0] || enemy[1] && g.Flies[from][1]
	return !flies && own[0] != own[1] && g.Events == nil && g.Leaving == nil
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
	for g.next(row, false) {
	}
}

// next has a ship take a new target if it needs one, or else fire a shot, unless that turns out to
// be a plain one. It reports whether the ship may have more to do in this leg.
func (g *Guns) next(row int32, plain bool) bool {
	a := g.a
	w, target, at := &g.weapons[a.Class[row]], a.Rows.Target[row], max(a.Ready[row], g.now)
	if at >= g.until || a.Hull[row] <= 0 && at >= a.Fuse[row] {
		return false
	}
	if target >= 0 && a.Rows.Fate[target] <= 0 || target < 0 && !g.siege.worthShooting(target) {
		return g.retarget(row, w, at)
	}
	if plain && target >= 0 && g.uncover(target) {
		return true
	}
	a.Ready[row] = at + w.reload
	var draw uint32
	if g.Quality[g.player[a.Faction[row]]&1] {
		draw = g.quality.Uint32()
	} else {
		draw = g.fast.Uint32()
	}
	g.shoot(row, target, kind(-w.hits(draw)), at, w.flight(a.Rows.Span[row]))
	return at+w.reload < g.until
}

// hits returns all ones if a draw of the dice is a hit, and otherwise 0.
func (w *weapon) hits(draw uint32) int32 { return (int32(draw>>16) - int32(w.accuracy)) >> 31 }

// flight returns how long a shot takes to a target that was span away.
func (w *weapon) flight(span int32) fixed.Duration {
	return fixed.Duration(int64(min(span, w.reach)) * w.slowness >> 16)
}

// retarget gives a new target to a ship whose own has been dealt with, and that is ready at a time.
// It reports whether the ship can get in range within the leg.
func (g *Guns) retarget(row int32, w *weapon, at fixed.Duration) bool {
	a := g.a
	from := kernel.SpotAt(a.Pos(row))
	target, to, distSq := g.scouts[0].pick(from)
	if target == kernel.NoTarget {
		return false
	}
	span := kernel.Root(distSq)
	if span > w.reach {
		// The ship has been free to move on since it arrived, or last fired.
		gap, pace := (span-w.reach)*int32(kernel.Quarter), int32(a.Rows.Pace[row])
		free := min(max(g.now+timeFor((a.Rows.Span[row]-w.reach)*int32(kernel.Quarter), pace), at-w.reload), at)
		if at = max(at, free+timeFor(gap, pace)); at >= g.until {
			return false
		}
		a.Ready[row] = at
		g.shift(row, from, to, span, fixed.Dist(gap))
	}
	a.Rows.Target[row], a.Rows.Span[row] = target, min(span, w.reach)
	return true
}
