package galaxy

import (
	"cmp"
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Director is a mod's part at the galaxy's level, such as credits, a threat level or a mission's triggers. What it
// describes is hashed and saved. Systems may read it, since it never changes while planets run, though a background
// planet then sees it as it is up to a bundle later.
type Director interface {
	state.Describer

	// Step is called at the end of every step, after the planners. It may do all that a command may.
	Step(g *Galaxy)
}

type namedDirector struct {
	name string
	Director
}

// Direct adds a director, which steps after those added before it. Only [Mod.Start] may call it.
func (g *Galaxy) Direct(name string, d Director) {
	g.directors = append(g.directors, namedDirector{name, d})
}

// Director returns the director that was added under a name, or nil.
func (g *Galaxy) Director(name string) Director {
	for _, d := range g.directors {
		if d.name == name {
			return d.Director
		}
	}
	return nil
}

// Listen has planets make some kinds of report, for [planet.Planet.Reports] and [Galaxy.Reports]. Only [Mod.Start] may
// call it. Rules 1 make none but a system's own.
func (g *Galaxy) Listen(kinds combat.ReportKind) { g.rules.Listened |= kinds }

// ReportDelay is how many steps a report takes to reach the directors. Every planet has run a step by then, so it is the
// same on every tier.
const ReportDelay = MaxBundle

// Report is a [combat.Report], with the planet that made it.
type Report struct {
	Planet int
	combat.Report
}

// Reports returns, to a director, what happened [ReportDelay] steps ago, planet by planet. It has the kinds that any
// mod listens for and those that systems send, so check each one's Kind. Hits are many, so only systems get them.
func (g *Galaxy) Reports() []Report { return g.delivered }

// collect keeps a planet's reports until they are due.
func (g *Galaxy) collect(at int, reports []combat.Report) {
	for i := 0; i < len(reports) && len(g.directors) > 0; i++ {
		if reports[i].Kind != combat.ReportHit {
			g.reports = append(g.reports, Report{at, reports[i]})
		}
	}
}

// direct steps the directors.
func (g *Galaxy) direct() {
	g.reports = slices.DeleteFunc(g.reports, func(r Report) bool {
		due := r.Step <= g.step-ReportDelay
		if due {
			g.delivered = append(g.delivered, r)
		}
		return due
	})
	slices.SortStableFunc(g.delivered, func(a, b Report) int { return cmp.Compare(a.Planet, b.Planet) })
	for _, d := range g.directors {
		d.Step(g)
		g.commitChanges()
	}
	g.delivered = g.delivered[:0]
}

func (g *Galaxy) describeDirectors(v *state.Visitor) {
	for _, d := range g.directors {
		v.Group(d.name, d)
	}
}

func (g *Galaxy) describeReport(v *state.Visitor, r *Report) {
	describeIndex(v, "planet", &r.Planet, 0, g.Planets()-1)
	state.Int(v, "kind", &r.Kind)
	state.Int(v, "step", &r.Step)
	v.Section("ship", func(v *state.Visitor) { g.describeParty(v, &r.Ship) })
	state.Int(v, "part", &r.Part)
	state.Int(v, "x", &r.Pos.X)
	state.Int(v, "y", &r.Pos.Y)
	v.Section("by", func(v *state.Visitor) { g.describeParty(v, &r.By) })
	v.String("topic", &r.Topic)
	state.Int(v, "value", &r.Value)
}

func (g *Galaxy) describeParty(v *state.Visitor, p *combat.Party) {
	state.Int(v, "id", &p.ID)
	state.Int(v, "faction", &p.Faction)
	state.Int(v, "class", &p.Class)
	if v.Loading() && *p != (combat.Party{}) && (int(p.Faction) >= g.Factions() || int(p.Class) >= len(g.Classes())) {
		v.Fail(errors.New("there is no such faction or class"))
	}
}

// Spawn puts a new ship on a planet now, and returns its ID, or 0 if there are none left. Like [Galaxy.Edit], it is for
// [Mod.Start], commands, planners and directors.
func (g *Galaxy) Spawn(at int, l planet.Launch) planet.ShipID {
	g.Edit(at)
	return g.spawn(at, l)
}
