package linktest

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"sort"
	"time"
)

const (
	headers    = 8 + 20                 // UDP and IPv4
	maxBacklog = 200 * time.Millisecond // that a throttled link queues before it drops
)

type packet struct {
	from    netip.AddrPort
	port    uint16
	data    []byte
	arrives time.Time
}

// Socket is one machine's [net.PacketConn]. It has no deadlines: Close ends a read.
type Socket struct {
	network        *Network
	router         Router
	outside        netip.Addr
	holes          map[netip.AddrPort]hole
	inbound        []packet // in order of arrival
	wake           chan struct{}
	cut, closed    bool
	rate           int       // bytes a second coming in; 0 is unlimited
	busyUntil      time.Time // of the throttled link
	sent, received uint64
}

// Cut unplugs the machine, or plugs it in again.
func (s *Socket) Cut(cut bool) {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	s.cut = cut
}

// Move gives the machine a new outside address. The old one goes dead.
func (s *Socket) Move() {
	n := s.network
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.at, s.outside)
	n.last = n.last.Next()
	s.outside, s.holes, n.at[n.last] = n.last, map[netip.AddrPort]hole{}, s
}

// Reopen returns a new socket at the address of a closed one, as a restarted
// program would get.
func (s *Socket) Reopen() *Socket {
	n := s.network
	n.mu.Lock()
	defer n.mu.Unlock()
	n.at[s.outside] = &Socket{network: n, router: s.router, outside: s.outside, holes: s.holes, wake: make(chan struct{}, 1)}
	return n.at[s.outside]
}

// Throttle limits the machine's download. Zero lifts the limit.
func (s *Socket) Throttle(bytesPerSecond int) {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	s.rate = bytesPerSecond
}

// Traffic returns the bytes sent and received so far, with UDP and IP headers.
func (s *Socket) Traffic() (sent, received uint64) {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	return s.sent, s.received
}

func (s *Socket) expect(p packet) {
	if s.closed {
		return
	}
	if s.rate > 0 {
		backlog := max(0, s.busyUntil.Sub(p.arrives))
		if backlog > maxBacklog {
			return
		}
		p.arrives = p.arrives.Add(backlog + time.Duration(len(p.data)+headers)*time.Second/time.Duration(s.rate))
		s.busyUntil = p.arrives
	}
	place := sort.Search(len(s.inbound), func(i int) bool { return s.inbound[i].arrives.After(p.arrives) })
	s.inbound = slices.Insert(s.inbound, place, p)
	s.wakeReader()
}

func (s *Socket) wakeReader() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// ReadFrom waits for a packet. Only one goroutine may read at a time.
func (s *Socket) ReadFrom(b []byte) (int, net.Addr, error) {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	for !s.closed {
		var due <-chan time.Time
		if len(s.inbound) > 0 {
			p := s.inbound[0]
			wait := time.Until(p.arrives)
			if wait <= 0 {
				s.inbound = s.inbound[1:]
				if !s.lets(p) {
					continue
				}
				s.received += uint64(len(p.data) + headers)
				return copy(b, p.data), net.UDPAddrFromAddrPort(p.from), nil
			}
			due = time.After(wait)
		}
		s.network.mu.Unlock()
		select {
		case <-due:
		case <-s.wake:
		}
		s.network.mu.Lock()
	}
	return 0, nil, net.ErrClosed
}

// WriteTo sends a packet without waiting.
func (s *Socket) WriteTo(b []byte, addr net.Addr) (int, error) {
	to, err := netip.ParseAddrPort(addr.String())
	if err != nil {
		return 0, err
	}
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	if s.closed {
		return 0, net.ErrClosed
	}
	s.sent += uint64(len(b) + headers)
	s.network.deliver(s, s.out(to), to, b)
	return len(b), nil
}

// LocalAddr returns the machine's own address, which behind a router leads nowhere.
func (s *Socket) LocalAddr() net.Addr {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	ip := s.outside.As4()
	if s.router != NoRouter {
		ip[0] = 10
	}
	return &net.UDPAddr{IP: ip[:], Port: port}
}

// Close ends reading and writing.
func (s *Socket) Close() error {
	s.network.mu.Lock()
	defer s.network.mu.Unlock()
	s.closed = true
	s.wakeReader()
	return nil
}

// SetDeadline is not supported.
func (*Socket) SetDeadline(time.Time) error { return errors.ErrUnsupported }

// SetReadDeadline is not supported.
func (*Socket) SetReadDeadline(time.Time) error { return errors.ErrUnsupported }

// SetWriteDeadline is not supported.
func (*Socket) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
