package rules2

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
)

// positions are where all ships were at one time.
type positions struct{ x, y column[fixed.Dist] }

// absent is the x of a ship that had yet to come.
const absent fixed.Dist = math.MinInt32

// markTrail notes where the ships are, if mods listen for paths.
func (e *Engine) markTrail() {
	if e.Rules.Listened&combat.ReportPaths != 0 {
		e.trail = slices.Grow(e.trail, 1)[:len(e.trail)+1]
		last := &e.trail[len(e.trail)-1]
		*last = positions{append(last.x[:0], e.ships.x...), append(last.y[:0], e.ships.y...)}
	}
}

// EndRun forgets what only the systems of a run may know, since a snapshot doesn't hold it.
func (e *Engine) EndRun() {
	e.trail, e.queries.built, e.queries.inFlight = e.trail[:0], false, e.queries.inFlight[:0]
}

// Path yields where a ship was at the start of the latest run and after each of its steps, from when it came. Steps that
// the planet slept through before its trail began have the trail's first place, since nothing moved in them.
func (e *Engine) Path(row int32, steps int32, yield func(step int64, at fixed.Pos) bool) {
	for ago := steps; ago >= 0; ago-- {
		at := e.ships.pos(row)
		if len(e.trail) > 0 {
			then := &e.trail[max(len(e.trail)-1-int(ago), 0)]
			at = fixed.Pos{X: then.x[row], Y: then.y[row]}
		}
		if at.X != absent && !yield(e.Clock-int64(ago), at) {
			return
		}
	}
}
