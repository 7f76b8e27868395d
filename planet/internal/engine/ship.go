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
	Stance  Stance
	Shield  fixed.Amount
	Effects combat.EffectSet
	Hidden  bool
}

// Stance is planet.Stance.
type Stance uint8

// The stances.
const (
	Pursue Stance = iota
	Guard
	Hold
)

// MaxQueue is planet.MaxQueue.
const MaxQueue = 32

// OrderKind is planet.OrderKind.
type OrderKind uint8

// The kinds of order.
const (
	Idle OrderKind = iota
	Move
	Attack
	Travel
	AttackMove
	Patrol
	Escort
)

// Order is planet.Order.
type Order struct {
	Kind      OrderKind
	To        fixed.Pos
	Target    combat.ShipID
	Part      combat.PartID
	Dest      int32
	Formation bool
}

// Presence is planet.Presence.
type Presence struct {
	Faction      combat.Faction
	Ships, Armed int32
	Hull         int64
}
