package protocol

import (
	"math"
	"time"
)

const (
	maxPayload = MaxDatagram - 52 // the rest is room for the header
	sendWindow = 8 * maxPayload   // bytes in flight

	lazily           = 110 * time.Millisecond // just over a step: long enough to share the next step's datagram
	heartbeat        = 120 * time.Millisecond // ten in a row must be lost for a host to seem dead
	repeatEvery      = 55 * time.Millisecond  // one more copy within each step
	flushGap         = 4 * time.Millisecond   // lets a fast match put many turns in one datagram
	redundantAtFirst = 3 * time.Second
	lossMemory       = 30 * time.Second // how long a loss is remembered
)

// A channel is a reliable channel: it carries bytes in order over datagrams. On a clean link it
// sends each byte once. After a loss it sends redundantly, repeating all that is unacknowledged,
// because waiting to learn of the next loss, as a QUIC stream does, costs a round trip or two.
type channel struct {
	version int  // of the protocol
	settled bool // on that version: a packet has arrived
	quick   bool // its match has a quick tempo, and so sends many small packets

	out      []byte   // written, and not yet acknowledged
	acked    int64    // the offset of out[0]
	sent     int      // how much of out has been sent
	in       []byte   // received, and not yet read
	received int64    // the offset of the end of in
	early    []packet // received after a gap, by offset
	flights  []flight // in the order of sending

	flushAt, flushedAt Time
	repeatFrom         Time // when the oldest unacknowledged byte was last sent
	heard              Time
	keepAlive          bool // it sends even when there is nothing to say

	serial, theirSerial uint8
	lossUntil           Time // until when a loss on the way here is remembered
	theySawLoss         bool

	theirClock int // from their last datagram, or 0
	rtt        time.Duration
}

func newChannel(now Time, version int) channel {
	return channel{version: version, flushAt: never, flushedAt: now - flushGap, heard: now, lossUntil: now + redundantAtFirst}
}

// A packet is one datagram of a channel, after the version byte.
type packet struct {
	serial      uint8
	sawLoss     bool
	clock, echo int // the sender's clock, and the receiver's as the sender reckons it; see stamp
	ack, offset int64
	held        []span // beyond ack
	data        []byte
}

const stampCycle = 1<<14 - 1 // two bytes as a varint

// stamp is a time in milliseconds that wraps, and is never 0.
func stamp(t Time) int { return int(t.Milliseconds()%stampCycle) + 1 }

func (p *packet) code(c *coder) {
	number(c, &p.serial, math.MaxUint8)
	gaps := c.version >= 2 && len(p.held) > 0
	c.flags(&p.sawLoss, &gaps)
	number(c, &p.clock, stampCycle)
	number(c, &p.echo, stampCycle)
	c.count(&p.ack)
	c.count(&p.offset)
	if gaps {
		list(c, &p.held, maxHeld, func(s *span) {
			from, end := s.from-p.ack, s.end-p.ack
			number(c, &from, 2*sendWindow)
			number(c, &end, 2*sendWindow)
			*s = span{p.ack + from, p.ack + end}
		})
	}
	c.bytes(&p.data, maxPayload)
}

// fallBack starts again in an older version. All that was written so far is a [hello], which is the
// same in every version.
func (c *channel) fallBack(now Time, version int) {
	c.version, c.sent, c.serial, c.flushAt = version, 0, 0, now
}

// write queues a frame, to leave by the given time.
func (c *channel) write(kind byte, body []byte, by Time) {
	c.out = frame(c.out, kind, body)
	c.flushAt = min(c.flushAt, by)
}

