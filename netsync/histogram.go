package netsync

import (
	"maps"
	"math/bits"
	"slices"
	"time"
)

// keptBits is how much of a duration a histogram keeps: enough to be right to 1 part in 500.
const keptBits = 10

// histogram counts durations in memory that does not grow with a match's length.
type histogram struct {
	counts  map[time.Duration]int
	count   int
	longest time.Duration
}

func (h *histogram) add(d time.Duration) {
	if h.counts == nil {
		h.counts = map[time.Duration]int{}
	}
	// Rounding up never makes a figure look better than it was.
	unit := time.Duration(1) << max(0, bits.Len64(uint64(d))-keptBits)
	h.counts[(d+unit-1)/unit*unit]++
	h.count++
	h.longest = max(h.longest, d)
}

func (h *histogram) spread() Spread {
	sorted := slices.Sorted(maps.Keys(h.counts))
	percentile := func(p int) time.Duration {
		seen := 0
		for _, d := range sorted {
			if seen += h.counts[d]; int64(seen)*100 >= int64(h.count)*int64(p) {
				return min(d, h.longest)
			}
		}
		return 0
	}
	return Spread{P50: percentile(50), P99: percentile(99), Max: h.longest}
}
