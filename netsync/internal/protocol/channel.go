package protocol

import (
	"math"
	"time"
)

const (
	maxPayload = MaxDatagram - 32 // the rest is room for the header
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

	out      []byte // written, and not yet acknowledged
	acked    int64  // the offset of out[0]
	sent     int    // how much of out has been sent
	in       []byte // received, and not yet read
	received int64  // the offset of the end of in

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
	data        []byte
}

const stampCycle = 1<<14 - 1 // two bytes as a varint

// stamp is a time in milliseconds that wraps, and is never 0.
func stamp(t Time) int { return int(t.Milliseconds()%stampCycle) + 1 }

func (p *packet) code(c *coder) {
	number(c, &p.serial, math.MaxUint8)
	c.flags(&p.sawLoss)
	number(c, &p.clock, stampCycle)
	number(c, &p.echo, stampCycle)
	c.count(&p.ack)
	c.count(&p.offset)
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

	if known := c.received - k.offset; known >= 0 && known < int64(len(k.data)) {
		c.in = append(c.in, k.data[known:]...)
		c.received = k.offset + int64(len(k.data))
	}
	if len(k.data) == maxPayload { // more is waiting for room in the window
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

func (c *channel) repeatAt(now Time) Time {
	switch {
	case c.sent == 0:
		return never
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
	if from == 0 || now >= c.repeatAt(now) || c.redundant(now) && end <= maxPayload {
		from, c.repeatFrom = 0, now
	}
	k := packet{sawLoss: now < c.lossUntil, clock: stamp(now), ack: c.received}
	if c.theirClock != 0 {
		k.echo = stamp(now - c.heard + time.Duration(c.theirClock-1)*time.Millisecond)
	}
	for more := true; more; more = from < end {
		c.serial++
		k.serial, k.offset, k.data = c.serial, c.acked+int64(from), c.out[from:min(end, from+maxPayload)]
		send(encodeIn(c.version, append(make([]byte, 0, 32+len(k.data)), byte(c.version)), &k))
		from += len(k.data)
	}
	c.sent, c.flushAt, c.flushedAt = end, never, now
}
