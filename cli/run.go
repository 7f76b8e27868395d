package cli

import (
	"context"
	"errors"
	"fmt"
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
	id, last, err := a.identity(scenario, f.overrides)
	if err != nil {
		return err
	}
	g, err := a.openGalaxy(id, nil)
	if err != nil {
		return err
	}
	a.log.Debug("loaded", "scenario", scenario, "planets", g.Planets(), "ships", g.Totals().Ships, "took", time.Since(began))
	if f.steps < 0 {
		if f.steps = last; last < 0 {
			f.steps = defaultSteps
		}
	}
	script, err := a.readCommands(f.commands, g, f.steps)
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
		err = a.record(f.record, id, []string{scenario, f.commands}, func(w *replays.Writer) error {
			w.SetSeekBudget(f.seekBudget)
			return a.simulate(ctx, g, f.steps, script, bots, w, &took)
		})
	}
	reports := bots.finish(g)
	if err != nil {
		return err
	}
	steps := netsync.Spread{P50: took.Percentile(50), P99: took.Percentile(99), Max: took.Percentile(100)}
	return a.printSummary(summary{Summary: g.Summary(), Timing: timingOf(g, steps), Bots: reports})
}

// record writes the replay of play to a file, which may not be one of the inputs.
func (a *app) record(path string, id lockstep.Identity, inputs []string, play func(*replays.Writer) error) error {
	file, err := a.create(path, inputs...)
	if err != nil {
		return err
	}
	w, err := replays.NewWriter(file, id)
	if err != nil {
		return failed(errors.Join(err, file.Close()))
	}
	err = play(w)
	if err := errors.Join(w.Close(), file.Close()); err != nil {
		return failed(fmt.Errorf("the replay ends early: %w", err))
	}
	return err
}

// simulate adds the time of each step to took. It takes no snapshot unless it has a writer, and stops
// if that fails.
func (a *app) simulate(ctx context.Context, g *galaxy.Galaxy, steps int64, s script, bots runBots, w *replays.Writer, took *histogram.Histogram) error {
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
		if w == nil {
			continue
		}
		if w.Step(step, entries, hash); step%lockstep.SeekInterval == 0 {
			w.SeekPoint(step, state.Save(g))
		}
		if w.Err() != nil {
			return w.Err()
		}
	}
	return ctx.Err()
}
