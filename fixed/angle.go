package fixed

import "math/bits"

// Angle is a direction or a rotation, in 65,536ths of a [Turn]. It runs from the X axis towards the Y axis.
// Every value is valid, and a sum that overflows still points the right way.
type Angle int32

// Turn is 360 degrees.
const Turn Angle = 1 << 16

// Degrees returns the nearest angle to n degrees, which is exact for multiples of 45. Past 11 million
// degrees it wraps, as a sum does.
func Degrees(n int32) Angle { return Angle(roundDiv(int64(n)*int64(Turn), 360)) }

// Wrap returns the same direction, above -Turn/2 and up to Turn/2. The shortest turn from a to b is
// (b - a).Wrap().
func (a Angle) Wrap() Angle { return -Angle(int16(-a)) }

// String gives a in degrees.
func (a Angle) String() string { return Decimal(int64(a)*360, int64(Turn)) }

// Sin returns the sine of a, to the nearest Fraction.
func Sin(a Angle) Fraction { return Fraction(sine(a, int64(Whole))) }

// Cos returns the cosine of a, to the nearest Fraction.
func Cos(a Angle) Fraction { return Sin(a + Turn/4) }

// fine is 1 in the sums within this package, so that they lose next to nothing before they are rounded.
const fine = 1 << 31

// sine returns the sine of a, to the nearest whole number where 1 is unit, a power of two.
func sine(a Angle, unit int64) int64 {
	const one, radiansInAngle = 1 << 62, 442139859501778 // 2π/65,536, where 1 is one
	times := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		return high<<2 | low>>62
	}
	withinHalf := a & (Turn/2 - 1)
	x := uint64(min(withinHalf, Turn/2-withinHalf)) * radiansInAngle
	// Taylor's series up to x^17, by Horner's rule. Within a quarter turn, the rest is under 2^-44.
	square, sum := times(x, x), uint64(one)
	for n := uint64(17); n > 1; n -= 2 {
		sum = one - times(square, sum)/(n*(n-1))
	}
	size := roundDiv(int64(times(x, sum)), one/unit)
	if a&(Turn/2) != 0 {
		return -size
	}
	return size
}

// Atan2 returns the direction of the point (x, y), above -Turn/2 and up to Turn/2. It is within 0.501 of an
// Angle of the true one, and exact on the axes and diagonals. That of (0, 0) is 0.
func Atan2[T ~int32](y, x T) Angle {
	up, along := max(int64(y), -int64(y)), max(int64(x), -int64(x))
	var a Angle
	if up > along {
		a = Turn/4 - arctangent(along, up)
	} else if up > 0 {
		a = arctangent(up, along)
	}
	if x < 0 {
		a = Turn/2 - a
	}
	if y < 0 {
		a = -a
	}
	return a.Wrap()
}

// arctangent returns the angle of a slope from 0 to 1.
func arctangent(rise, run int64) Angle {
	const radiansInTurn = 13493037705 // 2π, where 1 is fine
	// Euler's series, in which each term is under half of the last, even at a slope of 1.
	slope := rise * fine / run
	square := slope * slope / fine
	ratio, sum := square*fine/(fine+square), int64(0)
	for n, term := int64(2), slope*fine/(fine+square); term > 0; n += 2 {
		sum += term
		term = term * ratio / fine * n / (n + 1)
	}
	return Angle(roundDiv(sum*int64(Turn), radiansInTurn))
}
