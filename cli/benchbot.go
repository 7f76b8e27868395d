package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/bench"
)

func (a *app) benchBotCommand() *cobra.Command {
	var o bench.BotOptions
	var idle int64
	cmd := &cobra.Command{
		Use:   "bot",
		Short: "Measure what a program costs that plays by --bot-cmd",
		Long: `Measure steps a second on duel, with an idle program against the AI, and the time that one
observation of a large battle takes from a step.

The idle program is this one, in a second process. It parses each line, and gives no command.`,
		Example: "starstep bench bot --json",
		Args:    takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if idle > 0 {
				return bench.Idle(a.stdin, a.stdout, idle)
			}
			if o.Ships < 200 || o.Steps < 1 {
				return errors.New("--ships must be at least 200, and --steps at least 1")
			}
			program, err := os.Executable()
			if err != nil {
				return err
			}
			o.Config, o.Idle = a.config(), []string{program, "bench", "bot", "--idle"}
			figures, err := bench.Bot(cmd.Context(), o)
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
	cmd.Flags().IntVar(&o.Ships, "ships", 10_000, "observe a battle of `N` ships")
	cmd.Flags().Int64Var(&o.Steps, "steps", 3000, "play duel for `N` steps")
	cmd.Flags().Int64Var(&idle, "idle", 0, "be the idle program, and observe every `N` steps")
	cobra.CheckErr(cmd.Flags().MarkHidden("idle"))
	a.simulationFlags(cmd)
	return cmd
}
