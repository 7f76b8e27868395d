package rules1

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
	"github.com/starstep-engine/starstep/state"
)

// Describe lists the engine's state. Loading refuses values that no run could have left.
func (p *Engine) Describe(v *state.Visitor) {
	state.Int(v, "beat", &p.beat)
	v.Bool("asleep", &p.asleep)
	v.Cached("ships", &p.fleetHash, &p.ships)
	v.Group("shots", &p.shots)
	state.List(v, "orders", &p.orders, func(v *state.Visitor, o *order) {
		describeOrder(v, &o.Order)
		state.Int(v, "covered", &o.covered)
		describePos(v, "bearing_x", "bearing_y", &o.bearing)
	})
	state.List(v, "inbound", &p.inbound, describeTraveller)
	state.List(v, "departures", &p.departures, describeTraveller)
	if v.Loading() {
		v.Fail(p.check())
		p.census = p.census[:0]
		for row := range int32(p.ships.Len()) {
			p.count(&p.ships, row, 1)
		}
	}
}

func describePos(v *state.Visitor, x, y string, p *fixed.Pos) {
	state.Int(v, x, &p.X)
	state.Int(v, y, &p.Y)
}

func describeOrder(v *state.Visitor, o *engine.Order) {
	state.Int(v, "kind", &o.Kind)
	describePos(v, "to_x", "to_y", &o.To)
	state.Int(v, "target", &o.Target)
	state.Int(v, "part", &o.Part)
	state.Int(v, "dest", &o.Dest)
}

func describeTraveller(v *state.Visitor, t *engine.Traveller) {
	state.Int(v, "step", &t.Step)
	state.Int(v, "id", &t.Ship.ID)
	state.Int(v, "faction", &t.Ship.Faction)
	state.Int(v, "class", &t.Ship.Class)
	describePos(v, "x", "y", &t.Ship.Pos)
	state.Int(v, "hull", &t.Ship.Hull)
	state.Int(v, "field", &t.Ship.Field)
	state.Int(v, "ready", &t.Ready)
	describeOrder(v, &t.Ship.Order)
	state.Column(v, "values", &t.Values)
}

func (p *Engine) check() error {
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
	for _, travellers := range [][]engine.Traveller{p.inbound, p.departures} {
		for _, t := range travellers {
			if !p.known(t.Ship.Faction, t.Ship.Class) || !p.sound(t.Ship, t.Ready) || len(t.Values) > len(p.Rules.Columns) {
				return fmt.Errorf("ship %d, in a wormhole, has a value that cannot be", t.Ship.ID)
			}
		}
	}
	return p.shots.Check(s.Len(), len(p.Rules.Classes), len(p.Rules.Factions))
}

func (p *Engine) known(f combat.Faction, c combat.ClassID) bool {
	return int(f) < len(p.Rules.Factions) && int(c) < len(p.Rules.Classes)
}

func (p *Engine) sound(s engine.Ship, ready fixed.Duration) bool {
	return s.Hull >= 0 && s.Field >= 0 && s.Field <= p.Rules.Classes[s.Class].FieldStrength &&
		ready >= 0 && ready <= combat.MaxReload && s.Order.Kind <= engine.Travel && s.Pos.Within(fixed.Pos{}, 2*planetRadius)
}
