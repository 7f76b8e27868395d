//go:build linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// A namespace is a machine with a network stack of its own.
type namespace struct {
	t    *testing.T
	name string
}

var namespaces atomic.Int32

func newNamespace(t *testing.T) namespace {
	t.Helper()
	n := namespace{t, fmt.Sprintf("starstep-%d-%d", os.Getpid(), namespaces.Add(1))}
	must(t, exec.Command("ip", "netns", "add", n.name))
	t.Cleanup(func() { must(t, exec.Command("ip", "netns", "delete", n.name)) })
	n.sh("ip link set lo up")
	return n
}

// command returns the words that run a program on the machine.
func (n namespace) command(program string) []string {
	return []string{"ip", "netns", "exec", n.name, program}
}

func (n namespace) sh(format string, args ...any) string {
	n.t.Helper()
	return must(n.t, exec.Command("ip", "netns", "exec", n.name, "sh", "-ec", fmt.Sprintf(format, args...)))
}

// An internet is a switch that joins servers and homes, and leads nowhere else.
// Its addresses look public, because miniupnpd serves no reserved ones.
type internet struct {
	namespace
	machines int
}

func newInternet(t *testing.T) *internet {
	t.Helper()
	i := &internet{namespace: newNamespace(t)}
	i.sh("ip link add switch up type bridge")
	return i
}

// server adds a machine with a public address.
func (i *internet) server() (_ namespace, address string) {
	i.t.Helper()
	i.machines++
	n, address := newNamespace(i.t), fmt.Sprint("11.0.0.", i.machines)
	i.sh("ip link add port%d up master switch type veth peer name wan netns %s", i.machines, n.name)
	n.sh("ip address add %s/24 dev wan; ip link set wan up", address)
	return n, address
}

// How a router picks outside ports, in the words of nftables.
const (
	portPreserving  = "masquerade"
	portRandomizing = "masquerade fully-random"
)

// The empty chains are where miniupnpd puts its rules.
const routerRules = `
table inet filter {
	chain miniupnpd {}
	chain prerouting_miniupnpd {}
	chain postrouting_miniupnpd {}
	chain input { type filter hook input priority 0; iifname wan ct state new drop; }
	chain forward {
		type filter hook forward priority 0; policy drop
		iifname lan accept
		ct state established,related accept
		ct status dnat accept
	}
	chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
	chain postrouting { type nat hook postrouting priority 100; oifname wan meta nfproto ipv4 %s; }
}`

// A home is one computer behind a router that lets nothing in. Every home uses
// the same private addresses, as real ones do.
type home struct {
	computer, router namespace
	outside          string
}

const computerAddress = "192.168.1.2"

func (i *internet) home(ports string) home {
	i.t.Helper()
	h := home{computer: newNamespace(i.t)}
	h.router, h.outside = i.server()
	h.router.sh(`ip link add lan up type veth peer name eth netns %s
		ip address add 192.168.1.1/24 dev lan
		echo 1 >/proc/sys/net/ipv4/ip_forward
		echo '%s' | nft -f -`, h.computer.name, fmt.Sprintf(routerRules, ports))
	h.computer.sh("ip address add %s/24 dev eth; ip link set eth up; ip route add default via 192.168.1.1", computerAddress)
	return h
}

func (h home) starstep() []string { return h.computer.command(starstep) }

// serveMappings runs miniupnpd on the router, with the given lines of configuration.
func (h home) serveMappings(settings string) {
	t := h.router.t
	t.Helper()
	config := filepath.Join(t.TempDir(), "miniupnpd.conf")
	settings += `
		ext_ifname=wan
		listening_ip=lan
		secure_mode=yes
		upnp_table_name=filter
		upnp_nat_table_name=filter
		uuid=00000000-0000-4000-8000-000000000001
	`
	if err := os.WriteFile(config, []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	daemon := start(t, "miniupnpd", h.router.command("miniupnpd"), "-d", "-4", "-f", config, "-P", "pid")
	daemon.await("listening", func() bool { return strings.TrimSpace(h.router.sh("ss -Hlun")) != "" })
}

// mapped reports whether miniupnpd forwards a port to the computer.
func (h home) mapped() bool {
	return strings.Contains(h.router.sh("nft list chain inet filter prerouting_miniupnpd"), computerAddress)
}
