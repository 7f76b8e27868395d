package room

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// Region has a bit for each square of 256 units.
type Region [32]uint32

func square(d fixed.Dist) int { return min(max(int(d>>16)+16, 0), 31) }

// Add takes in the squares that are within a distance of a place along both axes.
func (r *Region) Add(at fixed.Pos, reach fixed.Dist) {
	across := uint32(1<<(square(at.X+reach)+1) - uint64(1)<<square(at.X-reach))
	for y := square(at.Y - reach); y <= square(at.Y+reach); y++ {
		r[y] |= across
	}
}

// Without returns the squares of r that another region lacks.
func (r Region) Without(other *Region) Region {
	for y := range r {
		r[y] &^= other[y]
	}
	return r
}

// Ending lists the rows whose flights end in the region, given how many steps of the beat have been run, and returns how
// many they are.
func (r *Region) Ending(b *motion.Bodies, stop []uint8, step int32, rows []int32) (n int) {
	x, y, vx, vy := b.X[:len(stop)], b.Y[:len(stop)], b.VX[:len(stop)], b.VY[:len(stop)]
	for row := range stop {
		left := fixed.Dist(max(int32(stop[row])-step, 0))
		rows[n] = int32(row)
		n += int(r[(y[row]+vy[row]*left)>>16&31^16] >> ((x[row]+vx[row]*left)>>16&31 ^ 16) & 1)
	}
	return n
}

// TakeEnds takes the cells in which some rows' flights end. The footprints are by class.
func (m *Map) TakeEnds(b *motion.Bodies, stop []uint8, step int32, classes []combat.ClassID, footprints *[256]*Footprint, rows []int32) {
	x, y, vx, vy, classes := b.X[:len(stop)], b.Y[:len(stop)], b.VX[:len(stop)], b.VY[:len(stop)], classes[:len(stop)]
	for _, row := range rows {
		f, left := footprints[classes[row]], fixed.Dist(max(int32(stop[row])-step, 0))
		c := f.At(fixed.Pos{X: x[row] + vx[row]*left, Y: y[row] + vy[row]*left})
		if len(f.rest) > 0 {
			m.Take(f, c)
			continue
		}
		first, second := m.load(c)
		m.store(c, first|f.first.words[c%8][0], second|f.first.words[c%8][1])
		m.touch(c)
	}
}
