package linktest

import (
	"net/netip"
	"time"
)

// Router is a kind of home router. Either kind lets a packet in only from an
// address that the machine has sent to in the last 30 s.
type Router int

// The kinds of router.
const (
	NoRouter        Router = iota
	PortPreserving         // the outside port is the inside one, so holes can be punched
	PortRandomizing        // a new outside port for each destination
)

const (
	port     = 4000 // of every socket
	holeLife = 30 * time.Second
)

type hole struct {
	port uint16
	used time.Time
}

// out returns the address that a packet to peer leaves with.
func (s *Socket) out(peer netip.AddrPort) netip.AddrPort {
	h := s.holes[peer]
	if time.Since(h.used) > holeLife {
		h.port = port
		if s.router == PortRandomizing {
			h.port = uint16(port + 1 + s.network.dice.IntN(60000))
		}
	}
	s.holes[peer] = hole{h.port, time.Now()}
	return netip.AddrPortFrom(s.outside, h.port)
}

// lets reports whether p gets through to the socket.
func (s *Socket) lets(p packet) bool {
	if s.router == NoRouter {
		return p.port == port
	}
	h := s.holes[p.from]
	return h.port == p.port && time.Since(h.used) <= holeLife
}
