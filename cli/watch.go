package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
)

func (a *app) watchCommand() *cobra.Command {
	var p peerFlags
	at := int64(-1)
	cmd := &cobra.Command{
		Use:   "watch REPLAY",
		Short: "Watch a replay in the browser",
		Long: `Watch a replay in the browser, until Ctrl-C.

"Resume from here" on the page goes on alone from any step, in the seat whose view you
follow or else the first. That match is recorded anew, and REPLAY is left as it is.`,
		Example: `starstep watch evening.replay
starstep watch evening.replay --at 9000`,
		Args: takes("REPLAY"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.watch(cmd.Context(), args[0], at, &p) },
	}
	stepFlag(cmd, &at, "at", "begin after `STEP` (default: the first)")
	a.addPlayerFlags(cmd, &p)
	return cmd
}

func (a *app) watch(ctx context.Context, path string, at int64, p *peerFlags) error {
	r, err := replays.Open(path)
	if err != nil {
		return err
	}
	defer r.Close()
	if at < 0 {
		at = r.Info().First
	}
	player, err := a.seekReplay(ctx, r, at)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}

	var resumed *netsync.Match
	var endRecording func()
	page, err := a.watchPage(player, func(g *galaxy.Galaxy, seat int) (*netsync.Match, error) {
		recording, end, err := a.startRecording(p.record, path)
		if err != nil {
			return nil, err
		}
		endRecording = end
		opts := netsync.Options{Dir: a.stateDir(), Record: recording, SeekBudget: p.options.SeekBudget, Logger: a.log}
		if resumed, err = a.takeSeat(r.Info().Identity, g, seat, opts); err != nil {
			end()
		}
		return resumed, err
	}, p.noBrowser)
	if err != nil {
		return err
	}
	<-ctx.Done()
	err = page.Close()
	if resumed == nil {
		return errors.Join(err, a.printSummary(summary{Summary: player.Game().(*galaxy.Galaxy).Summary()}))
	}
	defer endRecording()
	return errors.Join(err, failed(resumed.Close()), a.printMatch(resumed))
}

// takeSeat continues from a galaxy alone, in one seat and under the name that its player had.
func (a *app) takeSeat(id lockstep.Identity, g *galaxy.Galaxy, seat int, opts netsync.Options) (*netsync.Match, error) {
	saved := savedOf(g)
	opts.Name = cmp.Or(saved.Names[seat], "Player")
	clear(saved.Names) // another seat may have had the same name
	saved.Names[seat] = opts.Name
	return netsync.Solo(a.definition(), id, netsync.HostOptions{Options: opts, Resume: saved})
}
