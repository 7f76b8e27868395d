package link

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/internal/linktest"
)

func TestPeersTalkOverRealSockets(t *testing.T) {
	host := listen(t, Config{Listen: "127.0.0.1:0"})
	guest := listen(t, Config{Listen: host.Contact().ListenAddr()})
	a, b := connect(t, guest, host)
	talk(t, a, b)
	transfer(t, b, a, 1<<20)
	if !guest.Contact().Loopback() || a.Relayed() {
		t.Errorf("the guest is at %v, relayed %v; want loopback alone", guest.Contact().Addrs, a.Relayed())
	}
}

func TestPeersTalkOverABadLink(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		n.Set(linktest.Conditions{Delay: 50 * time.Millisecond, Jitter: 10 * time.Millisecond, Loss: 0.1, Duplicate: 0.05})
		a, b := connect(t, listen(t, Config{Socket: n.Socket()}), listen(t, Config{Socket: n.Socket()}))
		talk(t, a, b)
		transfer(t, b, a, 100_000)
	})
}

func TestTrafficIsWhatTheWireCarries(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		socket := n.Socket()
		a, b := connect(t, listen(t, Config{Socket: socket}), listen(t, Config{Socket: n.Socket()}))
		for range 1000 {
			a.Send(make([]byte, 40))
			b.Send(make([]byte, 40))
			time.Sleep(10 * time.Millisecond)
		}
		sent, received := a.Traffic()
		wireSent, wireReceived := socket.Traffic()
		if sent > wireSent || sent < wireSent*98/100 || received > wireReceived || received < wireReceived*98/100 {
			t.Errorf("counted %d and %d bytes; the wire carried %d and %d", sent, received, wireSent, wireReceived)
		}
	})
}

func TestSendNeverWaitsForADeadLink(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		socket := n.Socket()
		_, c := connect(t, listen(t, Config{Socket: socket}), listen(t, Config{Socket: n.Socket()}))
		if c.Send(make([]byte, MaxDatagram+1)) {
			t.Error("an oversized datagram was taken")
		}
		socket.Cut(true)
		began, taken := time.Now(), 0
		for range 1000 {
			if c.Send(make([]byte, 1000)) {
				taken++
			}
			synctest.Wait()
		}
		if waited := time.Since(began); waited > 0 || taken > 200 {
			t.Errorf("waited %v and took %d datagrams", waited, taken)
		}
	})
}

func TestThePeerLearnsWhyItWasClosed(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		a, b := connect(t, listen(t, Config{Socket: n.Socket()}), listen(t, Config{Socket: n.Socket()}))
		b.Close("kicked")
		_, err := a.Receive(t.Context())
		if reason, ok := Reason(err); reason != "kicked" || !ok {
			t.Errorf("the reason is %q, from %v", reason, err)
		}
		if _, ok := Reason(context.Cause(b.Context())); ok {
			t.Error("the closer's own reason passed for the peer's")
		}
	})
}

func TestAGuestWhoseAddressChangesCarriesOn(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		socket := n.Behind(linktest.PortPreserving)
		guest := listen(t, Config{Socket: socket})
		a, b := connect(t, guest, listen(t, Config{Socket: n.Socket()}))
		time.Sleep(time.Second)
		before := b.RemoteAddr()
		socket.Move()
		talk(t, a, b)
		time.Sleep(freshFor)
		if now := b.RemoteAddr(); now == before || guest.Contact().Addrs[0].String() != now {
			t.Errorf("the host saw %s, then %s; the guest says %v", before, now, guest.Contact().Addrs)
		}
	})
}

func TestStrangersAreFewAndBrief(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		host, guest := listen(t, Config{Socket: n.Socket()}), listen(t, Config{Socket: n.Socket()})
		a, b := connect(t, guest, host)

		host.strangers.Add(maxStrangers - 1) // as many handshakes would take seconds
		stranger, err := guest.Dial(t.Context(), host.Contact())
		if err != nil {
			t.Fatal(err)
		}
		if _, err := guest.Dial(t.Context(), host.Contact()); !errors.Is(err, ErrUnreachable) {
			t.Errorf("a stranger past the limit got %v", err)
		}
		_, err = stranger.Receive(t.Context())
		if reason, _ := Reason(err); !strings.Contains(reason, "no secret") {
			t.Errorf("a silent stranger ended with %v", err)
		}
		if _, err := guest.Dial(t.Context(), host.Contact()); err != nil {
			t.Errorf("its place was not freed: %v", err)
		}
		talk(t, a, b)
	})
}

func TestCloseEndsWhatWaits(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		e, gone := listen(t, Config{Socket: n.Socket()}), listen(t, Config{Socket: n.Behind(linktest.PortPreserving)})
		time.AfterFunc(time.Second, func() { _ = e.Close() })
		if _, err := e.Dial(t.Context(), gone.Contact()); !errors.Is(err, net.ErrClosed) {
			t.Errorf("Dial returned %v", err)
		}
		if _, err := e.Accept(t.Context()); !errors.Is(err, net.ErrClosed) {
			t.Errorf("Accept returned %v", err)
		}
	})
}
