package fixed_test

import (
	"math"
	"math/big"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

var edges = []int32{math.MinInt32, math.MinInt32 + 1, -65536, -3, -2, -1, 0, 1, 2, 3, 32768, 65536, math.MaxInt32}

// eachTriple tries every three edges, and then seeded numbers of all sizes.
func eachTriple(try func(a, b, c int32)) {
	for _, a := range edges {
		for _, b := range edges {
			for _, c := range edges {
				try(a, b, c)
			}
		}
	}
	dice := rng.Quality(1)
	number := func() int32 {
		n := int32(dice.Uint32())
		return n >> rng.Below(&dice, 32)
	}
	for range 10_000 {
		try(number(), number(), number())
	}
}

// exactly is what MulDiv promises, by way of math/big.
func exactly(a, b, c int32) int32 {
	product := big.NewInt(int64(a) * int64(b))
	if c == 0 {
		return [...]int32{math.MinInt32, 0, math.MaxInt32}[product.Sign()+1]
	}
	rounded, _ := product.SetString(new(big.Rat).SetFrac(product, big.NewInt(int64(c))).FloatString(0), 10) // halves away from zero
	return int32(min(max(rounded.Int64(), math.MinInt32), math.MaxInt32))
}

func TestProductsAndQuotientsRoundOnceAndSaturate(t *testing.T) {
	eachTriple(func(a, b, c int32) {
		f, scaled := fixed.Fraction(b), fixed.Pos{X: fixed.Dist(a), Y: fixed.Dist(c)}.Scale(fixed.Fraction(b))
		got := [...]int32{fixed.MulDiv(a, b, c), fixed.Mul(a, f), fixed.Div(a, f), int32(fixed.Ratio(a, b)), int32(scaled.X), int32(scaled.Y)}
		want := [...]int32{exactly(a, b, c), exactly(a, b, 65536), exactly(a, 65536, b), exactly(a, 65536, b), exactly(a, b, 65536), exactly(c, b, 65536)}
		if got != want {
			t.Fatalf("of %d, %d and %d, MulDiv, Mul, Div, Ratio and Scale give %d, want %d", a, b, c, got, want)
		}
	})
}

func TestDotIsExact(t *testing.T) {
	eachTriple(func(a, b, c int32) {
		p, q := fixed.Pos{X: fixed.Dist(a), Y: fixed.Dist(b)}, fixed.Pos{X: fixed.Dist(c), Y: fixed.Dist(a)}
		want := new(big.Int).Add(big.NewInt(int64(a)*int64(c)), big.NewInt(int64(b)*int64(a)))
		if !want.IsInt64() {
			want.SetInt64(math.MaxInt64)
		}
		if got := p.Dot(q); got != want.Int64() {
			t.Fatalf("%v dot %v is %d, want %d", p, q, got, want)
		}
	})
}
