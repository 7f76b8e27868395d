package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// mouthDistance is how far from a planet's centre its wormholes open.
const mouthDistance = 1500 * fixed.Unit

// Wormhole leads from one planet to another, which has one that leads back.
type Wormhole struct {
	To    int
	Mouth fixed.Pos // on the side that faces To on the map
}

// mapNode is what never changes about a planet.
type mapNode struct {
	name      string
	at        fixed.Pos
	wormholes []Wormhole // in the order of their planets
}

// mouthTo returns where the wormhole to a neighbour opens.
func (c *mapNode) mouthTo(neighbour int) fixed.Pos {
	i, _ := slices.BinarySearchFunc(c.wormholes, neighbour, func(w Wormhole, to int) int { return cmp.Compare(w.To, to) })
	return c.wormholes[i].Mouth
}

// link opens the wormholes, given for each planet the planets that it links to.
func (g *Galaxy) link(links [][]int) {
	neighbours := make([][]int, len(links))
	for from, list := range links {
		for _, to := range list {
			neighbours[from], neighbours[to] = append(neighbours[from], to), append(neighbours[to], from)
		}
	}
	for from, list := range neighbours {
		slices.Sort(list)
		c := &g.starMap[from]
		for _, to := range slices.Compact(list) {
			way := g.starMap[to].at.Sub(c.at)
			if way == (fixed.Pos{}) {
				way.X = fixed.Dist(to - from)
			}
			scale := func(d fixed.Dist) fixed.Dist { return fixed.Dist(int64(d) * int64(mouthDistance) / int64(way.Len())) }
			c.wormholes = append(c.wormholes, Wormhole{to, fixed.Pos{X: scale(way.X), Y: scale(way.Y)}})
		}
	}
}

// routingTable says for each planet which neighbour is next on the shortest way to one destination.
type routingTable []int16

const noRoute = -1

// fillRoutes fills a table by a breadth-first search from its destination, which points at itself.
// The queue has room for every planet.
func (g *Galaxy) fillRoutes(table routingTable, queue []int16, to int) {
	for i := range table {
		table[i] = noRoute
	}
	table[to] = int16(to)
	for queue = append(queue[:0], int16(to)); len(queue) > 0; queue = queue[1:] {
		for _, w := range g.starMap[queue[0]].wormholes {
			if table[w.To] == noRoute {
				table[w.To] = queue[0]
				queue = append(queue, int16(w.To))
			}
		}
	}
}

// Route returns the planets that ships pass on the way with the fewest wormholes, from the one after
// from up to to. It is empty if there is no way.
func (g *Galaxy) Route(from, to int) []int {
	table := make(routingTable, len(g.starMap))
	g.fillRoutes(table, make([]int16, len(table)), to)
	var route []int
	for at := from; at != to && table[at] != noRoute; at = int(table[at]) {
		route = append(route, int(table[at]))
	}
	return route
}

// routeCache keeps the routing tables of the latest destinations.
type routeCache struct {
	tables [256]routingTable // by destination, modulo the length
	queue  []int16
}

// nextHop returns the planet after from on the way to another, or noRoute.
func (g *Galaxy) nextHop(from, to int) int {
	if to < 0 || to >= len(g.starMap) || to == from {
		return noRoute
	}
	if slices.ContainsFunc(g.starMap[from].wormholes, func(w Wormhole) bool { return w.To == to }) {
		return to
	}
	c := &g.routes
	table := &c.tables[to%len(c.tables)]
	if *table == nil || int((*table)[to]) != to {
		if *table == nil {
			*table, c.queue = make(routingTable, len(g.starMap)), slices.Grow(c.queue, len(g.starMap))
		}
		g.fillRoutes(*table, c.queue, to)
	}
	return int((*table)[from])
}

// travelOrder returns the order that takes a ship from one planet towards another.
func (g *Galaxy) travelOrder(from, to int) (order planet.Order, ok bool) {
	next := g.nextHop(from, to)
	if next == noRoute {
		return planet.Order{}, false
	}
	return planet.Order{Kind: planet.Travel, To: g.starMap[from].mouthTo(next), Dest: int32(to)}, true
}

// Send orders a faction's chosen ships at one planet to another by the shortest route, and returns
// how many obeyed. Like [Galaxy.Edit], it is for commands and planners.
func (g *Galaxy) Send(from int, f planet.Faction, chosen func(planet.Ship) bool, to int) int {
	order, ok := g.travelOrder(from, to)
	if !ok {
		return 0
	}
	return g.Edit(from).Order(f, chosen, order)
}

// forward hands a ship that has left a planet to the next on its way. That planet may be owed time:
// the trip is longer than a bundle, so the arrival is in its future still.
func (g *Galaxy) forward(from int, t planet.Traveller) {
	to := int(t.Ship.Order.Dest)
	next := g.nextHop(from, to)
	if next == noRoute {
		// Only a mod's order can lead nowhere. The ship comes back where it left.
		g.touch(from).Expect(t, t.Ship.Pos, planet.Order{})
		return
	}
	onward, _ := g.travelOrder(next, to)
	g.touch(next).Expect(t, g.starMap[next].mouthTo(from), onward)
}
