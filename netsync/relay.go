package netsync

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/netip"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/link"
)

// RelayOptions configure a [Relay]. The zero value listens on a free port, with a new word.
type RelayOptions struct {
	Listen    string // "host:port"; either may be left out
	Advertise string // if set, the only address in the word

	// KeyFile, if set, keeps the relay's key, so that its word stays the same from one run to the
	// next. NewKey replaces the key in that file, and the old word stops working.
	KeyFile string
	NewKey  bool

	Limits RelayLimits
	Logger *slog.Logger
}

// RelayLimits bound what a relay does for those who hold its word. A zero field takes its value
// from [DefaultRelayLimits].
type RelayLimits struct {
	Matches int           // at once
	Peers   int           // in one match
	Rate    int           // bytes a second forwarded for one match
	Idle    time.Duration // a match without traffic is closed after this
}

// DefaultRelayLimits returns limits that suit a small rented server.
func DefaultRelayLimits() RelayLimits {
	l := link.DefaultRelayLimits()
	return RelayLimits{Matches: l.Matches, Peers: l.Peers, Rate: l.Rate, Idle: l.Idle}
}

// Relay introduces the peers of a match to each other, and forwards their packets when routers
// are in the way. It cannot read what it forwards.
type Relay struct{ relay *link.Relay }

// ListenRelay starts a relay, which runs until [Relay.Close]. The context bounds only the start.
func ListenRelay(ctx context.Context, opts RelayOptions) (_ *Relay, err error) {
	given, limits := opts.Limits, link.DefaultRelayLimits()
	if min(given.Matches, given.Peers, given.Rate) < 0 || given.Idle < 0 {
		return nil, fmt.Errorf("%w: a relay's limits cannot be negative", ErrInvalid)
	}
	limits.Matches, limits.Peers = cmp.Or(given.Matches, limits.Matches), cmp.Or(given.Peers, limits.Peers)
	limits.Rate, limits.Idle = cmp.Or(given.Rate, limits.Rate), cmp.Or(given.Idle, limits.Idle)
	config := link.Config{Listen: opts.Listen, Advertise: opts.Advertise, Log: opts.Logger}
	if opts.KeyFile != "" {
		if config.Key, err = link.KeepKey(opts.KeyFile, opts.NewKey); err != nil {
			return nil, err
		}
	}
	relay, err := link.ListenRelay(ctx, config, limits)
	if err != nil {
		return nil, err
	}
	return &Relay{relay}, nil
}

// Word returns what a host gives as [HostOptions.Relay].
func (r *Relay) Word() string { return r.relay.Word() }

// Addrs returns the addresses in the word.
func (r *Relay) Addrs() []netip.AddrPort { return r.relay.Contact().Addrs }

// Close stops the relay.
func (r *Relay) Close() error { return r.relay.Close() }

// IsRelayWord reports whether text is a whole word from [Relay.Word], of any release.
func IsRelayWord(text string) bool {
	_, err := link.DecodeWord(link.RelayKind, text)
	return err == nil
}
