package protocol

import (
	"bytes"
	"cmp"
	"slices"
)

// Repeating all that is unacknowledged is cheap only while it fits one datagram. Beyond that, the repeats
// would wait in QUIC's congestion control, in front of newer turns. So in protocol 2 the receiver keeps
// and reports what arrives after a gap, and the sender repeats only what is missing.

const (
	maxHeld  = 4  // spans in a packet
	maxEarly = 64 // packets kept
)

// A span is a run of a channel's bytes.
type span struct{ from, end int64 }

// A flight is a packet's data that the other side is not known to have.
type flight struct {
	span
	sentAt Time
	lost   bool // a later one has arrived
}

// take reads a packet's data, and any that came early and now follows.
func (c *channel) take(k packet) {
	if len(k.data) == 0 || k.offset > c.received && (k.offset > c.received+sendWindow || len(c.early) == maxEarly) {
		return
	}
	if k.offset > c.received {
		k.data = bytes.Clone(k.data)
	}
	i, _ := slices.BinarySearchFunc(c.early, k.offset, func(p packet, offset int64) int { return cmp.Compare(p.offset, offset) })
	for c.early = slices.Insert(c.early, i, k); len(c.early) > 0 && c.early[0].offset <= c.received; c.early = slices.Delete(c.early, 0, 1) {
		if p := &c.early[0]; p.offset+int64(len(p.data)) > c.received {
			c.in = append(c.in, p.data[c.received-p.offset:]...)
			c.received = p.offset + int64(len(p.data))
		}
	}
	if c.quick {
		c.joinEarly()
	}
}

// joinEarly makes one packet of those that touch or overlap, so that many small ones leave room for those
// that fill the gaps.
func (c *channel) joinEarly() {
	for i := len(c.early) - 1; i > 0; i-- {
		p, next := &c.early[i-1], c.early[i]
		if overlap := int(p.offset-next.offset) + len(p.data); overlap >= 0 {
			p.data = append(p.data, next.data[min(overlap, len(next.data)):]...)
			c.early = slices.Delete(c.early, i, i+1)
		}
	}
}

// held returns the first spans that have come early.
func (c *channel) held() (spans []span) {
	for _, p := range c.early {
		end := p.offset + int64(len(p.data))
		if n := len(spans); n > 0 && p.offset <= spans[n-1].end {
			spans[n-1].end = max(spans[n-1].end, end)
		} else if n < maxHeld {
			spans = append(spans, span{p.offset, end})
		}
	}
	return spans
}

// land forgets the flights that the other side has. Those that left before one of them are lost.
func (c *channel) land(held []span) {
	arrived := func(f flight) bool {
		return f.end <= c.acked || slices.ContainsFunc(held, func(s span) bool { return s.from <= max(f.from, c.acked) && f.end <= s.end })
	}
	overtaken := false
	for i := len(c.flights) - 1; i >= 0; i-- {
		c.flights[i].lost = c.flights[i].lost || overtaken
		overtaken = overtaken || arrived(c.flights[i])
	}
	c.flights = slices.DeleteFunc(c.flights, arrived)
}

// selective reports whether the channel repeats only what is missing.
func (c *channel) selective() bool { return c.version >= 2 && len(c.out) > maxPayload }

// resendAt returns when a flight is to be sent again.
func (c *channel) resendAt(f flight) Time {
	if f.lost {
		return f.sentAt
	}
	return f.sentAt + max(c.rtt+c.rtt/4+repeatEvery, (f.sentAt-c.heard)/4)
}

// missing takes the flights that are due to be sent again.
func (c *channel) missing(now Time) (spans []span) {
	c.flights = slices.DeleteFunc(c.flights, func(f flight) bool {
		due := c.resendAt(f) <= now
		if due {
			spans = append(spans, span{max(f.from, c.acked), f.end})
		}
		return due
	})
	return spans
}
