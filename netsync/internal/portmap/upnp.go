package portmap

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/soap"
)

// Error codes of the WANIPConnection service.
const (
	portTaken     = 718
	onlyPermanent = 725
)

// A service is any of the three that routers offer port mapping under.
type service interface {
	AddPortMappingCtx(ctx context.Context, remoteHost string, outside uint16, protocol string,
		inside uint16, client string, enabled bool, description string, seconds uint32) error
	DeletePortMappingCtx(ctx context.Context, remoteHost string, outside uint16, protocol string) error
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	LocalAddr() net.IP
}

type upnpRouter struct{ service }

// findUPnP searches by multicast, which takes 2 s whether or not anything answers.
func findUPnP(ctx context.Context) (router, error) {
	var found [3]service
	var searches sync.WaitGroup
	searches.Go(func() { found[0] = search(ctx, internetgateway2.NewWANIPConnection2ClientsCtx) })
	searches.Go(func() { found[1] = search(ctx, internetgateway2.NewWANIPConnection1ClientsCtx) })
	searches.Go(func() { found[2] = search(ctx, internetgateway2.NewWANPPPConnection1ClientsCtx) })
	searches.Wait()
	for _, s := range found {
		if s != nil {
			return upnpRouter{s}, nil
		}
	}
	return nil, errors.New("no router with an outside address answered")
}

// search returns the first service that is online. Routers list idle ones too.
func search[S service](ctx context.Context, discover func(context.Context) ([]S, []error, error)) service {
	services, _, _ := discover(ctx) // other devices answer too, and often badly
	for _, s := range services {
		if _, err := outsideIP(ctx, s); err == nil {
			return s
		}
	}
	return nil
}

func outsideIP(ctx context.Context, s service) (netip.Addr, error) {
	text, err := s.GetExternalIPAddressCtx(ctx)
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.ParseAddr(text)
}

func (r upnpRouter) forward(ctx context.Context, inside, wanted uint16) (grant, error) {
	ip, err := outsideIP(ctx, r.service)
	if err != nil {
		return grant{}, err
	}
	seconds := uint32(term / time.Second)
	for range 5 {
		err = r.AddPortMappingCtx(ctx, "", wanted, "UDP", inside, r.LocalAddr().String(), true, "Starstep", seconds)
		fault, refused := errors.AsType[*soap.SOAPFaultError](err)
		switch {
		case refused && fault.Detail.UPnPError.Errorcode == portTaken:
			wanted = 49152 + rand.N[uint16](16384)
		case refused && fault.Detail.UPnPError.Errorcode == onlyPermanent:
			seconds = 0
		default:
			return grant{netip.AddrPortFrom(ip, wanted), term}, err
		}
	}
	return grant{}, err
}

func (r upnpRouter) release(ctx context.Context, _, outside uint16) error {
	return r.DeletePortMappingCtx(ctx, "", outside, "UDP")
}
