package game

import (
	"time"

	"example.com/game/tower"
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// hooks implements every interface that the galaxy calls.
type hooks struct{}

func (hooks) Name() string { return "hooks" }

func (hooks) Describe(*state.Visitor) { time.Sleep(1) } // want: a clock, reached from hooks.Describe

func (hooks) Fields(*galaxy.Fields) { time.Sleep(1) } // want: a clock, reached from hooks.Fields

func (hooks) Apply(*galaxy.Galaxy, planet.Faction) { time.Sleep(1) } // want: a clock, reached from hooks.Apply

func (hooks) Check(*galaxy.Galaxy, planet.Faction) error { panic(time.Now()) } // want: a clock, reached from hooks.Check

func (hooks) Step(*galaxy.Galaxy) { time.Sleep(1) } // want: a clock, reached from hooks.Step

func (hooks) Plan(*galaxy.Galaxy, planet.Faction, int) { time.Sleep(1) } // want: a clock, reached from hooks.Plan

func (hooks) Decide(galaxy.Sight, int) []galaxy.Command { panic(time.Now()) } // want: a clock, reached from hooks.Decide

func (hooks) Holders() []planet.Faction { panic(time.Now()) } // want: a clock, reached from hooks.Holders

func (hooks) Run(*planet.Planet) { time.Sleep(1) } // want: a clock, reached from hooks.Run

func (hooks) NextAlarm(*planet.Planet) int64 { panic(time.Now()) } // want: a clock, reached from hooks.NextAlarm

func (hooks) Over() bool { panic(time.Now()) } // want: a clock, reached from hooks.Over

type walls struct{ combat.Structures }

func (walls) Damage(combat.PartID, fixed.Amount) { time.Sleep(1) } // want: a clock, reached from walls.Damage

var definition = lockstep.Definition{
	New: func(int, []byte) (lockstep.Game, error) { panic(time.Now()) }, // want: a clock, reached from New in definition
}

func start(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
	g.Edit(0).Attach("tower", &tower.Tower{})
	g.SetJudge(func(*galaxy.Galaxy) { time.Sleep(1) }) // want: a clock, reached from start
}

func newMod() galaxy.Mod {
	advise := func(*galaxy.Galaxy, planet.Faction, int) galaxy.Command { panic(time.Now()) } // want: a clock, reached from advise in newMod
	mod := galaxy.Mod{
		Start:    start,
		Advise:   advise,
		Commands: []func() galaxy.Command{func() galaxy.Command { panic(time.Now()) }},     // want: a clock
		Planners: []galaxy.PlannerKind{{New: func() galaxy.Planner { panic(time.Now()) }}}, // want: a clock

		// These are for front ends.
		AdviseBot: func(*galaxy.Galaxy, planet.Faction, int) galaxy.Command { panic(time.Now()) },
		Report:    func(*galaxy.Galaxy) any { return 0.5 },
		Brief:     func(*galaxy.Galaxy, planet.Faction) galaxy.Briefing { panic(time.Now()) },
	}
	mod.AllowsDraw = func(*galaxy.Galaxy) bool { panic(time.Now()) } // want: a clock
	return mod
}

// The step searches too, but with a filter of its own.
func highlight(p *planet.Planet) {
	p.Within(fixed.Pos{}, 0, planet.Query{Match: func(planet.Ship) bool { return time.Now().IsZero() }})
}
