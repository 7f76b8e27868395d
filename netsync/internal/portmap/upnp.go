package portmap

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/netip"
	"time"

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
}

type upnpRouter struct {
	service
	local netip.Addr // this machine, on the router's network
}

func (r upnpRouter) outsideIP(ctx context.Context) (netip.Addr, error) {
	text, err := r.GetExternalIPAddressCtx(ctx)
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.ParseAddr(text)
}

func (r upnpRouter) forward(ctx context.Context, inside, wanted uint16) (grant, error) {
	ip, err := r.outsideIP(ctx)
	if err != nil {
		return grant{}, err
	}
	seconds := uint32(term / time.Second)
	for range 5 {
		err = r.AddPortMappingCtx(ctx, "", wanted, "UDP", inside, r.local.String(), true, "Starstep", seconds)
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
