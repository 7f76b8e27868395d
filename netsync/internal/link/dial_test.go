package link

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/internal/linktest"
)

func wantError(t *testing.T, err, cause error, words ...string) {
	t.Helper()
	if err == nil || cause != nil && !errors.Is(err, cause) {
		t.Fatalf("got %v, want %v", err, cause)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q is not in: %v", word, err)
		}
	}
}

func TestDialKeepsTheQuickestAddress(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		// Two endpoints with one key stand for one peer with two addresses.
		key, far := NewKey(), n.Socket()
		far.Throttle(1000)
		slow, quick := listen(t, Config{Socket: far, Key: key}), listen(t, Config{Socket: n.Socket(), Key: key})
		stranger := listen(t, Config{Socket: n.Socket()})
		contact := Contact{ID: quick.ID(), Addrs: []netip.AddrPort{
			netip.MustParseAddrPort("10.0.0.1:1"), stranger.LocalAddr(), slow.LocalAddr(), quick.LocalAddr(),
		}}
		began := time.Now()
		c, _ := connectAt(t, listen(t, Config{Socket: n.Socket()}), quick, contact)
		if took := time.Since(began); c.RemoteAddr() != quick.LocalAddr().String() || took > 300*time.Millisecond {
			t.Errorf("reached %s in %v, want %v within three round trips", c.RemoteAddr(), took, quick.LocalAddr())
		}
		time.Sleep(time.Second)
		if spare := len(slow.accepted) + len(quick.accepted) + len(stranger.accepted); spare > 0 {
			t.Errorf("the race left %d spare connections", spare)
		}
	})
}

func TestAFailedDialSaysWhatWasTriedAndWhatToDo(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		guest, stranger := listen(t, Config{Socket: n.Socket()}), listen(t, Config{Socket: n.Socket()})
		host := listen(t, Config{Socket: n.Behind(linktest.PortPreserving)})
		contact := host.Contact()
		contact.Addrs = append(contact.Addrs, stranger.LocalAddr(), netip.MustParseAddrPort("239.1.1.1:9"))
		_, err := guest.Dial(t.Context(), contact)
		wantError(t, err, ErrUnreachable,
			host.LocalAddr().String()+": no answer (this address works only inside its own network)",
			stranger.LocalAddr().String()+": another program answers",
			"239.1.1.1:9: not the address of one machine",
			"--map-port", "--relay", "--advertise")

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err = guest.Dial(ctx, contact)
		wantError(t, err, context.DeadlineExceeded)
	})
}

func TestAnotherKeyCannotPassForThePeer(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		guest, other := listen(t, Config{Socket: n.Socket()}), listen(t, Config{Socket: n.Socket()})
		_, err := guest.shakeHands(t.Context(), guest.direct, peerPacket, IDOf(NewKey()), net.UDPAddrFromAddrPort(other.LocalAddr()))
		wantError(t, err, ErrUnreachable, "another key")
	})
}

// onLoopback makes a socket of the test network claim a loopback address.
type onLoopback struct{ *linktest.Socket }

func (onLoopback) LocalAddr() net.Addr { return &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 4000} }

func TestAnEndpointOnLoopbackSendsNothingElsewhere(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		socket, outside := n.Socket(), listen(t, Config{Socket: n.Socket()})
		e := listen(t, Config{Socket: onLoopback{socket}})
		e.Punch([]Contact{outside.Contact()})
		_, err := e.Dial(t.Context(), outside.Contact())
		wantError(t, err, ErrUnreachable, "listens on loopback")
		if sent, _ := socket.Traffic(); sent > 0 {
			t.Errorf("it sent %d bytes", sent)
		}
	})
}

func TestTheAdvertisedAddressStandsAlone(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		for text, want := range map[string]string{
			"203.0.113.5:99": "203.0.113.5:99", " 203.0.113.5\r\n": "203.0.113.5:4000",
			"2001:db8::1": "[2001:db8::1]:4000", "[2001:db8::1]:99": "[2001:db8::1]:99",
		} {
			got := listen(t, Config{Socket: n.Socket(), Advertise: text}).Contact().Addrs
			if !slices.Equal(got, []netip.AddrPort{netip.MustParseAddrPort(want)}) {
				t.Errorf("%q gave %v, want %s", text, got, want)
			}
		}
		for _, text := range []string{":99", "0.0.0.0:99", "203.0.113.5:0", "203.0.113.5:99999"} {
			_, err := Listen(t.Context(), Config{Socket: n.Socket(), Advertise: text})
			wantError(t, err, ErrBadAddress, text)
		}
	})
}

func TestAPortInUseIsNamed(t *testing.T) {
	taken := listen(t, Config{Listen: "127.0.0.1"}).LocalAddr().String()
	_, err := Listen(t.Context(), Config{Listen: taken})
	wantError(t, err, ErrBadAddress, taken)
}

func TestGuestsPunchThroughToEachOther(t *testing.T) {
	for name, c := range map[string]struct {
		a, b  linktest.Router
		opens bool
	}{
		"both preserve ports":   {linktest.PortPreserving, linktest.PortPreserving, true},
		"only one has a router": {linktest.NoRouter, linktest.PortRandomizing, true},
		"one randomizes ports":  {linktest.PortPreserving, linktest.PortRandomizing, false},
	} {
		t.Run(name, func(t *testing.T) {
			onNetwork(t, func(t *testing.T, n *linktest.Network) {
				n.Set(linktest.Conditions{Delay: 50 * time.Millisecond, Loss: 0.02})
				host, socket := listen(t, Config{Socket: n.Socket()}), n.Behind(c.a)
				a, b := listen(t, Config{Socket: socket}), listen(t, Config{Socket: n.Behind(c.b)})
				connect(t, a, host)
				connect(t, b, host)
				peers := []Contact{a.Contact(), b.Contact()}
				a.Punch(peers)
				b.Punch(peers)
				_ = host.Close()
				time.Sleep(5 * time.Minute) // far longer than a router keeps a quiet hole

				if a.Reaches(b.ID()) != c.opens || b.Reaches(a.ID()) != c.opens {
					t.Fatalf("they reach each other: %v and %v, want %v", a.Reaches(b.ID()), b.Reaches(a.ID()), c.opens)
				}
				if !c.opens {
					return
				}
				dialled, accepted := connect(t, a, b)
				talk(t, dialled, accepted)
				socket.Cut(true)
				time.Sleep(freshFor + time.Second)
				if b.Reaches(a.ID()) {
					t.Error("a peer that was cut off still counts as reached")
				}
			})
		})
	}
}

func TestHoldingAHoleOpenCostsLittle(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		socket := n.Socket()
		a, b := listen(t, Config{Socket: socket}), listen(t, Config{Socket: n.Socket()})
		a.Punch([]Contact{b.Contact()})
		b.Punch([]Contact{a.Contact()})
		time.Sleep(100 * time.Second)
		a.Punch(nil)
		b.Punch(nil)
		time.Sleep(time.Second)
		held, _ := socket.Traffic()
		time.Sleep(100 * time.Second)
		if after, _ := socket.Traffic(); held > 100*32 || after != held {
			t.Errorf("sent %d bytes in 100 s, and %d more after stopping", held, after-held)
		}
	})
}
