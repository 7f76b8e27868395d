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
)

type hostFlags struct {
	peer      peerFlags
	options   netsync.HostOptions
	overrides galaxy.Overrides
	resume    string
	at, steps int64 // -1 unless given
	solo      bool  // no flag: play opens no socket
}

func (a *app) hostCommand() *cobra.Command {
	var f hostFlags
	cmd := &cobra.Command{
		Use:   "host SCENARIO",
		Short: "Host a match",
		Long: `Host a match, and print the invite that others join it with.

SCENARIO is a TOML file, the name of a built-in scenario, or a replay, which stands for
its scenario alone. To continue a replay's match, give --resume in its place.

The match starts when --players are seated, and an AI plays each seat that nobody took.
If the host quits or dies, another player takes over.`,
		Example: `starstep host skirmish --players 2 --name Ada
starstep host campaign --dedicated --listen :4747 --invite-file invite.txt
starstep host --resume evening.replay --at 9000`,
		Args: f.check,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.host(cmd.Context(), append(args, f.resume)[0], f)
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&f.options.Players, "players", 0, "start when `N` are seated, the host included (default: every seat)")
	flags.BoolVar(&f.options.Dedicated, "dedicated", false, "take no seat and open no browser")
	advertiseFlag(cmd, &f.options.Advertise)
	flags.BoolVar(&f.options.ManualStart, "wait", false, "stay in the lobby until the host starts the match, however many are seated")
	flags.StringVar(&f.options.Relay, "relay", "", "get past routers with the relay that printed this `WORD`")
	flags.DurationVar(&f.options.PauseBudget, "pause-budget", netsync.DefaultPauseBudget, "let each player pause for this `TIME` in all; 0 allows no pause")
	a.addStartFlags(cmd, &f)
	a.addPeerFlags(cmd, &f.peer)
	return cmd
}

// addStartFlags adds the flags on what is played, which host and play share.
func (a *app) addStartFlags(cmd *cobra.Command, f *hostFlags) {
	f.at, f.steps = -1, -1
	cmd.Flags().Float64Var(&f.options.Speed, "speed", 1, "play at `X` times real time")
	cmd.Flags().StringVar(&f.resume, "resume", "", "continue the match of `REPLAY`, with players back in their seats")
	stepFlag(cmd, &f.at, "at", "resume after `STEP` (default: the last)")
	stepFlag(cmd, &f.steps, "steps", "end the match for everyone after step `N`; 0 only loads")
	a.scenarioFlags(cmd, &f.overrides)
}

func (f *hostFlags) check(cmd *cobra.Command, args []string) error {
	switch {
	case cmd.Flags().Changed("players") && f.options.Players < 1:
		return errors.New("--players must be at least 1")
	case f.options.PauseBudget < 0:
		return errors.New("--pause-budget cannot be negative")
	case f.options.Speed == 0:
		return errors.New("--speed must be above 0")
	case f.resume == "" && f.at >= 0:
		return errors.New("--at is a step of the replay given to --resume")
	case f.resume == "":
		return takes("SCENARIO")(cmd, args)
	case len(args) > 0:
		return errors.New("--resume stands in place of a scenario: give one or the other")
	case f.overrides.Seed != nil || len(f.overrides.Set) > 0 || f.overrides.Difficulty != "":
		return errors.New("--seed, --set and --difficulty do not apply to a resumed match, which keeps its own")
	}
	return nil
}

// host hosts from source, which is the scenario or the replay to resume.
func (a *app) host(ctx context.Context, source string, f hostFlags) (err error) {
	var id lockstep.Identity
	var first int64
	if f.resume == "" {
		id, _, err = a.identity(ctx, source, f.overrides)
	} else if id, f.options.Resume, err = a.resume(ctx, source, f.at); err == nil {
		first, err = f.options.Resume.Step, checkRules(source, id, f.overrides.Rules)
	}
	switch {
	case err != nil:
		return err
	case f.steps == 0:
		return a.printLoaded(ctx, id, f.options.Resume)
	case f.steps > 0 && f.steps <= first:
		return fmt.Errorf("--steps is the step at which the match ends, so it must be after step %d, where this one resumes", first)
	}
	f.options.LastStep, f.peer.noPage = max(f.steps, 0), f.options.Dedicated
	f.options.Lineup = id.Rules >= 2                          // release 1 can join only a match without one
	f.options.PauseBudget = cmp.Or(f.options.PauseBudget, -1) // for the library, 0 is the default
	return a.takePart(ctx, &f.peer, func(opts netsync.Options) (*netsync.Match, error) {
		f.options.Options = opts
		if f.solo {
			return a.playAlone(id, f.options, f.peer.awaitPage)
		}
		m, err := netsync.Host(ctx, a.definition(), id, f.options)
		if errors.Is(err, netsync.ErrUnreachable) {
			return nil, failed(err) // the relay is down, which is no fault of usage
		}
		if err == nil {
			a.showInvite(m.Status().Invite)
		}
		return m, err
	}, source)
}

// printLoaded prints the galaxy that a match would begin with.
func (a *app) printLoaded(ctx context.Context, id lockstep.Identity, saved *netsync.Saved) error {
	g, err := a.openGalaxy(ctx, id, cmp.Or(saved, new(netsync.Saved)).Snapshot)
	if err != nil {
		return err
	}
	return a.printSummary(summary{Summary: g.Summary(), Timing: timingOf(g, netsync.Spread{}), Match: matchSummary{Desyncs: []desyncSummary{}}})
}
