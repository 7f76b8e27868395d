//go:build linux

package e2e

import (
	"strings"
	"testing"
)

const (
	underWay = 30 // a step by which holes are open
	lastStep = 100
)

func startRelay(t *testing.T, i *internet) *process {
	t.Helper()
	server, _ := i.server()
	return start(t, "relay", server.command(starstep), "relay", "--invite-file=invite", "--verbose")
}

// joinTwoGuests starts a match with two guests, each in a home of its own.
func joinTwoGuests(t *testing.T, i *internet, ports string, first *process) (a, b *process) {
	t.Helper()
	a = join(t, "a", i.home(ports).starstep(), first.invite())
	b = join(t, "b", i.home(ports).starstep(), first.invite())
	a.reaches(underWay)
	b.reaches(underWay)
	return a, b
}

// killHostAndFinish kills the host, and checks that the guests end the match together over a path of that kind.
func killHostAndFinish(t *testing.T, first, a, b *process, path string) {
	t.Helper()
	first.kill()
	for _, s := range endInSync(t, lastStep, a, b) {
		if s.Match.HostChanges != 1 || s.Match.Path != path {
			t.Errorf("a guest saw %d changes of host over a %q path, want 1 and %q", s.Match.HostChanges, s.Match.Path, path)
		}
	}
}

func TestAMatchSurvivesItsHostThroughPunchedHoles(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	h := i.home(portPreserving)
	h.router.sh("nft add rule inet filter prerouting iifname wan udp dport 4700 dnat ip to %s", computerAddress)
	first := host(t, h.starstep(), 3, lastStep, "--listen=:4700", "--advertise="+h.outside)
	a, b := joinTwoGuests(t, i, portPreserving, first)
	killHostAndFinish(t, first, a, b, "direct")
}

func TestAMatchSurvivesItsHostByRelay(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	first := host(t, i.home(portRandomizing).starstep(), 3, lastStep, "--relay="+startRelay(t, i).invite())
	a, b := joinTwoGuests(t, i, portRandomizing, first)
	killHostAndFinish(t, first, a, b, "relayed")
}

func TestARelayedMatchPlaysWherePacketsHold1280Bytes(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	relay, one, other := startRelay(t, i), i.home(portRandomizing), i.home(portRandomizing)
	one.computer.sh("ip link set eth mtu 1280") // its own system refuses a larger packet
	other.router.sh("ip link set wan mtu 1280") // and here one is lost on the way
	first := host(t, one.starstep(), 1, 60, "--relay="+relay.invite())
	first.reaches(1) // so that the guest needs a snapshot
	if s := endInSync(t, 60, join(t, "guest", other.starstep(), first.invite()), first)[0]; s.Match.Path != "relayed" {
		t.Errorf("the path was %q", s.Match.Path)
	}
}

func TestTheOldHostGetsBackInByRelay(t *testing.T) {
	t.Parallel()
	const lastStep = 150
	i := newInternet(t)
	h := i.home(portRandomizing)
	first := host(t, h.starstep(), 3, lastStep, "--relay="+startRelay(t, i).invite())
	invite := first.invite()
	a, b := joinTwoGuests(t, i, portRandomizing, first)
	first.kill()
	a.reaches(underWay + 30)
	withOldKey := append(h.computer.command("env"), "XDG_STATE_HOME="+first.home+"/.local/state", starstep)
	endInSync(t, lastStep, a, b, join(t, "host", withOldKey, invite))
}

func TestIntroducedPeersOutliveTheRelayAndThenTheHost(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	relay := startRelay(t, i)
	first := host(t, i.home(portPreserving).starstep(), 3, lastStep, "--relay="+relay.invite())
	a, b := joinTwoGuests(t, i, portPreserving, first)
	relay.kill()
	first.reaches(underWay + 20)
	killHostAndFinish(t, first, a, b, "direct")
}

