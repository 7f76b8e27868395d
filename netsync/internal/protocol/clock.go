package protocol

import (
	"math"
	"time"
)

const (
	never      = Time(math.MaxInt64)
	pollEvery  = 100 * time.Millisecond // at the least
	longestNap = 500 * time.Millisecond // a longer gap between calls means that this peer was suspended

	maxSlack  = 15 * time.Second
	slackFade = 8 // seconds in which one second of slack goes
)

// A clock is the time that a node's parts share. It also collects the earliest of their deadlines.
type clock struct {
	driver Time // as last given
	now    Time // for time-outs
	wake   Time // on the driver's clock, when to poll again

	// slack is added to every wait for another peer. It is 0 until there are signs of starved machines, on
	// which giving up and dialling again would only take more of the time that they lack.
	slack time.Duration
}

// advance sets the time. The time for time-outs skips a gap in which this peer was suspended, or the
// other peers would all seem to have been silent.
func (c *clock) advance(driver Time) {
	if gap := driver - c.driver; gap > 0 {
		c.driver, c.now, c.slack = driver, c.now+min(gap, longestNap), max(0, c.slack-gap/slackFade)
	}
}

// allow makes the slack at least so long.
func (c *clock) allow(slack time.Duration) { c.slack = max(c.slack, min(slack, maxSlack)) }

// allowFor takes a delay, of this peer's own waking or of a round trip, as a sign if it is beyond the usual.
func (c *clock) allowFor(delay, usual time.Duration) { c.allow(4 * (delay - usual)) }

// overdue is due for a time by which another peer should have been heard from.
func (c *clock) overdue(t Time) bool { return c.due(t + c.slack) }

// due reports whether a time has come. If not, the node will wake then.
func (c *clock) due(t Time) bool {
	if t > c.now && t-c.now < c.wake-c.driver {
		c.wake = c.driver + t - c.now
	}
	return t <= c.now
}
