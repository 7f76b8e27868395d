package link

import (
	"errors"
	"net"
	"net/netip"
	"syscall"

	"github.com/quic-go/quic-go"
	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// forQUIC wraps a socket for quic-go, and keeps what it has of a system's UDP socket.
func forQUIC(socket net.PacketConn) net.PacketConn {
	if udp, ok := socket.(udpConn); ok {
		batches, ok := socket.(batchReader)
		if !ok {
			batches = ipv4.NewPacketConn(udp)
		}
		return udpSocket{udp, batches}
	}
	return plainSocket{PacketConn: socket}
}

// asLoss turns a failure to send into a lost packet. quic-go would end the connection, though a full
// queue (ENOBUFS) or a missing route soon passes. It handles EMSGSIZE itself, and takes EIO as the
// sign to turn segmentation offload off.
func asLoss(err error) error {
	if errors.Is(err, net.ErrClosed) || errors.Is(err, syscall.EMSGSIZE) || errors.Is(err, syscall.EIO) {
		return err
	}
	return nil
}

// noBuffers keeps quic-go from warning that it cannot size the buffers of what is no system socket.
type noBuffers struct{}

func (noBuffers) SetReadBuffer(int) error  { return nil }
func (noBuffers) SetWriteBuffer(int) error { return nil }

type plainSocket struct {
	net.PacketConn
	noBuffers
}

func (s plainSocket) WriteTo(b []byte, to net.Addr) (int, error) {
	_, err := s.PacketConn.WriteTo(b, to)
	return len(b), asLoss(err)
}

// udpConn is what quic-go uses of a [net.UDPConn].
type udpConn interface {
	quic.OOBCapablePacketConn
	net.Conn
	SetWriteBuffer(bytes int) error
}

type batchReader interface {
	ReadBatch(messages []ipv4.Message, flags int) (int, error)
}

type udpSocket struct {
	udpConn
	batches batchReader
}

func (s udpSocket) WriteTo(b []byte, to net.Addr) (int, error) {
	return plainSocket{PacketConn: s.udpConn}.WriteTo(b, to)
}

func (s udpSocket) WriteMsgUDP(b, oob []byte, to *net.UDPAddr) (n, oobn int, err error) {
	_, _, err = s.udpConn.WriteMsgUDP(b, oob, to)
	return len(b), len(oob), asLoss(err)
}

// An arrival is the sender of a probe, with the address of a wildcard socket that it was sent to.
// The sender is all that quic-go passes on with a packet that is not its own.
type arrival struct {
	*net.UDPAddr
	at netip.Addr
}

// ReadBatch is how quic-go reads, on the systems that tell it where a packet was sent to.
func (s udpSocket) ReadBatch(messages []ipv4.Message, flags int) (int, error) {
	n, err := s.batches.ReadBatch(messages, flags)
	for i, m := range messages[:max(n, 0)] {
		if _, isProbe := decodeProbe(m.Buffers[0][:m.N]); isProbe {
			if from, ok := m.Addr.(*net.UDPAddr); ok {
				messages[i].Addr = arrival{from, destination(m.OOB[:m.NN])}
			}
		}
	}
	return n, err
}

// destination reads a packet's destination from its control messages. It is invalid if they give none.
func destination(oob []byte) netip.Addr {
	var v4 ipv4.ControlMessage
	var v6 ipv6.ControlMessage
	_, _ = v4.Parse(oob), v6.Parse(oob) // Dst then stays nil
	ip, ok := netip.AddrFromSlice(v4.Dst)
	if !ok {
		ip, _ = netip.AddrFromSlice(v6.Dst)
	}
	return ip.Unmap()
}

// writeFrom sends from one of a wildcard socket's addresses. If that address is invalid or cannot be a
// source, the system chooses.
func writeFrom(socket net.PacketConn, b []byte, from netip.Addr, to *net.UDPAddr) error {
	if udp, ok := socket.(udpConn); ok && from.IsValid() {
		oob := (&ipv6.ControlMessage{Src: from.AsSlice()}).Marshal()
		if from.Is4() {
			oob = (&ipv4.ControlMessage{Src: from.AsSlice()}).Marshal()
		}
		if _, _, err := udp.WriteMsgUDP(b, oob, to); err == nil {
			return nil
		}
	}
	_, err := socket.WriteTo(b, to)
	return err
}
