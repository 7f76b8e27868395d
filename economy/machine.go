package economy

import (
	"errors"
	"math"
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const (
	storageRoom = 500 // of each item, in one storage
	maxQueue    = 100
)

// Machine is a copy of an active part.
type Machine struct {
	ID       planet.PartID
	Kind     Kind
	Cell     bases.Cell
	Rotation uint8
	Health   fixed.Amount
	Items    Items     // what a storage holds, or what another is working on
	Powered  bool      // whether the base had enough power left for it in the last step
	Queue    []Product // a station's orders, the one in hand first; not to be changed

	Progress fixed.Duration // on the work in hand

	Rally   galaxy.RallyPoint // where a station's new ships go, if Rallies
	Rallies bool
}

// machine is an active part. It keeps the step at which its work ends, not a count that would have
// to be stepped and hashed all the while. Progress is unused.
type machine struct {
	Machine
	loaded bool  // it has taken the materials of its task
	left   int32 // steps of work, while it waits for power
	due    int64 // the planet's step in which the work ends, while it runs
	hash   state.Cache
}

// Machines returns the active parts, oldest first, in a new slice.
func (b *Base) Machines() []Machine {
	all := make([]Machine, len(b.machines))
	for i := range b.machines {
		m := &b.machines[i]
		all[i] = m.Machine
		if r := b.task(m); m.loaded && r != nil {
			left := int64(m.left) + max(m.due-b.ground.planet.Clock(), 0)
			all[i].Progress = max(r.Time-fixed.Duration(left)*fixed.Step, 0)
		}
	}
	return all
}

// Stall says why one of the base's machines has work and is not doing it, or returns nil.
func (b *Base) Stall(of Machine) error {
	m := b.machineAt(of.Cell)
	if m == nil || b.task(m) == nil {
		return nil
	}
	r := b.task(m)
	_, room := b.room(r.item)
	switch {
	case !m.Powered:
		return errors.New("no power")
	case !m.loaded:
		return afford(b.stock(), r.Cost)
	case m.due == 0 && m.left == 0 && !r.ship && room == 0:
		return errors.New("no room in the storages")
	}
	return nil
}

// frozen is the wakeAt of a base that has nothing to do.
const frozen = math.MaxInt64

// work runs the base's machines for the step now. The oldest get power first.
//
// After a step that changed nothing, the next would change nothing either. So the base idles until
// some work is due or, if none is, freezes. Any change to it wakes it.
func (b *Base) work(now int64) {
	if now < b.wakeAt {
		return
	}
	b.wakeAt = frozen
	spare := b.supply()
	for i := range b.machines {
		m := &b.machines[i]
		draw := max(-b.ground.blueprint(m.Kind).Power, 0)
		if powered := spare >= draw; powered != m.Powered {
			m.Powered = powered
			b.touchMachine(m)
		}
		if m.Powered && b.run(m, now) {
			spare -= draw
		} else if m.due != 0 {
			m.left, m.due = int32(max(m.due-now+1, 0)), 0
			b.touchMachine(m)
		}
		if m.due != 0 {
			b.wakeAt = min(b.wakeAt, m.due)
		}
	}
}

func (b *Base) supply() int32 {
	var supply int32
	for i := range b.machines {
		supply += max(b.ground.blueprint(b.machines[i].Kind).Power, 0)
	}
	return supply
}

// task returns what a machine is making or would make next.
func (b *Base) task(m *machine) *Recipe {
	switch {
	case m.Kind == Furnace:
		return &b.ground.catalogue.smelting
	case len(m.Queue) > 0:
		return &b.ground.catalogue.recipes[m.Queue[0]]
	}
	return nil
}

// run gives a powered machine its step, and reports whether it drew power. It draws none while
// materials are short, or while there is no room for what it has made.
func (b *Base) run(m *machine, now int64) bool {
	r := b.task(m)
	if r == nil || !m.loaded && !b.stock().covers(r.Cost) {
		return false
	}
	if !m.loaded {
		b.pay(r.Cost)
		m.Items, m.loaded, m.left = r.Cost, true, (r.Time + fixed.Step - 1).Steps()
	}
	if m.left > 0 {
		m.left, m.due = 0, now+int64(m.left)-1
		b.touchMachine(m)
	}
	if now < m.due {
		return true
	}
	worked := m.due != 0
	if worked {
		m.due = 0
		b.touchMachine(m)
	}
	if r.ship || b.store(r.item, 1) == 1 {
		b.deliver(m, r)
	}
	return worked
}

func (b *Base) deliver(m *machine, r *Recipe) {
	m.Items, m.loaded = Items{}, false
	b.touchMachine(m)
	totals := &b.ground.totals
	switch {
	case m.Kind == Furnace:
		totals.Metal++
		return
	case r.ship:
		totals.Ships++
		launch := planet.Launch{Faction: b.owner, Class: r.class, At: m.Cell.Pos()}
		if m.Rallies {
			launch.Outfit = m.Rally.Outfit()
		}
		b.ground.launch(launch)
	default:
		totals.Kits++
	}
	m.Queue = slices.Delete(m.Queue, 0, 1)
}

func (m *machine) Describe(v *state.Visitor) {
	state.Int(v, "id", &m.ID)
	state.Int(v, "kind", &m.Kind)
	state.Int(v, "x", &m.Cell.X)
	state.Int(v, "y", &m.Cell.Y)
	state.Int(v, "z", &m.Cell.Z)
	state.Int(v, "rotation", &m.Rotation)
	state.Int(v, "health", &m.Health)
	state.Array(v, "items", m.Items[:])
	v.Bool("powered", &m.Powered)
	v.Bool("loaded", &m.loaded)
	state.Int(v, "left", &m.left)
	state.Int(v, "due", &m.due)
	state.Column(v, "queue", &m.Queue)
	v.Bool("rallies", &m.Rallies)
	v.Group("rally", &m.Rally)
}

func (m *machine) valid(c *catalogue) bool {
	return active(m.Kind) && m.Kind < kindCount && m.Rotation < 4 && m.Health > 0 &&
		m.Items.within(storageRoom) && m.left >= 0 && m.due >= 0 && len(m.Queue) <= maxQueue &&
		(m.Kind == Station || len(m.Queue) == 0) &&
		!slices.ContainsFunc(m.Queue, func(p Product) bool { return int(p) >= len(c.recipes) })
}