func TestAPortIsMappedAndGivenBack(t *testing.T) {
	t.Parallel()
	for protocol, settings := range map[string]string{
		"UPnP":    "enable_upnp=yes\nenable_natpmp=no",
		"NAT-PMP": "enable_upnp=no\nenable_natpmp=yes",
	} {
		t.Run(protocol, func(t *testing.T) {
			t.Parallel()
			i := newInternet(t)
			h := i.home(portPreserving)
			h.serveMappings(settings)
			// An interface that cannot send, as a VPN's often is.
			h.computer.sh(`ip link add vpn up type veth peer name far; ip link set far up; ip address add 10.8.0.2/24 dev vpn
				echo 'table ip vpn { chain out { type filter hook output priority 0; oifname vpn drop; }; }' | nft -f -`)
			first := host(t, h.starstep(), 2, 10, "--map-port")
			invite := first.invite()
			if !h.mapped() {
				t.Fatal("the router forwards no port")
			}
			endInSync(t, 10, first, join(t, "guest", i.home(portRandomizing).starstep(), invite))
			if h.mapped() {
				t.Error("the port was not given back")
			}
		})
	}
}

func TestAGuestCarriesOnFromANewAddress(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	server, _ := i.server()
	first, h := host(t, server.command(starstep), 2, 50), i.home(portPreserving)
	guest := join(t, "guest", h.starstep(), first.invite())
	guest.reaches(10)
	// In batches, so that a busy machine does not turn the change into an outage.
	h.router.sh("echo 'address delete %s/24 dev wan\naddress add 11.0.0.200/24 dev wan' | ip -batch -", h.outside)
	h.computer.sh("echo 'address flush dev eth\naddress add 192.168.1.3/24 dev eth\nroute add default via 192.168.1.1' | ip -batch -")
	if s := endInSync(t, 50, guest, first)[0]; s.Match.HostChanges > 0 {
		t.Error("the guest lost its host")
	}
}

func TestIPv6IsUsedWhenIPv4IsBlocked(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	one, _ := i.server()
	other, _ := i.server()
	one.sh("ip address add 2001:db8::1/64 dev wan nodad")
	other.sh("ip address flush dev wan scope global; ip address add 2001:db8::2/64 dev wan nodad")
	first := host(t, one.command(starstep), 2, 10)
	endInSync(t, 10, first, join(t, "guest", other.command(starstep), first.invite()))
}

// The system would answer from its first address, which the guest's firewall does not expect.
func TestAHostIsReachedAtItsSecondAddress(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	server, _ := i.server()
	server.sh(`ip address add 11.0.0.100/24 dev wan
		ip address add 2001:db8::1/64 dev wan nodad
		ip address add 2001:db8::100/64 dev wan nodad preferred_lft 0`)
	h := i.home(portPreserving)
	h.router.sh("ip address add 2001:db8::2/64 dev wan nodad; nft insert rule inet filter input meta l4proto ipv6-icmp accept")
	for address, guest := range map[string][]string{"11.0.0.100": h.starstep(), "2001:db8::100": h.router.command(starstep)} {
		first := host(t, server.command(starstep), 2, 10, "--speed=10", "--advertise="+address)
		endInSync(t, 10, join(t, "guest", guest, first.invite()), first)
	}
}

func TestWhenNothingWorksBothSidesAreToldWhatToDo(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	first := host(t, i.home(portPreserving).starstep(), 2, 10, "--map-port")
	guest := join(t, "guest", i.home(portPreserving).starstep(), first.invite())
	if status := guest.status(); status != 1 {
		t.Errorf("the guest exited with status %d, want 1", status)
	}
	for p, words := range map[*process][]string{
		first: {"NAT-PMP:", "UPnP:", "relay"},
		guest: {computerAddress, "no answer", "--map-port", "--relay"},
	} {
		for _, word := range words {
			if !strings.Contains(p.read("stderr"), word) {
				t.Errorf("%s did not mention %q", p.name, word)
			}
		}
	}
}

func TestAHostIsToldThatItsRelayIsDown(t *testing.T) {
	t.Parallel()
	i := newInternet(t)
	relay := startRelay(t, i)
	invite := relay.invite()
	relay.kill()
	first := host(t, i.home(portPreserving).starstep(), 2, 10, "--relay="+invite)
	if first.status() != 1 || !strings.Contains(first.read("stderr"), "relay is running") {
		t.Error("want exit status 1, and advice")
	}
}
