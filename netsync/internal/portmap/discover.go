package portmap

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/huin/goupnp"
	"github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/ssdp"
)

// searchFor is how long a search by multicast takes, whether or not anything answers.
const searchFor = 2 * time.Second

// A serviceType is one of those that routers offer port mapping under.
type serviceType struct {
	urn    string
	client func(goupnp.ServiceClient) service
}

var serviceTypes = []serviceType{
	{internetgateway2.URN_WANIPConnection_2, func(c goupnp.ServiceClient) service { return &internetgateway2.WANIPConnection2{ServiceClient: c} }},
	{internetgateway2.URN_WANIPConnection_1, func(c goupnp.ServiceClient) service { return &internetgateway2.WANIPConnection1{ServiceClient: c} }},
	{internetgateway2.URN_WANPPPConnection_1, func(c goupnp.ServiceClient) service { return &internetgateway2.WANPPPConnection1{ServiceClient: c} }},
}

// findUPnP searches from each of this machine's addresses apart. goupnp's own search finds nothing
// if one of them cannot send, as on a VPN's interface.
func findUPnP(ctx context.Context) (router, error) {
	locals := multicastAddrs()
	found, failures := make([][]upnpRouter, len(locals)*len(serviceTypes)), make([]error, len(locals))
	var searches sync.WaitGroup
	for i, local := range locals {
		for j, t := range serviceTypes {
			searches.Go(func() {
				locations, err := t.search(ctx, local)
				if j == 0 { // the others would say the same
					failures[i] = err
				}
				found[i*len(serviceTypes)+j] = t.routersAt(ctx, locations, local)
			})
		}
	}
	searches.Wait()
	r, err := firstOnline(ctx, slices.Concat(found...))
	for _, failure := range failures {
		if err != nil && failure != nil {
			err = fmt.Errorf("%w; %w", err, failure)
		}
	}
	return r, err
}

func multicastAddrs() (locals []netip.Addr) {
	interfaces, _ := net.Interfaces() // without them, no router answers
	for _, i := range interfaces {
		if i.Flags&(net.FlagUp|net.FlagMulticast|net.FlagLoopback) != net.FlagUp|net.FlagMulticast {
			continue
		}
		addrs, _ := i.Addrs()
		for _, addr := range addrs {
			if prefix, _ := netip.ParsePrefix(addr.String()); prefix.Addr().Is4() {
				locals = append(locals, prefix.Addr())
			}
		}
	}
	return locals
}

// search returns where the devices that have the service describe themselves.
func (t serviceType) search(ctx context.Context, local netip.Addr) (locations []*url.URL, _ error) {
	client, err := httpu.NewHTTPUClientAddr(local.String())
	if err != nil {
		return nil, err
	}
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, searchFor)
	defer cancel()
	answers, err := ssdp.RawSearch(ctx, client, t.urn, 3) //nolint:bodyclose // they are datagrams, in memory
	for _, answer := range answers {
		if location, err := answer.Location(); err == nil {
			locations = append(locations, location)
		}
	}
	return locations, err
}

func (t serviceType) routersAt(ctx context.Context, locations []*url.URL, local netip.Addr) (routers []upnpRouter) {
	for _, location := range locations {
		clients, _ := goupnp.NewServiceClientsByURLCtx(ctx, location, t.urn) // other devices answer too, and often badly
		for _, c := range clients {
			routers = append(routers, upnpRouter{t.client(c), local})
		}
	}
	return routers
}

// firstOnline returns the first router on the internet, or else the first with any outside address.
// Routers list idle services too, with no address or 0.0.0.0.
func firstOnline(ctx context.Context, routers []upnpRouter) (router, error) {
	var behindAnother router
	for _, r := range routers {
		switch ip, err := r.outsideIP(ctx); {
		case err != nil || !ip.IsGlobalUnicast():
		case public(ip):
			return r, nil
		case behindAnother == nil:
			behindAnother = r
		}
	}
	if behindAnother == nil {
		return nil, errors.New("no router with an outside address answered")
	}
	return behindAnother, nil
}
