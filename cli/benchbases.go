package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/bench"
)

func (a *app) benchBasesCommand() *cobra.Command {
	var o bench.BasesOptions
	cmd := &cobra.Command{
		Use:   "bases",
		Short: "Measure what a base costs, at rest and under fire",
		Long: `Build a cube of 13 × 13 × 20 parts, and time its step, its hash and the update of a
nearby viewer's proxies. At rest no part changes, but a furnace on top works, so the base is
not frozen. Under fire 1% of the parts are hit in every step. The baseline keeps one object
for each part, and polls and hashes it in every step.

Then step the benchmark galaxy on one worker, with and without such cubes at rest on it.`,
		Example: "starstep bench bases --json",
		Args:    takes(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if min(o.Rounds, o.Bases, o.Planets, o.Steps) < 1 || o.Bases > 500 || o.Bases > 8*o.Planets || o.Steps > 600 {
				return errors.New("--rounds and --planets must be at least 1, --steps from 1 to 600, and --bases from 1 to 500, with at most 8 to a planet")
			}
			o.Config = a.config()
			r, err := bench.Bases(cmd.Context(), o)
			if err != nil {
				return err
			}
			if a.json {
				return a.printJSON(r)
			}
			a.printf("%d parts; a floor is %.2f ns; costs are for one part and one step", r.Parts, r.FloorNS)
			a.printf("at rest     %.4f floors", r.RestFloors)
			a.printf("under fire  %.2f floors, or %.1f if every hit destroys a part", r.FireFloors, r.RazeFloors)
			a.printf("baseline    %.2f floors, %.0f times the cost at rest", r.BaselineFloors, r.RestRatio)
			a.printf("memory      %.1f bytes a part", r.BytesPerPart)
			a.printf("galaxy      %+.1f%% a step with %s at rest", r.GalaxyPercent, count(int64(o.Bases), "base"))
			return nil
		},
	}
	cmd.Flags().IntVar(&o.Rounds, "rounds", 30, "take the best of `N` rounds, and of up to 5 for the galaxy")
	cmd.Flags().IntVar(&o.Bases, "bases", 128, "put `N` cubes on the galaxy")
	cmd.Flags().IntVar(&o.Planets, "planets", 100, "give the galaxy `N` planets")
	cmd.Flags().IntVar(&o.Steps, "steps", 300, "run the galaxy for `N` steps")
	a.jsonFlag(cmd)
	return cmd
}
