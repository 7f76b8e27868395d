package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/fairness"
	"github.com/starstep-engine/starstep/galaxy"
)

func (a *app) fairnessCommand() *cobra.Command {
	var (
		o         fairness.Options
		overrides galaxy.Overrides
		maxRatio  float64
	)
	cmd := &cobra.Command{
		Use:   "fairness SCENARIO",
		Short: "Measure how much not watching changes the battles of a scenario's classes and mods",
		Long: `Fight the same battles viewed and unviewed, with a scenario's classes, settings and mods.

Each armed class meets each other one and a mixed fleet, at about equal strength. Mixed
fleets also meet among obstacles, under each kind of order and stance, and for a game's mods
in the hands of each faction. A battle's margin is the share of its hull that the first fleet
has left, less the second's, in points. Pairings that nobody can win are not counted.

  noise  the mean change of margin with a new seed
  error  the same, when the second battle is not viewed
  shift  what the first fleet gains on average from not being viewed
  bias   the size of the shift, less two standard errors, which may be chance

The exit status is 1 if error over noise, or any pairing's bias, is past its threshold.
A pairing whose bias is only just past it first gets three times as many battles again.`,
		Example: `starstep fairness duel
starstep fairness mine.toml --class fighter,turret --battles 400 --json
starstep fairness mine.toml --flip 1,7,30 --set bundle=6`,
		Args: takes("SCENARIO"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !(maxRatio >= 0 && o.MaxBias >= 0) {
				return fmt.Errorf("the thresholds are %v and %v, and must be 0 or more", maxRatio, o.MaxBias)
			}
			id, _, err := a.identity(cmd.Context(), args[0], overrides)
			if err != nil {
				return err
			}
			bar := a.progress(1, "battles")
			o.Config, o.Rules, o.Setup = a.config(), id.Rules, id.Setup
			o.Progress = func(done, total int) { bar.ChangeMax(total); _ = bar.Set(done) }
			report, err := fairness.Measure(cmd.Context(), o)
			if _ = bar.Finish(); err != nil {
				return err
			}
			return a.printFairness(report, maxRatio, o.MaxBias)
		},
	}
	cmd.Flags().StringSliceVar(&o.Classes, "class", nil, "use only the classes with these `NAMES`")
	cmd.Flags().IntVar(&o.Battles, "battles", 100, "fight `N` battles for each pairing")
	cmd.Flags().IntVar(&o.Steps, "steps", 1500, "let a battle last `N` steps")
	cmd.Flags().IntSliceVar(&o.Flips, "flip", nil, "also let a player look away and back, every so many `STEPS`")
	cmd.Flags().Float64Var(&maxRatio, "max-ratio", 1.25, "fail if error is more than `X` times noise")
	cmd.Flags().Float64Var(&o.MaxBias, "max-bias", 4, "fail if a pairing's bias is more than `POINTS`")
	a.scenarioFlags(cmd, &overrides)
	a.simulationFlags(cmd)
	return cmd
}

// printFairness returns a failure if a result is past a threshold.
func (a *app) printFairness(report fairness.Report, maxRatio, maxBias float64) error {
	var unfair []string
	for _, r := range report.Results {
		if r.Ratio > maxRatio {
			unfair = append(unfair, fmt.Sprintf("%s: error is %.2f times noise, past %v", r.Mode, r.Ratio, maxRatio))
		}
		if r.Bias > maxBias {
			unfair = append(unfair, fmt.Sprintf("%s: bias is %.1f points, past %v", r.Mode, r.Bias, maxBias))
		}
	}
	if a.json {
		if err := a.printJSON(struct {
			OK bool `json:"ok"`
			fairness.Report
		}{unfair == nil, report}); err != nil {
			return err
		}
	} else {
		a.printFairnessText(report)
	}
	if unfair != nil {
		return failed(fmt.Errorf("not watching changes these battles\n%s", strings.Join(unfair, "\n")))
	}
	return nil
}

func (a *app) printStaging(s fairness.Staging) {
	a.printf("mods that ran: %s", cmp.Or(strings.Join(s.Mods, ", "), "none"))
	for _, what := range s.LeftOut {
		a.printf("left out: %s", what)
	}
}

func (a *app) printFairnessText(report fairness.Report) {
	a.printStaging(report.Staging)
	for _, r := range report.Results {
		a.printf("")
		if r.Comparable {
			a.printf("%s: error %.1f / noise %.1f = %.2f; bias %.1f", r.Mode, r.Error, r.Noise, r.Ratio, r.Bias)
		} else {
			a.printf("%s: nothing to compare, since no battle changes", r.Mode)
		}
		a.printf("  noise  error  shift   bias  pairing")
		for _, p := range r.Pairings {
			if p.Stalemate {
				a.printf("%28s  %s", "nobody can win", p)
			} else {
				a.printf("%7.1f%7.1f%+7.1f%7.1f  %s", p.Noise, p.Error, p.Shift, p.Bias, p)
			}
		}
	}
}
