package view

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// secret stands for a number that the viewer may not know.
const secret = -1

type standing struct {
	Team     planet.Team `json:"team"`
	Ships    int         `json:"ships"`
	Planets  int         `json:"planets"`
	Lost     int         `json:"lost"` // ships; secret under rules 1 too
	Standing bool        `json:"standing"`
	Resigned bool        `json:"resigned"`
	Points   *int64      `json:"points,omitempty"` // once the time limit has ended the war, if it stands
}

func (v *viewer) standings(g *galaxy.Galaxy) []standing {
	all := make([]standing, g.Factions())
	timeUp := g.Over() && g.TimeLimit() > 0 && g.Steps() >= stepsIn(g.TimeLimit())
	for i := range all {
		f := planet.Faction(i)
		side := v.Side(f)
		all[i] = standing{Team: side.Team, Ships: side.Ships, Planets: side.Planets, Standing: side.Standing, Resigned: side.Resigned, Lost: secret}
		if v.privyTo(f) && g.RulesVersion() >= 2 {
			all[i].Lost = g.Losses(f)
		}
		if !v.privyTo(f) {
			// Who is out of the war is public, but a neutral was never in it.
			all[i].Ships, all[i].Planets, all[i].Standing = secret, secret, side.Standing || side.Neutral
		} else if timeUp && side.Standing && !side.Neutral {
			all[i].Points = new(g.Points(f))
		}
	}
	if v.fogged {
		v.countKnownPlanets(all)
	} else if v.cloaked != nil {
		v.discountCloaked(g, all)
	}
	return all
}

// countKnownPlanets gives the viewer's team those that were its own when it last saw them.
func (v *viewer) countKnownPlanets(all []standing) {
	for at := range v.Planets() {
		if seen := v.Planet(at); seen.Owned && v.Allied(seen.Owner) {
			all[seen.Owner].Planets++
		}
	}
}

func (v *viewer) discountCloaked(g *galaxy.Galaxy, all []standing) {
	for at := range g.Planets() {
		p := g.Inspect(at)
		for _, class := range v.cloaked {
			for _, ship := range p.OfClass(class) {
				all[ship.Faction].Ships -= int(flag(!v.Shows(ship)))
			}
		}
		for t := range p.Inbound() {
			all[t.Ship.Faction].Ships -= int(flag(v.mayHide(t.Ship.Faction, t.Ship.Class)))
		}
	}
}

// stepsIn rounds up.
func stepsIn(d fixed.Duration) int64 { return (int64(d) + int64(fixed.Step) - 1) / int64(fixed.Step) }
