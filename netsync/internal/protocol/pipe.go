package protocol

import (
	"math"
	"time"
)

const (
	never = Time(math.MaxInt64)

	pipePayload = MaxDatagram - 32 // the rest is room for the header
	pipeWindow  = 8 * pipePayload  // bytes in flight

	lazily      = 110 * time.Millisecond // just over a step: long enough to share the next step's datagram
	heartbeat   = 120 * time.Millisecond // ten in a row must be lost for a host to seem dead
	repeatEvery = 55 * time.Millisecond  // one more copy within each step
	flushGap    = 4 * time.Millisecond   // lets a fast match put many turns in one datagram
	waryAtFirst = 3 * time.Second
	waryAfter   = 30 * time.Second // how long a loss is remembered
)

// A pipe carries bytes reliably and in order over datagrams. A QUIC stream waits to learn of a loss
// before it sends again, which costs a round trip or two. A pipe that has seen a loss lately is
// wary: it repeats all that is unacknowledged without waiting. On a clean link it sends once.
type pipe struct {
	out      []byte // written, and not yet acknowledged
	acked    int64  // the offset of out[0]
	sent     int    // how much of out has been sent
	in       []byte // received, and not yet read
	received int64  // the offset of the end of in

	flushAt, flushedAt Time
	repeatFrom         Time // when the oldest unacknowledged byte was last sent
	heard              Time
	beating            bool // it sends even when there is nothing to say

	serial, theirSerial uint8
	lossUntil           Time // until when a loss on the way here is remembered
	theySawLoss         bool

	theirClock int // from their last datagram, or 0
	rtt        time.Duration
}

func newPipe(now Time) pipe {
	return pipe{flushAt: never, flushedAt: now - flushGap, heard: now, lossUntil: now + waryAtFirst}
}

// A packet is one datagram of a pipe, after the version byte.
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
	c.bytes(&p.data, pipePayload)
}

// write queues a frame, to leave by the given time.
func (p *pipe) write(kind byte, body []byte, by Time) {
	p.out = frame(p.out, kind, body)
	p.flushAt = min(p.flushAt, by)
}

func (p *pipe) receive(now Time, datagram []byte) error {
	var k packet
	if err := decode(datagram, &k); err != nil {
		return err
	}
	if k.ack > p.acked+int64(p.sent) {
		return errMalformed
	}
	if k.serial != p.theirSerial+1 {
		p.lossUntil = now + waryAfter
	}
	p.heard, p.theirSerial, p.theySawLoss, p.theirClock = now, k.serial, k.sawLoss, k.clock
	if k.echo != 0 {
		p.measure(now, k.echo)
	}

	if done := int(k.ack - p.acked); k.ack > p.acked {
		if len(p.out) > pipeWindow {
			p.flushAt = now
		}
		p.out, p.acked, p.sent = p.out[done:], k.ack, p.sent-done
		if !p.wary(now) {
			p.repeatFrom = now
		}
	}

	if known := p.received - k.offset; known >= 0 && known < int64(len(k.data)) {
		p.in = append(p.in, k.data[known:]...)
		p.received = k.offset + int64(len(k.data))
	}
	if len(k.data) == pipePayload { // more is waiting for room in the window
		p.flushAt = now
	} else if len(k.data) > 0 {
		p.flushAt = min(p.flushAt, now+lazily)
	}
	return nil
}

func (p *pipe) measure(now Time, echo int) {
	ms := (stamp(now) - echo + stampCycle) % stampCycle
	if ms > stampCycle/2 { // a trip shorter than the clocks' rounding
		ms = 0
	}
	sample := time.Duration(ms) * time.Millisecond
	if p.rtt == 0 {
		p.rtt = sample
	}
	p.rtt += (sample - p.rtt) / 8
}

func (p *pipe) wary(now Time) bool { return p.theySawLoss || now < p.lossUntil }

func (p *pipe) repeatAt(now Time) Time {
	switch {
	case p.sent == 0:
		return never
	case p.wary(now):
		return p.repeatFrom + max(repeatEvery, p.rtt/4)
	}
	return p.repeatFrom + p.rtt + lazily + repeatEvery
}

// next returns when the pipe has to be flushed.
func (p *pipe) next(now Time) Time {
	at := min(p.flushAt, p.repeatAt(now))
	if p.beating {
		at = min(at, p.flushedAt+heartbeat)
	}
	return max(at, p.flushedAt+flushGap)
}

// settled reports whether both sides have all that the other sent, as far as this one knows.
func (p *pipe) settled() bool { return len(p.out) == 0 && p.flushAt == never }

func (p *pipe) flush(now Time, send func(datagram []byte)) {
	from, end := p.sent, min(len(p.out), pipeWindow)
	if from == 0 || now >= p.repeatAt(now) || p.wary(now) && end <= pipePayload {
		from, p.repeatFrom = 0, now
	}
	k := packet{sawLoss: now < p.lossUntil, clock: stamp(now), ack: p.received}
	if p.theirClock != 0 {
		k.echo = stamp(now - p.heard + time.Duration(p.theirClock-1)*time.Millisecond)
	}
	for more := true; more; more = from < end {
		p.serial++
		k.serial, k.offset, k.data = p.serial, p.acked+int64(from), p.out[from:min(end, from+pipePayload)]
		send(encode(append(make([]byte, 0, 32+len(k.data)), Version), &k))
		from += len(k.data)
	}
	p.sent, p.flushAt, p.flushedAt = end, never, now
}
