package botcmd

import (
	"iter"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view"
)

var (
	stanceWords = [...]string{planet.Pursue: "pursue", planet.Guard: "guard", planet.Hold: "hold"}
	orderWords  = [...]string{
		planet.Idle: "idle", planet.Move: "move", planet.Attack: "attack", planet.Travel: "travel",
		planet.AttackMove: "attack_move", planet.Patrol: "patrol", planet.Escort: "escort",
	}
	eventWords = [...]string{
		combat.EventShot: "shot", combat.EventHit: "hit", combat.EventBlast: "blast",
		combat.EventDeath: "death", combat.EventArrival: "arrival", combat.EventStrike: "strike",
	}
)

func (o *Observer) ships(r rows, name string, s galaxy.Sight, ships iter.Seq[planet.Ship]) rows {
	r = r.table(name)
	for ship := range ships {
		r = r.begin().ints(int64(ship.ID), int64(ship.Faction), int64(ship.Class)).pos(ship.Pos)
		r = r.amount(ship.Hull).amount(ship.Shield).amount(ship.Field).ints(int64(ship.Effects)).bool(ship.Hidden)
		if s.Allied(ship.Faction) {
			r = o.goal(r.word(stanceWords[ship.Stance]).word(orderWords[ship.Order.Kind]), ship.Order)
		} else {
			r = r.null().null().null()
		}
		r = r.end()
	}
	return r.end()
}

// goal writes what an order aims at, as its command had it.
func (o *Observer) goal(r rows, order planet.Order) rows {
	switch order.Kind {
	case planet.Move, planet.AttackMove, planet.Patrol:
		return r.begin().pos(order.To).end()
	case planet.Attack, planet.Escort:
		if order.Target == 0 {
			return r.part(order.Part)
		}
		return r.ints(int64(order.Target))
	case planet.Travel:
		if order.Dest >= 0 && int(order.Dest) < len(o.planets) { // a snapshot may name any
			return append(append(r, o.planets[order.Dest].name...), ',')
		}
	}
	return r.null()
}

// shots leaves out those that home on a ship that has cloaked since, which would give its place away.
func (r rows) shots(s galaxy.Sight, p planet.Reader) rows {
	hidden := map[planet.ShipID]bool{}
	if slices.ContainsFunc(s.Classes(), func(c planet.Class) bool { return c.Cloaked }) {
		for _, ship := range p.Ships() {
			if !s.Shows(ship) {
				hidden[ship.ID] = true
			}
		}
	}
	r = r.table("shots")
	for shot := range p.Shots() {
		if !hidden[shot.Target] {
			r = r.begin().ints(int64(shot.Faction), int64(shot.Class), int64(shot.Weapon)).pos(shot.Pos).pos(shot.To)
			r = r.decimal(int64(shot.Left), int64(fixed.Second)).end()
		}
	}
	return r.end()
}

// shows reports whether an event may be told. A cloaked ship gives itself away by firing or dying, and in no other way.
func shows(s galaxy.Sight, e combat.Event) bool {
	quiet := e.Kind == combat.EventArrival || e.Kind == combat.EventStrike && e.Ship != 0
	return !quiet || s.Allied(e.Faction) || !s.Classes()[e.Class].Cloaked
}

func (r rows) event(e combat.Event) rows {
	r = r.begin().word(eventWords[e.Kind]).ints(e.Step, int64(e.Faction), int64(e.Class), int64(e.Weapon), int64(e.Ship))
	return r.pos(e.Pos).pos(e.To).end()
}

func (r rows) marker(m view.Marker) rows {
	if r = r.begin().ints(int64(m.Shape)); m.Neutral {
		r = r.null()
	} else {
		r = r.ints(int64(m.Faction))
	}
	return r.pos(m.Pos).dist(m.Radius).amount(m.Health).part(m.Part).end()
}
