package view

import (
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// sight says which ships a tab is kept from knowing of. The zero sight, a spectator's, hides none.
type sight struct {
	rules   *planet.Rules
	team    planet.Team
	cloaked []planet.ClassID
}

func sightOf(g *galaxy.Galaxy, f planet.Faction) sight {
	s := sight{rules: g.Inspect(0).Rules(), team: g.Faction(f).Team}
	for i := range s.rules.Classes {
		if s.rules.Classes[i].Cloaked {
			s.cloaked = append(s.cloaked, planet.ClassID(i))
		}
	}
	return s
}

// mayHide reports whether a faction's ships of a class are enemies with a cloak. In a wormhole, those are all hidden.
func (s sight) mayHide(f planet.Faction, c planet.ClassID) bool {
	return slices.Contains(s.cloaked, c) && s.rules.Factions[f].Team != s.team
}

func (s sight) hides(ship planet.Ship) bool {
	return ship.Hidden && s.mayHide(ship.Faction, ship.Class)
}

// unseen counts the hidden ships.
type unseen struct {
	onPlanet  map[int]int32
	ofFaction map[planet.Faction]int // those in wormholes too
}

func (s sight) count(g *galaxy.Galaxy) (u unseen) {
	if s.cloaked == nil {
		return u
	}
	u = unseen{map[int]int32{}, map[planet.Faction]int{}}
	for at := range g.Planets() {
		p := g.Inspect(at)
		for _, class := range s.cloaked {
			for _, ship := range p.OfClass(class) {
				if s.hides(ship) {
					u.onPlanet[at]++
					u.ofFaction[ship.Faction]++
				}
			}
		}
		for t := range p.Inbound() {
			if s.mayHide(t.Ship.Faction, t.Ship.Class) {
				u.ofFaction[t.Ship.Faction]++
			}
		}
	}
	return u
}
