package galaxy

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/lockstep"
)

// Rules is the newest version of the rules.
const Rules = 2

// Limits of a scenario.
const (
	MaxPlanets = 10_000
	MaxShips   = 20_000_000

	maxFleets        = 200_000
	maxObstacles     = 400_000
	maxScenarioBytes = 32 << 20
)

// Errors that mean bad input. Each is wrapped with the place and the cause.
var (
	ErrScenario = errors.New("bad scenario")
	ErrCommand  = errors.New("bad command")
	ErrMod      = errors.New("wrong mods")
)

// Config is a program's build of the game. Its zero value is the plain galaxy on every CPU.
type Config struct {
	Mods []Mod

	// Workers is how many planets can run at once; 0 means one for each CPU. Like Portable, it
	// changes no hash.
	Workers int

	// Portable turns the vector kernels off.
	Portable bool
}

// Definition returns the game as matches and replays know it.
func (c Config) Definition() lockstep.Definition {
	return lockstep.Definition{
		Name:  "starstep",
		Rules: Rules,
		New: func(rules int, setup []byte) (lockstep.Game, error) {
			g, err := c.New(rules, setup)
			if err != nil {
				return nil, err
			}
			return g, nil
		},
	}
}

// New returns the galaxy of a setup before its first step, under a version of the rules. A setup
// that was resolved for other rules loads too: older rules skip the keys that came after them.
func (c Config) New(rules int, setup []byte) (*Galaxy, error) {
	if err := checkRules(rules); err != nil {
		return nil, err
	}
	loaded, err := c.loadedMods()
	if err != nil {
		return nil, err
	}
	tree, err := parseSetup(setup)
	if err != nil {
		return nil, err
	}
	g, err := c.build(loaded, rules, tree, false)
	if err != nil {
		return nil, scenarioError("", nil, err)
	}
	return g, nil
}

func checkRules(rules int) error {
	if rules < 1 || rules > Rules {
		return fmt.Errorf("%w: it has rules %d, and this program's newest are rules %d", lockstep.ErrOtherRules, rules, Rules)
	}
	return nil
}

func parseSetup(setup []byte) (document.Table, error) {
	if len(setup) > maxScenarioBytes {
		return nil, fmt.Errorf("%w: the setup is larger than %d MiB", ErrScenario, maxScenarioBytes>>20)
	}
	tree, err := document.FromJSON(setup)
	if err != nil {
		return nil, fmt.Errorf("%w: the setup is %w", ErrScenario, err)
	}
	return tree, nil
}
