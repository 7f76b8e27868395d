package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
)

func (a *app) joinCommand() *cobra.Command {
	var peer peerFlags
	var spectate bool
	cmd := &cobra.Command{
		Use:   "join INVITE",
		Short: "Join a match",
		Long: `Join a match, before it starts or while it runs.

To get your seat back after a crash, run the same command again. That works even if
another player has become the host.`,
		Example: `starstep join INVITE --name Ada
starstep join INVITE --spectate`,
		Args: takes("INVITE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !a.force {
				peer.record = unusedReplayPath(peer.record)
			}
			return a.join(cmd.Context(), args[0], spectate, &peer)
		},
	}
	cmd.Flags().BoolVar(&spectate, "spectate", false, "follow the match without a seat")
	a.addPeerFlags(cmd, &peer)
	return cmd
}

func (a *app) join(ctx context.Context, invite string, spectate bool, peer *peerFlags) error {
	return a.takePart(ctx, peer, func(opts netsync.Options) (*netsync.Match, error) {
		a.notef("Looking for the host.")
		m, err := netsync.Join(ctx, a.definition(), invite, netsync.JoinOptions{Options: opts, Spectate: spectate})
		if errors.Is(err, netsync.ErrBadInvite) || errors.Is(err, netsync.ErrInvalid) {
			return nil, err
		}
		return m, failed(err)
	})
}

// unusedReplayPath lets the same join run again: where its replay is already there, the next
// gets a number.
func unusedReplayPath(path string) string {
	ext := filepath.Ext(path)
	for n, next := 2, path; ; n++ {
		if info, err := os.Stat(next); err != nil || !info.Mode().IsRegular() {
			return next
		}
		earlier, err := replays.Open(next)
		if err != nil {
			return next
		}
		earlier.Close()
		next = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), n, ext)
	}
}
