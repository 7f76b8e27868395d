package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/bots"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
)

func (a *app) demoCommand() *cobra.Command {
	var overrides galaxy.Overrides
	var opts netsync.HostOptions
	cmd := &cobra.Command{
		Use:   "demo [SCENARIO]",
		Short: "Let bots play a match over loopback, and compare their hashes",
		Long: `Let bots play a match over loopback, and compare their hashes.

Each bot is a whole peer, with its own socket, key and galaxy. The scenario is
skirmish unless another is given.`,
		Example: `starstep demo
starstep demo campaign --steps 6000 --speed 50`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if opts.LastStep < 1 || opts.Speed == 0 {
				return errors.New("--steps and --speed must be above 0")
			}
			id, _, err := a.identity(cmd.Context(), append(args, "skirmish")[0], overrides)
			if err != nil {
				return err
			}
			dir, err := os.MkdirTemp("", a.Name+"-demo-")
			if err != nil {
				return err
			}
			group := &bots.Group{Game: a.definition(), Dir: dir}
			if err := group.Host(cmd.Context(), id, opts); err != nil {
				return errors.Join(err, group.Close(), os.RemoveAll(dir))
			}
			defer group.Close()
			_ = a.follow(cmd.Context(), group.Peers[0], nil, func(*console, netsync.Status) error { return nil }) // only the callback can fail it
			if err := group.Wait(cmd.Context()); cmd.Context().Err() != nil {
				return errors.Join(cmd.Context().Err(), group.Close(), os.RemoveAll(dir))
			} else if err != nil {
				return failed(err) // the folder stays, for its desync reports
			}
			return errors.Join(a.printBots(group), os.RemoveAll(dir))
		},
	}
	cmd.Flags().IntVar(&opts.Players, "players", 0, "seat `N` bots (default: one in every seat)")
	cmd.Flags().Int64Var(&opts.LastStep, "steps", 600, "end the match after step `N`")
	cmd.Flags().Float64Var(&opts.Speed, "speed", 10, "play at `X` times real time")
	a.scenarioFlags(cmd, &overrides)
	a.simulationFlags(cmd)
	return cmd
}

func (a *app) printBots(group *bots.Group) error {
	for i, m := range group.Peers {
		s := m.Stats()
		if !a.json {
			a.printf("%s  step %d  hash %s  after giving %d commands", bots.Name(i), s.Steps, hashText(s.Hash), s.Commands)
		} else if err := a.printJSON(map[string]any{"name": bots.Name(i), "steps": s.Steps, "hash": hashText(s.Hash), "commands": s.Commands}); err != nil {
			return err
		}
	}
	if !a.json {
		a.printf("All peers agree.")
	}
	return nil
}
