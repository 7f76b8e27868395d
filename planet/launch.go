package planet

import (
	"cmp"
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
	"github.com/starstep-engine/starstep/state"
)

// LaunchSteps is how long after [Planet.LaunchWith] its ship appears. It is as long as any run, so the time is the same
// on every tier.
const LaunchSteps = 10

// Launch is a ship that waits for its ID.
type Launch struct {
	Faction Faction
	Class   ClassID
	At      fixed.Pos
	Outfit  *Outfit // or nil

	due int64 // the step at which it appears, or 0 for at once
}

// Outfit is what a new ship starts with.
type Outfit struct {
	// Orders are queued one after another. A Travel needs only its Dest, which is a planet's index.
	Orders []Order
	Stance *Stance // or nil, for its faction's
	Values []int32 // of the first of [Rules.Columns]; see [Outfit.Set]
}

// Set gives the ship a value in one of [Rules.Columns], and returns the outfit.
func (o *Outfit) Set(column int, value int32) *Outfit {
	o.Values = append(o.Values, make([]int32, max(column+1-len(o.Values), 0))...)
	o.Values[column] = value
	return o
}

// Launch asks for a new ship. The galaxy spawns it when all planets have run, which on a background planet is up to a
// bundle later.
func (p *Planet) Launch(f Faction, c ClassID, at fixed.Pos) {
	p.hash.Touch()
	p.launches = append(p.launches, Launch{Faction: f, Class: c, At: at})
}

// LaunchWith asks for a new ship that appears [LaunchSteps] from now. Its outfit is not to be changed afterwards. Under
// rules 1 it is [Planet.Launch].
func (p *Planet) LaunchWith(l Launch) {
	if p.Launch(l.Faction, l.Class, l.At); p.Rules().Version >= 2 {
		l.due = p.Clock() + LaunchSteps
		p.launches[len(p.launches)-1] = l
	}
}

// TakeLaunches returns the ships asked for since the last call. The list is valid until the next Launch.
func (p *Planet) TakeLaunches() []Launch {
	taken := p.launches
	if len(taken) > 0 {
		p.hash.Touch()
		p.launches = taken[:0]
	}
	return taken
}

// SpawnWith is [Planet.Spawn] for a launch, whose ship appears when it is due. It gets the stance and the orders that are
// given here, in place of its outfit's. Under rules 1 it gets only the first order.
func (p *Planet) SpawnWith(id ShipID, l Launch, s Stance, orders ...Order) {
	queue := make([]engine.Order, 0, 2)
	for _, o := range orders[:min(len(orders), MaxQueue+1)] {
		queue = append(queue, o.inner())
	}
	var values []int32
	if l.Outfit != nil {
		values = l.Outfit.Values[:min(len(l.Outfit.Values), len(p.Rules().Columns))]
	}
	class := &p.Rules().Classes[l.Class]
	ship := Ship{ID: id, Faction: l.Faction, Class: l.Class, Pos: l.At, Hull: class.Hull, Field: class.FieldStrength, Shield: class.Shield, Stance: min(s, Hold)}.inner()
	switch e, ok := p.newest(); {
	case !ok:
		p.engine.Spawn(id, l.Faction, l.Class, l.At, append(queue, engine.Order{})[0])
	case l.due > p.Clock():
		e.Expect(engine.Traveller{Ship: ship, Step: l.due - TripSteps, Values: values, Queue: slices.Clone(queue), Launched: true})
		return
	default:
		e.Add(ship, queue)
	}
	for column, value := range values {
		p.SetValue(column, p.Len()-1, value)
	}
}

func (p *Planet) describeLaunch(v *state.Visitor, l *Launch) {
	state.Int(v, "faction", &l.Faction)
	state.Int(v, "class", &l.Class)
	state.Int(v, "x", &l.At.X)
	state.Int(v, "y", &l.At.Y)
	state.Int(v, "due", &l.due)
	outfit, stance := *cmp.Or(l.Outfit, new(Outfit)), Stance(0) // plus 1
	if v.Loading() {
		outfit = Outfit{}
	} else if outfit.Stance != nil {
		stance = *outfit.Stance + 1
	}
	state.Int(v, "stance", &stance)
	state.Column(v, "values", &outfit.Values)
	state.List(v, "orders", &outfit.Orders, func(v *state.Visitor, o *Order) {
		order := o.inner()
		if rules2.DescribeOrder(v, &order); v.Loading() {
			*o = orderOf(order)
		}
	})
	if !v.Loading() {
		return
	}
	if l.Outfit = new(outfit); stance > 0 {
		l.Outfit.Stance = new(stance - 1)
	}
	if int(l.Faction) >= len(p.Rules().Factions) || int(l.Class) >= len(p.Rules().Classes) {
		v.Fail(errors.New("a launch has an unknown faction or class"))
	}
}
