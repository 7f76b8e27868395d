package protocol

import (
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

const (
	linkSilence = 3 * time.Second // a link that is silent for this long is closed
	linkLinger  = 2 * time.Second // how long the last messages may take to be acknowledged

	maxLinks       = 2 * MaxMembers
	maxLinksPerKey = 8
	maxMessage     = 8 << 10
	maxLongMessage = 16 << 20 // from the host, or on a link that was questioned; also the most that may wait for one link
	busyBacklog    = 64 << 10 // a link with this much unsent gets no more answers

	maxDatagramRate = 4000 // a second; a channel sends at most half as many
	maxControlRate  = 50   // messages a second, of the kinds that do not come with every step
)

// A link is a connection to a peer that has shown the match's secret.
type link struct {
	channel
	id      LinkID
	key     Key
	gone    bool
	closeAt Time   // if not never: it closes once it is drained, or at this time
	reason  string // for the closure

	secondFrom         Time
	datagrams, control int // in the present second

	upload     upload
	toHelper   bool // pieces were asked for on it
	questioned bool // a place or a vote was asked for on it; this stays set, since a long answer that comes late is no offence
	noGame     bool // its peer has said that it has no game, and so cannot host
}

func (l *link) open() bool { return l != nil && !l.gone && l.closeAt == never }

func (l *link) mayHost() bool { return l.open() && !l.noGame }

func (l *link) busy() bool { return len(l.out) > busyBacklog }

// countDatagram returns an error once the peer has passed its rate.
func (l *link) countDatagram(now Time) error {
	if now-l.secondFrom >= time.Second {
		l.secondFrom, l.datagrams, l.control = now, 0, 0
	}
	if l.datagrams++; l.datagrams > maxDatagramRate {
		return fmt.Errorf(reason.DatagramRate, maxDatagramRate)
	}
	return nil
}

// countMessage reports whether the peer is still within its rate.
func (l *link) countMessage(message codable) bool {
	switch message.(type) {
	case *progress, *streamData, *hashRun, *pieceRequest:
		return true
	}
	l.control++
	return l.control <= maxControlRate
}

// read returns the next message, or nil if it has not all arrived.
func (l *link) read(limit int) (codable, error) {
	kind, body, size, ok := unframe(l.in, limit)
	if !ok {
		return nil, fmt.Errorf(reason.LongMessage, limit)
	}
	if size == 0 {
		return nil, nil
	}
	l.in = l.in[size:]
	return messageKinds.decode(l.version, kind, body)
}

// A transport sends messages on a node's links, and closes the links. It knows nothing of the match.
type transport struct {
	clock   *clock
	version int     // the newest that this peer speaks
	links   []*link // the oldest first
	byID    map[LinkID]*link
	scratch []byte

	datagrams, snapshots []Transfer // for the next [Output]
	closures             []Closure
}

// add takes a new link, if it is wanted and there is room.
func (t *transport) add(id LinkID, key Key, wanted bool) {
	same := 0
	for _, other := range t.links {
		if other.key == key && !other.gone {
			same++
		}
	}
	if !wanted || same >= maxLinksPerKey || len(t.links) >= maxLinks {
		t.closures = append(t.closures, Closure{id, reason.TooManyLinks})
		return
	}
	l := &link{channel: newChannel(t.clock.now, t.version), id: id, key: key, closeAt: never}
	t.links, t.byID[id] = append(t.links, l), l
}

func (t *transport) remove(id LinkID) {
	if l := t.byID[id]; l != nil {
		l.gone = true
		delete(t.byID, id)
	}
}

// to returns the newest open link to a peer, or nil.
func (t *transport) to(key Key) *link {
	for _, l := range slices.Backward(t.links) {
		if l.key == key && l.open() {
			return l
		}
	}
	return nil
}

// send queues a message to leave within a time. It does nothing if the link is nil or not open.
func (t *transport) send(l *link, message codable, within time.Duration) {
	if l.open() {
		kind, body := t.encode(l.version, message)
		l.write(kind, body, t.clock.now+within)
	}
}

// encode returns a message's kind and body. The body is valid until the next call.
func (t *transport) encode(version int, message codable) (kind byte, body []byte) {
	t.scratch = encodeIn(version, t.scratch[:0], message)
	return messageKinds.of(message), t.scratch
}

// dismiss tells a peer why it is sent away, and closes its link.
func (t *transport) dismiss(l *link, cause cause, why string) {
	t.send(l, &dismissal{cause, why}, 0)
	t.drain(l, why)
}

// drain closes a link once all that was sent on it is acknowledged, since closing a QUIC connection
// discards what is unsent.
func (t *transport) drain(l *link, why string) {
	if l.open() {
		l.closeAt, l.reason, l.keepAlive, l.flushAt = t.clock.now+linkLinger+t.clock.slack, why, false, t.clock.now
	}
}

// hangUp closes a link at once.
func (t *transport) hangUp(l *link, why string) {
	if l != nil && !l.gone {
		t.remove(l.id)
		t.closures = append(t.closures, Closure{l.id, why})
	}
}

// tick sends what is due, and closes the links that are drained or silent.
func (t *transport) tick(tempo tempo) {
	c := t.clock
	for _, l := range t.links {
		switch l.quick = tempo.quick(); {
		case l.gone:
		case l.closeAt != never && (l.drained() && c.due(l.flushedAt+heartbeat) || c.due(l.closeAt)):
			t.hangUp(l, l.reason) // the wait lets the last acknowledgement leave
		case c.overdue(l.heard + linkSilence):
			t.hangUp(l, reason.Silent)
		case c.due(l.next(c.now)):
			l.flush(c.now, func(datagram []byte) { t.datagrams = append(t.datagrams, Transfer{l.id, datagram}) })
			c.due(l.next(c.now))
		}
	}
	t.links = slices.DeleteFunc(t.links, func(l *link) bool { return l.gone })
}

// handOut moves the pending work to out.
func (t *transport) handOut(out *Output) {
	out.Datagrams, out.Snapshots, out.Close = t.datagrams, t.snapshots, t.closures
	t.datagrams, t.snapshots, t.closures = nil, nil, nil
}
