package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

const defaultScenario = "duel"

func (a *app) playCommand() *cobra.Command {
	f := hostFlags{solo: true}
	scenario := func(args []string) []string {
		if len(args) == 0 && f.resume == "" {
			return []string{defaultScenario}
		}
		return args
	}
	cmd := &cobra.Command{
		Use:   "play [SCENARIO]",
		Short: "Play alone, in the browser",
		Long: `Play alone, in the browser. You take the first seat, and an AI plays each of the others.

SCENARIO is a TOML file or the name of a built-in scenario; the default is ` + defaultScenario + `.
The game is paused until its page is open, unless both --no-browser and --steps are given.
Ctrl-C ends it. It is recorded, and --resume continues it from its replay.`,
		Example: `starstep play
starstep play campaign --seed 7
starstep play --resume evening.replay --at 9000`,
		Args: func(cmd *cobra.Command, args []string) error { return f.check(cmd, scenario(args)) },
		RunE: func(cmd *cobra.Command, args []string) error {
			f.peer.awaitPage = a.Renderer.Play == nil && (!f.peer.noBrowser || f.steps < 0) // a script gives both, and opens no page
			return a.host(cmd.Context(), append(scenario(args), f.resume)[0], f)
		},
	}
	cmd.Flags().StringVar(&f.peer.options.Name, "name", "", "your `NAME`; with --resume, it gets you the seat of the player of that name")
	a.addStartFlags(cmd, &f)
	a.addPlayerFlags(cmd, &f.peer)
	return cmd
}

// playAlone starts a solo match. Who resumes one without a name is the first player that it had.
func (a *app) playAlone(id lockstep.Identity, opts netsync.HostOptions, paused bool) (*netsync.Match, error) {
	// On the start screen the name is whatever was last typed, and no choice of a seat.
	if opts.Resume != nil && (opts.Name == "" || a.screen != nil && !slices.Contains(opts.Resume.Names, opts.Name)) {
		opts.Name = cmp.Or(opts.Resume.Names...)
	}
	m, err := netsync.Solo(a.definition(), id, opts)
	if err == nil && paused {
		_ = m.Pause(true) // it fails only if the match has ended, which the caller sees
	}
	return m, err
}
