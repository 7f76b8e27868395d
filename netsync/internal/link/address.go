package link

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// ErrBadAddress is the cause of a failure to listen on or advertise an address.
var ErrBadAddress = errors.New("unusable address")

// resolve reads "host:port". Without a port it takes the given one.
func resolve(text string, port uint16) (*net.UDPAddr, error) {
	text = strings.TrimSpace(text)
	if _, _, err := net.SplitHostPort(text); err != nil {
		text = net.JoinHostPort(strings.Trim(text, "[]"), fmt.Sprint(port))
	}
	return net.ResolveUDPAddr("udp", text)
}

func openSocket(listen string) (net.PacketConn, error) {
	addr, err := resolve(listen, 0)
	if err != nil {
		return nil, fmt.Errorf("%w to listen on, %q: %w", ErrBadAddress, listen, err)
	}
	socket, err := net.ListenUDP("udp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w to listen on, %q: %w", ErrBadAddress, listen, err)
	}
	return socket, nil
}

func resolveAdvertised(text string, port uint16) (netip.AddrPort, error) {
	addr, err := resolve(text, port)
	if err == nil && !dialable(addrPort(addr)) {
		err = errors.New("it needs the host and port that others should dial")
	}
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("%w to advertise, %q: %w", ErrBadAddress, text, err)
	}
	return addrPort(addr), nil
}

// addrPort gives an IPv4 address one form, whichever kind of socket it came from.
func addrPort(addr net.Addr) netip.AddrPort {
	udp, ok := addr.(*net.UDPAddr)
	if !ok {
		return netip.AddrPort{}
	}
	return netip.AddrPortFrom(udp.AddrPort().Addr().Unmap(), udp.AddrPort().Port())
}

// dialable rules out what cannot be one peer's address, such as a multicast group.
func dialable(addr netip.AddrPort) bool {
	ip := addr.Addr()
	return addr.Port() != 0 && (ip.IsGlobalUnicast() || ip.IsLoopback() || ip.Is4() && ip.IsLinkLocalUnicast())
}

// ownAddrs lists the addresses of this machine that a socket bound to local
// answers on, leaving room in a Contact for those learned later.
func ownAddrs(local netip.AddrPort) []netip.AddrPort {
	if !local.Addr().IsUnspecified() {
		return []netip.AddrPort{local}
	}
	var v4, v6 []netip.AddrPort
	interfaces, _ := net.Interfaces() // without them, loopback is what is left
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 {
			continue // such as an idle container bridge
		}
		addrs, _ := i.Addrs()
		for _, addr := range addrs {
			switch prefix, _ := netip.ParsePrefix(addr.String()); {
			case !prefix.Addr().IsGlobalUnicast():
			case prefix.Addr().Is4():
				v4 = append(v4, netip.AddrPortFrom(prefix.Addr(), local.Port()))
			default:
				v6 = append(v6, netip.AddrPortFrom(prefix.Addr(), local.Port()))
			}
		}
	}
	if len(v4)+len(v6) == 0 {
		return []netip.AddrPort{netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), local.Port())}
	}
	return slices.Concat(v4[:min(len(v4), 3)], v6[:min(len(v6), 2)])
}