func (c *channel) receive(now Time, datagram []byte) error {
	var k packet
	if err := decodeIn(c.version, datagram, &k); err != nil {
		return err
	}
	if k.ack > c.acked+int64(c.sent) {
		return errMalformed
	}
	if c.settled = true; k.serial != c.theirSerial+1 {
		c.lossUntil = now + lossMemory
	}
	c.heard, c.theirSerial, c.theySawLoss, c.theirClock = now, k.serial, k.sawLoss, k.clock
	if k.echo != 0 {
		c.measure(now, k.echo)
	}

	if done := int(k.ack - c.acked); k.ack > c.acked {
		if len(c.out) > sendWindow {
			c.flushAt = now
		}
		c.out, c.acked, c.sent = c.out[done:], k.ack, c.sent-done
		if !c.redundant(now) {
			c.repeatFrom = now
		}
	}

	c.land(k.held)

	c.take(k)
	// More is waiting for room in the window, or the other side should learn of a gap.
	if len(k.data) == maxPayload || len(k.data) > 0 && len(c.early) > 0 {
		c.flushAt = now
	} else if len(k.data) > 0 {
		c.flushAt = min(c.flushAt, now+lazily)
	}
	return nil
}

func (c *channel) measure(now Time, echo int) {
	ms := (stamp(now) - echo + stampCycle) % stampCycle
	if ms > stampCycle/2 { // a trip shorter than the clocks' rounding
		ms = 0
	}
	sample := time.Duration(ms) * time.Millisecond
	if c.rtt == 0 {
		c.rtt = sample
	}
	c.rtt += (sample - c.rtt) / 8
}

func (c *channel) redundant(now Time) bool { return c.theySawLoss || now < c.lossUntil }

// repeatsAlong reports whether new data takes all that is unacknowledged along. If every quick step did, the
// traffic would grow with the square of their rate, past what QUIC's congestion control lets through.
func (c *channel) repeatsAlong(now Time) bool {
	return c.redundant(now) && (!c.quick || now >= c.repeatFrom+c.rtt/4)
}

func (c *channel) repeatAt(now Time) Time {
	switch {
	case c.sent == 0:
		return never
	case c.selective() && len(c.flights) > 0:
		at := never
		for _, f := range c.flights {
			at = min(at, c.resendAt(f))
		}
		return at
	case c.redundant(now):
		return c.repeatFrom + max(repeatEvery, c.rtt/4, (c.repeatFrom-c.heard)/4) // ever less, to a peer that is silent
	}
	return c.repeatFrom + max(c.rtt+lazily+repeatEvery, (c.repeatFrom-c.heard)/4)
}

// next returns when the channel has to be flushed.
func (c *channel) next(now Time) Time {
	at := min(c.flushAt, c.repeatAt(now))
	if c.keepAlive {
		at = min(at, c.flushedAt+heartbeat)
	}
	return max(at, c.flushedAt+flushGap)
}

// drained reports whether both sides have all that the other sent, as far as this one knows.
func (c *channel) drained() bool { return len(c.out) == 0 && c.flushAt == never }

func (c *channel) flush(now Time, send func(datagram []byte)) {
	from, end := c.sent, min(len(c.out), sendWindow)
	var spans []span
	if c.selective() && len(c.flights) > 0 {
		spans = c.missing(now)
	} else if from == 0 || now >= c.repeatAt(now) || c.repeatsAlong(now) && end <= maxPayload {
		from, c.repeatFrom, c.flights = 0, now, c.flights[:0]
	}
	for ; from < end || len(spans) == 0; from += maxPayload {
		spans = append(spans, span{c.acked + int64(from), c.acked + int64(min(end, from+maxPayload))})
	}
	k := packet{sawLoss: now < c.lossUntil, clock: stamp(now), ack: c.received, held: c.held()}
	if c.theirClock != 0 {
		k.echo = stamp(now - c.heard + time.Duration(c.theirClock-1)*time.Millisecond)
	}
	for _, s := range spans {
		c.serial++
		k.serial, k.offset, k.data = c.serial, s.from, c.out[s.from-c.acked:s.end-c.acked]
		send(encodeIn(c.version, append(make([]byte, 0, 32+len(k.data)), byte(c.version)), &k))
		if s.end > s.from {
			c.flights = append(c.flights, flight{span: s, sentAt: now})
		}
	}
	c.sent, c.flushAt, c.flushedAt = end, never, now
}
