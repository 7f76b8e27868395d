package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// routingTable says for each planet how far one destination is, and which neighbour is next on a
// shortest way there.
type routingTable []struct{ next, hops int16 }

const noRoute = -1

// router finds routes. Its zero value is ready, and all that it holds is scratch space.
type router struct {
	queue  []int16
	before []int16 // on the safest way to each planet in the queue, plus 1
	danger []int64 // of that way
}

// fill fills a table by a breadth-first search from its destination, which points at itself.
func (r *router) fill(g *Galaxy, table *routingTable, to int) {
	*table = slices.Grow((*table)[:0], len(g.starMap))[:len(g.starMap)]
	t := *table
	for i := range t {
		t[i].next = noRoute
	}
	t[to].next, t[to].hops = int16(to), 0
	r.queue = append(r.queue[:0], int16(to))
	for i := 0; i < len(r.queue); i++ {
		at := r.queue[i]
		for _, w := range g.starMap[at].wormholes {
			if t[w.To].next == noRoute {
				t[w.To].next, t[w.To].hops = at, t[at].hops+1
				r.queue = append(r.queue, int16(w.To))
			}
		}
	}
}

// trip is a faction's way between two planets.
type trip struct {
	by       planet.Faction
	from, to int
	mouth    fixed.Pos // by which it must leave, unless that is the centre
}

// safest returns the shortest route with the least enemy strength, from the last planet back to the second. It is
// empty if there is none, and valid until the router's next use.
func (r *router) safest(g *Galaxy, table routingTable, t trip) []int16 {
	if r.before == nil {
		r.before, r.danger = make([]int16, len(table)), make([]int64, len(table))
	}
	r.queue, r.danger[t.from] = append(r.queue[:0], int16(t.from)), 0
	for i := 0; i < len(r.queue) && table[t.from].next != noRoute; i++ {
		at := r.queue[i]
		danger := r.danger[at] + g.enemyStrength(t.by, int(at))
		for _, w := range g.starMap[at].wormholes {
			if table[w.To].hops >= table[at].hops || i == 0 && t.mouth != (fixed.Pos{}) && t.mouth != w.Mouth {
				continue
			}
			if r.before[w.To] == 0 {
				r.queue = append(r.queue, int16(w.To))
			} else if r.danger[w.To] <= danger {
				continue
			}
			r.before[w.To], r.danger[w.To] = at+1, danger
		}
	}
	seen := len(r.queue)
	for at := int16(t.to); r.before[at] != 0; at = r.before[at] - 1 {
		r.queue = append(r.queue, at)
	}
	for _, at := range r.queue[:seen] {
		r.before[at] = 0
	}
	return r.queue[seen:]
}

// enemyStrength returns the hull, when whole, of the enemies that can fight and that a faction knows of at a planet.
func (g *Galaxy) enemyStrength(f planet.Faction, at int) (hull int64) {
	for _, s := range g.Sight(f).Planet(at).Squads {
		if class := &g.Classes()[s.Class]; canFight(class) && g.team(s.Faction) != g.team(f) {
			hull += int64(s.Ships) * int64(class.Hull)
		}
	}
	return hull
}

// Route returns the planets on a way with the fewest wormholes, from the one after from up to to. It is
// empty if there is no way.
func (g *Galaxy) Route(from, to int) (route []int) {
	var table routingTable
	new(router).fill(g, &table, to)
	for at := from; at != to && table[at].next != noRoute; at = int(table[at].next) {
		route = append(route, int(table[at].next))
	}
	return route
}

// RouteFor returns the route that a faction's ships would take now: of the shortest, the one with the least
// known enemy strength. They choose again at each planet. Under rules 1 it is [Galaxy.Route].
func (g *Galaxy) RouteFor(f planet.Faction, from, to int) (route []int) {
	if g.rules.Version < 2 {
		return g.Route(from, to)
	}
	var r router
	var table routingTable
	r.fill(g, &table, to)
	for _, at := range slices.Backward(r.safest(g, table, trip{by: f, from: from, to: to})) {
		route = append(route, int(at))
	}
	return route
}

// routeCache keeps the routing tables of the latest destinations.
type routeCache struct {
	router
	tables [256]routingTable // by destination, modulo the length
	// hops has the answers of nextHop in this step. They depend on the enemy, so no step may see another's.
	hops map[trip]int
}

// nextHop returns the second planet of a trip, or noRoute.
func (g *Galaxy) nextHop(t trip) int {
	if t.to < 0 || t.to >= len(g.starMap) || t.to == t.from {
		return noRoute
	}
	if slices.ContainsFunc(g.starMap[t.from].wormholes, func(w Wormhole) bool { return w.To == t.to }) {
		return t.to
	}
	c := &g.routes
	table := &c.tables[t.to%len(c.tables)]
	if *table == nil || int((*table)[t.to].next) != t.to {
		c.fill(g, table, t.to)
	}
	next, known := c.hops[t]
	if !known {
		next = int((*table)[t.from].next)
		if g.rules.Version >= 2 {
			if route := c.safest(g, *table, t); len(route) > 0 {
				next = int(route[len(route)-1])
			}
			c.hops[t] = next
		}
	}
	return next
}

// travelOrder returns the order that takes a faction's ship from one planet towards another.
func (g *Galaxy) travelOrder(f planet.Faction, from, to int) (order planet.Order, ok bool) {
	next := g.nextHop(trip{by: f, from: from, to: to})
	if next == noRoute {
		return planet.Order{}, false
	}
	return planet.Order{Kind: planet.Travel, To: g.starMap[from].mouthTo(next), Dest: int32(to)}, true
}

// Send orders a faction's chosen ships at one planet to another, by [Galaxy.RouteFor], and returns
// how many obeyed. Like [Galaxy.Edit], it is for commands and planners.
func (g *Galaxy) Send(from int, f planet.Faction, chosen func(planet.Ship) bool, to int) int {
	order, ok := g.travelOrder(f, from, to)
	if !ok {
		return 0
	}
	return g.Edit(from).Order(f, chosen, order)
}

// forward hands a ship that has left a planet to the next on its way. That planet may be owed time:
// the trip is longer than a bundle, so the arrival is in its future still.
func (g *Galaxy) forward(from int, t planet.Traveller) {
	f, order := t.Ship.Faction, t.Ship.Order
	next := g.nextHop(trip{f, from, int(order.Dest), order.To})
	if next == noRoute {
		// Only a mod's order can lead nowhere. The ship comes back where it left.
		g.touch(from).Expect(t, t.Ship.Pos, planet.Order{})
		return
	}
	if g.rules.Version >= 2 && order.To != g.starMap[from].mouthTo(next) {
		// The trip was queued behind an escort, which has since led to another planet. It starts again from here.
		order, _ = g.travelOrder(f, from, int(order.Dest))
		g.touch(from).Expect(t, t.Ship.Pos, order)
		return
	}
	// An escort goes one planet at a time, so as not to outrun the ship that it follows.
	var onward planet.Order
	if order.Target == 0 || g.rules.Version < 2 {
		onward, _ = g.travelOrder(f, next, int(order.Dest))
	}
	g.touch(next).Expect(t, g.starMap[next].mouthTo(from), onward)
}
