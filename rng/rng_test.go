package rng_test

import (
	"fmt"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

func TestPairsOfDrawsAreEven(t *testing.T) {
	quality, fast := rng.Quality(1), rng.Fast(rng.Seed(1))
	for _, dice := range []rng.Source{&quality, &fast} {
		var counts [100]float64
		for range 100_000 {
			counts[rng.Below(dice, 10)*10+rng.Below(dice, 10)]++
		}
		chiSquared := 0.0
		for _, n := range counts {
			chiSquared += (n - 1000) * (n - 1000) / 1000
		}
		if chiSquared < 60 || chiSquared > 150 { // 99 degrees of freedom
			t.Errorf("%T: chi squared is %.0f", dice, chiSquared)
		}
	}
}

func TestCertainChances(t *testing.T) {
	dice := rng.Fast(1)
	for range 300_000 {
		if rng.Chance(&dice, 0) || !rng.Chance(&dice, fixed.Whole) {
			t.Fatal("a chance of 0 came up, or one of 1 did not")
		}
	}
}

func TestSeedTellsPathsApart(t *testing.T) {
	seen := map[uint64]bool{}
	for i := range uint64(8000) {
		seen[rng.Seed(i/400, i/20%20, i%20)] = true
	}
	if len(seen) != 8000 {
		t.Errorf("8,000 paths gave %d seeds", len(seen))
	}
}

// A generator is an integer, so a copy of it rolls the same numbers again.
func Example() {
	dice := rng.Quality(rng.Seed(7, 1))
	saved := dice
	fmt.Println(rng.Below(&dice, 1000) == rng.Below(&saved, 1000))
	// Output: true
}
