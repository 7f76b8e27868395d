package bench

import (
	"cmp"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
)

// now is the clock. On Windows it moves only every 0.5 to 16 ms.
var now = time.Now

// timeCalls returns how long n calls take in all. That is never 0, even if the clock has not moved, so it can be divided by.
func timeCalls(n int, call func()) time.Duration {
	start := now()
	for range n {
		call()
	}
	return max(now().Sub(start), 1)
}

// timeStep includes the hash, since a match takes one after every step.
func timeStep(g *galaxy.Galaxy) time.Duration {
	return timeCalls(1, func() {
		g.Step(nil)
		g.Hash()
	})
}

// percentile returns the least of the values that p in 100 of them do not exceed.
func percentile[T cmp.Ordered](values []T, p int) (zero T) {
	if len(values) == 0 {
		return zero
	}
	return slices.Sorted(slices.Values(values))[max(0, (len(values)*p+99)/100-1)]
}
