package bench

import (
	"cmp"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
)

// timeCalls returns how long n calls take in all.
func timeCalls(n int, call func()) time.Duration {
	start := time.Now()
	for range n {
		call()
	}
	return time.Since(start)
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
