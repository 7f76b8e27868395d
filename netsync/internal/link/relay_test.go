package link

import (
	"testing"
	"time"

	"github.com/starstep-engine/starstep/internal/linktest"
)

func startRelay(t *testing.T, config Config, limits RelayLimits) *Relay {
	t.Helper()
	r, err := ListenRelay(t.Context(), config, limits)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// pair returns a host that uses the relay and a guest, each behind its own router.
func pair(t *testing.T, n *linktest.Network, r *Relay, router linktest.Router) (host, guest *Endpoint) {
	t.Helper()
	return listen(t, Config{Socket: n.Behind(router), Relay: r.Word()}), listen(t, Config{Socket: n.Behind(router)})
}

func TestARelayIntroducesPeersAndIsThenNotNeeded(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		r := startRelay(t, Config{Socket: n.Socket()}, DefaultRelayLimits())
		host, guest := pair(t, n, r, linktest.PortPreserving)
		a, b := connect(t, guest, host)
		if a.Relayed() || b.Relayed() {
			t.Fatal("the path is relayed, though a hole can be punched")
		}
		_ = r.Close()
		time.Sleep(2 * time.Minute)
		talk(t, a, b)
	})
}

func TestARelayCarriesWhatCannotBePunched(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		n.Set(linktest.Conditions{Delay: 25 * time.Millisecond, Loss: 0.01})
		r := startRelay(t, Config{Socket: n.Socket()}, DefaultRelayLimits())
		host, guest := pair(t, n, r, linktest.PortRandomizing)
		a, b := connect(t, guest, host)
		if !a.Relayed() || !b.Relayed() {
			t.Fatal("the path is not shown as relayed")
		}
		talk(t, a, b)
		transfer(t, b, a, 300_000)

		n.Set(linktest.Conditions{Delay: 25 * time.Millisecond})
		time.Sleep(time.Second)
		_ = host.Close()
		_, err := a.Receive(t.Context())
		for err == nil {
			_, err = a.Receive(t.Context())
		}
		if _, told := Reason(err); !told {
			t.Errorf("the guest was not told that the host left: %v", err)
		}
	})
}

func TestGuestsFindEachOtherThroughTheRelayWithoutTheHost(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		r := startRelay(t, Config{Socket: n.Socket()}, DefaultRelayLimits())
		host, a := pair(t, n, r, linktest.PortRandomizing)
		b := listen(t, Config{Socket: n.Behind(linktest.PortRandomizing)})
		connect(t, a, host)
		connect(t, b, host)
		a.Punch([]Contact{b.Contact()})
		time.Sleep(time.Minute)
		_ = host.Close()

		reached, began := a.Reaches(b.ID()), time.Now()
		connect(t, a, b)
		if took := time.Since(began); !reached || took > 500*time.Millisecond {
			t.Errorf("reached: %v; connecting took %v, with no need to wait for a hole", reached, took)
		}
	})
}

func TestARelayedPathOutlivesChangesOfAddressAndARestart(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		key, server, home := NewKey(), n.Socket(), n.Behind(linktest.PortRandomizing)
		r := startRelay(t, Config{Socket: server, Key: key}, DefaultRelayLimits())
		host := listen(t, Config{Socket: n.Behind(linktest.PortRandomizing), Relay: r.Word()})
		a, b := connect(t, listen(t, Config{Socket: home}), host)
		home.Move()
		talk(t, a, b)

		server.Cut(true) // so that it dies without a word
		_ = r.Close()
		if again := startRelay(t, Config{Socket: server.Reopen(), Key: key}, DefaultRelayLimits()); again.Word() != r.Word() {
			t.Error("the word changed")
		}
		talk(t, a, b)
	})
}

func TestAWaitingHostIsSoonBackOnARelayThatRestarted(t *testing.T) {
	for _, down := range []time.Duration{0, 3, 11, 20, 29, 45, 100, 200, 207} {
		onNetwork(t, func(t *testing.T, n *linktest.Network) {
			key, server := NewKey(), n.Socket()
			r := startRelay(t, Config{Socket: server, Key: key}, DefaultRelayLimits())
			host := listen(t, Config{Socket: n.Behind(linktest.PortRandomizing), Relay: r.Word()})
			time.Sleep(time.Minute)
			server.Cut(true) // so that it dies without a word
			_ = r.Close()
			time.Sleep(down * time.Second)

			r = startRelay(t, Config{Socket: server.Reopen(), Key: key}, DefaultRelayLimits())
			time.Sleep(5 * time.Second)
			r.mu.Lock()
			defer r.mu.Unlock()
			if r.rooms[host.tunnel.pass.ticket] == nil {
				t.Errorf("down for %v: the host is not back after 5 s", down*time.Second)
			}
		})
	}
}

func TestARelayServesOnlyThoseWithItsWord(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		r := startRelay(t, Config{Socket: n.Socket()}, DefaultRelayLimits())
		_, err := Listen(t.Context(), Config{Socket: n.Socket(), Relay: relayWord(r.Contact(), make([]byte, secretSize))})
		wantError(t, err, nil, "not this relay's word")
		_, err = Listen(t.Context(), Config{Socket: n.Socket(), Relay: r.Word()[:40]})
		wantError(t, err, ErrBadWord, "relay's word", "cut short")

		// A guest's ticket opens no other room.
		host, guest := pair(t, n, r, linktest.PortRandomizing)
		contact, altered := host.Contact(), *host.Contact().pass
		altered.ticket[0]++
		contact.pass = &altered
		_, err = guest.Dial(t.Context(), contact)
		wantError(t, err, ErrUnreachable, "not this relay's word")

		_ = r.Close()
		_, err = Listen(t.Context(), Config{Socket: n.Socket(), Relay: r.Word()})
		wantError(t, err, ErrUnreachable, r.Contact().Addrs[0].String(), "relay is running")
	})
}

func TestARelayKeepsMatchesApart(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		r := startRelay(t, Config{Socket: n.Socket()}, DefaultRelayLimits())
		one, _ := pair(t, n, r, linktest.PortPreserving)
		other, _ := pair(t, n, r, linktest.PortPreserving)
		_, err := one.Dial(t.Context(), other.Contact())
		wantError(t, err, ErrUnreachable, "the peer is not connected to it")
		_, err = one.shakeHands(t.Context(), one.tunnel.transport, peerPacket, other.ID(), relayedAddr(other.ID()))
		wantError(t, err, ErrUnreachable)
	})
}

func TestARelayKeepsItsLimits(t *testing.T) {
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		r := startRelay(t, Config{Socket: n.Socket()}, RelayLimits{Matches: 1, Peers: 2, Rate: 20_000, Idle: time.Minute})
		host, guest := pair(t, n, r, linktest.PortRandomizing)
		a, b := connect(t, guest, host)

		_, err := Listen(t.Context(), Config{Socket: n.Socket(), Relay: r.Word()})
		wantError(t, err, nil, "limit of 1 matches")
		_, err = listen(t, Config{Socket: n.Behind(linktest.PortRandomizing)}).Dial(t.Context(), host.Contact())
		wantError(t, err, ErrUnreachable, "limit of 2 peers")

		// The first second's worth passes at once.
		if took := transfer(t, b, a, 220_000); took < 10*time.Second {
			t.Errorf("220 kB took %v at 20 kB/s", took)
		}
		time.Sleep(2 * time.Minute)
		talk(t, a, b) // a match in use is not idle

		_ = guest.Close()
		time.Sleep(time.Minute + 5*time.Second)
		listen(t, Config{Socket: n.Socket(), Relay: r.Word()}) // in the idle match's place
	})
}
