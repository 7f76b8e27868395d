package link

import (
	"context"
	"encoding/binary"
	"net"
	"net/netip"
)

// A probe is a ping or its pong. The two are the same size, so answering a
// forged ping amplifies nothing.
type probe struct {
	kind  byte
	from  ID
	token [8]byte        // chosen by the ping for one address, and echoed
	seen  netip.AddrPort // in a pong, where the ping came from; in a ping, takesFragments
}

// The top two bits are clear, which no QUIC packet's are.
const (
	ping          = 0x2a
	pong          = 0x2b
	fragmentsPong = 0x2c // from a relay that will send and take fragments
)

const (
	addrSize  = 16 + 2
	probeSize = 1 + len(ID{}) + 8 + addrSize
)

func (p probe) encode() []byte {
	b := append(make([]byte, 0, probeSize), p.kind)
	return appendAddr(append(append(b, p.from[:]...), p.token[:]...), p.seen)
}

func decodeProbe(b []byte) (probe, bool) {
	if len(b) != probeSize || b[0] < ping || b[0] > fragmentsPong {
		return probe{}, false
	}
	return probe{b[0], ID(b[1:]), [8]byte(b[1+len(ID{}):]), decodeAddr(b[probeSize-addrSize:])}, true
}

func appendAddr(b []byte, addr netip.AddrPort) []byte {
	ip := addr.Addr().As16()
	return binary.BigEndian.AppendUint16(append(b, ip[:]...), addr.Port())
}

func decodeAddr(b []byte) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom16([16]byte(b)).Unmap(), binary.BigEndian.Uint16(b[16:]))
}

func (e *Endpoint) sendProbe(p probe, to netip.AddrPort) error {
	return e.sendProbeFrom(p, netip.Addr{}, to)
}

func (e *Endpoint) sendProbeFrom(p probe, from netip.Addr, to netip.AddrPort) error {
	if !e.mayUse(to) {
		return nil
	}
	if p.from = e.id; p.kind == ping {
		p.seen = takesFragments
	}
	return writeFrom(e.socket, p.encode(), from, net.UDPAddrFromAddrPort(to))
}

// answerProbes starts the goroutine that receives probes.
func (e *Endpoint) answerProbes() {
	// quic-go drops such packets until it is first asked for one.
	done, cancel := context.WithCancel(e.ctx)
	cancel()
	_, _, _ = e.direct.ReadNonQUICPacket(done, nil)

	e.running.Go(func() {
		packet := make([]byte, probeSize+1)
		for {
			n, addr, err := e.direct.ReadNonQUICPacket(e.ctx, packet)
			if err != nil {
				return
			}
			switch p, ok := decodeProbe(packet[:n]); {
			case ok && p.kind == ping:
				e.answer(p, addr)
			case ok:
				e.answered(p)
			}
		}
	})
}

// answer sends the pong from the address that was pinged, since the sender's router lets in no other.
func (e *Endpoint) answer(p probe, sender net.Addr) {
	var at netip.Addr
	if a, ok := sender.(arrival); ok {
		sender, at = a.UDPAddr, a.at
	}
	addr := addrPort(sender)
	reply := probe{kind: pong, token: p.token, seen: addr}
	if e.pingers != nil {
		if e.pingers.note(addr, p.seen == takesFragments); p.seen == takesFragments {
			reply.kind = fragmentsPong
		}
	}
	_ = e.sendProbeFrom(reply, at, addr)
	e.sighted(p.from, addr, false)
}
