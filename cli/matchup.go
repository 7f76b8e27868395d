package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/fairness"
	"github.com/starstep-engine/starstep/galaxy"
)

func (a *app) matchupCommand() *cobra.Command {
	var (
		o         fairness.MatchupOptions
		overrides galaxy.Overrides
	)
	cmd := &cobra.Command{
		Use:   "matchup SCENARIO",
		Short: "Find which of a scenario's classes beats which, at equal cost",
		Long: `Fight each class against each other at equal cost, with a scenario's settings and mods.

A cell is the share of its hull that the row's fleet has left, less the column's, in points
from -100 to 100. After the ± comes its margin of error, at 95% confidence.

A ship costs the metal and wood of its recipe. One with no recipe, as in a scenario with no
economy, costs what its default recipe would. Default recipes follow a class's hull and
weapons, so hold a cost with --cost to see what a change to those does by itself.`,
		Example: `starstep matchup duel
starstep matchup duel --set class.fighter.hull=200 --cost fighter=8
starstep matchup mine.toml --class lancer,frigate --battles 400 --json`,
		Args: takes("SCENARIO"),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, _, err := a.identity(cmd.Context(), args[0], overrides)
			if err != nil {
				return err
			}
			bar := a.progress(1, "battles")
			o.Config, o.Rules, o.Setup = a.config(), id.Rules, id.Setup
			o.Progress = func(done, total int) { bar.ChangeMax(total); _ = bar.Set(done) }
			report, err := fairness.Matchups(cmd.Context(), o)
			if _ = bar.Finish(); err != nil {
				return err
			}
			if a.json {
				return a.printJSON(report)
			}
			a.printMatchups(report)
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&o.Classes, "class", nil, "use only the classes with these `NAMES`")
	cmd.Flags().StringToIntVar(&o.Costs, "cost", nil, "give classes other costs, as `NAME=N,...`")
	cmd.Flags().IntVar(&o.Ships, "ships", 20, "give the dearer class `N` ships, and the other as many as they would buy")
	cmd.Flags().IntVar(&o.Battles, "battles", 40, "fight `N` battles for each pairing")
	cmd.Flags().IntVar(&o.Steps, "steps", 3000, "stop a battle after `N` steps")
	a.scenarioFlags(cmd, &overrides)
	a.simulationFlags(cmd)
	return cmd
}

func (a *app) printMatchups(report fairness.MatchupReport) {
	a.printStaging(report.Staging)
	var names, estimated []string
	for _, c := range report.Classes {
		if names = append(names, c.Name); c.From == "default" {
			estimated = append(estimated, c.Name)
		}
	}
	if estimated != nil {
		a.printf("no recipe, so at the default cost: %s", strings.Join(estimated, ", "))
	}
	rows := [][]string{slices.Concat([]string{"", "cost"}, names, []string{"beats"})}
	for _, c := range report.Classes {
		rows = append(rows, matchupRow(c, names, report.Pairings))
	}
	a.printf("")
	a.printMatrix(rows)
	a.printf("")
	a.printf("The row's share of hull left, less the column's, in points, ± at 95%% confidence from %s.", count(report.Battles, "battle"))
	for _, m := range report.Pairings {
		if m.Undecided > 0 {
			a.printf("%s v %s: time ran out in %s", m.A, m.B, count(m.Undecided, "battle"))
		}
	}
}

func matchupRow(c fairness.Price, names []string, pairings []fairness.Matchup) []string {
	cells := slices.Repeat([]string{"-"}, len(names))
	var beaten []string
	for _, m := range pairings {
		if m.B == c.Name {
			m.A, m.B, m.Margin = m.B, m.A, -m.Margin
		}
		if m.A != c.Name {
			continue
		}
		cells[slices.Index(names, m.B)] = fmt.Sprintf("%+d ±%.0f", int(math.Round(m.Margin)), math.Ceil(m.Error))
		if m.Winner == c.Name {
			beaten = append(beaten, m.B)
		}
	}
	return slices.Concat([]string{c.Name, strconv.Itoa(c.Cost)}, cells, []string{strings.Join(beaten, ", ")})
}

// printMatrix aligns the first and last columns left, and the others right. Package tabwriter would take a wide
// character for one column.
func (a *app) printMatrix(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = printable(row[i])
			widths[i] = max(widths[i], runewidth.StringWidth(row[i]))
		}
	}
	for _, row := range rows {
		row[0] = runewidth.FillRight(row[0], widths[0])
		for i := 1; i < len(row)-1; i++ {
			row[i] = runewidth.FillLeft(row[i], widths[i])
		}
		a.printf("%s", strings.TrimRight(strings.Join(row, "  "), " "))
	}
}
