package replays

import (
	"math"
	"time"
)

// DefaultSeekBudget is the bytes that a [Recorder] spends on seek snapshots for each hour of game time.
const DefaultSeekBudget = 100_000_000

const noBudget = math.MaxInt64

// seekBudget is what a writer may spend on seek snapshots. Each step adds to it, so that they are
// spread over the replay, and it is within its budget wherever it ends.
type seekBudget struct {
	perHour int64
	saved   float64 // bytes
	refused []byte  // a snapshot of the last step, which did not fit
}

func (b *seekBudget) step(stepTime time.Duration) {
	b.saved += float64(b.perHour) / float64(time.Hour/stepTime)
	b.refused = nil
}

// spend reports whether there is room for so many bytes, and if so takes it.
func (b *seekBudget) spend(bytes int) bool {
	if b.perHour != noBudget && float64(bytes) > b.saved {
		return false
	}
	b.saved -= float64(bytes)
	return true
}

// SetSeekBudget has [Writer.SeekPoint] leave out a snapshot that would take the seek snapshots from
// here on past so many bytes for each hour of game time. With 0 or less it leaves out all. One that
// a [lockstep.MarkDiverged] follows is always written, as the only record of the wrong state.
//
// A new writer has no budget.
func (w *Writer) SetSeekBudget(bytesPerHour int64) { w.seeks = seekBudget{perHour: bytesPerHour} }

// SetSeekBudget is [Writer.SetSeekBudget]. A new recorder has [DefaultSeekBudget].
func (r *Recorder) SetSeekBudget(bytesPerHour int64) {
	r.add(backlog{}, func(w *Writer) { w.SetSeekBudget(bytesPerHour) })
}
