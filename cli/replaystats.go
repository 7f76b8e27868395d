package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/stats"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/replays"
)

func (a *app) replayStatsCommand() *cobra.Command {
	every := int64(100)
	cmd := &cobra.Command{
		Use:   "stats REPLAY",
		Short: "Print each faction's figures over time, as CSV",
		Long: `Print each faction's ships, hull, planets, stock, kills and losses over time, as CSV.

Ships, hull, kills and losses also have a column for each class. Kills and losses count from
the start of the match, and are empty under rules 1, which keep none. A faction's name gets an
apostrophe before it if a spreadsheet might take it for a formula, a number or a date.`,
		Example: `starstep replay stats match.replay > match.csv
starstep replay stats match.replay --every 600 --json`,
		Args: takes("REPLAY"),
		RunE: onReplay(func(ctx context.Context, r *replays.Replay, args []string) error {
			if every == 0 {
				return errors.New("--every must be at least 1")
			}
			p, err := a.seekReplay(ctx, r, r.Info().First)
			if err != nil {
				return err
			}
			a.noteMissingStats(args[0], r.Info())
			return a.printStats(ctx, p, every)
		}),
	}
	stepFlag(cmd, &every, "every", fmt.Sprintf("take the figures every `N` steps (default: %d)", every))
	a.simulationFlags(cmd)
	return cmd
}

func (a *app) noteMissingStats(file string, info replays.Info) {
	if !stats.KeepsTolls(info.Identity.Rules) {
		a.notef("%s plays rules %d, which keep no kills or losses, so those are left empty", file, info.Identity.Rules)
	}
	if info.First > 0 || len(info.Gaps) > 0 {
		a.notef("%s lacks some steps of its match, which have no rows", file)
	}
	if !info.Complete {
		a.notef("%s is %s", file, incomplete(info))
	}
}

func (a *app) printStats(ctx context.Context, p *replays.Player, every int64) error {
	if !a.json {
		table, err := stats.NewCSV(a.stdout, p.Game().(*galaxy.Galaxy), printable)
		if err != nil {
			return err
		}
		return sampleReplay(ctx, p, every, table.Write)
	}
	all := []stats.Row{}
	if err := sampleReplay(ctx, p, every, func(rows []stats.Row) error { all = append(all, rows...); return nil }); err != nil {
		return err
	}
	return a.printJSON(map[string]any{"rules": p.Info().Identity.Rules, "every": every, "rows": all})
}

// sampleReplay takes the figures at a replay's first and last steps, and at the multiples of every. Where a gap hides
// some of those, it takes them at its end.
func sampleReplay(ctx context.Context, p *replays.Player, every int64, use func([]stats.Row) error) error {
	for info := p.Info(); ; {
		if err := use(stats.Take(p.Game().(*galaxy.Galaxy))); err != nil || p.Step() == info.Last {
			return err
		}
		if err := p.Seek(ctx, info.Nearest(p.Step()-p.Step()%every+every)); err != nil {
			return err
		}
	}
}
