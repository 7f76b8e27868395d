package fixed

import (
	"math"
	"math/bits"
)

// Pos is a place on a planet, or the offset between two places.
type Pos struct{ X, Y Dist }

// At returns the position of whole units x and y.
func At(x, y int32) Pos { return Pos{Dist(x) * Unit, Dist(y) * Unit} }

// Add returns p moved by the offset q.
func (p Pos) Add(q Pos) Pos { return Pos{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Pos) Sub(q Pos) Pos { return Pos{p.X - q.X, p.Y - q.Y} }

// LenSq returns the square of p's length, which orders offsets as Len does at less cost.
func (p Pos) LenSq() int64 { return int64(p.X)*int64(p.X) + int64(p.Y)*int64(p.Y) }

// Len returns p's length, rounded down.
func (p Pos) Len() Dist { return Dist(Sqrt(uint64(p.LenSq()))) }

// Within reports whether q is at most r from p.
func (p Pos) Within(q Pos, r Dist) bool { return p.Sub(q).LenSq() <= int64(r)*int64(r) }

// Toward returns the place that lies d from p on the way to q, or q if that is nearer.
func (p Pos) Toward(q Pos, d Dist) Pos {
	if p.Within(q, d) {
		return q
	}
	way := q.Sub(p)
	length := int64(way.Len())
	return Pos{
		p.X + Dist(roundDiv(int64(way.X)*int64(d), length)),
		p.Y + Dist(roundDiv(int64(way.Y)*int64(d), length)),
	}
}

// Dot returns the dot product, in the unit of LenSq. It is exact, but for one that is 1 too large for an int64:
// that of two offsets whose coordinates are all the smallest Dist, which saturates.
func (p Pos) Dot(q Pos) int64 {
	x, y := int64(p.X)*int64(q.X), int64(p.Y)*int64(q.Y)
	if x > 0 && y > math.MaxInt64-x {
		return math.MaxInt64
	}
	return x + y
}

// Scale returns p times f. Each coordinate rounds and saturates as in [MulDiv].
func (p Pos) Scale(f Fraction) Pos { return Pos{Mul(p.X, f), Mul(p.Y, f)} }

// Rotate returns p turned about the origin. Quarter turns are exact. Otherwise each coordinate is within 0.51
// of a Dist of the true one if p's are within 65,536 units, and within 1.5 anywhere. One that does not fit saturates.
//
// Errors add up, so keep an [Angle] and rotate the original, rather than the last result.
func (p Pos) Rotate(a Angle) Pos {
	x, y, sin, cos := int64(p.X), int64(p.Y), sine(a, fine), sine(a+Turn/4, fine)
	return Pos{saturate[Dist](roundDiv(x*cos-y*sin, fine)), saturate[Dist](roundDiv(x*sin+y*cos, fine))}
}

// String gives p in units, as a scenario writes it.
func (p Pos) String() string { return "[" + p.X.String() + ", " + p.Y.String() + "]" }

// Sqrt returns the square root of n, rounded down.
func Sqrt(n uint64) uint32 {
	if n == 0 {
		return 0
	}
	// Newton's method falls to the root from any first guess above it. This guess is one step from
	// a power of two, which needs no division, and is within 7%.
	half := uint(bits.Len64(n)) / 2
	root := (1<<half+n>>half)/2 + 1
	for {
		next := (root + n/root) / 2
		if next >= root {
			return uint32(root)
		}
		root = next
	}
}
