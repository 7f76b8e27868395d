// Package kernel holds the simulation's innermost loops. Each has a portable version, which defines
// it, and an AVX2 twin that gives the same bits, ties included.
//
// Kernels work on groups of eight rows: group g is rows 8g to 8g+7. The AVX2 versions check no
// bounds, so every group that a caller names must lie within its columns.
package kernel

import "github.com/starstep-engine/starstep/fixed"

// Lanes is the number of rows in a group.
const Lanes = 8

// Set is a choice of kernels. The zero Set is the portable one.
type Set struct{ vector bool }

// Choose returns the portable kernels if asked to, and otherwise the best that the CPU can run.
func Choose(portable bool) Set { return Set{vector: !portable && hasVector()} }

// Name returns "avx2" or "portable".
func (k Set) Name() string {
	if k.vector {
		return "avx2"
	}
	return "portable"
}

// Boxes is a column of boxes.
type Boxes struct{ Lo, Hi []Spot }

// At returns one box.
func (b *Boxes) At(i int32) Box { return Box{b.Lo[i], b.Hi[i]} }

// Rows are the columns of ships that kernels read and write.
type Rows struct {
	X, Y   []fixed.Dist
	Radius []Spot           // in both halves; Gone for a row that holds no ship
	Pace   []fixed.Dist     // how far the ship can move in a step
	Reach  []int32          // its weapon's range; negative without a weapon or a ship
	Ready  []fixed.Duration // when its weapon can fire
	Fate   []fixed.Amount   // the hull that it will have when every shot in flight has landed

	// Written by Pack.
	Spots  []Spot
	Marks  []Spot // as Spots, but Gone for a ship that is not worth another shot
	Bodies Boxes  // around each ship's radius

	// Written by Steer.
	Target []int32 // from the shortlist, or NoTarget
	Span   []int32 // the distance to it, before the move
	// For each group, a bit for each ship that is in range with its weapon ready, and one for each
	// that may come into range.
	Due, Arriving []uint8
}

// NoTarget stands for a row where there is none.
const NoTarget = -1

// Shortlist holds up to eight targets. An empty place has NoTarget and Gone.
type Shortlist struct {
	Rows  [Lanes]int32
	Spots [Lanes]Spot
}

// Course says how Steer moves a squad.
type Course struct {
	Targets Shortlist
	// Facing is 0 for ranges that are circles. Otherwise it is a direction of length FacingLength,
	// and ranges are squares that are turned that way.
	Facing Spot
	Steps  int32          // how long the ships move for; no ship's stride may pass MaxStride
	Lead   fixed.Dist     // how much nearer a target may come in that time
	Until  fixed.Duration // a weapon that is ready before this is due
}

const (
	// FacingLength is the length of Course.Facing.
	FacingLength = 1 << 14
	// Buried is how many ships one overlaps, itself included, when it is in a pile rather than a crowd.
	Buried = 12
	// MaxStride is the furthest that Steer can move a ship.
	MaxStride = 1024 * fixed.Unit
)

// Pack fills in Spots, Marks and Bodies for the groups from first up to end, and brings back any
// ship that has strayed past Edge.
func (k Set) Pack(r *Rows, first, end int) {
	if k.vector {
		packAVX2(r, first, end)
	} else {
		pack(r, first, end)
	}
}

// Bound sets box g of outer to the union of group g of inner, for g from first up to end.
func (k Set) Bound(inner, outer *Boxes, first, end int) {
	if k.vector {
		boundAVX2(inner, outer, first, end)
	} else {
		bound(inner, outer, first, end)
	}
}

// Select lists the boxes in the groups whose squared distance from the query is at most limit,
// which is less than Far. The list overwrites out, which has room for every box in the groups.
func (k Set) Select(b *Boxes, groups []int32, query Box, limit int32, out []int32) []int32 {
	out = out[:len(groups)*Lanes]
	if k.vector {
		return out[:selectAVX2(b, groups, query.Lo, query.Hi, limit, out)]
	}
	return out[:selectBoxes(b, groups, query, limit, out)]
}

// Closest puts in each place of the list the mark nearest to from in that lane of the groups, the
// earliest on a tie. Neighbours lie in different lanes, so the list is close to the eight nearest
// marks, and always holds the nearest. Closest returns the first place that holds it.
func (k Set) Closest(marks []Spot, groups []int32, from Spot, list *Shortlist) int {
	if k.vector {
		return closestAVX2(marks, groups, from, list)
	}
	return closest(marks, groups, from, list)
}

// Steer gives each armed ship in the groups from first up to end its nearest target on the
// shortlist, and moves it toward that target until it is in range. It reports whether any moved.
func (k Set) Steer(r *Rows, first, end int, c *Course) bool {
	if k.vector {
		return steerAVX2(r, first, end, c)
	}
	return steer(r, first, end, c)
}

// Shove pushes the ships of a group out of those in the rows near, which include the group's own.
// Of two ships, each goes half of the way. Shove returns a bit for each ship that it
// moved, and one for each that pushing won't free: its pushes cancel out, or it overlaps Buried ships.
func (k Set) Shove(r *Rows, group int, near []int32, square bool) (moved, stacked uint8) {
	if k.vector {
		return shoveAVX2(r, group, near, square)
	}
	return shove(r, group, near, square)
}
