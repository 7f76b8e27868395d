package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// LostEscorts yields the ships that a faction's escorts here are waiting for, and that are neither here nor expected.
func (e *Engine) LostEscorts(yield func(combat.Faction, combat.ShipID) bool) {
	for i := range e.orders {
		o := &e.orders[i]
		if o.Kind == engine.Escort && o.quarry == noRow &&
			slices.Contains(e.ships.order, uint32(i+1)) && !slices.Contains(e.ships.id, o.Target) &&
			!slices.ContainsFunc(e.inbound, func(t engine.Traveller) bool { return t.Ship.ID == o.Target }) &&
			!yield(o.faction, o.Target) {
			return
		}
	}
}

// Follow has the escorts of a ship obey a Travel order, and then escort it again. With any other order they give up.
func (e *Engine) Follow(escorted combat.ShipID, travel engine.Order) {
	escorts := func(o order) bool { return o.Kind == engine.Escort && o.Target == escorted }
	if !slices.ContainsFunc(e.orders, escorts) {
		return
	}
	travel.Target = escorted
	for row := range e.ships.len() {
		if o := e.orderOf(row); o == nil || !escorts(*o) {
			continue
		} else if travel.Kind == engine.Travel {
			e.assign(row, e.enter(order{Order: travel, faction: o.faction, next: e.ships.order[row], quarry: noRow}))
		} else {
			e.finish(row)
		}
		e.wake()
	}
}
