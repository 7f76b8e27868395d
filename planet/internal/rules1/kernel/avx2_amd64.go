package kernel

import (
	"golang.org/x/sys/cpu"

	"github.com/starstep-engine/starstep/fixed"
)

func vectorSet() (Set, bool) {
	return Set{"avx2", packAVX2, boundAVX2, selectAVX2, closestAVX2, steerAVX2, shoveAVX2, elapseAVX2}, cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT
}

// setLanes lists the positions of the bits that are set in its index.
//
//nolint:unused // selectAVX2 reads it
var setLanes = func() (table [256][Lanes]int32) {
	for mask := range table {
		n := 0
		for lane := range int32(Lanes) {
			if mask>>lane&1 != 0 {
				table[mask][n] = lane
				n++
			}
		}
	}
	return table
}()

func packAVX2(r *Rows, first, end int)

func boundAVX2(inner, outer *Boxes, first, end int)

func selectAVX2(b *Boxes, groups []int32, query Box, limit int32, out []int32) int

func closestAVX2(marks []Spot, groups []int32, from Spot, list *Shortlist) int

func steerAVX2(r *Rows, first, end int, c *Course) bool

func shoveAVX2(r *Rows, group int, near []int32, square bool) (moved, stacked uint8)

func elapseAVX2(timers []fixed.Duration, by fixed.Duration) bool
