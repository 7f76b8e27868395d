package arena

import (
	"slices"

	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// Probe is one worker's scratch space. A list that a query returns lasts until the next query.
type Probe struct {
	blocks, groups, rows []int32
	nearGroups, nearRows [kernel.Lanes][MostNeighbours*kernel.Lanes + kernel.Lanes]int32
	// Near has a list of rows for each group of a block.
	Near    [kernel.Lanes][]int32
	seen    uint64 // the bits of the classes that it met
	special []int32
	_       [64]byte // keeps workers off each other's cache lines
}

// Empty makes n empty boxes.
func Empty(b *kernel.Boxes, n int) {
	b.Lo, b.Hi = Resize(b.Lo, n), Resize(b.Hi, n)
	for i := range b.Lo {
		b.Lo[i] = kernel.Gone
	}
	copy(b.Hi, b.Lo)
}

// Survey notes where every ship is now. Queries see that, whatever moves afterwards, so no ship
// gains from moving first.
func (a *Arena) Survey() { a.Each(a.surveyJob) }

func (a *Arena) surveyWing(_, wing int) {
	first, end := a.Wings[wing].Groups()
	a.Kernels.Pack(&a.Rows, first, end)
	a.Kernels.Bound(&a.Rows.Bodies, &a.Groups, first, end)
	a.Kernels.Bound(&a.Groups, &a.Blocks, first/kernel.Lanes, (end+kernel.Lanes-1)/kernel.Lanes)
}

// Select lists the boxes of the groups that are within a squared distance of the query. The list
// overwrites scratch, which has room for every box of b.
func (a *Arena) Select(b *kernel.Boxes, groups []int32, query kernel.Box, limit int32, scratch []int32) []int32 {
	return scratch[:a.Kernels.Select(b, groups, query, limit, scratch)]
}

// GroupsNear lists the groups of the wings that may have a ship within a squared distance of a spot.
func (a *Arena) GroupsNear(p *Probe, wings []int32, at kernel.Spot, limit int32) []int32 {
	query := kernel.Box{Lo: at, Hi: at}
	return a.Select(&a.Groups, a.Select(&a.Blocks, wings, query, limit, p.blocks), query, limit, p.groups)
}

// Within lists the ships of the wings that are in a circle, or with Squares in the square of the same area.
func (a *Arena) Within(wings []int32, at kernel.Spot, radius int32) []int32 {
	p, query := &a.Probes[0], kernel.BoxAround(at, radius)
	blocks := a.Select(&a.Blocks, wings, query, 0, p.blocks)
	if len(blocks) == 0 {
		return nil
	}
	groups := a.Select(&a.Groups, blocks, query, 0, p.groups)
	if a.Squares {
		return a.Select(&a.points, groups, kernel.BoxAround(at, HalfSide(radius)), 0, p.rows)
	}
	return a.Select(&a.points, groups, kernel.Box{Lo: at, Hi: at}, radius*radius, p.rows)
}

// HalfSide returns half the side of the square that has the area of a circle: its radius times the
// root of pi, over 2.
func HalfSide(radius int32) int32 { return (radius*907 + 512) >> 10 }

// MostNeighbours is how many groups Neighbours looks into for one group, so that a pile of ships costs
// no more for each than a crowd. It takes the nearest in row order.
const MostNeighbours = 32

// Neighbours lists in p.Near, for each group of a block, the ships of every team that may touch one of its own.
// It returns the number of blocks that touch this one.
func (a *Arena) Neighbours(p *Probe, block int32) (blocks int) {
	near := &p.Near
	if clear(near[:]); a.Blocks.Lo[block] == kernel.Gone {
		return 0
	}
	all := a.Select(&a.Blocks, a.allWings, a.Blocks.At(block), 0, p.blocks)
	some, first := around(all, block), block*kernel.Lanes
	lo, hi := (*[kernel.Lanes]kernel.Spot)(a.Groups.Lo[first:]), (*[kernel.Lanes]kernel.Spot)(a.Groups.Hi[first:])
	// Level by level, not group by group: then no search waits for the one before it.
	for i := range near {
		if lo[i] != kernel.Gone {
			near[i] = a.Select(&a.Groups, some, kernel.Box{Lo: lo[i], Hi: hi[i]}, 0, p.nearGroups[i][:])
		}
	}
	for i, groups := range near {
		near[i] = a.Select(&a.Rows.Bodies, around(groups, first+int32(i)), kernel.Box{Lo: lo[i], Hi: hi[i]}, 0, p.nearRows[i][:])
	}
	return len(all)
}

// RowsAround lists in p.Near, for each group of a block, its own rows and the four on either side.
func (a *Arena) RowsAround(p *Probe, block int32) {
	f := a.ForceOf(block * BlockRows)
	for i := range int32(kernel.Lanes) {
		first, end := block*BlockRows+i*GroupRows, f.First+f.Ships
		if p.Near[i] = nil; first < end {
			p.Near[i] = a.counting[max(first-GroupRows/2, f.First):min(first+GroupRows+GroupRows/2, end)]
		}
	}
}

// around cuts a sorted list down to the MostNeighbours entries that surround self.
func around(list []int32, self int32) []int32 {
	if len(list) > MostNeighbours {
		return window(list, self)
	}
	return list
}

func window(list []int32, self int32) []int32 {
	at, _ := slices.BinarySearch(list, self)
	return list[min(max(at-MostNeighbours/2, 0), len(list)-MostNeighbours):][:MostNeighbours]
}
