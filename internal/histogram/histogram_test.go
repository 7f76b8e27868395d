package histogram

import (
	"testing"
	"time"
)

func TestPercentilesAreCloseAndNeverLow(t *testing.T) {
	var h Histogram
	if got := h.Percentile(50); got != 0 {
		t.Errorf("the median of nothing is %v", got)
	}
	for i := range time.Duration(100_000) {
		h.Add((i + 1) * time.Microsecond)
	}
	for p, want := range map[int]time.Duration{0: time.Microsecond, 50: 50 * time.Millisecond, 99: 99 * time.Millisecond} {
		if got := h.Percentile(p); got < want || got > want+want/500 {
			t.Errorf("percentile %d is %v, want %v", p, got, want)
		}
	}
	if got := h.Percentile(100); got != 100*time.Millisecond {
		t.Errorf("the longest is %v", got)
	}
}
