package link

import (
	"bytes"
	"math/rand/v2"
	"net"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/internal/linktest"
)

// filtered is a socket that changes or drops the packets that pass it, in both directions.
type filtered struct {
	net.PacketConn
	pass func(packet []byte) bool
}

func (s filtered) WriteTo(b []byte, to net.Addr) (int, error) {
	if b = bytes.Clone(b); !s.pass(b) {
		return len(b), nil
	}
	return s.PacketConn.WriteTo(b, to)
}

func (s filtered) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		if n, from, err := s.PacketConn.ReadFrom(b); err != nil || s.pass(b[:n]) {
			return n, from, err
		}
	}
}

func TestARelayCarriesAMatchOverAnyPathThatQUICCanUse(t *testing.T) {
	narrow := func(packet []byte) bool { return len(packet) <= peerPacket }
	wide := func([]byte) bool { return true }
	// Without the offer in its pings, an end is treated as release 1 is.
	noFragments := func(packet []byte) bool {
		if p, ok := decodeProbe(packet); ok && p.kind == ping {
			clear(packet[probeSize-addrSize:])
		}
		return true
	}
	for name, paths := range map[string]struct{ host, relay, guest func([]byte) bool }{
		"all narrow":                  {narrow, narrow, narrow},
		"a guest without fragments":   {narrow, wide, noFragments},
		"a relay that agrees to none": {wide, noFragments, wide},
	} {
		t.Run(name, func(t *testing.T) {
			onNetwork(t, func(t *testing.T, n *linktest.Network) {
				r := startRelay(t, Config{Socket: filtered{n.Socket(), paths.relay}}, DefaultRelayLimits())
				host := listen(t, Config{Socket: filtered{n.Behind(linktest.PortRandomizing), paths.host}, Relay: r.Word()})
				guest := listen(t, Config{Socket: filtered{n.Behind(linktest.PortRandomizing), paths.guest}})
				a, b := connect(t, guest, host)
				n.Set(linktest.Conditions{Delay: 25 * time.Millisecond, Jitter: 5 * time.Millisecond, Loss: 0.02, Duplicate: 0.02})
				talk(t, a, b)
				transfer(t, b, a, 100_000)

				// Where fragments were not agreed, an envelope goes whole, each way.
				whole := envelope(keepAlive, ID{}, make([]byte, peerPacket))
				r.mu.Lock()
				defer r.mu.Unlock()
				for _, c := range []*Conn{guest.tunnel.relay.Load(), r.rooms[host.tunnel.pass.ticket].peers[guest.ID()]} {
					if err := c.session.SendDatagram(whole); (err == nil) == (name == "all narrow") {
						t.Errorf("sending a whole envelope to %s: %v", c.RemoteAddr(), err)
					}
				}
			})
		})
	}
}

func TestFragmentsMakeOnlyWhatWasSent(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	var r reassembler
	for serial := range uint16(1000) {
		want := bytes.Repeat([]byte{forward, byte(serial)}, 1+dice.IntN(600))
		want[len(want)-1]++
		a, b := fragments(want, serial)
		if dice.IntN(2) == 0 {
			a, b = b, a
		}
		if early, repeated := r.add(a), r.add(a); early != nil || repeated != nil {
			t.Fatalf("half of datagram %d made a whole one", serial)
		}
		if lost := dice.IntN(3) == 0; !lost && !bytes.Equal(r.add(b), want) {
			t.Fatalf("datagram %d was not put together", serial)
		}
	}
}
