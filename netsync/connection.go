package netsync

import (
	"context"
	"crypto/subtle"
	"fmt"
	"io"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/link"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

const (
	// wrongSecret is the reason with which a connection is closed, and by which its dialler knows.
	wrongSecret = "the invite is not for this match"
	// greetWithin bounds the wait for the answer to a secret. The link bounds the other side's.
	greetWithin = 5 * time.Second
)

// connection is a link on which the secret has been shown.
type connection struct {
	*link.Conn
	id        protocol.LinkID
	snapshots chan []byte // waiting to be sent
}

func (m *Match) accept(ctx context.Context) {
	for {
		conn, err := m.endpoint.Accept(ctx)
		if err != nil {
			return
		}
		m.running.Go(func() {
			if !m.checkSecret(ctx, conn) {
				m.opts.Logger.Debug("no valid secret was shown", "address", conn.RemoteAddr())
				conn.Close(wrongSecret)
				return
			}
			m.serve(ctx, conn)
		})
	}
}

// checkSecret reads the secret from the dialler's first stream, and ends that stream if it is right.
func (m *Match) checkSecret(ctx context.Context, conn *link.Conn) bool {
	stream, err := conn.AcceptStream(ctx)
	if err != nil {
		return false
	}
	var shown secret
	if _, err := io.ReadFull(stream, shown[:]); err != nil || subtle.ConstantTimeCompare(shown[:], m.secret[:]) != 1 {
		return false
	}
	conn.Admit()
	return stream.Close() == nil
}

// showSecret is safe because the link has proved that the other side holds a member's key.
func showSecret(ctx context.Context, conn *link.Conn, s secret) error {
	stream, err := conn.OpenStream(ctx)
	if err != nil {
		return err
	}
	if err := stream.SetDeadline(time.Now().Add(greetWithin)); err != nil {
		return err
	}
	if _, err := stream.Write(s[:]); err != nil {
		return err
	}
	if err := stream.Close(); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, stream)
	return err
}

func (m *Match) dial(ctx context.Context, peer protocol.Peer) {
	conn, err := m.endpoint.Dial(ctx, contactOf(peer))
	if err == nil {
		if err = showSecret(ctx, conn, m.secret); err == nil {
			m.serve(ctx, conn)
			return
		}
		conn.Close("")
	}
	m.opts.Logger.Debug("dialling failed", "peer", link.ID(peer.Key), "error", err)
	m.input(func() {
		m.node.DialFailed(m.now(), peer.Key, err)
		if reason, _ := link.Reason(err); reason == wrongSecret && !isClosed(m.admitted) && !m.node.Status().Hosting {
			m.giveUp(fmt.Errorf("%w: %s", ErrRefused, wrongSecret))
		}
	})
}

// serve gives a connection to the node, and then its datagrams for as long as it lasts.
func (m *Match) serve(ctx context.Context, conn *link.Conn) {
	c := &connection{Conn: conn, snapshots: make(chan []byte, maxQueuedSnapshots)}
	m.input(func() {
		m.lastLink++
		c.id, m.connections[m.lastLink] = m.lastLink, c
		m.node.LinkUp(m.now(), c.id, protocol.Key(conn.Peer()))
	})
	m.running.Go(func() { m.sendSnapshots(c) })
	m.running.Go(func() { m.receiveSnapshots(c) })
	for {
		datagram, err := conn.Receive(ctx)
		if err != nil {
			m.opts.Logger.Debug("a connection ended", "peer", conn.Peer(), "error", err)
			m.input(func() { m.drop(c.id, "") })
			return
		}
		m.input(func() { m.node.Datagram(m.now(), c.id, datagram) })
	}
}

// The caller of these holds mu.

// drop closes a connection that the node still knows.
func (m *Match) drop(id protocol.LinkID, reason string) {
	m.hangUp(id, reason)
	m.node.LinkDown(m.now(), id)
}

func (m *Match) hangUp(id protocol.LinkID, reason string) {
	c := m.connections[id]
	if c == nil {
		return
	}
	delete(m.connections, id)
	sent, received := c.Traffic()
	m.sent, m.received = m.sent+int64(sent), m.received+int64(received)
	m.running.Go(func() { c.Close(reason) })
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
