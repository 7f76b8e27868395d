package terrain

import (
	"unsafe"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// What the assembly needs to know of another package's type.
//
//nolint:unused // the assembly reads them
const (
	wayX  = unsafe.Offsetof(motion.Batch{}.WayX)
	wayY  = unsafe.Offsetof(motion.Batch{}.WayY)
	reach = unsafe.Offsetof(motion.Batch{}.Reach)
	pace  = unsafe.Offsetof(motion.Batch{}.Pace)
)

//go:noescape
func screenAVX2(s *Screening, b *motion.Batch, x []fixed.Dist, y *fixed.Dist, discs []Disc)
