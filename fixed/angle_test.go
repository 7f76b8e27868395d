package fixed_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
)

const radians = 2 * math.Pi / float64(fixed.Turn) // in one Angle

func TestEverySineAndCosineIsTheNearest(t *testing.T) {
	for a := range fixed.Turn {
		sin, cos := math.Sincos(float64(a) * radians)
		same := a + fixed.Turn*(a-fixed.Turn/2) // some whole turns away, up to either end of int32
		if float64(fixed.Sin(same)) != math.Round(sin*65536) || float64(fixed.Cos(same)) != math.Round(cos*65536) {
			t.Fatalf("at %d: %v and %v, want %v and %v", same, fixed.Sin(same), fixed.Cos(same), sin, cos)
		}
	}
}

func TestAtan2IsWithinItsError(t *testing.T) {
	check := func(y, x int32) {
		got, want := fixed.Atan2(y, x), math.Atan2(float64(y), float64(x))/radians
		if math.Abs(math.Remainder(float64(got)-want, 65536)) > 0.501 || got <= -fixed.Turn/2 || got > fixed.Turn/2 {
			t.Fatalf("Atan2(%d, %d) = %d, want %v", y, x, got, want)
		}
	}
	eachTriple(func(y, x, _ int32) { check(y, x) })
	for a := range fixed.Turn / 8 { // just past the error on each side of every rounding
		for _, off := range []float64{0.4989, 0.5011} {
			check(int32(math.Round(math.Tan((float64(a)+off)*radians)*math.MaxInt32)), math.MaxInt32)
		}
	}
}

func TestAtan2UndoesSinAndCos(t *testing.T) {
	for a := range fixed.Turn {
		if got := fixed.Atan2(fixed.Sin(a), fixed.Cos(a)); got != a.Wrap() {
			t.Fatalf("%d comes back as %d", a, got)
		}
	}
}

func TestRotateIsWithinItsError(t *testing.T) {
	eachTriple(func(x, y, a int32) {
		p := fixed.Pos{X: fixed.Dist(x), Y: fixed.Dist(y)}
		fx, fy, limit := float64(x), float64(y), 1.5
		if max(math.Abs(fx), math.Abs(fy)) <= 65536*float64(fixed.Unit) {
			limit = 0.51
		}
		check := func(a fixed.Angle, limit float64) {
			sin, cos := math.Sincos(float64(a%fixed.Turn) * radians)
			off := func(got fixed.Dist, want float64) bool {
				return math.Abs(float64(got)-min(max(want, math.MinInt32), math.MaxInt32)) > limit
			}
			if got := p.Rotate(a); off(got.X, fx*cos-fy*sin) || off(got.Y, fx*sin+fy*cos) {
				t.Fatalf("%v turned by %v is %v", p, a, got)
			}
		}
		check(fixed.Angle(a), limit)
		check(fixed.Angle(a)*(fixed.Turn/4), 0.001)
	})
}

func ExampleAngle() {
	heading, target := fixed.Degrees(135), fixed.At(0, -20)
	turn := (fixed.Atan2(target.Y, target.X) - heading).Wrap()
	fmt.Println(turn, fixed.Degrees(-180).Wrap(), fixed.Degrees(1), fixed.Sin(fixed.Degrees(-90)))
	fmt.Println(fixed.At(10, 0).Rotate(heading + turn).Scale(fixed.Whole / 4))
	// Output:
	// 135 180 0.99976 -1
	// [0, -2.5]
}
