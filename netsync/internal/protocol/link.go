package protocol

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	linkSilence = 3 * time.Second // a link that is silent for this long is closed
	linkLinger  = 2 * time.Second // how long last words may take to be acknowledged
	redialAfter = 250 * time.Millisecond

	maxLinks       = 2 * MaxMembers
	maxLinksPerKey = 8
	maxMessage     = 8 << 10
	maxLongMessage = 16 << 20 // from a host or a voter; also the most that may wait for one link
	busyBacklog    = 64 << 10 // a link with this much unsent gets no more answers

	maxDatagramRate = 4000 // a second; a pipe sends at most half as many
	maxControlRate  = 50   // messages a second, of the kinds that do not come with every step
)

// A link is a connection to a peer that has shown the match's secret.
type link struct {
	pipe
	id       LinkID
	key      Key
	gone     bool
	closeAt  Time   // if not never: it is retired, and closes once it is settled or at this time
	reason   string // for the closure
	follower *follower

	secondFrom         Time
	datagrams, control int // in the present second

	wants   *snapshotRequest
	served  int
	serveAt Time
}

func (l *link) open() bool { return l != nil && !l.gone && l.closeAt == never }

// LinkUp says that a connection to the peer with this key is open, and that the peer has shown the
// match's secret.
func (n *Node) LinkUp(now Time, id LinkID, key Key) {
	n.advance(now)
	l := &link{pipe: newPipe(n.now), id: id, key: key, closeAt: never}
	if _, dialled := n.dials[key]; dialled {
		n.dials[key] = n.now + redialAfter
	}
	same := 0
	for _, other := range n.links {
		if other.key == key && !other.gone {
			same++
		}
	}
	if key == n.cfg.Self.Key || key == (Key{}) || n.ended || same >= maxLinksPerKey || len(n.links) >= maxLinks {
		n.out.Close = append(n.out.Close, Closure{id, "no more connections are taken"})
		return
	}
	n.links, n.linkByID[id] = append(n.links, l), l
}

// LinkDown says that a connection has closed.
func (n *Node) LinkDown(now Time, id LinkID) {
	n.advance(now)
	if l := n.linkByID[id]; l != nil {
		l.gone = true
		delete(n.linkByID, id)
	}
}

// DialFailed says that a peer from [Output.Dial] could not be reached.
func (n *Node) DialFailed(now Time, key Key, err error) {
	n.advance(now)
	n.dials[key], n.dialErr = n.now+redialAfter, err
}

// reach returns the newest link to a peer. If there is none it has the peer dialled, and returns nil.
func (n *Node) reach(key Key) *link {
	for _, l := range slices.Backward(n.links) {
		if l.key == key && l.open() {
			return l
		}
	}
	if contact, known := n.book[key]; known && n.due(n.dials[key]) {
		n.dials[key] = never
		n.out.Dial = append(n.out.Dial, Peer{key, contact})
	}
	return nil
}

// Datagram takes a datagram that arrived on a link.
func (n *Node) Datagram(now Time, id LinkID, data []byte) {
	n.advance(now)
	l := n.linkByID[id]
	if l == nil || len(data) == 0 {
		return
	}
	if n.now-l.secondFrom >= time.Second {
		l.secondFrom, l.datagrams, l.control = n.now, 0, 0
	}
	if l.datagrams++; l.datagrams > maxDatagramRate {
		n.offence(l, fmt.Errorf("it sent over %d datagrams a second", maxDatagramRate))
	} else if data[0] != Version {
		n.otherVersion(l, data)
	} else if err := n.read(l, data[1:]); err != nil {
		n.offence(l, err)
	}
}

// otherVersion answers with this peer's version alone, which every version understands.
func (n *Node) otherVersion(l *link, data []byte) {
	if len(data) > 1 {
		n.out.Datagrams = append(n.out.Datagrams, Transfer{l.id, []byte{Version}})
	} else if n.history == nil {
		n.end(fmt.Errorf("%w: the match speaks protocol %d, and this program protocol %d", ErrOtherProtocol, data[0], Version))
	}
}

