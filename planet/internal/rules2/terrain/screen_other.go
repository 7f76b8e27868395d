//go:build !amd64

package terrain

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

func screenAVX2(*Screening, *motion.Batch, []fixed.Dist, *fixed.Dist, []Disc) {
	panic("terrain: this CPU has no AVX2")
}
