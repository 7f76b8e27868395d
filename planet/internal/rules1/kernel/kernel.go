// Package kernel holds the simulation's innermost loops. Each has a portable version, which defines
// it, and an AVX2 twin that gives the same bits, ties included.
//
// Kernels work on groups of eight rows: group g is rows 8g to 8g+7. The AVX2 versions check no
// bounds, so every group that a caller names must lie within its columns.
package kernel

import "github.com/starstep-engine/starstep/fixed"

// Lanes is the number of rows in a group.
const Lanes = 8

// Set is a choice of kernels.
type Set struct {
	Name string // "avx2" or "portable"

	// Pack fills in Spots, Marks and Bodies for the groups from first up to end, and brings back
	// any ship that has strayed past Edge.
	Pack func(r *Rows, first, end int)

	// Bound sets box g of outer to the union of group g of inner, for g from first up to end.
	Bound func(inner, outer *Boxes, first, end int)

	// Select lists in out the boxes of the groups whose squared distance from the query is at most
	// limit, and returns how many they are. The limit is less than Far, the query is not empty, and
	// out has room for every box of the groups.
	Select func(b *Boxes, groups []int32, query Box, limit int32, out []int32) int

	// Closest puts in each place of the list the mark nearest to from in that lane of the groups, the
	// earliest on a tie. Neighbours lie in different lanes, so the list is close to the eight nearest
	// marks, and always holds the nearest. Closest returns the first place that holds it.
	Closest func(marks []Spot, groups []int32, from Spot, list *Shortlist) int

	// Steer gives each armed ship in the groups from first up to end its nearest target on the
	// shortlist, and moves it toward that target until it is in range. It reports whether any moved.
	Steer func(r *Rows, first, end int, c *Course) bool

	// Shove pushes the ships of a group out of those in the rows near, which include the group's own
	// and may include empty ones.
	// Of two ships, each goes half of the way. Shove returns a bit for each ship that it moved, and
	// one for each that pushing won't free: it is buried in a pile, or deep pushes cancel out.
	Shove func(r *Rows, group int, near []int32, square bool) (moved, stacked uint8)

	// Elapse takes a time off each timer of whole groups, down to 0. It reports whether any was running.
	Elapse func(timers []fixed.Duration, by fixed.Duration) bool
}

// Choose returns the portable kernels if asked to, and otherwise the best that the CPU can run.
func Choose(portable bool) Set {
	if vector, ok := vectorSet(); ok && !portable {
		return vector
	}
	return Set{"portable", pack, bound, selectBoxes, closest, steer, shove, elapse}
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
	// MaxStride is the furthest that Steer can move a ship.
	MaxStride = 1024 * fixed.Unit
)
