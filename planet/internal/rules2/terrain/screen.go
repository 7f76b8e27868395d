package terrain

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// Concern is what obstacles may do to a ship.
type Concern int32

// The concerns.
const (
	MayBeNear Concern = 1 << iota // within ten steps at its pace, and a unit
	MayTurn                       // Steer may not return Straight
)

// Screening is a batch of courses, most of which no obstacle has to do with. Each leads along a way of a motion.Batch.
type Screening struct {
	Lane     [motion.Padded]fixed.Dist // see [Course.LaneWidth]
	Concerns [motion.Padded]Concern
}

// Screen rules out the concerns that ships at some places cannot have, eight at a time and so only with vector. What it
// leaves in doubt, Near and Steer settle.
func (m *Map) Screen(s *Screening, b *motion.Batch, x, y []fixed.Dist, vector bool) {
	done := 0
	if vector && len(x) >= 8 && len(m.discs) > 0 {
		done = len(x) &^ 7
		screenAVX2(s, b, x[:done], &y[:done][0], m.discs)
	}
	for i := done; i < len(x); i++ {
		s.Concerns[i] = MayBeNear | MayTurn
	}
}
