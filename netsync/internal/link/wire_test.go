package link

import (
	"encoding/hex"
	"net/netip"
	"testing"
)

// Peers and relays of different releases meet, and these packets have no version. So their bytes never change.
func TestPacketsKeepTheirBytes(t *testing.T) {
	const (
		id    = "01000000000000000000000000000000"
		token = "0200000000000000"
		addr  = "00000000000000000000ffffc00002010007"
	)
	seen := netip.MustParseAddrPort("192.0.2.1:7")
	first, second := fragments([]byte{10, 11, 12, 13}, 5)
	for want, packet := range map[string][]byte{
		"2a" + id + token + "000000000000000000000000000000000001": probe{ping, ID{1}, [8]byte{2}, takesFragments}.encode(),
		"2b" + id + token + addr:                                   probe{pong, ID{1}, [8]byte{2}, seen}.encode(),
		"2c" + id + token + addr:                                   probe{fragmentsPong, ID{1}, [8]byte{2}, seen}.encode(),

		"01" + id + "0a": envelope(forward, ID{1}, []byte{10}),
		"02" + id + addr: envelope(introduce, ID{1}, appendAddr(nil, seen)),
		"0300050a0b":     first,
		"0400050c0d":     second,
		"05" + id:        envelope(keepAlive, ID{1}, nil),

		// A contact with no address, its relay with one, and a ticket.
		id + "0001" + id + "0104c00002010007" + token + id: Contact{ID: ID{1}, pass: &pass{Contact{ID: ID{1}, Addrs: []netip.AddrPort{seen}}, ticket{0: 2, roomSize: 1}}}.Append(nil),
	} {
		if got := hex.EncodeToString(packet); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
