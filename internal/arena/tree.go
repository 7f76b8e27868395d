package arena

import (
	"slices"

	"github.com/starstep-engine/starstep/internal/kernel"
)

// Probe is one worker's scratch space. A list that a query returns lasts until the next query.
type Probe struct {
	blocks, groups, rows []int32
	seen                 [256]bool // by class
	special              []int32
	_                    [64]byte // keeps workers off each other's cache lines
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

// BlocksAround lists the blocks of every team that touch a block, for Neighbours.
func (a *Arena) BlocksAround(p *Probe, block int32) []int32 {
	return a.Select(&a.Blocks, a.allWings, a.Blocks.At(block), 0, p.blocks)
}

// Neighbours lists the ships in the blocks that may touch a ship of a group that is not empty. So
// that a pile of ships costs no more for each than a crowd, it looks into at most limit groups: the
// ones on either side of this one, in row order.
func (a *Arena) Neighbours(p *Probe, blocks []int32, group int32, limit int) []int32 {
	box := a.Groups.At(group)
	if len(blocks) > limit {
		blocks = around(blocks, group/kernel.Lanes, limit)
	}
	groups := a.Select(&a.Groups, blocks, box, 0, p.groups)
	if len(groups) > limit {
		groups = around(groups, group, limit)
	}
	return a.Select(&a.Rows.Bodies, groups, box, 0, p.rows)
}

// around cuts a sorted list down to the limit entries that surround self.
func around(list []int32, self int32, limit int) []int32 {
	at, _ := slices.BinarySearch(list, self)
	first := min(max(at-limit/2, 0), len(list)-limit)
	return list[first : first+limit]
}
