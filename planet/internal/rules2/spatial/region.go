package spatial

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// Region has a bit for each square of 256 units.
type Region [32]uint32

func square(d fixed.Dist) int { return min(max(int(d>>16)+16, 0), 31) }

// squares returns the bits of a row that are within a distance of x.
func squares(x, reach fixed.Dist) uint32 {
	return uint32(1<<(square(x+reach)+1) - uint64(1)<<square(x-reach))
}

// Add takes in the squares that are within a distance of a place along both axes.
func (r *Region) Add(at fixed.Pos, reach fixed.Dist) {
	for y, across := square(at.Y-reach), squares(at.X, reach); y <= square(at.Y+reach); y++ {
		r[y] |= across
	}
}

// Covers reports whether Add would take in nothing new.
func (r *Region) Covers(at fixed.Pos, reach fixed.Dist) bool {
	for y, across := square(at.Y-reach), squares(at.X, reach); y <= square(at.Y+reach); y++ {
		if across&^r[y] != 0 {
			return false
		}
	}
	return true
}

// Extend takes in another region, and leaves in that only what was new.
func (r *Region) Extend(other *Region) {
	for y := range r {
		r[y], other[y] = r[y]|other[y], other[y]&^r[y]
	}
}

// Ending lists the rows whose flights end in a region, given how many steps of the beat have been run. It returns how many
// they are.
func (p Passes) Ending(r *Region, b *motion.Bodies, stop []uint8, step int32, rows []int32) (n int) {
	x, y, vx, vy, rows := b.X[:len(stop)], b.Y[:len(stop)], b.VX[:len(stop)], b.VY[:len(stop)], rows[:len(stop)]
	done := p.whole(len(stop))
	if done > 0 {
		n = endingAVX2(r, &x[0], &y[0], &vx[0], &vy[0], stop[:done], step, &rows[0])
	}
	for row := done; row < len(stop); row++ {
		left := fixed.Dist(max(int32(stop[row])-step, 0))
		rows[n] = int32(row)
		n += int(r[(y[row]+vy[row]*left)>>16&31^16] >> ((x[row]+vx[row]*left)>>16&31 ^ 16) & 1)
	}
	return n
}
