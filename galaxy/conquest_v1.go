// Sealed: replays depend on every number in this file. A better planner is a new version, beside it.

package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// conquestV1 is the built-in planner, version 1. A faction has one offensive at a time: its planets
// propose targets, the best is chosen, spare ships gather beside it, and they go in when they are
// strong enough. Meanwhile any planet falls on a neighbour that is much weaker.
type conquestV1 struct {
	offensive offensive
	proposal  offensive // the best so far, while there is no offensive
	since     int64     // the step at which the last offensive began or ended
}

// offensive is a planet to take. The zero value is none.
type offensive struct {
	target, rally int32 // planets plus 1
	price         int64 // the lower the better
}

const (
	proposalSteps = 30   // how long planets have to propose targets
	patienceSteps = 3000 // how long an offensive may take
	searchPlanets = 64   // how many planets one plan may look at
	smallestFleet = 5    // fewer ships wait for more
	garrison      = 4    // the ships that stay on a planet beside an enemy's
)

// sortie is a decision to send a planet's free ships, less some that stay.
type sortie struct {
	to, stay int
}

func (c *conquestV1) Describe(v *state.Visitor) {
	v.Group("offensive", &c.offensive)
	v.Group("proposal", &c.proposal)
	state.Int(v, "since", &c.since)
}

func (o *offensive) Describe(v *state.Visitor) {
	state.Int(v, "target", &o.target)
	state.Int(v, "rally", &o.rally)
	state.Int(v, "price", &o.price)
}

// planets returns the offensive's target and rally, and false if it has none.
func (o *offensive) planets(g *Galaxy) (target, rally int, ok bool) {
	exists := func(i int32) bool { return i > 0 && int(i) <= g.Planets() }
	return int(o.target - 1), int(o.rally - 1), exists(o.target) && exists(o.rally)
}

func (c *conquestV1) Plan(g *Galaxy, f planet.Faction, at int) {
	if s, ok := c.decide(g, f, at); ok {
		g.Send(at, f, func(ship planet.Ship) bool { return s.takes(g, ship) }, s.to)
	}
}

// takes reports whether the next of a faction's ships goes.
func (s *sortie) takes(g *Galaxy, ship planet.Ship) bool {
	if !free(g, ship) {
		return false
	}
	s.stay--
	return s.stay < 0
}

// free reports whether a ship is a warship with nothing to do.
func free(g *Galaxy, ship planet.Ship) bool {
	class := &g.Classes()[ship.Class]
	return ship.Order.Kind == planet.Idle && class.Damage > 0 && class.Speed > 0
}

// decide reads the galaxy, and changes only the planner.
func (c *conquestV1) decide(g *Galaxy, f planet.Faction, at int) (sortie, bool) {
	if g.enemiesAt(at, f) {
		return sortie{}, false
	}
	c.review(g, f, at)
	var ships int
	var hull int64
	for _, ship := range g.Inspect(at).Ships() {
		if ship.Faction == f && free(g, ship) {
			ships++
			hull += int64(ship.Hull)
		}
	}
	stay, weakest, least := 0, noRoute, int64(0)
	for _, w := range g.starMap[at].wormholes[:min(len(g.starMap[at].wormholes), searchPlanets)] {
		if !wanted(g, f, w.To) {
			continue
		}
		if owner, ok := g.owner(w.To); ok && g.factions[owner].control != None {
			stay = garrison
		}
		if d := defence(g, f, w.To); weakest == noRoute || d < least {
			weakest, least = w.To, d
		}
	}
	target, rally, planned := c.offensive.planets(g)
	// As patience runs out, the odds asked for fall from 2 to 1 down to 1 to 2.
	odds := 200 - 150*(g.step-c.since)/patienceSteps
	switch {
	case ships < smallestFleet+stay && (weakest == noRoute || least > 0 || ships <= stay):
		return sortie{}, false
	case weakest != noRoute && hull >= 2*least:
		return sortie{weakest, stay}, true
	case planned && at == rally:
		return sortie{target, stay}, hull*100 >= odds*defence(g, f, target)
	}
	return sortie{rally, stay}, planned
}

// review ends an offensive that is won or stale, and takes a planet's proposal for the next.
func (c *conquestV1) review(g *Galaxy, f planet.Faction, at int) {
	if target, _, ok := c.offensive.planets(g); ok {
		if !wanted(g, f, target) || g.step-c.since > patienceSteps {
			// The last rally is kept, since the fleet is near it.
			c.offensive.target, c.since = 0, g.step
		}
		return
	}
	if _, _, ok := c.proposal.planets(g); ok && g.step-c.since >= proposalSteps {
		c.offensive, c.proposal, c.since = c.proposal, offensive{}, g.step
		return
	}
	c.propose(g, f, at)
}

// propose searches outwards from a planet for targets, and stops at the first planet that borders any.
func (c *conquestV1) propose(g *Galaxy, f planet.Faction, at int) {
	fleet := g.starMap[g.factions[f].home].at
	if last := int(c.offensive.rally) - 1; last >= 0 && last < g.Planets() {
		fleet = g.starMap[last].at
	}
	var room [searchPlanets]int32
	queue, found := append(room[:0], int32(at)), false
	for next, looked := 0, 0; next < len(queue) && !found; next++ {
		for _, w := range g.starMap[queue[next]].wormholes {
			if looked++; looked > 4*searchPlanets {
				return
			}
			if wanted(g, f, w.To) {
				// Going as far as from one planet to the next is as bad as 2,000 points of hull.
				way := int64(g.starMap[w.To].at.Sub(fleet).Len() / fixed.Unit)
				price := max(0, defence(g, f, w.To)) + way*int64(20*fixed.Point)
				if found = true; c.proposal.target == 0 || price < c.proposal.price {
					c.proposal = offensive{int32(w.To) + 1, queue[next] + 1, price}
				}
			} else if len(queue) < len(room) && !slices.Contains(queue, int32(w.To)) {
				queue = append(queue, int32(w.To))
			}
		}
	}
}

// wanted reports whether a faction has a planet to take, or to clear of enemies.
func wanted(g *Galaxy, f planet.Faction, at int) bool {
	return !g.ownedByTeam(at, f) || g.enemiesAt(at, f)
}

// defence returns the hull of a faction's armed enemies at a planet, less that of its friends.
func defence(g *Galaxy, f planet.Faction, at int) (hull int64) {
	for _, other := range g.planets[at].forces {
		if other.armed > 0 && g.team(other.faction) == g.team(f) {
			hull -= other.hull
		} else if other.armed > 0 {
			hull += other.hull
		}
	}
	return hull
}
