package cli

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/netsync"
)

type relayFlags struct {
	netsync.RelayOptions
	wordFile string
}

func (a *app) relayCommand() *cobra.Command {
	f := relayFlags{RelayOptions: netsync.RelayOptions{Limits: netsync.DefaultRelayLimits()}}
	cmd := &cobra.Command{
		Use:   "relay",
		Short: "Introduce peers, and carry their packets when routers are in the way",
		Long: `Introduce peers, and carry their packets when routers are in the way.

Run it on a machine with a public address. It prints a word, which hosts give to --relay;
guests need only the invite. It serves nobody else, and cannot read what it carries.
The word stays the same from one run to the next.`,
		Example: `starstep relay
starstep relay --listen :4747 --advertise 203.0.113.9 --invite-file relay.word`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.relay(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.StringVar(&f.Listen, "listen", ":4747", "listen on UDP address `ADDR`")
	flags.StringVar(&f.Advertise, "advertise", "", "put `ADDR` in the word, in place of this machine's own addresses")
	flags.StringVar(&f.wordFile, "invite-file", "", "also write the word to `FILE`")
	flags.BoolVar(&f.NewKey, "new-word", false, "make a new word, so that the old one stops working")
	flags.IntVar(&f.Limits.Matches, "max-matches", f.Limits.Matches, "serve at most `N` matches at once")
	flags.IntVar(&f.Limits.Peers, "max-peers", f.Limits.Peers, "serve at most `N` peers in a match")
	flags.IntVar(&f.Limits.Rate, "max-rate", f.Limits.Rate, "forward at most `BYTES` a second for a match")
	flags.DurationVar(&f.Limits.Idle, "max-idle", f.Limits.Idle, "close a match that has had no traffic for this `TIME`")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "log matches and refusals to standard error")
	a.forceFlag(cmd)
	return cmd
}

func (f relayFlags) check() error {
	const leastRate = 10_000
	switch {
	case f.Limits.Matches < 1:
		return errors.New("--max-matches must be at least 1")
	case f.Limits.Peers < 2:
		return errors.New("--max-peers must be at least 2")
	case f.Limits.Rate < leastRate:
		return fmt.Errorf("--max-rate must be at least %d, which two players need", leastRate)
	case f.Limits.Idle < 10*time.Second:
		return errors.New("--max-idle must be at least 10s")
	}
	return nil
}

func (a *app) relay(ctx context.Context, f relayFlags) error {
	if err := f.check(); err != nil {
		return err
	}
	f.Logger, f.KeyFile = a.log, filepath.Join(a.stateDir(), "relay.key")
	relay, err := netsync.ListenRelay(ctx, f.RelayOptions)
	if err != nil {
		return err
	}
	defer relay.Close()
	if err := a.saveWord(f.wordFile, relay.Word(), netsync.IsRelayWord); err != nil {
		return err
	}

	addrs := relay.Addrs()
	a.notef("Relaying at %v until interrupted. Hosts give this word to --relay:", addrs)
	a.printf("%s", relay.Word())
	if !slices.ContainsFunc(addrs, func(a netip.AddrPort) bool { return !a.Addr().IsPrivate() }) {
		a.notef("None of those addresses is public. If one is forwarded here, give it with --advertise.")
	}
	<-ctx.Done()
	return nil
}
