package main

import (
	"bytes"
	"math/rand/v2"
	"net"
	"sync"
	"time"
)

// network carries packets in memory, late and not always.
type network struct {
	mu      sync.Mutex
	delay   time.Duration // one way
	loss    int           // in percent
	dice    rand.PCG
	sockets map[string]*socket
}

type packet struct {
	from net.Addr
	data []byte
}

// socket is as much of a net.PacketConn as a match uses.
type socket struct {
	net.PacketConn
	network *network
	addr    net.Addr
	inbox   chan packet
	closed  chan struct{}
	closing sync.Once
}

func (n *network) socket() *socket {
	n.mu.Lock()
	defer n.mu.Unlock()
	addr := &net.UDPAddr{IP: net.IPv4(198, 18, 0, byte(1+len(n.sockets))), Port: 1000} // reserved for tests
	n.sockets[addr.String()] = &socket{network: n, addr: addr, inbox: make(chan packet), closed: make(chan struct{})}
	return n.sockets[addr.String()]
}

func (s *socket) WriteTo(b []byte, addr net.Addr) (int, error) {
	n, p := s.network, packet{s.addr, bytes.Clone(b)}
	n.mu.Lock()
	defer n.mu.Unlock()
	if to := n.sockets[addr.String()]; to != nil && int(n.dice.Uint64()%100) >= n.loss {
		time.AfterFunc(n.delay, func() {
			select {
			case to.inbox <- p:
			case <-to.closed:
			}
		})
	}
	return len(b), nil
}

func (s *socket) ReadFrom(b []byte) (int, net.Addr, error) {
	select {
	case p := <-s.inbox:
		return copy(b, p.data), p.from, nil
	case <-s.closed:
		return 0, nil, net.ErrClosed
	}
}

func (s *socket) Close() error {
	s.closing.Do(func() { close(s.closed) })
	return nil
}

func (s *socket) LocalAddr() net.Addr           { return s.addr }
func (*socket) SetReadDeadline(time.Time) error { return nil }
