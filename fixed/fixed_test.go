package fixed_test

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

func TestSqrtRoundsDown(t *testing.T) {
	dice, numbers := rng.Quality(1), []uint64{0, 1, 2, 3, 4, math.MaxUint64}
	for range 5000 {
		root := uint64(dice.Uint32() >> rng.Below(&dice, 32))
		numbers = append(numbers, root*root, root*root-1, dice.Uint64()>>rng.Below(&dice, 64))
	}
	for _, n := range numbers {
		if got, want := fixed.Sqrt(n), new(big.Int).Sqrt(new(big.Int).SetUint64(n)).Uint64(); uint64(got) != want {
			t.Fatalf("Sqrt(%d) = %d, want %d", n, got, want)
		}
	}
}

func TestTowardFavoursNoDirection(t *testing.T) {
	dice := rng.Quality(1)
	for range 1000 {
		to, d := rng.InDisc(&dice, 4000*fixed.Unit), fixed.Dist(rng.Below(&dice, 5000))
		there, back := fixed.Pos{}.Toward(to, d), fixed.Pos{}.Toward(fixed.Pos{}.Sub(to), d)
		if there.Add(back) != (fixed.Pos{}) || there.Len() < min(d, to.Len())-1 || there.Len() > d+1 {
			t.Fatalf("%v toward %v is %v, and the other way %v", d, to, there, back)
		}
	}
}

func Example() {
	speed := 60 * fixed.Unit
	fmt.Println(speed.Over(fixed.Step), speed.Times(fixed.Whole/8), -fixed.Unit/4, fixed.Point/10, 15*fixed.Step)
	fmt.Println(fixed.At(0, 0).Toward(fixed.At(300, 400), speed))
	// Output:
	// 6 7.5 -0.25 0.1 1.5
	// [36, 48]
}
