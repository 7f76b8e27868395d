package link

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
)

// Each datagram to or from a relay is a kind, the other peer's ID and a body.
const (
	forward    = 1 // the body is a QUIC packet
	introduce  = 2 // no body going up; coming down, where the relay sees the other peer
	firstHalf  = 3 // not an envelope, but a fragment of one
	secondHalf = 4
	keepAlive  = 5 // going up, for nobody; the body is padding

	envelopeSize = 1 + len(ID{})
)

func envelope(kind byte, peer ID, body []byte) []byte {
	return slices.Concat([]byte{kind}, peer[:], body)
}

func openEnvelope(datagram []byte) (kind byte, peer ID, body []byte) {
	if len(datagram) < envelopeSize {
		return 0, ID{}, nil
	}
	return datagram[0], ID(datagram[1:]), datagram[envelopeSize:]
}

// relayedAddr is a peer's address within the tunnel.
type relayedAddr ID

func (relayedAddr) Network() string  { return "relay" }
func (a relayedAddr) String() string { return "relay/" + ID(a).String()[:8] }

// A tunnel is an endpoint's place on a relay, dressed as a socket so that QUIC
// runs through it from peer to peer. It outlives any one connection to the
// relay, and so do the connections inside it.
type tunnel struct {
	noBuffers
	pass      *pass
	transport *quic.Transport
	relay     atomic.Pointer[Conn] // nil while the relay is out of reach
	incoming  chan []byte          // envelopes of kind forward
	first     chan error           // the outcome of the first attempt to reach the relay
	ctx       context.Context
	cancel    context.CancelFunc

	// Endpoint.mu guards these.
	seen netip.AddrPort // where the relay sees us
	err  error          // why the relay is out of reach
}

// openOnRelay opens a room for a new match.
func (e *Endpoint) openOnRelay(ctx context.Context, word string) error {
	p, err := newPass(word)
	if err != nil {
		return err
	}
	t, err := e.useRelay(p)
	if err != nil {
		return err
	}
	select {
	case err = <-t.first:
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if errors.Is(err, ErrUnreachable) {
		err = fmt.Errorf("%w\nCheck that the relay is running, that its UDP port is open and that this is its latest word.", err) //nolint:staticcheck // a sentence of advice
	}
	if err != nil {
		return fmt.Errorf("the relay: %w", err)
	}
	return nil
}

// useRelay returns the endpoint's tunnel, which the first pass opens.
func (e *Endpoint) useRelay(p *pass) (*tunnel, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil, net.ErrClosed
	}
	if e.tunnel != nil {
		return e.tunnel, nil
	}
	t := &tunnel{pass: p, incoming: make(chan []byte, 256), first: make(chan error, 1), err: ErrUnreachable}
	t.ctx, t.cancel = context.WithCancel(e.ctx)
	t.transport = &quic.Transport{Conn: t}
	if err := e.serve(t.transport); err != nil {
		t.cancel()
		return nil, err
	}
	e.tunnel = t
	e.spawn(func() { e.keepTunnel(t) })
	return t, nil
}

// keepTunnel connects to the relay again whenever it is lost.
func (e *Endpoint) keepTunnel(t *tunnel) {
	const leastPause, mostPause = time.Second / 2, 30 * time.Second
	const silentPause = 3 * time.Second // at most, after no answer: a relay that is back is soon found
	for pause := leastPause; ; pause = min(2*pause, mostPause) {
		relay, err := e.enterRelay(t)
		t.relay.Store(relay)
		select {
		case t.first <- err:
		default:
		}
		if err == nil {
			err = e.readTunnel(t, relay)
			t.relay.Store(nil)
			pause = leastPause
		}
		if errors.Is(err, ErrUnreachable) {
			pause = min(pause, silentPause)
		}
		reason, refused := Reason(err)
		if refused && reason != "" {
			err = fmt.Errorf("it said %q", reason)
		}
		e.mu.Lock()
		t.err = err
		closed := e.closed
		e.mu.Unlock()
		if relay != nil && !closed {
			e.log.Warn("lost the relay; direct paths are not affected", "cause", err)
		}
		if closed || reason == idleReason || !sleep(t.ctx, pause) {
			return
		}
	}
}

