package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const (
	storageRoom = 500 // of each item, in one storage
	maxQueue    = 100
)

// Machine is an active part.
type Machine struct {
	ID       planet.PartID
	Kind     Kind
	Cell     bases.Cell
	Rotation uint8
	Health   fixed.Amount
	Items    Items          // what a storage holds, or what another is working on
	Powered  bool           // whether the base had enough power left for it in the last step
	Progress fixed.Duration // on the work in hand
	Queue    []Product      // a station's orders; the first is in hand

	hash state.Cache
}

// work runs the base's machines for one step. The oldest get power first. A step in which nothing
// happens leaves the base as it was, so would the next: the base freezes until it is changed.
func (b *Base) work(p *planet.Planet) {
	if !b.awake {
		return
	}
	b.awake = false
	spare := b.supply()
	for i := range b.machines {
		m := &b.machines[i]
		draw := max(-power(m.Kind), 0)
		if powered := spare >= draw; powered != m.Powered {
			m.Powered = powered
			b.touchMachine(m)
		}
		if m.Powered && draw > 0 && b.advance(m, p) {
			spare -= draw
			b.touchMachine(m)
		}
	}
}

func (b *Base) supply() int32 {
	var supply int32
	for i := range b.machines {
		supply += max(power(b.machines[i].Kind), 0)
	}
	return supply
}

// task returns what a machine is making or would make next.
func (b *Base) task(m *Machine) *Recipe {
	switch {
	case m.Kind == Furnace:
		return &b.ground.catalogue.smelting
	case len(m.Queue) > 0:
		return &b.ground.catalogue.recipes[m.Queue[0]]
	}
	return nil
}

// advance gives a powered machine one step of work, and reports whether it had any. It has none
// while materials are short, or while there is no room for what it has made.
func (b *Base) advance(m *Machine, p *planet.Planet) bool {
	r := b.task(m)
	if r == nil {
		return false
	}
	if m.Progress == 0 {
		if !b.stock().covers(r.Cost) {
			return false
		}
		b.pay(r.Cost)
		m.Items = r.Cost
	}
	worked := m.Progress < r.Time
	if worked {
		m.Progress += fixed.Step
	}
	if m.Progress < r.Time || !r.ship && b.store(r.item, 1) == 0 {
		return worked
	}
	m.Progress, m.Items = 0, Items{}
	b.deliver(m, r, p)
	return true
}

func (b *Base) deliver(m *Machine, r *Recipe, p *planet.Planet) {
	totals := &b.ground.totals
	switch {
	case m.Kind == Furnace:
		totals.Metal++
		return
	case r.ship:
		totals.Ships++
		b.ground.launch(p, b.owner, r.class, m.Cell.Pos())
	default:
		totals.Kits++
	}
	m.Queue = slices.Delete(m.Queue, 0, 1)
}

// machineState keeps Describe out of Machine's public methods.
type machineState Machine

func (m *machineState) Describe(v *state.Visitor) {
	state.Int(v, "id", &m.ID)
	state.Int(v, "kind", &m.Kind)
	state.Int(v, "x", &m.Cell.X)
	state.Int(v, "y", &m.Cell.Y)
	state.Int(v, "z", &m.Cell.Z)
	state.Int(v, "rotation", &m.Rotation)
	state.Int(v, "health", &m.Health)
	state.Array(v, "items", m.Items[:])
	v.Bool("powered", &m.Powered)
	state.Int(v, "progress", &m.Progress)
	state.Column(v, "queue", &m.Queue)
}

func (m *Machine) valid(c *catalogue) bool {
	return active(m.Kind) && m.Kind < kindCount && m.Rotation < 4 && m.Health > 0 &&
		m.Items.within(storageRoom) && m.Progress >= 0 && len(m.Queue) <= maxQueue &&
		(m.Kind == Station || len(m.Queue) == 0) &&
		!slices.ContainsFunc(m.Queue, func(p Product) bool { return int(p) >= len(c.recipes) })
}
