package galaxy

import (
	"embed"
	"io/fs"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/galaxy/internal/rules1"
)

var (
	//go:embed classes.toml
	builtInClasses string
	//go:embed scenarios
	builtInScenarios embed.FS
)

const (
	coreName       = "galaxy"
	defaultPlanner = "conquest"
)

// coreMod returns what is built in, as a mod whose version is that of the rules. A key or command
// that rules 1 lack must be listed in its Additions.
func coreMod() Mod {
	scenarios, _ := fs.Sub(builtInScenarios, "scenarios") // fails only on a malformed path
	return Mod{
		Name:      coreName,
		Version:   Rules,
		Editions:  []Edition{editionV1()},
		Keys:      []string{"seed", "settings", "class", "faction", "planet", "fleet", "generate", "reinforcements", "obstacle"},
		Classes:   builtInClasses,
		Scenarios: scenarios,
		Commands: []func() Command{
			func() Command { return &View{} },
			func() Command { return &Move{Ships: AllShips()} },
			func() Command { return &Attack{Ships: AllShips()} },
			func() Command { return &Stop{Ships: AllShips()} },
			func() Command { return &Travel{Ships: AllShips()} },
			func() Command { return &Resign{} },
			func() Command { return &SetStance{Ships: AllShips()} },
			func() Command { return &AttackMove{Ships: AllShips()} },
			func() Command { return &Patrol{Ships: AllShips()} },
			func() Command { return &Escort{Ships: AllShips()} },
			func() Command { return &Rally{} },
			func() Command { return &Lineup{Difficulty: Normal} },
		},
		Additions: []Addition{{Version: 2, Keys: []string{"obstacle"}, Commands: []string{"stance", "attack_move", "patrol", "escort", "rally", "lineup"}}},
		Planners:  []PlannerKind{plannerV1(), {defaultPlanner, 2, func() Planner { return PlannerOf(new(conquest)) }}},
	}
}

// defaults are what resolving writes into a scenario, beside its mods' classes and planners.
type defaults struct {
	settings       Settings
	reinforcements document.Table
	generate       func(scenario document.Table) error
}

// defaultsOf returns the defaults of a version of the rules. Setups record them, so the newest are
// free to change: replace a sealed value here, and leave it as it is there.
func defaultsOf(rules int, used []Mod) defaults {
	if rules == 1 {
		return defaultsV1()
	}
	return defaults{settings: settingsV1(), reinforcements: rules1.Reinforcements(), generate: func(scenario document.Table) error { return generate(scenario, used) }}
}

// defaultPlace is where on the map a planet with no at key lies, from rules 2 on. It is free to
// change in the same way.
func defaultPlace(i, planets int) fixed.Pos { return rules1.Place(i, planets) }
