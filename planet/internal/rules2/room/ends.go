package room

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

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
