package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/bench"
)

func (a *app) benchReplayCommand() *cobra.Command {
	ships, steps := int64(20_000), int64(36_000)
	cmd := &cobra.Command{
		Use:   "replay",
		Short: "Measure the size of an hour's replay, and the time to seek in it",
		Long: `Record a match of four players in a temporary file, and measure its size and seek time.

Every ship is on a viewed planet, in a battle in which none dies. Each player gives two orders
a second, and box-selects another part of their fleet every ten seconds. Each seek goes to the
step before a snapshot, which is the slowest.`,
		Example: "starstep bench replay --steps 3000 --json",
		Args:    takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if ships < 20 || steps < 1 {
				return errors.New("--ships must be at least 20, and --steps at least 1")
			}
			bar := a.progress(steps, "recording")
			r, err := bench.Replay(cmd.Context(), a.config(), ships, steps, func() { _ = bar.Add(1) })
			if _ = bar.Finish(); err != nil {
				return err
			}
			if a.json {
				return a.printJSON(r)
			}
			a.printf("match  %v, %d ships, %d orders to %d ships on average", gameTime(r.Steps), r.Ships, r.Orders, r.ShipsInOrder)
			a.printf("size   %.2f MB, or %.2f MB without seek snapshots", float64(r.Bytes)/1e6, float64(r.StrippedBytes)/1e6)
			a.printf("open   %v", r.Open.Round(time.Millisecond))
			a.printf("seek   median %v, longest %v", r.SeekP50.Round(time.Millisecond), r.SeekMax.Round(time.Millisecond))
			return nil
		},
	}
	stepFlag(cmd, &ships, "ships", "play with `N` ships (default: 20000)")
	stepFlag(cmd, &steps, "steps", "record `N` steps (default: 36000, an hour)")
	a.simulationFlags(cmd)
	return cmd
}
