package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/netsync"
)

const maxSchedules = 10_000_000

// soakResult is what soak prints.
type soakResult struct {
	Schedules int    `json:"schedules"`
	FirstSeed uint64 `json:"first_seed"`
	netsync.SoakResult
	Failures []string `json:"failures"`
}

func (a *app) soakCommand() *cobra.Command {
	r := soakResult{Failures: []string{}}
	cmd := &cobra.Command{
		Use:   "soak",
		Short: "Play matches under seeded network faults, crashes and desyncs",
		Long: `Play matches in one process, on a simulated clock and network, under seeded schedules of
delay, loss, reordering, duplication, splits, crashes, corrupted state and dishonest peers.

Each schedule checks that the survivors agree, that their commands ran once and in order, that one
side of a split owns the match, and that the match moves again when the faults stop. A seed always
gives the same run. To read one, give its seed with --schedules 1 --verbose.`,
		Example: `starstep soak --schedules 10000
starstep soak --seed 4711 --schedules 1 --verbose`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.soak(cmd.Context(), r) },
	}
	cmd.Flags().IntVar(&r.Schedules, "schedules", 300, "play `N` schedules")
	cmd.Flags().Uint64Var(&r.FirstSeed, "seed", 1, "give the first schedule the seed `N`, and each later one the next")
	a.simulationFlags(cmd)
	return cmd
}

func (a *app) soak(ctx context.Context, r soakResult) error {
	if r.Schedules < 1 || r.Schedules > maxSchedules {
		return fmt.Errorf("--schedules must be from 1 to %d", maxSchedules)
	}
	bar := a.progress(int64(r.Schedules), "soaking")
	opts := netsync.SoakOptions{
		FirstSeed: r.FirstSeed, Schedules: r.Schedules, Workers: cmp.Or(a.workers, runtime.GOMAXPROCS(0)),
		Progress: func() { _ = bar.Add(1) },
	}
	if a.verbose {
		opts.Log = a.stderr
	}
	var failures []error
	r.SoakResult, failures = netsync.Soak(ctx, opts)
	_ = bar.Finish()
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, err := range failures {
		a.noteLines("FAIL", err.Error())
		r.Failures = append(r.Failures, err.Error())
	}
	if !a.json {
		a.printf("%d of %s passed: %s, %s, %s, %s, %s, %s", r.Schedules-len(failures), count(r.Schedules, "schedule"),
			count(r.Faults, "fault"), count(r.Commands, "command"), count(r.HostChanges, "host change"),
			count(r.Rewinds, "rewind"), count(r.Heals, "healed desync"), count(r.Forks, "fork"))
	} else if err := a.printJSON(r); err != nil {
		return err
	}
	if len(failures) > 0 {
		return failed(fmt.Errorf("%s failed", count(len(failures), "schedule")))
	}
	return nil
}
