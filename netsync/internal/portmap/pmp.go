package portmap

import (
	"context"
	"net/netip"
	"time"

	"github.com/jackpal/gateway"
	natpmp "github.com/jackpal/go-nat-pmp"
)

// pmpRouter speaks NAT-PMP (RFC 6886). Its library takes a time-out in place of a context.
type pmpRouter struct{ client *natpmp.Client }

func findPMP(context.Context) (router, error) {
	ip, err := gateway.DiscoverGateway()
	if err != nil {
		return nil, err
	}
	return pmpRouter{natpmp.NewClientWithTimeout(ip, time.Second)}, nil
}

func (r pmpRouter) forward(_ context.Context, inside, wanted uint16) (grant, error) {
	outside, err := r.client.GetExternalAddress()
	if err != nil {
		return grant{}, err
	}
	mapping, err := r.client.AddPortMappingWithDuration("udp", int(inside), int(wanted), term)
	if err != nil {
		return grant{}, err
	}
	return grant{
		outside: netip.AddrPortFrom(netip.AddrFrom4(outside.ExternalIPAddress), mapping.MappedExternalPort),
		term:    time.Duration(mapping.PortMappingLifetimeInSeconds) * time.Second,
	}, nil
}

func (r pmpRouter) release(_ context.Context, inside, _ uint16) error {
	_, err := r.client.AddPortMapping("udp", int(inside), 0, 0)
	return err
}
