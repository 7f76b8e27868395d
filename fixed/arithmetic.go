package fixed

import "math"

// Mul returns a times f. A [Fraction] serves as any number from -32,768 to just under 32,768.
// It rounds and saturates as [MulDiv] does.
func Mul[T ~int32](a T, f Fraction) T { return MulDiv(a, int32(f), int32(Whole)) }

// Div returns a divided by f. It rounds and saturates as [MulDiv] does.
func Div[T ~int32](a T, f Fraction) T { return MulDiv(a, int32(Whole), int32(f)) }

// Ratio returns a divided by b. It rounds and saturates as [MulDiv] does.
func Ratio[T ~int32](a, b T) Fraction { return MulDiv(Whole, int32(a), int32(b)) }

// MulDiv returns a*b/c, worked out exactly and then rounded to the nearest, with halves away from zero.
//
// It never panics, since a step must not. A result that does not fit saturates: it is the largest or the
// smallest int32. So is a division by zero, by the sign of a*b, and 0/0 is 0.
func MulDiv[T ~int32](a T, b, c int32) T {
	product := int64(a) * int64(b)
	switch {
	case c > 0:
		return saturate[T](roundDiv(product, int64(c)))
	case c < 0:
		return saturate[T](roundDiv(-product, -int64(c)))
	case product > 0:
		return math.MaxInt32
	case product < 0:
		return math.MinInt32
	}
	return 0
}

func saturate[T ~int32](n int64) T { return T(min(max(n, math.MinInt32), math.MaxInt32)) }