func (n *Node) read(l *link, datagram []byte) error {
	if err := l.receive(n.now, datagram); err != nil {
		return err
	}
	for l.open() {
		limit := maxMessage
		if n.guest != nil && n.guest.link == l || n.search.awaits(l) {
			limit = maxLongMessage
		}
		kind, body, size, ok := unframe(l.in, limit)
		if !ok {
			return fmt.Errorf("it sent a message of over %d bytes", limit)
		}
		if size == 0 {
			return nil
		}
		l.in = l.in[size:]
		message, err := messageKinds.decode(kind, body)
		if err == nil {
			err = n.handle(l, message)
		}
		if err != nil {
			return err
		}
	}
	l.in = nil
	return nil
}

func (n *Node) handle(l *link, message codable) error {
	fromHost := n.guest != nil && n.guest.link == l
	switch message.(type) {
	case *progress, *laneData, *trail:
	default:
		if l.control++; l.control > maxControlRate && !fromHost {
			return fmt.Errorf("it sent over %d requests a second", maxControlRate)
		}
	}
	switch m := message.(type) {
	case *hello:
		n.onHello(l, m)
	case *follow:
		n.onFollow(l, m)
	case *snapshotRequest:
		if fromHost || l.follower != nil {
			l.wants = m
		}
	default:
		switch {
		case fromHost:
			return n.fromHost(message)
		case l.follower != nil:
			return n.fromFollower(l.follower, message)
		case n.search != nil:
			return n.whileSearching(l, message)
		}
	}
	return nil
}

// offence deals with a peer that broke the protocol or passed a limit.
func (n *Node) offence(l *link, err error) {
	switch {
	case !l.open():
	case l.follower != nil:
		n.expel(l.follower.id, dropped, err.Error(), false)
	case n.guest != nil && n.guest.link == l:
		n.end(fmt.Errorf("%w: the host broke the protocol: %w", ErrDropped, err))
	default:
		n.dismiss(l, refused, err.Error())
	}
}

func (n *Node) send(l *link, message codable, within time.Duration) {
	if l.open() {
		n.scratch = encode(n.scratch[:0], message)
		l.write(messageKinds.of(message), n.scratch, n.now+within)
	}
}

func (n *Node) dismiss(l *link, cause cause, reason string) {
	n.send(l, &dismissal{cause, reason}, 0)
	n.retire(l, reason)
}

// retire closes a link once all that was said on it is acknowledged, since closing a QUIC
// connection discards what is unsent.
func (n *Node) retire(l *link, reason string) {
	if l.open() {
		l.closeAt, l.reason, l.beating, l.follower = n.now+linkLinger, reason, false, nil
		l.flushAt = n.now
	}
}

func (n *Node) hangUp(l *link, reason string) {
	if l != nil && !l.gone {
		n.LinkDown(n.clock, l.id)
		n.out.Close = append(n.out.Close, Closure{l.id, reason})
	}
}

var errTooSlow = errors.New("its link is too slow for the match")

func (n *Node) tendLinks() {
	for _, l := range n.links {
		if len(l.out) > maxLongMessage {
			n.offence(l, errTooSlow)
		}
		switch {
		case l.gone:
		case l.closeAt != never && (l.settled() && n.due(l.flushedAt+heartbeat) || n.due(l.closeAt)):
			n.hangUp(l, l.reason) // the wait lets the last acknowledgement leave
		case n.due(l.heard + linkSilence):
			n.hangUp(l, "silent")
		case n.due(l.next(n.now)):
			l.flush(n.now, func(datagram []byte) {
				n.out.Datagrams = append(n.out.Datagrams, Transfer{l.id, datagram})
			})
			n.due(l.next(n.now))
		}
	}
	n.links = slices.DeleteFunc(n.links, func(l *link) bool { return l.gone })
}
