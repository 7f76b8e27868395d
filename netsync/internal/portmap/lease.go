// Package portmap asks the home router to forward a UDP port, by NAT-PMP or
// UPnP, keeps the forwarding alive and gives it back.
package portmap

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"sync/atomic"
	"time"
)

const (
	// term is short, so that the port of a program that was killed soon closes.
	term       = 10 * time.Minute
	retryPause = 10 * time.Second
	callWithin = 5 * time.Second
)

// A router forwards an outside UDP port to one on this machine.
type router interface {
	// forward asks for the outside port wanted. It may get another, or a shorter term.
	forward(ctx context.Context, inside, wanted uint16) (grant, error)
	release(ctx context.Context, inside, outside uint16) error
}

type grant struct {
	outside netip.AddrPort
	term    time.Duration
}

// Lease is a forwarded port.
type Lease struct {
	router router
	inside uint16
	grant  atomic.Pointer[grant]
}

// Open asks for a port that leads to inside. Its error says what each protocol met.
func Open(ctx context.Context, inside uint16) (*Lease, error) {
	lease, pmpErr := open(ctx, findPMP, inside)
	if pmpErr == nil {
		return lease, nil
	}
	lease, upnpErr := open(ctx, findUPnP, inside)
	if upnpErr == nil {
		return lease, nil
	}
	return nil, fmt.Errorf("NAT-PMP: %w; UPnP: %w", pmpErr, upnpErr)
}

func open(ctx context.Context, find func(context.Context) (router, error), inside uint16) (*Lease, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*callWithin)
	defer cancel()
	r, err := find(ctx)
	if err != nil {
		return nil, err
	}
	l := &Lease{router: r, inside: inside}
	if err := l.ask(ctx, inside); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Lease) ask(ctx context.Context, wanted uint16) error {
	ctx, cancel := context.WithTimeout(ctx, callWithin)
	defer cancel()
	g, err := l.router.forward(ctx, l.inside, wanted)
	if err != nil {
		return err
	}
	if !g.outside.Addr().IsGlobalUnicast() {
		return errors.Join(errors.New("the router has no outside address"), l.router.release(ctx, l.inside, g.outside.Port()))
	}
	l.grant.Store(&g)
	return nil
}

// Addr returns the outside address, which can change with each renewal.
func (l *Lease) Addr() netip.AddrPort { return l.grant.Load().outside }

// Public reports whether the outside address is on the internet, and not behind
// yet another router, such as the provider's.
func (l *Lease) Public() bool { return public(l.Addr().Addr()) }

// providerRanges are what providers give routers in place of a public address, beside private ones.
var providerRanges = []netip.Prefix{
	netip.MustParsePrefix("100.64.0.0/10"), // carrier-grade NAT
	netip.MustParsePrefix("192.0.0.0/29"),  // DS-Lite and 464XLAT
}

func public(ip netip.Addr) bool {
	return !ip.IsPrivate() && !slices.ContainsFunc(providerRanges, func(p netip.Prefix) bool { return p.Contains(ip) })
}

// Hold renews the lease until ctx is done, and then gives the port back.
func (l *Lease) Hold(ctx context.Context, log *slog.Logger) {
	// A request that is cut short could leave a port open that we don't know of.
	whole := context.WithoutCancel(ctx)
	for failing := false; ; {
		pause := max(time.Second, min(term, l.grant.Load().term)/2)
		if failing {
			pause = min(pause, retryPause)
		}
		select {
		case <-time.After(pause):
			err := l.ask(whole, l.Addr().Port())
			if err != nil && !failing {
				log.Warn("the router did not renew the port; trying again", "cause", err)
			}
			failing = err != nil
		case <-ctx.Done():
			ctx, cancel := context.WithTimeout(whole, callWithin)
			defer cancel()
			if err := l.router.release(ctx, l.inside, l.Addr().Port()); err != nil {
				log.Warn("the router did not take the port back", "port", l.Addr().Port(), "cause", err)
			}
			return
		}
	}
}
