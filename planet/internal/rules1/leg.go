package rules1

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
)

// A long step is fought in legs. Within a leg each ship makes one straight move, and shots are not
// settled in the order of their times. These bounds keep that from changing a battle's result.
const (
	// longestStride is how far the fastest ship may move in a leg.
	longestStride = 40 * fixed.Unit
	// legsToKill is how many legs the fiercest weapon must need to destroy the frailest ship.
	legsToKill = 30
	// burst is the time over which a weapon that reloads slowly counts as doing its damage.
	burst = 2 * fixed.Second
)

// longestLeg returns the most steps that a leg may have among the arena's ships.
func longestLeg(a *arena.Arena) int32 {
	steps, frailest := int64(longestStride/max(a.Fastest, 1)), combat.MaxAmount
	for _, c := range a.Kinds {
		frailest = min(frailest, c.Hull)
	}
	for _, c := range a.Kinds {
		if c.Damage > 0 {
			steps = min(steps, int64(frailest)*int64(min(c.Reload, burst))/(int64(c.Damage)*int64(fixed.Step)*legsToKill))
		}
	}
	return int32(max(steps, 1))
}

// legLength returns the length of the next leg, of the steps that are left.
func (w *worker) legLength(left int32, fighting bool, mode engine.Mode) int32 {
	switch {
	case mode.Tier == engine.Viewed:
		return 1
	case fighting && len(w.obedience.rows) > 0:
		return 1 // the guns cannot foresee where an order takes a ship
	case !fighting:
		return min(left, beats-w.planet.beat)
	}
	left = min(left, contactSteps-w.planet.beat%contactSteps)
	return left / ((left + w.longestLeg - 1) / w.longestLeg)
}
