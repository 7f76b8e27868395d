package determinism

import "strings"

const (
	engine = "github.com/starstep-engine/starstep/"
	sealed = engine + "planet/internal/rules1/"
)

// stepRoots are where the engine enters a game's code during a step.
var stepRoots = inEngine(
	"lockstep.Game.Step",
	"planet.System.Run", "planet.Alarm.NextAlarm",
	"combat.Structures.Hostile", "combat.Structures.Nearest", "combat.Structures.Part",
	"combat.Structures.Around", "combat.Structures.Damage", "combat.Stacks.Tops",
	"galaxy.Command.Apply", "galaxy.Checker.Check", "galaxy.Director.Step", "galaxy.Planner.Plan",
	"galaxy.Brain.Decide", "galaxy.Holder.Holders", "galaxy.Mod.Advise", "galaxy.Mod.AllowsDraw",
)

// setupRoots must be deterministic too, but what they write need not be described: a snapshot is
// loaded into a game that has been set up already.
var setupRoots = inEngine(
	"lockstep.Definition.New", "lockstep.Game.Seats", "lockstep.Ender.Over",
	"galaxy.Mod.Start", "galaxy.Mod.Commands", "galaxy.Command.Fields", "galaxy.PlannerKind.New",
)

const describeRoot = engine + "state.Describer.Describe"

func inEngine(names ...string) []string {
	for i := range names {
		names[i] = engine + names[i]
	}
	return names
}

func isEngine(path string) bool { return strings.HasPrefix(path, engine) }
