package view

import (
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// rally is where a faction's new ships go from a planet, or from one station on it.
type rally struct {
	place
	Planet  int       `json:"planet"`
	From    int       `json:"from"`
	Station *[3]int16 `json:"station,omitempty"` // its cell
}

// ralliesAt returns the rally points that lead from a planet, and how many machines it read for them.
func ralliesAt(g *galaxy.Galaxy, at int, faction int32) (rallies []rally, machines int) {
	if faction == nobody {
		return nil, 0
	}
	add := func(to galaxy.RallyPoint, station *[3]int16) {
		if to.Planet >= 0 && to.Planet < g.Planets() { // a snapshot may name any
			rallies = append(rallies, rally{placeOf(to.At), to.Planet, at, station})
		}
	}
	if to, ok := g.RallyPoint(planet.Faction(faction), at); ok {
		add(to, nil)
	}
	for _, b := range economy.At(g, at).Bases() {
		if int32(b.Owner()) != faction {
			continue
		}
		for _, m := range b.Machines() {
			if machines++; m.Rallies {
				cell := cellOf(m)
				add(m.Rally, &cell)
			}
		}
	}
	return rallies, machines
}
