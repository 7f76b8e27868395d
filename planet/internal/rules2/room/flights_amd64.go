package room

import (
	"unsafe"

	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// What the assembly needs to know of another package's type, which is the first field of a Batch.
//
//nolint:unused // the assembly reads them
const (
	wishVX      = unsafe.Offsetof(motion.Batch{}.VX)
	wishVY      = unsafe.Offsetof(motion.Batch{}.VY)
	wishSteps   = unsafe.Offsetof(motion.Batch{}.Steps)
	onwardVX    = unsafe.Offsetof(motion.Batch{}.OnwardVX)
	onwardVY    = unsafe.Offsetof(motion.Batch{}.OnwardVY)
	onwardSteps = unsafe.Offsetof(motion.Batch{}.OnwardSteps)
)

//go:noescape
func listAVX2(o *Options, b *Batch, ships *Ships, n int, shift uint64)

//go:noescape
func keepAVX2(m *Map, b *Batch, ships *Ships, first, end int, f *Footprint)

//go:noescape
func assignAVX2(m *Map, b *Batch, o *Options, first, end, by int, f *Footprint) (looked bool)

//go:noescape
func takeAVX2(o *Options, b *Batch, to *Flights, first, end int, step int32)
