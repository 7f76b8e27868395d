package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

// config returns the program's game, run as the flags say.
func (a *app) config() galaxy.Config {
	return galaxy.Config{Mods: append([]galaxy.Mod{economy.Mod()}, a.Mods...), Workers: a.workers, Portable: a.portable}
}

func (a *app) definition() lockstep.Definition { return a.config().Definition() }

// scenarioFlags adds --seed, --set, --difficulty and --rules to a command whose argument is a scenario.
func (a *app) scenarioFlags(cmd *cobra.Command, o *galaxy.Overrides) {
	cmd.Flags().Func("seed", "use `N` in place of the scenario's seed", func(s string) error {
		seed, err := wholeNumber(s)
		o.Seed = &seed
		return err
	})
	cmd.Flags().StringArrayVar(&o.Set, "set", nil, "change a setting or a class, as `KEY=VALUE`: bundle=5, class.fighter.hull=200; can be repeated")
	cmd.Flags().StringVar(&o.Difficulty, "difficulty", "", "have every AI play at this `LEVEL`: easy, normal or hard")
	rulesFlag(cmd, &o.Rules)
	cmd.ValidArgsFunction = func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return a.config().Scenarios(), cobra.ShellCompDirectiveDefault
	}
}

// identity resolves a scenario: a built-in one's name, a TOML file, or a replay, which stands for its
// own. For a replay it also returns the last step, and otherwise -1.
func (a *app) identity(ctx context.Context, scenario string, o galaxy.Overrides) (id lockstep.Identity, last int64, err error) {
	r, err := openIfReplay(scenario)
	if err != nil {
		return id, 0, err
	}
	config := a.config()
	if r == nil {
		setup, err := interruptible(ctx, func() ([]byte, error) { return config.Load(scenario, o) })
		id = a.definition().Identity(setup)
		id.Rules = cmp.Or(o.Rules, id.Rules)
		return id, -1, err
	}
	defer r.Close()
	id = r.Info().Identity
	if err := checkRules(scenario, id, o.Rules); err != nil {
		return id, 0, err
	}
	if o.Rules = id.Rules; o.Seed != nil || len(o.Set) > 0 || o.Difficulty != "" {
		id.Setup, err = interruptible(ctx, func() ([]byte, error) { return config.Override(r.Info().Identity.Setup, o) })
	}
	return id, r.Info().Last, err
}

// checkRules refuses a --rules that is not a replay's own. It is 0 if the flag was not given.
func checkRules(replay string, id lockstep.Identity, rules int) error {
	if rules != 0 && rules != id.Rules {
		return fmt.Errorf("%s plays rules %d, and a replay keeps its own: leave out --rules %d", replay, id.Rules, rules)
	}
	return nil
}

// openIfReplay returns nil for anything else. It leaves pipes alone, since they can be read only once.
func openIfReplay(path string) (*replays.Replay, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	r, err := replays.Open(path)
	if errors.Is(err, replays.ErrNotReplay) {
		return nil, nil
	}
	return r, err
}

// openGalaxy makes the game of an identity, as of a snapshot or else before its first step.
func (a *app) openGalaxy(ctx context.Context, id lockstep.Identity, snapshot []byte) (*galaxy.Galaxy, error) {
	game, err := interruptible(ctx, func() (lockstep.Game, error) { return a.definition().Restore(id, snapshot) })
	if err != nil {
		return nil, err
	}
	return game.(*galaxy.Galaxy), nil
}
