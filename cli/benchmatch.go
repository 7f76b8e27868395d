package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/bench"
	"github.com/starstep-engine/starstep/lockstep"
)

func (a *app) benchMatchCommand() *cobra.Command {
	var o bench.MatchOptions
	cmd := &cobra.Command{
		Use:   "match",
		Short: "Measure matches on loopback: a crowd's host, a guest's traffic, and rejoining",
		Long: `Measure matches over real QUIC on loopback: the CPU and upload of a crowd's host,
a guest's traffic in a match of 8, and the time to rejoin early and late.

The matches are played in real time, so it takes about a minute and a half.`,
		Example: `starstep bench match
starstep bench match --players 32 --steps 100 --json`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Players < 2 || o.Players > lockstep.MaxSeats || o.Steps < 1 || o.Planets < 2 || o.LateStep <= 100 {
				return fmt.Errorf("--players must be from 2 to %d, --steps at least 1, --planets at least 2 and --late over 100", lockstep.MaxSeats)
			}
			if o.Program, err = os.Executable(); err != nil {
				return err
			}
			o.Config, o.Began = a.config(), a.noteMeasure
			figures, err := bench.Match(cmd.Context(), o)
			if err != nil {
				return failed(err)
			}
			if a.json {
				return a.printJSON(figures.Object())
			}
			a.printFigures(bench.Hardware(), figures)
			return nil
		},
	}
	cmd.Flags().IntVar(&o.Players, "players", 128, "put `N` players in the crowd")
	cmd.Flags().Int64Var(&o.Steps, "steps", 300, "play the crowd's match, and the match of 8, for `N` steps")
	cmd.Flags().IntVar(&o.Planets, "planets", 100, "rejoin a galaxy of `N` planets with 2,000 ships each")
	cmd.Flags().Int64Var(&o.LateStep, "late", 10_000, "rejoin at step 100 and again at `STEP`")
	a.simulationFlags(cmd)
	return cmd
}
