package link

import (
	"bytes"
	"context"
	"errors"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"
)

// MaxDatagram is the size of the largest datagram that fits on every path.
const MaxDatagram = 1163

const (
	maxQueued = 64 // datagrams waiting to be sent on one connection
	maxReason = 500
)

// Stream is a reliable, ordered stream of bytes in both directions.
type Stream = quic.Stream

// The sizes that packets start at, and fall back to when a peer moves.
const (
	peerPacket = 1200 // the least that QUIC allows
	// Without fragments, a packet to or from a relay holds one between peers, in an envelope.
	relayPacket = peerPacket + uint16(envelopeSize) + peerPacket - MaxDatagram
)

func quicConfig(packetSize uint16) *quic.Config {
	return &quic.Config{
		InitialPacketSize:     packetSize,
		EnableDatagrams:       true,
		KeepAlivePeriod:       2 * time.Second,
		MaxIdleTimeout:        30 * time.Second,
		MaxIncomingStreams:    16,
		MaxIncomingUniStreams: -1,
		// The windows grow only as they are read, so a stranger can make us hold little.
		InitialStreamReceiveWindow:     128 << 10,
		InitialConnectionReceiveWindow: 256 << 10,
	}
}

// Conn is an encrypted connection to a peer that has proved its key. It is safe
// for concurrent use.
type Conn struct {
	session  *quic.Conn
	peer     ID
	outgoing chan []byte
	admitted atomic.Bool
}

// newConn takes charge of session. Unless patience is 0, it closes the
// connection if that long passes without a call to Admit.
func (e *Endpoint) newConn(session *quic.Conn, patience time.Duration) (*Conn, error) {
	c := &Conn{session: session, outgoing: make(chan []byte, maxQueued)}
	c.peer, _ = peerOf(session.ConnectionState().TLS) // the handshake checked it
	e.mu.Lock()
	e.conns[c] = struct{}{}
	open := e.spawn(func() {
		if patience > 0 {
			defer time.AfterFunc(patience, c.closeStranger).Stop()
		}
		c.sendQueued()
		e.mu.Lock()
		defer e.mu.Unlock()
		delete(e.conns, c)
	})
	e.mu.Unlock()
	if !open {
		c.Close("")
		return nil, net.ErrClosed
	}
	return c, nil
}

func (c *Conn) closeStranger() {
	if !c.admitted.Load() {
		c.Close("no secret was shown in time")
	}
}

// sendQueued waits on behalf of Send, because quic-go blocks while a link is dead.
func (c *Conn) sendQueued() {
	var serial uint16
	for {
		select {
		case datagram := <-c.outgoing:
			// One that fails is one more lost. Only an envelope can be too large.
			if _, split := errors.AsType[*quic.DatagramTooLargeError](c.session.SendDatagram(datagram)); split {
				serial++
				first, second := fragments(datagram, serial)
				_, _ = c.session.SendDatagram(first), c.session.SendDatagram(second)
			}
		case <-c.Context().Done():
			return
		}
	}
}

// Peer returns the ID that the other side has proved.
func (c *Conn) Peer() ID { return c.peer }

// Send queues a copy of a datagram, which may be lost on the way. It never
// blocks, and reports false if the datagram is over MaxDatagram or the link is
// backed up or closed.
func (c *Conn) Send(datagram []byte) bool {
	return len(datagram) <= MaxDatagram && c.queue(bytes.Clone(datagram))
}

func (c *Conn) queue(datagram []byte) bool {
	select {
	case c.outgoing <- datagram:
		return c.Context().Err() == nil
	default:
		return false
	}
}

// Receive waits for a datagram, which the caller may keep.
func (c *Conn) Receive(ctx context.Context) ([]byte, error) { return c.session.ReceiveDatagram(ctx) }

// OpenStream starts a stream, which the peer learns of with its first byte.
// It waits while 16 are open.
func (c *Conn) OpenStream(ctx context.Context) (*Stream, error) { return c.session.OpenStreamSync(ctx) }

// AcceptStream waits for the peer to open a stream.
func (c *Conn) AcceptStream(ctx context.Context) (*Stream, error) { return c.session.AcceptStream(ctx) }

// Traffic returns the bytes sent and received so far, with UDP and IP headers.
func (c *Conn) Traffic() (sent, received uint64) {
	headers := uint64(8 + 20)
	if addrPort(c.session.RemoteAddr()).Addr().Is6() {
		headers = 8 + 40
	}
	stats := c.session.ConnectionStats()
	return stats.BytesSent + headers*stats.PacketsSent, stats.BytesReceived + headers*stats.PacketsReceived
}

// Relayed reports whether a relay carries the connection's packets.
func (c *Conn) Relayed() bool {
	_, relayed := c.session.RemoteAddr().(relayedAddr)
	return relayed
}

// RemoteAddr says where the peer's packets now come from, for logs.
func (c *Conn) RemoteAddr() string { return c.session.RemoteAddr().String() }

// Context is done once the connection has closed. Its cause says why.
func (c *Conn) Context() context.Context { return c.session.Context() }

// Close ends the connection at once, dropping what is unsent. The reason
// travels in one packet, which may be lost.
func (c *Conn) Close(reason string) {
	_ = c.session.CloseWithError(0, strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "")) // always nil
}

// Reason returns what the peer passed to Close, if that is the cause of err.
// The text is the peer's: clean it before showing it.
func Reason(err error) (reason string, ok bool) {
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.Remote {
		return closed.ErrorMessage, true
	}
	return "", false
}
