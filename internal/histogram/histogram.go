// Package histogram sums up the times of a run in memory that does not grow with its length.
package histogram

import (
	"maps"
	"math/bits"
	"slices"
	"time"
)

// keptBits is how much of a duration is kept: enough to be right to 1 part in 500.
const keptBits = 10

// Histogram counts durations. The zero value is empty.
type Histogram struct {
	counts  map[time.Duration]int
	count   int
	longest time.Duration
}

// Add counts a duration.
func (h *Histogram) Add(d time.Duration) {
	if h.counts == nil {
		h.counts = map[time.Duration]int{}
	}
	// Rounding up never makes a figure look better than it was.
	unit := time.Duration(1) << max(0, bits.Len64(uint64(d))-keptBits)
	h.counts[(d+unit-1)/unit*unit]++
	h.count++
	h.longest = max(h.longest, d)
}

// Count returns how many durations were added.
func (h *Histogram) Count() int { return h.count }

// Percentile returns the least duration that p in 100 of them do not exceed, or 0 if there are none.
func (h *Histogram) Percentile(p int) time.Duration {
	seen := 0
	for _, d := range slices.Sorted(maps.Keys(h.counts)) {
		if seen += h.counts[d]; int64(seen)*100 >= int64(h.count)*int64(p) {
			return min(d, h.longest)
		}
	}
	return 0
}
