package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// LostEscorts yields the ships that a faction's escorts here are waiting for, and that are neither here nor expected.
func (e *Engine) LostEscorts(yield func(combat.Faction, combat.ShipID) bool) {
	waits := func(o order) bool { return o.Kind == engine.Escort && o.quarry == noRow }
	if !slices.ContainsFunc(e.orders, waits) {
		return
	}
	obeyed, lost := map[uint32]bool{}, map[combat.ShipID]bool{}
	for _, entry := range e.ships.order {
		if entry != 0 && waits(e.orders[entry-1]) {
			obeyed[entry], lost[e.orders[entry-1].Target] = true, true
		}
	}
	for row := 0; row < len(e.ships.id) && len(lost) > 0; row++ {
		delete(lost, e.ships.id[row])
	}
	for i := range e.inbound {
		delete(lost, e.inbound[i].Ship.ID)
	}
	for i, o := range e.orders {
		if obeyed[uint32(i+1)] && lost[o.Target] && !yield(o.faction, o.Target) {
			return
		}
	}
}

// Follow has the escorts of a ship obey a Travel order, and then escort it again. With any other order they give up.
func (e *Engine) Follow(escorted combat.ShipID, travel engine.Order) {
	e.follow([]combat.ShipID{escorted}, travel)
}

// follow is Follow for some ships, whose IDs are in order.
func (e *Engine) follow(escorted []combat.ShipID, travel engine.Order) {
	escorts := func(o order) (found bool) {
		if o.Kind == engine.Escort {
			_, found = slices.BinarySearch(escorted, o.Target)
		}
		return found
	}
	if len(escorted) == 0 || !slices.ContainsFunc(e.orders, escorts) {
		return
	}
	for row := range e.ships.len() {
		if o := e.orderOf(row); o == nil || !escorts(*o) {
			continue
		} else if travel.Target = o.Target; travel.Kind == engine.Travel {
			e.assign(row, e.enter(order{Order: travel, faction: o.faction, next: e.ships.order[row], quarry: noRow}))
		} else {
			e.finish(row)
		}
		e.wake()
	}
}
