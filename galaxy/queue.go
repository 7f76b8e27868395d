package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/planet"
)

// order gives an order to the faction's ships in a set, or queues it. If the faction has none of them
// there, the planet is not even caught up.
func (g *Galaxy) order(at int, by planet.Faction, ships ShipSet, queue bool, order planet.Order) {
	chosen := func(s planet.Ship) bool { return s.Faction == by && ships.holds(s) }
	obeyed := &g.outcome.Ships
	switch {
	case !g.anyOf(at, by, ships, chosen):
		g.Refuses(errNoShips)
		return
	case !queue && g.rules.Version < 2:
		*obeyed = g.Edit(at).Order(by, chosen, order)
	case !queue:
		p := g.Edit(at)
		*obeyed = 0
		for row, id := range p.OfFaction(by) {
			if ships.Has(id) && p.OrderShip(row, order) {
				*obeyed++
			}
		}
	case order.Kind == planet.Travel || order.Kind == planet.Idle:
		g.enqueueEach(at, by, chosen, order)
		return
	default:
		*obeyed = g.Edit(at).Enqueue(by, chosen, order)
	}
	switch {
	case *obeyed > 0:
	case queue:
		g.Refuses(errQueueFull)
	case order.Kind == planet.Attack:
		g.Refuses(errUnarmed)
	default:
		g.Refuses(errImmobile)
	}
}

// enqueueEach queues a trip or a stop, which depend on where each ship's other orders leave it.
func (g *Galaxy) enqueueEach(at int, by planet.Faction, chosen func(planet.Ship) bool, order planet.Order) {
	p := g.Edit(at)
	var orders []planet.Order
	stranded := false
	orderOf := map[planet.ShipID]int{} // 1 + a place in orders
	for row, ship := range p.Ships() {
		if !chosen(ship) {
			continue
		}
		next, ok := planet.Order{}, false
		if end, last := g.EndOfQueue(at, row); order.Kind == planet.Travel {
			next, ok = g.travelOrder(by, end, int(order.Dest))
			stranded = stranded || !ok && end != int(order.Dest)
		} else if last.Kind == planet.Patrol {
			next, ok = planet.Order{Kind: planet.Move, To: last.To, Formation: last.Formation}, true
		}
		if ok && !slices.Contains(orders, next) {
			orders = append(orders, next)
		}
		orderOf[ship.ID] = 1 + slices.Index(orders, next)
	}
	for i, next := range orders {
		g.outcome.Ships += p.Enqueue(by, func(s planet.Ship) bool { return orderOf[s.ID] == 1+i }, next)
	}
	if stranded {
		g.Refuses(errNoRoute)
	} else if len(orders) > 0 && g.outcome.Ships == 0 {
		g.Refuses(errQueueFull)
	}
}

// EndOfQueue returns the planet on which a ship's orders leave it, and the last of them. The ship is in a
// row of the planet at.
func (g *Galaxy) EndOfQueue(at, row int) (end int, last planet.Order) {
	end = at
	note := func(o planet.Order) bool {
		if last = o; o.Kind == planet.Travel && o.Target == 0 && o.Dest >= 0 && int(o.Dest) < g.Planets() {
			end = int(o.Dest)
		}
		return true
	}
	note(g.Inspect(at).Ship(row).Order)
	g.Inspect(at).Queue(row)(note)
	return end, last
}

// routed returns a new ship's orders with their wormholes filled in. It ends at a trip that has no route.
func (g *Galaxy) routed(f planet.Faction, at int, orders []planet.Order) (routed []planet.Order) {
	for _, o := range orders {
		if to := int(o.Dest); o.Kind == planet.Travel {
			if to == at {
				continue
			}
			travel, ok := g.travelOrder(f, at, to)
			if !ok {
				break
			}
			o, at = travel, to
		}
		routed = append(routed, o)
	}
	return routed
}

// guideEscorts sends the escorts on a planet after the ships that they have lost, or has them give up.
func (g *Galaxy) guideEscorts(at int) {
	for _, escorted := range g.planets[at].planet.LostEscorts() {
		var travel planet.Order
		if there, found := g.findAlly(escorted.By, escorted.Ship, at); found {
			travel, _ = g.travelOrder(escorted.By, at, there)
		}
		g.touch(at).Follow(escorted.Ship, travel)
	}
	g.commitChanges()
}

// findAlly returns the planet that a ship of a faction's team is on or is about to land on. It looks at the
// likeliest first.
func (g *Galaxy) findAlly(f planet.Faction, id planet.ShipID, likeliest int) (at int, found bool) {
	allied := func(other force) bool { return g.team(other.faction) == g.team(f) }
	for n := range g.planets {
		if at = (likeliest + n) % len(g.planets); !slices.ContainsFunc(g.planets[at].forces, allied) {
			continue
		}
		p := g.Inspect(at)
		if row, ok := p.Find(id); ok {
			return at, g.team(p.Ship(row).Faction) == g.team(f)
		}
		for t := range p.Inbound() {
			if t.Ship.ID == id {
				return at, g.team(t.Ship.Faction) == g.team(f)
			}
		}
	}
	return 0, false
}

// anyOf is anyShip for some of a faction's ships in a set.
func (g *Galaxy) anyOf(at int, by planet.Faction, ships ShipSet, matches func(planet.Ship) bool) bool {
	p := g.planets[at].planet
	for row, id := range p.OfFaction(by) {
		if ships.Has(id) && matches(p.Ship(row)) {
			return true
		}
	}
	return g.anyLanding(at, matches)
}

// anyShip reports whether a ship matches that is on a planet, or lands in the time that it is owed.
func (g *Galaxy) anyShip(at int, matches func(planet.Ship) bool) bool {
	for _, ship := range g.Inspect(at).Ships() {
		if matches(ship) {
			return true
		}
	}
	return g.anyLanding(at, matches)
}

func (g *Galaxy) anyLanding(at int, matches func(planet.Ship) bool) bool {
	for t := range g.Inspect(at).Inbound() {
		if t.Step+planet.TripSteps <= g.step && matches(t.Ship) {
			return true
		}
	}
	return false
}
