package link

import (
	"bytes"
	"encoding/binary"
	"errors"
	"net/netip"
	"slices"
)

// maxAddrs is the most addresses that a Contact carries.
const maxAddrs = 8

var errBadContact = errors.New("a peer's addresses are malformed")

// Contact is all that is needed to reach a peer. It lets its holder use the
// match's relay, so keep it out of anything that gets published.
type Contact struct {
	ID    ID
	Addrs []netip.AddrPort // likeliest first
	pass  *pass            // nil without a relay
}

// Equal reports whether c and d say the same.
func (c Contact) Equal(d Contact) bool { return bytes.Equal(c.Append(nil), d.Append(nil)) }

// Loopback reports whether the peer can be reached from its own machine alone.
func (c Contact) Loopback() bool {
	outside := slices.ContainsFunc(c.Addrs, func(a netip.AddrPort) bool { return !a.Addr().IsLoopback() })
	return !outside && (c.pass == nil || c.pass.relay.Loopback())
}

// ListenAddr is where a guest of c should listen unless told otherwise: a
// match hosted on loopback uses no other address.
func (c Contact) ListenAddr() string {
	if len(c.Addrs) == 0 || !c.Loopback() {
		return ":0"
	}
	if c.Addrs[0].Addr().Is6() {
		return "[::1]:0"
	}
	return "127.0.0.1:0"
}

// Append adds the binary form of c to b.
func (c Contact) Append(b []byte) []byte {
	b = c.appendDirect(b)
	if c.pass == nil {
		return append(b, 0)
	}
	return append(c.pass.relay.appendDirect(append(b, 1)), c.pass.ticket[:]...)
}

func (c Contact) appendDirect(b []byte) []byte {
	addrs := c.Addrs[:min(len(c.Addrs), maxAddrs)]
	b = append(append(b, c.ID[:]...), byte(len(addrs)))
	for _, addr := range addrs {
		ip := addr.Addr().Unmap().AsSlice()
		b = append(append(b, byte(len(ip))), ip...)
		b = binary.BigEndian.AppendUint16(b, addr.Port())
	}
	return b
}

// ReadContact reads what Append wrote, and returns the bytes that follow it.
func ReadContact(b []byte) (Contact, []byte, error) {
	c, b, ok := readDirect(b)
	if !ok || len(b) == 0 || b[0] > 1 {
		return Contact{}, nil, errBadContact
	}
	if b[0] == 0 {
		return c, b[1:], nil
	}
	relay, b, ok := readDirect(b[1:])
	if !ok || len(b) < ticketSize {
		return Contact{}, nil, errBadContact
	}
	c.pass = &pass{relay, ticket(b)}
	return c, b[ticketSize:], nil
}

func readDirect(b []byte) (c Contact, rest []byte, ok bool) {
	if len(b) <= len(c.ID) || b[len(c.ID)] > maxAddrs {
		return c, nil, false
	}
	c.ID = ID(b)
	count, b := b[len(c.ID)], b[len(c.ID)+1:]
	for range count {
		if len(b) == 0 || len(b) < 1+int(b[0])+2 {
			return c, nil, false
		}
		end := 1 + int(b[0])
		ip, ok := netip.AddrFromSlice(b[1:end])
		if !ok {
			return c, nil, false
		}
		c.Addrs = append(c.Addrs, netip.AddrPortFrom(ip.Unmap(), binary.BigEndian.Uint16(b[end:])))
		b = b[end+2:]
	}
	return c, b, true
}