// enterRelay shows the ticket. The relay ends the stream to accept it, or
// closes the connection with a reason.
func (e *Endpoint) enterRelay(t *tunnel) (*Conn, error) {
	relay, err := e.dial(t.ctx, t.pass.relay, relayPacket, &t.seen)
	if err != nil {
		return nil, err
	}
	stream, err := relay.OpenStream(t.ctx)
	if err == nil {
		_ = stream.SetDeadline(time.Now().Add(admitWithin))
		_, _ = stream.Write(t.pass.ticket[:]) // a failure shows in the read
		_, err = io.Copy(io.Discard, stream)
	}
	if err != nil {
		relay.Close("")
		if reason, ok := Reason(err); ok {
			return nil, fmt.Errorf("it refused, saying %q", reason)
		}
		return nil, err
	}
	return relay, nil
}

func (e *Endpoint) readTunnel(t *tunnel, relay *Conn) error {
	e.mu.Lock()
	e.spawn(func() { keepAliveOn(relay) })
	e.mu.Unlock()
	var whole reassembler
	for {
		datagram, err := relay.Receive(t.ctx)
		if err != nil {
			return err
		}
		datagram = whole.add(datagram)
		switch kind, peer, body := openEnvelope(datagram); {
		case kind == forward:
			select {
			case t.incoming <- datagram:
			default:
			}
		case kind == introduce && len(body) == addrSize:
			// The ping opens our router to a peer that is dialling us.
			_ = e.sendProbe(probe{kind: ping}, decodeAddr(body))
			e.sighted(peer, decodeAddr(body), true)
		}
	}
}

// keepAliveOn draws a stateless reset from a relay that has restarted. QUIC's own keep-alives are too
// small for that: quic-go answers no packet of 42 bytes or less.
func keepAliveOn(relay *Conn) {
	for sleep(relay.Context(), time.Second) {
		relay.queue(envelope(keepAlive, ID{}, make([]byte, 16)))
	}
}

func (t *tunnel) send(kind byte, peer ID, body []byte) {
	if relay := t.relay.Load(); relay != nil {
		relay.queue(envelope(kind, peer, body))
	}
}

// trouble says why the relay led to no peer. The caller holds Endpoint.mu.
func (t *tunnel) trouble() string {
	switch {
	case t.relay.Load() != nil:
		return "it answers, but the peer is not connected to it"
	case errors.Is(t.err, ErrUnreachable):
		return fmt.Sprintf("no answer at %v", t.pass.relay.Addrs)
	default:
		return t.err.Error()
	}
}

// close ends those of conns that are relayed, and then the tunnel.
func (t *tunnel) close(conns []*Conn) {
	for _, c := range conns {
		if c.Relayed() {
			c.Close("")
		}
	}
	// Closing the connection to the relay would drop their last packets.
	time.Sleep(50 * time.Millisecond)
	_, _ = t.Close(), t.transport.Close() // neither can fail
}

func (t *tunnel) ReadFrom(p []byte) (int, net.Addr, error) {
	select {
	case datagram := <-t.incoming:
		_, peer, body := openEnvelope(datagram)
		return copy(p, body), relayedAddr(peer), nil
	case <-t.ctx.Done():
		return 0, nil, net.ErrClosed
	}
}

func (t *tunnel) WriteTo(p []byte, addr net.Addr) (int, error) {
	if peer, ok := addr.(relayedAddr); ok {
		t.send(forward, ID(peer), p)
	}
	return len(p), nil
}

func (t *tunnel) Close() error {
	t.cancel()
	return nil
}

func (*tunnel) LocalAddr() net.Addr { return relayedAddr{} }

// quic-go sets a deadline only to interrupt a read, which Close does here.

func (*tunnel) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (*tunnel) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (*tunnel) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
