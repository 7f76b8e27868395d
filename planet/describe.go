package planet

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
	"github.com/starstep-engine/starstep/state"
)

// Describe lists the planet's state. Loading refuses values that no run could have left.
func (p *Planet) Describe(v *state.Visitor) {
	state.Int(v, "clock", &p.clock)
	state.Int(v, "delta", &p.delta)
	state.Int(v, "tier", &p.tier)
	state.Int(v, "quality_dice", &p.quality)
	state.Int(v, "fast_dice", &p.fast)
	state.Int(v, "shots_spawned", &p.counters.ShotsSpawned)
	state.Int(v, "shots_hit", &p.counters.ShotsHit)
	state.Int(v, "deaths", &p.counters.Deaths)
	state.Int(v, "beat", &p.beat)
	v.Bool("asleep", &p.asleep)
	v.Cached("ships", &p.fleetHash, &p.ships)
	v.Group("shots", &p.shots)
	state.List(v, "orders", &p.orders, func(v *state.Visitor, o *order) {
		o.describe(v)
		state.Int(v, "covered", &o.covered)
		describePos(v, "bearing_x", "bearing_y", &o.bearing)
	})
	state.List(v, "inbound", &p.inbound, describeTraveller)
	state.List(v, "departures", &p.departures, describeTraveller)
	state.List(v, "launches", &p.launches, func(v *state.Visitor, l *Launch) {
		state.Int(v, "faction", &l.Faction)
		state.Int(v, "class", &l.Class)
		describePos(v, "x", "y", &l.At)
	})
	if len(p.systems) > 0 {
		v.Group("systems", (*systems)(p))
	}
	if v.Loading() {
		v.Fail(p.check())
		p.census, p.events = p.census[:0], p.events[:0]
		for row := range int32(p.Len()) {
			p.count(&p.ships, row, 1)
		}
	}
}

// systems is the view of a Planet that describes its systems.
type systems Planet

func (p *systems) Describe(v *state.Visitor) {
	for _, a := range p.systems {
		v.Group(a.name, a.system)
	}
}

func describePos(v *state.Visitor, x, y string, p *fixed.Pos) {
	state.Int(v, x, &p.X)
	state.Int(v, y, &p.Y)
}

func (o *Order) describe(v *state.Visitor) {
	state.Int(v, "kind", &o.Kind)
	describePos(v, "to_x", "to_y", &o.To)
	state.Int(v, "target", &o.Target)
	state.Int(v, "part", &o.Part)
	state.Int(v, "dest", &o.Dest)
}

func describeTraveller(v *state.Visitor, t *Traveller) {
	state.Int(v, "step", &t.Step)
	state.Int(v, "id", &t.Ship.ID)
	state.Int(v, "faction", &t.Ship.Faction)
	state.Int(v, "class", &t.Ship.Class)
	describePos(v, "x", "y", &t.Ship.Pos)
	state.Int(v, "hull", &t.Ship.Hull)
	state.Int(v, "field", &t.Ship.Field)
	state.Int(v, "ready", &t.ready)
	t.Ship.Order.describe(v)
	state.Column(v, "values", &t.values)
}

func (p *Planet) check() error {
	s := &p.ships
	if p.beat < 0 || p.beat >= beats {
		return errors.New("the beat is out of range")
	}
	if len(s.Order) != len(s.Goal) {
		return errors.New("ships have orders without goals, or goals without orders")
	}
	for row := range int32(s.Len()) {
		if !p.known(s.Faction[row], s.Class[row]) || int64(arena.Get(s.Order, row)) > int64(len(p.orders)) ||
			arena.Get(s.Goal, row)&kernel.Gone != 0 || !p.sound(p.Ship(int(row)), s.Ready[row]) {
			return fmt.Errorf("ship %d has a value that cannot be", s.ID[row])
		}
	}
	for _, travellers := range [][]Traveller{p.inbound, p.departures} {
		for _, t := range travellers {
			if !p.known(t.Ship.Faction, t.Ship.Class) || !p.sound(t.Ship, t.ready) || len(t.values) > len(p.rules.Columns) {
				return fmt.Errorf("ship %d, in a wormhole, has a value that cannot be", t.Ship.ID)
			}
		}
	}
	for _, l := range p.launches {
		if !p.known(l.Faction, l.Class) {
			return errors.New("a launch has an unknown faction or class")
		}
	}
	return p.shots.Check(s.Len(), len(p.rules.Classes), len(p.rules.Factions))
}

func (p *Planet) known(f Faction, c ClassID) bool {
	return int(f) < len(p.rules.Factions) && int(c) < len(p.rules.Classes)
}

func (p *Planet) sound(s Ship, ready fixed.Duration) bool {
	return s.Hull >= 0 && s.Field >= 0 && s.Field <= p.rules.Classes[s.Class].FieldStrength &&
		ready >= 0 && ready <= combat.MaxReload && s.Order.Kind <= Travel && s.Pos.Within(fixed.Pos{}, 2*Radius)
}
