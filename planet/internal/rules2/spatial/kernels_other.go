//go:build !amd64

package spatial

import (
	"github.com/starstep-engine/starstep/fixed"
)

const noAVX2 = "spatial: this CPU has no AVX2"

func boundAVX2(inner, outer *boxes, first, end int) { panic(noAVX2) }

func filterAVX2(b *boxes, groups []int32, query box, limit int32, out []int32) int { panic(noAVX2) }

func closestAVX2(b *boxes, keys, groups []int32, from Spot) Match { panic(noAVX2) }

func sweepAVX2(seekers *[lanes]Spot, q *matches, bounds *boxes, points []Spot, keys, groups []int32) (worst, last int32) {
	panic(noAVX2)
}

func gatherAVX2(points []Spot, keys []int32, spots []Spot) { panic(noAVX2) }

func spotsAVX2(x []fixed.Dist, y *fixed.Dist, spots *Spot) { panic(noAVX2) }

func dueAVX2(times []fixed.Duration, looks *uint8, end fixed.Duration, step int32, rows *int32) int {
	panic(noAVX2)
}

func searchAVX2(*Index, []int32, Spot, Match) Match { panic(noAVX2) }

func endingAVX2(r *Region, x, y, vx, vy *fixed.Dist, stop []uint8, step int32, rows *int32) int {
	panic(noAVX2)
}
