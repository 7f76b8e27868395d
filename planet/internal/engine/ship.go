package engine

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
)

// Ship is planet.Ship.
type Ship struct {
	ID      combat.ShipID
	Faction combat.Faction
	Class   combat.ClassID
	Pos     fixed.Pos
	Hull    fixed.Amount
	Field   fixed.Amount
	Order   Order
}

// OrderKind is planet.OrderKind.
type OrderKind uint8

// The kinds of order.
const (
	Idle OrderKind = iota
	Move
	Attack
	Travel
)

// Order is planet.Order.
type Order struct {
	Kind   OrderKind
	To     fixed.Pos
	Target combat.ShipID
	Part   combat.PartID
	Dest   int32
}

// Presence is planet.Presence.
type Presence struct {
	Faction      combat.Faction
	Ships, Armed int32
	Hull         int64
}
