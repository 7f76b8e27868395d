package cli

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/histogram"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

const defaultSteps = 600

type runFlags struct {
	overrides  galaxy.Overrides
	steps      int64 // -1 for the default
	commands   string
	record     string
	seekBudget int64
	bots       botFlags
}

func (a *app) runCommand() *cobra.Command {
	f := runFlags{steps: -1}
	cmd := &cobra.Command{
		Use:   "run SCENARIO",
		Short: "Simulate a scenario alone, as fast as possible",
		Long: `Simulate a scenario alone, as fast as possible, for all its steps even if a team has won.

SCENARIO is a TOML file, the name of a built-in scenario, or a replay, which stands for
its scenario alone. Every seat is taken and idle unless --commands says otherwise.

With --bot-cmd a program plays a seat, and the run waits for its answers. An AI then plays
each seat that has no program and no line in --commands, and the run ends with the war.`,
		Example: `starstep run campaign --steps 3000 --set bundle=5 --json
starstep run my.toml --commands orders.jsonl --record my.replay
starstep run duel --bot-cmd "python3 bot.py" --difficulty easy --steps 36000
starstep replay commands match.replay | starstep run match.replay --commands -`,
		Args: takes("SCENARIO"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.run(cmd.Context(), args[0], f) },
	}
	stepFlag(cmd, &f.steps, "steps", "stop after step `N`; 0 only loads (default: 600, or a replay's last step)")
	cmd.Flags().StringVar(&f.commands, "commands", "", "give the commands in this JSON Lines `FILE`; - is standard input")
	cmd.Flags().StringVar(&f.record, "record", "", "write a replay to `FILE`")
	f.bots.add(cmd, "let this shell `COMMAND` play the next seat, or with N=COMMAND seat N; can be repeated")
	seekBudgetFlag(cmd, &f.seekBudget)
	a.scenarioFlags(cmd, &f.overrides)
	a.simulationFlags(cmd)
	a.forceFlag(cmd)
	return cmd
}

func (a *app) run(ctx context.Context, scenario string, f runFlags) error {
	began := time.Now()
	id, last, err := a.identity(ctx, scenario, f.overrides)
	if err != nil {
		return err
	}
	g, err := a.openGalaxy(ctx, id, nil)
	if err != nil {
		return err
	}
	a.log.Debug("loaded", "scenario", scenario, "planets", g.Planets(), "ships", g.Totals().Ships, "took", time.Since(began))
	if f.steps < 0 {
		if f.steps = last; last < 0 {
			f.steps = defaultSteps
		}
	}
	script, err := a.readCommands(ctx, f.commands, g, f.steps)
	if err != nil {
		return err
	}
	bots, err := a.startRunBots(ctx, f.bots, g.Seats())
	if err != nil {
		return err
	}

	var took histogram.Histogram
	if f.record == "" {
		err = a.simulate(ctx, g, f.steps, script, bots, nil, &took)
	} else {
		err = a.record(f, scenario, id, func(keep keepStep) error { return a.simulate(ctx, g, f.steps, script, bots, keep, &took) })
	}
	reports := bots.finish(g)
	if err != nil {
		return err
	}
	steps := netsync.Spread{P50: took.Percentile(50), P99: took.Percentile(99), Max: took.Percentile(100)}
	return a.printSummary(summary{Summary: g.Summary(), Timing: timingOf(g, steps), Bots: reports})
}

// keepStep records the step that a galaxy has just run.
type keepStep func(g *galaxy.Galaxy, entries []lockstep.Entry, hash uint64) error

// record writes the replay of play to the file of --record. The replay is complete even if the process exits during a step.
func (a *app) record(f runFlags, scenario string, id lockstep.Identity, play func(keepStep) error) error {
	file, err := a.create(f.record, scenario, f.commands)
	if err != nil {
		return err
	}
	w, err := replays.NewWriter(file, id)
	if err != nil {
		return failed(errors.Join(err, file.Close()))
	}
	w.SetSeekBudget(f.seekBudget)
	var writing sync.Mutex
	var endErr error
	end := a.cleanups.add(func() {
		writing.Lock()
		defer writing.Unlock()
		endErr = errors.Join(w.Close(), file.Close())
	})
	err = play(func(g *galaxy.Galaxy, entries []lockstep.Entry, hash uint64) error {
		writing.Lock()
		defer writing.Unlock()
		if w.Step(g.Steps(), entries, hash); g.Steps()%lockstep.SeekInterval == 0 {
			w.SeekPoint(g.Steps(), state.Save(g))
		}
		return w.Err()
	})
	if end(); endErr != nil {
		return failed(fmt.Errorf("the replay ends early: %w", endErr))
	}
	return err
}

// simulate adds the time of each step to took, and gives the step to keep unless that is nil.
func (a *app) simulate(ctx context.Context, g *galaxy.Galaxy, steps int64, s script, bots runBots, keep keepStep, took *histogram.Histogram) error {
	bar := a.progress(steps, "running")
	defer bar.Finish() //nolint:errcheck // only decoration
	var hasher state.Hasher
	for step := int64(1); step <= steps && ctx.Err() == nil && (bots == nil || !g.Over()); step++ {
		entries := bots.entries(g, s)
		began := time.Now()
		g.Step(entries)
		hash := hasher.Sum(g)
		took.Add(time.Since(began))
		_ = bar.Add(1)
		if keep == nil {
			continue
		}
		if err := keep(g, entries, hash); err != nil {
			return err
		}
	}
	return ctx.Err()
}
