package planet

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// OrderKind says what an [Order] is for.
type OrderKind uint8

// The kinds of order. A ship on its way somewhere fires at what it passes.
const (
	// Idle, as an order, halts a ship until its next decision. Otherwise it is no order: an armed ship closes on an enemy of its choice.
	Idle OrderKind = iota
	// Move takes each ship to a place of its own around To.
	Move
	// Attack closes on the ship Target, or else on Part, and fires at nothing else until it is dealt with.
	Attack
	// Travel takes ships to the wormhole's mouth at To, where they leave the planet.
	Travel
)

// Order is what a ship has been told to do. When that is done, the ship is idle.
type Order struct {
	Kind   OrderKind
	To     fixed.Pos
	Target ShipID
	Part   PartID
	Dest   int32 // for Travel: the caller's own number for where the trip ends
}

func orderOf(o engine.Order) Order { return Order{OrderKind(o.Kind), o.To, o.Target, o.Part, o.Dest} }

func (o Order) inner() engine.Order {
	return engine.Order{Kind: engine.OrderKind(o.Kind), To: o.To, Target: o.Target, Part: o.Part, Dest: o.Dest}
}

// Order gives an order to those ships of a faction that are chosen and can obey it, and returns how
// many they are. Turrets cannot move, and unarmed ships cannot attack.
func (p *Planet) Order(f Faction, chosen func(Ship) bool, o Order) int {
	return p.edit().Order(f, func(s engine.Ship) bool { return chosen(shipOf(s)) }, o.inner())
}
