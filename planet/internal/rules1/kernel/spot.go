package kernel

import (
	"math/bits"

	"github.com/starstep-engine/starstep/fixed"
)

// Spot is a position in quarters of a unit, x in the low 16 bits and y in the high. Both run from 0
// to 32,767, so that one vector instruction subtracts eight spots and another squares the results.
type Spot uint32

const (
	// Quarter is the distance between neighbouring spots. Lengths in this package count in it.
	Quarter = fixed.Unit / 4
	// Edge is how far from the planet's centre, along each axis, a spot can be.
	Edge = 4095 * fixed.Unit
	// Gone is the spot of a row that holds nothing. It is Far from every other spot. As unsigned
	// halves it is the greatest spot and as signed ones the least, so it never widens a box.
	Gone Spot = 0x8000_8000
	// Far is the squared distance to Gone, and more than that between any two other spots.
	Far = 2 * 32767 * 32767
	// Longest is a length that covers the planet, and whose square is less than Far.
	Longest = 46338

	centre = 16384
)

// Join packs two halves into a spot, or into an offset between spots.
func Join(x, y int32) Spot { return Spot(uint16(x)) | Spot(uint16(y))<<16 }

// SpotAt returns the spot nearest to p.
func SpotAt(p fixed.Pos) Spot { return Join(quarters(p.X), quarters(p.Y)) }

func quarters(d fixed.Dist) int32 { return int32(min(max(d, -Edge), Edge)+Quarter/2)>>6 + centre }

// Length converts a range to quarters.
func Length(d fixed.Dist) int32 { return min(int32((d+Quarter/2)/Quarter), Longest) }

// X returns the low half.
func (s Spot) X() int32 { return int32(int16(s)) }

// Y returns the high half.
func (s Spot) Y() int32 { return int32(int16(s >> 16)) }

// Pos returns where on the planet s is.
func (s Spot) Pos() fixed.Pos {
	return fixed.Pos{X: fixed.Dist(s.X()-centre) * Quarter, Y: fixed.Dist(s.Y()-centre) * Quarter}
}

// DistSq returns the squared distance from s, which is not Gone, to any spot.
func (s Spot) DistSq(to Spot) int32 {
	dx, dy := min(s.X()-to.X(), 32767), min(s.Y()-to.Y(), 32767)
	return dx*dx + dy*dy
}

// SquareDist returns the distance between two spots as squares measure it: the spots within a
// length of s form an upright square of about the same area as the circle of that radius.
func (s Spot) SquareDist(to Spot) int32 {
	side := max(abs(s.X()-to.X()), abs(s.Y()-to.Y()))
	return side + side>>3
}

// Box is an upright rectangle, edges included. An empty one is Gone at both corners.
type Box struct{ Lo, Hi Spot }

// BoxAround returns the box that reaches that far from s along both axes.
func BoxAround(s Spot, reach int32) Box {
	return Box{
		Join(max(s.X()-reach, 0), max(s.Y()-reach, 0)),
		Join(min(s.X()+reach, 32767), min(s.Y()+reach, 32767)),
	}
}

// Union returns the least box that holds both.
func (b Box) Union(c Box) Box {
	return Box{
		min(b.Lo&0xffff, c.Lo&0xffff) | min(b.Lo&^0xffff, c.Lo&^0xffff),
		Join(max(b.Hi.X(), c.Hi.X()), max(b.Hi.Y(), c.Hi.Y())),
	}
}

func abs(n int32) int32 { return max(n, -n) }

// roots has, for each leading byte of a number, a root that is at most 1% too large, times 16.
var roots = func() (table [256]uint16) {
	for i := range table {
		table[i] = uint16(fixed.Sqrt(uint64(i+1)<<8)) + 1
	}
	return table
}()

// Root returns the square root of a squared distance, rounded down.
func Root(n int32) int32 {
	// Two of Newton's steps from the table's guess end on the root or 1 above it.
	u := uint32(n)
	half := uint(max(bits.Len32(u)-7, 0)) / 2 & 15
	root := uint32(roots[uint8(u>>(2*half))])<<half>>4 + 1
	root = (root + u/root + 1) / 2
	root = (root + u/root) / 2
	if root*root > u {
		root--
	}
	return int32(root)
}
