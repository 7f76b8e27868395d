package galaxy

import (
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Brain plays a faction as a person has to: it knows only what its team does, and acts only by commands. The same one can
// serve as a planner, through [PlannerOf], and in a bot, through [NewBotWith].
type Brain interface {
	state.Describer

	// Decide returns the commands for one planet that the faction owns or is on, in bounded time. It is called for each
	// once a second, or less often if the faction's difficulty is lower.
	Decide(s Sight, at int) []Command
}

// PlannerOf returns a planner that plays by a brain.
func PlannerOf(b Brain) Planner { return brainPlanner{b} }

type brainPlanner struct{ Brain }

func (p brainPlanner) Plan(g *Galaxy, f planet.Faction, at int) {
	if (g.step/secondSteps+int64(at))%g.factions[f].difficulty.pause() != 0 {
		return
	}
	for _, c := range p.Decide(g.Sight(f), at) {
		c.Apply(g, f)
	}
}

// pause returns how many seconds a brain takes to come back to a planet.
func (d Difficulty) pause() int64 { return [...]int64{Easy: 8, Normal: 4, Hard: 1}[d] }
