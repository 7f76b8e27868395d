package galaxy

import (
	"iter"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet"
)

// Sight is all that one faction may know of the galaxy: the map, its own team, the planets that its team sees, and what it
// last saw of the rest. With no fog it sees every planet, though not through cloaks. Its methods only read.
type Sight struct {
	g       *Galaxy
	faction planet.Faction
	team    planet.Team
	all     bool
}

// Sighting is a planet as a team sees it, or last saw it. Its lists are not to be changed, and are valid until the galaxy changes.
type Sighting struct {
	Visible bool  // it is in sight now
	Known   bool  // it has ever been; if not, the rest is zero
	Step    int64 // at which it was seen

	Owner      planet.Faction // if Owned
	Owned      bool
	Squads     []combat.Squad   // but for enemies that are cloaked
	Structures []planet.Faction // that have any there
}

// Fog reports whether the match has fog of war.
func (g *Galaxy) Fog() bool { return g.terms.fog }

// Sight returns a faction's sight, which it shares with its team. Ask again after each step, since teams can change.
func (g *Galaxy) Sight(f planet.Faction) Sight { return Sight{g: g, faction: f, team: g.team(f)} }

// SightOfAll returns a sight for spectators, from which nothing is hidden. It has no faction.
func (g *Galaxy) SightOfAll() Sight { return Sight{g: g, all: true} }

// Faction returns whose sight it is.
func (s Sight) Faction() planet.Faction { return s.faction }

// Steps is [Galaxy.Steps].
func (s Sight) Steps() int64 { return s.g.step }

// RulesVersion is [Galaxy.RulesVersion].
func (s Sight) RulesVersion() int { return s.g.rules.Version }

// Classes is [Galaxy.Classes].
func (s Sight) Classes() []planet.Class { return s.g.Classes() }

// Matchups returns the estimates of fights between the match's classes.
func (s Sight) Matchups() *combat.Matchups { return s.g.matchups() }

// Planets is [Galaxy.Planets].
func (s Sight) Planets() int { return s.g.Planets() }

// Factions is [Galaxy.Factions].
func (s Sight) Factions() int { return s.g.Factions() }

// Wormholes returns a planet's wormholes, which everybody knows. They are not to be changed.
func (s Sight) Wormholes(at int) []Wormhole { return s.g.starMap[at].wormholes }

// Route is [Galaxy.RouteFor].
func (s Sight) Route(from, to int) []int { return s.g.RouteFor(s.faction, from, to) }

// Allied reports whether a faction is in the sight's team.
func (s Sight) Allied(f planet.Faction) bool { return s.all || s.g.team(f) == s.team }

// Side returns a faction's standing. In fog, Home and Ships are 0 for another team's. Planets is 0 for every faction, since
// a team doesn't know of the planets that it has lost unseen.
func (s Sight) Side(f planet.Faction) Faction {
	side := s.g.Faction(f)
	if s.g.terms.fog && !s.all {
		if side.Planets = 0; !s.Allied(f) {
			side.Home, side.Ships = 0, 0
		}
	}
	return side
}

// Sees reports whether a planet is in sight.
func (s Sight) Sees(at int) bool {
	return s.all || !s.g.terms.fog || s.g.planets[at].seeing.has(s.team)
}

// Shows reports whether a ship on a planet that is in sight can be seen.
func (s Sight) Shows(ship planet.Ship) bool { return !ship.Hidden || s.Allied(ship.Faction) }

// Ships yields the ships that can be seen on a planet, and none if it is out of sight. An enemy's has no order or stance.
func (s Sight) Ships(at int) iter.Seq[planet.Ship] {
	return func(yield func(planet.Ship) bool) {
		if !s.Sees(at) {
			return
		}
		p := s.g.planets[at].planet
		for row := range p.Len() {
			ship := p.Ship(row)
			if !s.Allied(ship.Faction) {
				ship.Order, ship.Stance = planet.Order{}, planet.Pursue
			}
			if s.Shows(ship) && !yield(ship) {
				return
			}
		}
	}
}

// Inbound yields the ships of the sight's team that are about to appear on a planet.
func (s Sight) Inbound(at int) iter.Seq[planet.Ship] {
	return func(yield func(planet.Ship) bool) {
		for t := range s.g.Inspect(at).Inbound() {
			if s.Allied(t.Ship.Faction) && !yield(t.Ship) {
				return
			}
		}
	}
}

// Planet returns a planet as the team sees it, or last saw it.
func (s Sight) Planet(at int) Sighting {
	if s.Sees(at) {
		return s.look(at)
	}
	m := &s.g.planets[at].memories
	if i, found := m.find(s.team); found {
		return m.list[i].Sighting
	}
	return Sighting{}
}

func (s Sight) look(at int) Sighting {
	entry := &s.g.planets[at]
	seen := Sighting{Visible: true, Known: true, Step: s.g.step, Squads: entry.planet.Squads(), Structures: entry.holders}
	seen.Owner, seen.Owned = s.g.owner(at)
	copied := false
	for _, hidden := range entry.hidden {
		if !s.Allied(hidden.Faction) {
			if !copied {
				seen.Squads, copied = slices.Clone(seen.Squads), true
			}
			seen.Squads = combat.AddSquad(seen.Squads, combat.Squad{Faction: hidden.Faction, Class: hidden.Class, Ships: -hidden.Ships})
		}
	}
	return seen
}

// Enemies returns the squads of a sighting that are the team's enemies, in a new slice.
func (s Sight) Enemies(seen Sighting) (enemies []combat.Squad) {
	for _, squad := range seen.Squads {
		if !s.Allied(squad.Faction) {
			enemies = append(enemies, squad)
		}
	}
	return enemies
}
