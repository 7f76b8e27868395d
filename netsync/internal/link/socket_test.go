package link

import (
	"net"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/starstep-engine/starstep/internal/linktest"
)

// refusals fails every twentieth large write.
type refusals struct {
	errno  syscall.Errno
	writes atomic.Int32
}

func (r *refusals) next(b []byte) error {
	if len(b) > 1000 && r.writes.Add(1)%20 == 0 {
		return &net.OpError{Op: "write", Err: os.NewSyscallError("sendmsg", r.errno)}
	}
	return nil
}

type refusingSocket struct {
	net.PacketConn
	*refusals
}

func (s refusingSocket) WriteTo(b []byte, to net.Addr) (int, error) {
	if err := s.next(b); err != nil {
		return 0, err
	}
	return s.PacketConn.WriteTo(b, to)
}

type refusingUDP struct {
	*net.UDPConn
	*refusals
}

func (s refusingUDP) WriteMsgUDP(b, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	if err := s.next(b); err != nil {
		return 0, 0, err
	}
	return s.UDPConn.WriteMsgUDP(b, oob, to)
}

func TestAPacketThatTheSystemRefusesIsOnlyLost(t *testing.T) {
	download := func(t *testing.T, host, guest Config, r *refusals) {
		a, b := connect(t, listen(t, guest), listen(t, host))
		transfer(t, b, a, 2<<20)
		if r.writes.Load() < 20 {
			t.Error("no write was refused")
		}
	}
	for _, errno := range []syscall.Errno{syscall.ENOBUFS, syscall.ENETUNREACH} {
		onNetwork(t, func(t *testing.T, n *linktest.Network) {
			r := &refusals{errno: errno}
			download(t, Config{Socket: refusingSocket{n.Socket(), r}}, Config{Socket: n.Socket()}, r)
		})
	}

	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	r := &refusals{errno: syscall.ENOBUFS}
	download(t, Config{Socket: refusingUDP{socket, r}}, Config{Listen: "127.0.0.1:0"}, r)
}

func TestAnEndpointLeavesTheEnvironmentAlone(t *testing.T) {
	t.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "false")
	before := strings.Join(os.Environ(), "\n")
	onNetwork(t, func(t *testing.T, n *linktest.Network) {
		listen(t, Config{Socket: n.Socket(), Relay: startRelay(t, Config{Socket: n.Socket()}, DefaultRelayLimits()).Word()})
	})
	if strings.Join(os.Environ(), "\n") != before {
		t.Error("the environment changed")
	}
}
