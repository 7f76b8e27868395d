package link

import (
	"context"
	"fmt"

	"github.com/starstep-engine/starstep/netsync/internal/portmap"
)

// mapPort asks the router for a port. A refusal is only a warning, since the
// other ways in may still work.
func (e *Endpoint) mapPort(ctx context.Context) error {
	if e.loopback {
		return fmt.Errorf("%w: a router cannot forward a port to %v, which is on loopback", ErrBadAddress, e.LocalAddr())
	}
	lease, err := portmap.Open(ctx, e.LocalAddr().Port())
	if err != nil {
		e.log.Warn("the router gave no port; turn on UPnP or NAT-PMP there, forward a port by hand, or use a relay", "cause", err)
		return ctx.Err()
	}
	e.log.Info("the router forwards a port", "address", lease.Addr())
	if !lease.Public() {
		e.log.Warn("the router is itself behind another; guests on the internet will need a relay")
	}
	e.lease = lease
	e.running.Go(func() { lease.Hold(e.ctx, e.log) })
	return nil
}
