package link

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/quic-go/quic-go"
)

// A stranger is a connection that has not yet shown a secret.
const (
	maxStrangers = 256
	admitWithin  = 10 * time.Second
)

// admitKey finds, in a connection's context, the function that ends its time as a stranger.
type admitKey struct{}

// Accept waits for a peer to connect. The connection is closed after 10 s
// unless [Conn.Admit] is called, and only 256 may be waiting for that.
func (e *Endpoint) Accept(ctx context.Context) (*Conn, error) {
	select {
	case c := <-e.accepted:
		return c, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-e.ctx.Done():
		return nil, net.ErrClosed
	}
}

// Admit records that an accepted peer has shown the right to stay.
func (c *Conn) Admit() {
	if admit, ok := c.Context().Value(admitKey{}).(func()); ok {
		c.admitted.Store(true)
		admit()
	}
}

// serve passes the connections that arrive on transport to Accept.
func (e *Endpoint) serve(transport *quic.Transport) error {
	transport.ConnContext = e.countStranger
	// Forged source addresses cannot then take more than half of the places.
	transport.VerifySourceAddress = func(net.Addr) bool { return e.strangers.Load() >= maxStrangers/2 }
	config := quicConfig(peerPacket)
	if e.pingers != nil {
		config.GetConfigForClient = func(client *quic.ClientInfo) (*quic.Config, error) {
			return quicConfig(e.pingers.packetSize(addrPort(client.RemoteAddr))), nil
		}
	}
	listener, err := transport.Listen(e.tls, config)
	if err != nil {
		return fmt.Errorf("listening: %w", err)
	}
	e.running.Go(func() {
		for {
			session, err := listener.Accept(e.ctx)
			if err != nil {
				return
			}
			c, err := e.newConn(session, admitWithin)
			if err != nil {
				continue
			}
			select {
			case e.accepted <- c:
			default:
				c.Close("too many connections are waiting")
			}
		}
	})
	return nil
}

func (e *Endpoint) countStranger(ctx context.Context, _ *quic.ClientInfo) (context.Context, error) {
	if e.strangers.Add(1) > maxStrangers {
		e.strangers.Add(-1)
		return nil, errors.New("too many strangers")
	}
	release := sync.OnceFunc(func() { e.strangers.Add(-1) })
	context.AfterFunc(ctx, release)
	return context.WithValue(ctx, admitKey{}, release), nil
}
