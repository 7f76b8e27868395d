package combat

import "github.com/starstep-engine/starstep/fixed"

// Ship is a copy of one ship's row. Rows can change places in every run, so keep its ID, not its row.
type Ship struct {
	ID      ShipID
	Faction Faction
	Class   ClassID
	Pos     fixed.Pos
	// Hull is 0 for the last moments of a ship that shots have hit at once: it fights on until they
	// would have reached it.
	Hull  fixed.Amount
	Field fixed.Amount // what its forcefield can still absorb
	Order Order
}

// OrderKind says what an [Order] is for.
type OrderKind uint8

// The kinds of order. A ship on its way somewhere fires at what it passes.
const (
	// Idle is no order: an armed ship closes on an enemy of its choice.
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

// Presence is what one faction has on a planet.
type Presence struct {
	Faction      Faction
	Ships, Armed int32
	Hull         int64 // a sum of fixed.Amount
}
