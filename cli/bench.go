package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/pprof"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/bench"
)

func (a *app) benchCommand() *cobra.Command {
	var o bench.GalaxyOptions
	var profile, page string
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the engine's speed",
		Long: `Measure the engine's speed in eight kinds of war, and how it scales.

Costs are given in floors: multiples of one plain pass over eight 32-bit columns, timed in
the same run. Each is the median of three plays. All the measures take about five minutes,
and "scale" takes about 1 GB of memory.
The measures that use several workers use two, unless --workers says otherwise.
On Windows the clock is coarser than a short step, so figures of small galaxies mean little.`,
		Example: `starstep bench
starstep bench --only wars,peace --json
starstep bench --only scale --planets 1000 --cpuprofile cpu.prof
starstep bench --write docs/performance.md`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if o.Planets < 0 || o.Ships < 0 || o.Steps < 0 {
				return errors.New("--planets, --ships and --steps can't be negative")
			}
			// Tried first with no figures, so that a page without markers doesn't waste the run.
			if _, err := pageWith(bench.Report{}, page); err != nil {
				return err
			}
			report, err := a.bench(cmd.Context(), o, profile)
			if err != nil {
				return err
			}
			if err := a.printBench(report); err != nil || page == "" {
				return err
			}
			text, err := pageWith(report, page)
			if err != nil {
				return err
			}
			return os.WriteFile(page, text, 0o666)
		},
	}
	cmd.Flags().StringSliceVar(&o.Only, "only", nil, "take only these `MEASURES`: "+strings.Join(bench.Measures(), ", "))
	cmd.Flags().IntVar(&o.Planets, "planets", 0, "use `N` planets in place of each measure's own number")
	cmd.Flags().IntVar(&o.Ships, "ships", 0, "put `N` ships on a planet in place of each measure's own number")
	cmd.Flags().IntVar(&o.Steps, "steps", 0, "run each galaxy for `N` steps in place of its own number")
	cmd.Flags().StringVar(&profile, "cpuprofile", "", "write a CPU profile to `FILE`")
	cmd.Flags().StringVar(&page, "write", "", "put the table between the <!-- bench --> markers of the Markdown `PAGE`")
	rulesFlag(cmd, &o.Rules)
	a.simulationFlags(cmd)
	a.forceFlag(cmd)
	cmd.AddCommand(a.benchBasesCommand(), a.benchReplayCommand(), a.benchMatchCommand(), a.benchBotCommand())
	return cmd
}

func (a *app) bench(ctx context.Context, o bench.GalaxyOptions, profile string) (bench.Report, error) {
	if profile != "" {
		file, err := a.create(profile)
		if err != nil {
			return bench.Report{}, err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return bench.Report{}, err
		}
		defer a.cleanups.add(pprof.StopCPUProfile)()
	}
	o.Workers, o.Portable = a.workers, a.portable
	o.Began = a.noteMeasure
	return bench.Galaxy(ctx, o)
}

func (a *app) noteMeasure(name string) { a.notef("measuring %s", name) }

func (a *app) printBench(report bench.Report) error {
	if a.json {
		return a.printJSON(report)
	}
	a.printFigures(report.Heading(), report.Figures)
	return nil
}

func (a *app) printFigures(heading string, figures bench.Figures) {
	a.printf("%s", heading)
	for _, figure := range figures {
		what, value, goal := figure.Cells()
		a.printf("%14s  %-20s %s", value, goal, what)
	}
}

// pageWith returns the text of a page with the report in it, or nothing if there is no page.
func pageWith(report bench.Report, page string) ([]byte, error) {
	if page == "" {
		return nil, nil
	}
	text, err := os.ReadFile(page)
	if err != nil {
		return nil, err
	}
	if text, err = report.Into(text); err != nil {
		return nil, fmt.Errorf("%s: %w", page, err)
	}
	return text, nil
}
