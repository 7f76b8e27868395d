package view

import (
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// maxCurves is how many factions the graphs show, beside the viewer's own.
const maxCurves = 10

// graphs are the course of a war.
type graphs struct {
	Steps  []int64 `json:"steps"`
	Curves []curve `json:"curves"`
}

// curve is one faction's figures, by sample.
type curve struct {
	Faction planet.Faction `json:"faction"`
	Ships   []int32        `json:"ships"`
	Planets []int32        `json:"planets"`
	Lost    []int32        `json:"lost"`
}

// describeGraphs returns nil while fog hides the war.
func describeGraphs(g *galaxy.Galaxy, v *viewer) *graphs {
	if v.fogged {
		return nil
	}
	out := &graphs{Curves: []curve{}}
	for i := range g.Factions() {
		if f := planet.Faction(i); !g.Faction(f).Neutral && len(out.Curves) < maxCurves || int32(f) == v.faction {
			out.Curves = append(out.Curves, curve{Faction: f})
		}
	}
	for s := range g.History() {
		out.Steps = append(out.Steps, s.Step)
		for i := range out.Curves {
			c := &out.Curves[i]
			c.Ships, c.Planets, c.Lost = append(c.Ships, s.Ships[c.Faction]), append(c.Planets, s.Planets[c.Faction]), append(c.Lost, s.Lost[c.Faction])
		}
	}
	return out
}
