package protocol

import (
	"math"
	"time"
)

const (
	never      = Time(math.MaxInt64)
	pollEvery  = 100 * time.Millisecond // at the least
	longestNap = 500 * time.Millisecond // a longer gap between calls means that this peer was suspended
)

// A clock is the time that a node's parts share. It also collects the earliest of their deadlines.
type clock struct {
	driver Time // as last given
	now    Time // for time-outs
	wake   Time // on the driver's clock, when to poll again
}

// advance sets the time. The time for time-outs skips a gap in which this peer was suspended, or the
// other peers would all seem to have been silent.
func (c *clock) advance(driver Time) {
	if gap := driver - c.driver; gap > 0 {
		c.driver, c.now = driver, c.now+min(gap, longestNap)
	}
}

// due reports whether a time has come. If not, the node will wake then.
func (c *clock) due(t Time) bool {
	if t > c.now && t-c.now < c.wake-c.driver {
		c.wake = c.driver + t - c.now
	}
	return t <= c.now
}
