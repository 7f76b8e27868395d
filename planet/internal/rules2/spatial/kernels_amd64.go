package spatial

import (
	"github.com/starstep-engine/starstep/fixed"
)

// setLanes lists the positions of the bits that are set in its index.
//
//nolint:unused // filterAVX2 reads it
var setLanes = func() (table [256][lanes]uint8) {
	for mask := range table {
		n := 0
		for lane := range uint8(lanes) {
			table[mask][n] = lane
			n += mask >> lane & 1
		}
	}
	return table
}()

//go:noescape
func boundAVX2(inner, outer *boxes, first, end int)

//go:noescape
func filterAVX2(b *boxes, groups []int32, query box, limit int32, out []int32) int

//go:noescape
func closestAVX2(b *boxes, keys, groups []int32, from Spot) Match

//go:noescape
func sweepAVX2(seekers *[lanes]Spot, q *matches, bounds *boxes, points []Spot, keys, groups []int32) (worst, last int32)

//go:noescape
func gatherAVX2(points []Spot, keys []int32, spots []Spot)

//go:noescape
func spotsAVX2(x []fixed.Dist, y *fixed.Dist, spots *Spot)

//go:noescape
func dueAVX2(times []fixed.Duration, looks *uint8, end fixed.Duration, step int32, rows *int32) int

//go:noescape
func searchAVX2(x *Index, groups []int32, from Spot, best Match) Match

//go:noescape
func endingAVX2(r *Region, x, y, vx, vy *fixed.Dist, stop []uint8, step int32, rows *int32) int
