package rules2

import (
	"github.com/starstep-engine/starstep/fixed"
)

// A few ships that need room in the middle of a beat meet only the claims of those near them, so the rest are left off the
// map. That changes no result.

// tiles has a bit for each square of 256 units.
type tiles [32]uint32

func tile(d fixed.Dist) int { return min(max(int(d>>16)+16, 0), 31) }

func (t *tiles) add(at fixed.Pos, radius fixed.Dist) {
	across := uint32(1<<(tile(at.X+radius)+1) - uint64(1)<<tile(at.X-radius))
	for y := tile(at.Y - radius); y <= tile(at.Y+radius); y++ {
		t[y] |= across
	}
}

// nearWidths is how many times its own room a ship may be moved before the claims further off are needed.
const nearWidths = 8

// claimAround claims the destinations of the ships before a row that some others might meet, if those fly for so many steps.
// Ships that are starting have none, unless they are turrets.
func (w *worker) claimAround(others []int32, steps, end int32) {
	s, near := &w.ships, tiles{}
	for _, row := range others {
		c := w.classOf(row)
		near.add(s.pos(row), c.pace*fixed.Dist(steps)*9/8+(nearWidths+1)*c.width+w.widest)
	}
	x, y, vx, vy, stop := s.x[:end], s.y[:end], s.vx[:end], s.vy[:end], s.stop[:end]
	for row := range x {
		left := fixed.Dist(max(int32(stop[row])-w.step, 0))
		if near[(y[row]+vy[row]*left)>>16&31^16]>>((x[row]+vx[row]*left)>>16&31^16)&1 != 0 &&
			(s.notes[row]&starting == 0 || w.classOf(int32(row)).pace == 0) {
			w.takeDestination(int32(row))
		}
	}
}

// claimTheRest completes the map for newcomers, when one has to look far.
func (w *worker) claimTheRest() {
	for row := range w.steering.unclaimed {
		w.takeDestination(row)
	}
	w.steering.unclaimed = 0
}
