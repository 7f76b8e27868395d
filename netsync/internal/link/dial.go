package link

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"

	"github.com/quic-go/quic-go"
)

// ErrUnreachable is the cause of a dial that nothing answered.
var ErrUnreachable = errors.New("no way through")

const (
	searchFor = 8 * time.Second
	// punchFor is how long a direct path is waited for once the relay has the peer.
	punchFor = time.Second
)

// Dial connects to a peer at whichever of its addresses answers first, or
// through the relay if none does. It gives up after 8 s of silence, with an
// error that says what was tried and what to do.
func (e *Endpoint) Dial(ctx context.Context, peer Contact) (*Conn, error) {
	if peer.ID == e.id {
		return nil, fmt.Errorf("%w: that is this peer's own key", ErrUnreachable)
	}
	if peer.pass != nil {
		if _, err := e.useRelay(peer.pass); err != nil {
			return nil, err
		}
	}
	c, err := e.dial(ctx, peer, peerPacket, &e.seen)
	if errors.Is(err, ErrUnreachable) {
		err = fmt.Errorf("%w\n%s", err, e.advice(peer))
	}
	return c, err
}

// dial keeps *seen, under mu, at the address where the peer sees this endpoint.
func (e *Endpoint) dial(ctx context.Context, peer Contact, packetSize uint16, seen *netip.AddrPort) (*Conn, error) {
	e.mu.Lock()
	list := e.startProbing(peer)
	list.eager, list.seen = true, seen
	patience := punchFor
	if punched := e.punched[peer.ID]; punched != nil {
		for _, c := range punched.candidates {
			list.add(c.addr)
		}
		if punched.best == nil && time.Since(punched.began) > punchFor {
			patience = 0 // punching has had its chance
		}
	}
	e.mu.Unlock()

	c, err := e.connect(ctx, list, packetSize, patience)
	if err != nil {
		list.stop()
		return nil, err
	}
	e.log.Debug("connected", "peer", c.peer, "address", c.RemoteAddr())
	e.mu.Lock()
	defer e.mu.Unlock()
	list.eager = false
	// Probing goes on, to notice when our outside address changes.
	context.AfterFunc(c.Context(), list.stop)
	return c, nil
}

// connect waits for a candidate to answer, and shakes hands there.
func (e *Endpoint) connect(ctx context.Context, list *candidateList, packetSize uint16, patience time.Duration) (*Conn, error) {
	giveUp := time.After(searchFor)
	var useRelay <-chan time.Time
	for {
		select {
		case <-list.news:
			e.mu.Lock()
			best, relayed := list.best, !list.relayedAt.IsZero()
			if list.fragments {
				packetSize = peerPacket
			}
			e.mu.Unlock()
			if best != nil {
				return e.shakeHands(ctx, e.direct, packetSize, list.contact.ID, net.UDPAddrFromAddrPort(best.addr))
			}
			if relayed && useRelay == nil {
				useRelay = time.After(patience)
			}
		case <-useRelay:
			return e.shakeHands(ctx, e.tunnel.transport, peerPacket, list.contact.ID, relayedAddr(list.contact.ID))
		case <-giveUp:
			return nil, fmt.Errorf("%w; tried:%s", ErrUnreachable, e.tried(list))
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-e.ctx.Done():
			return nil, net.ErrClosed
		}
	}
}

func (e *Endpoint) shakeHands(ctx context.Context, over *quic.Transport, packetSize uint16, peer ID, addr net.Addr) (*Conn, error) {
	session, err := over.Dial(ctx, addr, pinned(e.tls, peer), quicConfig(packetSize))
	switch {
	case err == nil:
		return e.newConn(session, 0)
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	default:
		return nil, fmt.Errorf("%w; tried:\n  %s: it answered, but the handshake failed: %w", ErrUnreachable, addr, err)
	}
}

// tried lists what became of each candidate, a line for each.
func (e *Endpoint) tried(list *candidateList) string {
	e.mu.Lock()
	defer e.mu.Unlock()
	var lines strings.Builder
	for _, c := range list.candidates {
		outcome := "no answer"
		switch {
		case !dialable(c.addr):
			outcome = "not the address of one machine"
		case !e.mayUse(c.addr):
			outcome = "skipped, because this peer listens on loopback"
		case c.stranger:
			outcome = "another program answers there, or the same one restarted with a new key"
		case c.err != nil:
			outcome = c.err.Error()
		case c.addr.Addr().IsLoopback():
			outcome = "no answer (this address works only on its own machine)"
		case c.addr.Addr().IsPrivate():
			outcome = "no answer (this address works only inside its own network)"
		}
		fmt.Fprintf(&lines, "\n  %s: %s", c.addr, outcome)
	}
	if list.contact.pass != nil {
		fmt.Fprintf(&lines, "\n  the relay: %s", e.tunnel.trouble())
	}
	return lines.String()
}

func (e *Endpoint) advice(peer Contact) string {
	const check = "Check that the host is still running and that this is its latest invite."
	switch {
	case peer.Loopback():
		return check + " It listens on loopback, so only its own machine can join."
	case e.loopback:
		return "Listen on another address than loopback to reach other machines."
	case peer.pass != nil:
		return check + " The relay must be running too, and firewalls must let UDP out."
	default:
		return check + " If it is behind a router, it can host with --map-port or --relay, " +
			"or forward a UDP port by hand and give the outside address with --advertise."
	}
}
