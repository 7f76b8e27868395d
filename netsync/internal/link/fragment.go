package link

import (
	"encoding/binary"
	"net/netip"
	"slices"
	"sync"
)

// A QUIC packet in its envelope needs a larger one around it than some paths carry, such as a VPN's.
// So connections to a relay start at QUIC's least size, and send what does not fit as two fragments,
// until QUIC finds that the path holds more. Each fragment is its kind, a serial number and its half.
//
// Release 1 knows no fragments, and needs the larger packets from the start. The probes before a
// handshake settle which it is: a ping has takesFragments in a field that release 1 ignores, and a
// relay answers such a ping with a fragmentsPong.
const fragmentHead = 1 + 2

var takesFragments = netip.AddrPortFrom(netip.IPv6Unspecified(), 1)

func fragments(datagram []byte, serial uint16) (first, second []byte) {
	half := func(kind byte, data []byte) []byte {
		return append(binary.BigEndian.AppendUint16([]byte{kind}, serial), data...)
	}
	return half(firstHalf, datagram[:len(datagram)/2]), half(secondHalf, datagram[len(datagram)/2:])
}

// A reassembler holds, by serial number, the latest fragments that lack their other half.
type reassembler [16][]byte

// add returns the whole datagram that this one is or completes, or else nil.
func (r *reassembler) add(datagram []byte) []byte {
	if len(datagram) < fragmentHead || datagram[0] != firstHalf && datagram[0] != secondHalf {
		return datagram
	}
	serial := binary.BigEndian.Uint16(datagram[1:])
	waiting := &r[int(serial)%len(r)]
	first, second := *waiting, datagram
	if first == nil || first[0] == second[0] || binary.BigEndian.Uint16(first[1:]) != serial {
		*waiting = datagram
		return nil
	}
	if *waiting = nil; first[0] == secondHalf {
		first, second = second, first
	}
	return slices.Concat(first[fragmentHead:], second[fragmentHead:])
}

// maxPingers bounds each of the two generations of a pingers.
const maxPingers = 4096

// pingers is a relay's memory of who takes fragments, from a ping to the handshake that follows it.
type pingers struct {
	mu            sync.Mutex
	recent, older map[netip.AddrPort]bool
}

func (p *pingers) note(addr netip.AddrPort, fragments bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.recent == nil || len(p.recent) == maxPingers {
		p.recent, p.older = map[netip.AddrPort]bool{}, p.recent
	}
	p.recent[addr] = fragments
}

// packetSize returns the size of packets for a connection from addr.
func (p *pingers) packetSize(addr netip.AddrPort) uint16 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if fragments, known := p.recent[addr]; fragments || !known && p.older[addr] {
		return peerPacket
	}
	return relayPacket
}
