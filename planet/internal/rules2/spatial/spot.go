// Package spatial finds the nearest of many points, and those within a range. Every answer is exact,
// with ties broken by key, so neither the layout of an index nor the choice of kernels can reach a hash.
package spatial

import "github.com/starstep-engine/starstep/fixed"

// Spot is a position in quarters of a unit, x in the low 16 bits and y in the high. Both run from 0 to
// 32,767, so that one vector instruction subtracts eight spots and another squares the results.
type Spot uint32

const (
	// Quarter is the distance between neighbouring spots. Lengths in this package count in it.
	Quarter = fixed.Unit / 4
	// Edge is how far from the planet's centre, along each axis, a spot can be.
	Edge = 4095 * fixed.Unit
	// Anywhere is a squared distance that covers the planet.
	Anywhere = far - 1

	origin = 1 << 14
	toSpot = origin*Quarter + Quarter/2
	// longest is a length that covers the planet, and whose square is at most Anywhere.
	longest = 46338
	// absent is the spot of an empty slot. As unsigned halves it is the greatest spot and as signed ones
	// the least, so it never widens a box. Saturating subtraction puts it far from everything.
	absent Spot = 0x8000_8000
	far         = 2 * 32767 * 32767
)

// At returns the spot nearest to a position that is within Edge.
func At(p fixed.Pos) Spot {
	return Spot(p.X+toSpot)/Spot(Quarter) | Spot(p.Y+toSpot)/Spot(Quarter)<<16
}

// Length converts a range to quarters.
func Length(d fixed.Dist) int32 { return min(int32((d+Quarter/2)/Quarter), longest) }

func join(x, y int32) Spot { return Spot(uint16(x)) | Spot(uint16(y))<<16 }

func (s Spot) x() int32 { return int32(int16(s)) }
func (s Spot) y() int32 { return int32(int16(s >> 16)) }

// Pos returns where on the planet s is.
func (s Spot) Pos() fixed.Pos {
	return fixed.Pos{X: fixed.Dist(s.x()-origin) * Quarter, Y: fixed.Dist(s.y()-origin) * Quarter}
}

// Valid reports whether At could have returned s.
func (s Spot) Valid() bool { return s&absent == 0 }

// DistSq returns the squared distance from s, which is valid, to any spot.
func (s Spot) DistSq(to Spot) int32 {
	dx, dy := min(s.x()-to.x(), 32767), min(s.y()-to.y(), 32767)
	return dx*dx + dy*dy
}

// box is an upright rectangle, edges included. An empty one is absent at both corners.
type box struct{ lo, hi Spot }

// distSq returns the squared distance from b, which is not empty, to any box.
func (b box) distSq(to box) int32 {
	dx := min(max(b.lo.x()-to.hi.x(), to.lo.x()-b.hi.x(), 0), 32767)
	dy := min(max(b.lo.y()-to.hi.y(), to.lo.y()-b.hi.y(), 0), 32767)
	return dx*dx + dy*dy
}

// gapSq returns the squared distance to any box from a valid spot's x and y. It is distSq for a spot, but that it lets an
// empty box be further off, and is quicker in plain Go.
func (b box) gapSq(x, y int32) int64 {
	dx, dy := int64(max(b.lo.x()-x, x-b.hi.x(), 0)), int64(max(b.lo.y()-y, y-b.hi.y(), 0))
	return dx*dx + dy*dy
}

// Box is the least upright rectangle that holds some spots. The zero Box holds none.
type Box struct {
	box
	any bool
}

// Add widens the box to hold a spot.
func (b *Box) Add(s Spot) {
	if !b.any {
		*b = Box{box{s, s}, true}
	}
	b.box = b.union(box{s, s})
}

// DistSq returns the squared distance to a spot from a box that holds any.
func (b *Box) DistSq(s Spot) int32 { return b.distSq(box{s, s}) }

// Area is a circle or an upright square around a spot.
type Area struct {
	core  box
	limit int32 // the squared distance from core
}

// Around returns the circle of a radius or, with square, the square of the same area.
func Around(centre Spot, radius int32, square bool) Area {
	if !square {
		return Area{box{centre, centre}, radius * radius}
	}
	half, x, y := HalfSide(radius), centre.x(), centre.y()
	return Area{box{join(max(x-half, 0), max(y-half, 0)), join(min(x+half, 32767), min(y+half, 32767))}, 0}
}

// HalfSide returns half the side of the square that has the area of a circle: its radius times the
// root of pi, over 2.
func HalfSide(radius int32) int32 { return (radius*907 + 512) >> 10 }

// Holds reports whether a spot is in the area.
func (a Area) Holds(s Spot) bool { return a.core.distSq(box{s, s}) <= a.limit }
