package kernel

import (
	"golang.org/x/sys/cpu"
)

func hasVector() bool { return cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT }

// setLanes lists, a byte each, the positions of the bits that are set in its index.
var setLanes = func() (table [256]uint64) {
	for mask := range table {
		for lane := Lanes - 1; lane >= 0; lane-- {
			if mask>>lane&1 != 0 {
				table[mask] = table[mask]<<8 | uint64(lane)
			}
		}
	}
	return table
}()

//go:noescape
func packAVX2(r *Rows, first, end int)

//go:noescape
func boundAVX2(inner, outer *Boxes, first, end int)

//go:noescape
func selectAVX2(b *Boxes, groups []int32, lo, hi Spot, limit int32, out []int32) int

//go:noescape
func closestAVX2(marks []Spot, groups []int32, from Spot, list *Shortlist) int

//go:noescape
func steerAVX2(r *Rows, first, end int, c *Course) bool

//go:noescape
func shoveAVX2(r *Rows, group int, near []int32, square bool) (moved, stacked uint8)
