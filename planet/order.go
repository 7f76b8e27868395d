package planet

import (
	"iter"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
)

// OrderKind says what an [Order] is for.
type OrderKind uint8

// The kinds of order. A ship on its way somewhere fires at what it passes.
const (
	// Idle is no order: the ship does what its [Stance] says.
	Idle OrderKind = iota
	// Move takes each ship to a place of its own around To.
	Move
	// Attack closes on the ship Target, or else on Part, until that is dealt with. The first weapon of a ship that can
	// move holds its fire on the way.
	Attack
	// Travel takes ships to the wormhole's mouth at To, where they leave the planet. An escort's has the
	// ship that it follows as its Target.
	Travel

	// The rest came with rules 2. Under rules 1 no ship obeys them.

	// AttackMove is Move, but the ship turns aside to destroy what it meets, and then goes on.
	AttackMove
	// Patrol is AttackMove, back and forth between To and where it began. It ends at To if an order is queued.
	Patrol
	// Escort stays near the allied ship Target, through wormholes too, and fights what comes near that.
	Escort
)

// MaxQueue is how many orders a ship can have waiting behind its current one.
const MaxQueue = 32

// Stance says what a ship does when it has no order. Under rules 1 every ship pursues.
type Stance uint8

// The stances.
const (
	// Pursue closes on enemies anywhere on the planet.
	Pursue Stance = iota
	// Guard engages enemies within 600 units of the ship's post, or those that fire on guards, and then goes back. It
	// follows no further than 1,000. Its post is where it began, or its last order ended, or it took this stance.
	Guard
	// Hold stays where it is, and fires at what is in range.
	Hold
)

// Order is what a ship has been told to do. When that is done, the ship starts on the next in its queue, or is idle.
type Order struct {
	Kind   OrderKind
	To     fixed.Pos
	Target ShipID
	Part   PartID
	Dest   int32 // for Travel: the caller's own number for where the trip ends
	// Formation makes the ships of a Move, AttackMove or Patrol keep their places among each other, and the pace of
	// the slowest.
	Formation bool
}

func orderOf(o engine.Order) Order {
	return Order{OrderKind(o.Kind), o.To, o.Target, o.Part, o.Dest, o.Formation}
}

func (o Order) inner() engine.Order {
	return engine.Order{Kind: engine.OrderKind(o.Kind), To: o.To, Target: o.Target, Part: o.Part, Dest: o.Dest, Formation: o.Formation}
}

// Order gives an order to those ships of a faction that are chosen and can obey it, and returns how
// many they are. It replaces all that they had. Turrets cannot move, and unarmed ships cannot attack.
func (p *Planet) Order(f Faction, chosen func(Ship) bool, o Order) int {
	return p.edit().Order(f, func(s engine.Ship) bool { return chosen(shipOf(s)) }, o.inner())
}

// Enqueue is Order, but puts the order after those that each ship has, unless its queue is full. An order behind a
// Travel applies on the planet where that ends. Under rules 1, or with an Idle order, it does nothing.
func (p *Planet) Enqueue(f Faction, chosen func(Ship) bool, o Order) int {
	if e, ok := p.newest(); ok {
		return e.Enqueue(f, func(s engine.Ship) bool { return chosen(shipOf(s)) }, o.inner())
	}
	return 0
}

// Queue yields the orders that wait behind a ship's current one.
func (p *Planet) Queue(row int) iter.Seq[Order] {
	return func(yield func(Order) bool) {
		if e, ok := p.engine.(*rules2.Engine); ok {
			e.Queue(row, func(o engine.Order) bool { return yield(orderOf(o)) })
		}
	}
}

// SetStance changes a ship's stance. A new ship pursues. Under rules 1 it does nothing.
func (p *Planet) SetStance(row int, s Stance) {
	if e, ok := p.newest(); ok && s <= Hold {
		e.SetStance(row, engine.Stance(s))
	}
}

// Escorted is a ship that a faction's escorts follow.
type Escorted struct {
	Ship ShipID
	By   Faction
}

// LostEscorts returns the ships that escorts here are waiting for, and that are neither here nor expected. Whoever
// knows the other planets answers each with [Planet.Follow].
func (p *Planet) LostEscorts() (lost []Escorted) {
	if e, ok := p.engine.(*rules2.Engine); ok {
		for by, ship := range e.LostEscorts {
			lost = append(lost, Escorted{ship, by})
		}
	}
	return lost
}

// Follow has the escorts of a ship that is elsewhere obey a Travel order, and then escort it again. With an Idle order
// they give up.
func (p *Planet) Follow(escorted ShipID, travel Order) {
	if e, ok := p.newest(); ok {
		e.Follow(escorted, travel.inner())
	}
}
