// Package fixed holds the integer quantities that a simulation counts in: distances, positions,
// durations, amounts, fractions and angles. Each is a type of its own, so the compiler refuses a
// distance where a duration belongs, and each gives the same bits on every CPU.
//
// To multiply and divide, see [MulDiv]. To turn and aim, see [Angle], [Atan2] and [Pos.Rotate].
package fixed

import (
	"strconv"
	"strings"
)

// Dist is a distance or a coordinate, in 256ths of a [Unit]. A speed is the Dist covered in a second.
type Dist int32

// Unit is the distance that scenarios count in.
const Unit Dist = 256

// Duration is a span of game time, in milliseconds.
type Duration int32

// Durations that rules are written in.
const (
	Step   Duration = 100 // one step of the galaxy
	Second Duration = 1000
)

// Amount is a quantity of hull, damage or field strength, in hundredths of a [Point].
type Amount int32

// Point is the amount that scenarios count in.
const Point Amount = 100

// Fraction is a share or a probability, in 65,536ths of [Whole].
type Fraction int32

// Whole is the fraction 1.
const Whole Fraction = 1 << 16

// Over returns how far a speed of d a second carries in the time t, to the nearest Dist.
func (d Dist) Over(t Duration) Dist {
	return Dist(roundDiv(int64(d)*int64(t), int64(Second)))
}

// Times returns the share f of d, to the nearest Dist.
func (d Dist) Times(f Fraction) Dist {
	return Dist(roundDiv(int64(d)*int64(f), int64(Whole)))
}

// Steps returns the number of whole steps in t.
func (t Duration) Steps() int32 { return int32(t / Step) }

// String gives d in units.
func (d Dist) String() string { return Decimal(int64(d), int64(Unit)) }

// String gives t in seconds.
func (t Duration) String() string { return Decimal(int64(t), int64(Second)) }

// String gives a in points.
func (a Amount) String() string { return Decimal(int64(a), int64(Point)) }

// String gives f as a decimal number, where Whole is 1.
func (f Fraction) String() string { return Decimal(int64(f), int64(Whole)) }

// Decimal writes value/scale with enough places to read the same value back, and no trailing zeros.
// It serves sums that have outgrown their type, such as the hull of a fleet.
func Decimal(value, scale int64) string {
	sign := ""
	if value < 0 {
		sign, value = "-", -value
	}
	places := int64(1)
	for places < scale {
		places *= 10
	}
	part := strconv.FormatInt(places+roundDiv(value%scale*places, scale), 10)[1:]
	return strings.TrimSuffix(sign+strconv.FormatInt(value/scale, 10)+"."+strings.TrimRight(part, "0"), ".")
}

// roundDiv rounds halves away from zero, so that no direction is favoured. The divisor is positive.
func roundDiv(a, b int64) int64 {
	if a < 0 {
		return (a - b/2) / b
	}
	return (a + b/2) / b
}
