package view

import (
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// The most plans that are told apart on one planet, and that a frame holds.
const (
	maxPlansOnPlanet = 8
	maxPlans         = 32
)

// plan is some of the selected ships that are on one planet and have the same orders, though some may be further on.
type plan struct {
	place                     // of their middle
	Planet     int            `json:"planet"`
	InWormhole bool           `json:"inWormhole"` // to Planet; their queue is not known then
	Faction    planet.Faction `json:"faction"`
	Ships      int            `json:"ships"`
	Stances    [3]int         `json:"stances"` // how many have each
	Various    bool           `json:"various"` // they are the rest, whose orders differ
	Waypoints  []waypoint     `json:"waypoints"`

	orders []planet.Order
}

// waypoint is one order of a plan.
type waypoint struct {
	place                      // its goal, the mouth that it leaves by, or the part that it attacks
	Kind      planet.OrderKind `json:"kind"`
	Planet    int              `json:"planet"` // on which it begins
	Target    int32            `json:"target"` // as in the ships table
	Formation bool             `json:"formation"`
	Route     []int            `json:"route"` // of a trip: the planets after that one
}

// enlist adds a ship to the plan that has its orders.
func enlist(plans []plan, ship planet.Ship, orders []planet.Order, inWormhole bool) []plan {
	i := slices.IndexFunc(plans, func(p plan) bool {
		return p.Faction == ship.Faction && p.InWormhole == inWormhole && (p.Various || endAlike(p.orders, orders))
	})
	if i < 0 {
		i, plans = len(plans), append(plans, plan{Faction: ship.Faction, InWormhole: inWormhole, Various: len(plans) >= maxPlansOnPlanet})
	}
	p, at := &plans[i], placeOf(ship.Pos)
	if !p.Various && len(orders) > len(p.orders) {
		p.orders = slices.Clone(orders)
	}
	p.Ships++
	p.Stances[min(ship.Stance, planet.Hold)]++
	p.X, p.Y = p.X+(at.X-p.X)/float64(p.Ships), p.Y+(at.Y-p.Y)/float64(p.Ships)
	return plans
}

// endAlike reports whether one queue is what is left of the other.
func endAlike(a, b []planet.Order) bool {
	n := min(len(a), len(b))
	return slices.Equal(a[len(a)-n:], b[len(b)-n:])
}

// described returns the plan of ships at a planet as the page gets it.
func (p plan) described(g *galaxy.Galaxy, v *viewer, at int, known routes) plan {
	p.Planet, p.Waypoints = at, []waypoint{}
	for _, o := range p.orders {
		w := waypoint{placeOf(o.To), o.Kind, at, int32(o.Target), o.Formation, []int{}}
		switch {
		case o.Kind == planet.Idle:
			continue
		case o.Kind == planet.Travel && o.Dest >= 0 && int(o.Dest) < g.Planets():
			next := beyond(g, at, o.To)
			w.Route = append([]int{next}, known.find(g, trip{p.Faction, next, int(o.Dest)})...)
			at = int(o.Dest)
		case o.Kind == planet.Attack && o.Target == 0:
			part, stands := g.Inspect(at).Part(o.Part)
			if w.place = placeOf(part.Pos); !stands || !v.Sees(at) {
				continue
			}
		}
		p.Waypoints = append(p.Waypoints, w)
	}
	return p
}

// routes holds those that one frame has searched for, since its plans share most.
type routes map[trip][]int

type trip struct {
	by       planet.Faction
	from, to int
}

func (r routes) find(g *galaxy.Galaxy, t trip) []int {
	if r[t] == nil && t.from != t.to {
		r[t] = g.RouteFor(t.by, t.from, t.to)
	}
	return r[t]
}
