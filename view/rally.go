package view

import (
	"fmt"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// rally is where a faction's new ships go from a yard.
type rally struct {
	place
	Planet int    `json:"planet"`
	From   int    `json:"from"`
	Yard   string `json:"yard"`
}

// yard is a [Yard] as the page gets it.
type yard struct {
	place
	Name  string `json:"name"`
	Shape Shape  `json:"shape"`
}

// yards returns a faction's yards on a planet. The first is the planet itself, and has no name.
func (all extensions) yards(g *galaxy.Galaxy, f planet.Faction, at int) []Yard {
	yards := []Yard{{Command: func(r galaxy.Rally) galaxy.Command { return &r }}}
	if to, ok := g.RallyPoint(f, at); ok {
		yards[0].Rally = new(to)
	}
	for _, e := range all {
		if e.Yards == nil {
			continue
		}
		for _, y := range e.Yards(g, f, at) {
			y.Shape = e.onPage(y.Shape)
			yards = append(yards, y)
		}
	}
	return yards
}

// describeYards leaves out those whose command the match lacks.
func describeYards(g *galaxy.Galaxy, yards []Yard) []yard {
	out := []yard{}
	for _, y := range yards {
		if has(g, y.Command(galaxy.Rally{})) {
			out = append(out, yard{placeOf(y.Pos), y.Name, y.Shape})
		}
	}
	return out
}

// ralliesOf returns the rally points of the yards on a planet.
func ralliesOf(g *galaxy.Galaxy, at int, yards []Yard) (rallies []rally) {
	for _, y := range yards {
		if to := y.Rally; to != nil && to.Planet >= 0 && to.Planet < g.Planets() { // a snapshot may name any
			rallies = append(rallies, rally{placeOf(to.At), to.Planet, at, y.Name})
		}
	}
	return rallies
}

func (all extensions) setRally(r request) order {
	return func(g *galaxy.Galaxy, by planet.Faction) ([]galaxy.Command, error) {
		for _, y := range all.inSight(g.Sight(by), r.Planet).yards(g, by, r.Planet) {
			if y.Name == r.Name {
				c := galaxy.Rally{Planet: r.Planet, To: galaxy.RallyPoint{Planet: r.To, At: r.At.pos()}, Clear: !r.On}
				return []galaxy.Command{y.Command(c)}, checkRoute(g, r.Planet, r.To)
			}
		}
		return nil, fmt.Errorf("%s is gone", r.Name)
	}
}
