package economy

import (
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const maxMachines = 64 // in one base

// Base is one faction's group of parts. It is a [bases.Source] of its passive ones.
type Base struct {
	id       uint16
	owner    planet.Faction
	parts    *bases.Manager
	machines []machine // oldest first
	added    uint32    // machines, ever

	ground *Ground

	//determinism:allow caches; waking early changes nothing
	wakeAt    int64 // the step before which it has nothing to do
	partsHash state.Cache
	hash      state.Cache
}

// Owner returns the faction whose base it is.
func (b *Base) Owner() planet.Faction { return b.owner }

func (b *Base) team() planet.Team { return b.ground.planet.Rules().Factions[b.owner].Team }

// Len returns the number of passive parts.
func (b *Base) Len() int { return b.parts.Len() }

// Get returns the passive part at i, and false if the slot is not in use.
func (b *Base) Get(i bases.Index) (bases.Part, bool) { return b.parts.Get(i) }

// Changes is [bases.Store.Changes] for the passive parts.
func (b *Base) Changes(since bases.Mark, announce func(bases.Index)) bases.Mark {
	return b.parts.Changes(since, announce)
}

// Centre returns the mean position of the passive parts.
func (b *Base) Centre() fixed.Pos { return b.parts.Centre() }

// Radius is [bases.Manager.Radius].
func (b *Base) Radius() fixed.Dist { return b.parts.Radius() }

// Power returns what the generators supply, and what the other machines would draw if all worked.
func (b *Base) Power() (supply, demand int32) {
	for i := range b.machines {
		demand += max(-b.ground.blueprint(b.machines[i].Kind).Power, 0)
	}
	return b.supply(), demand
}

func (b *Base) touch() {
	b.wakeAt = 0
	b.hash.Touch()
	b.ground.hash.Touch()
}

func (b *Base) touchMachine(m *machine) {
	m.hash.Touch()
	b.touch()
}

func (b *Base) touchParts() {
	b.partsHash.Touch()
	b.touch()
}

// Stock returns what the storages hold. A station crafts only from its own base's.
func (b *Base) Stock() Items { return b.stock() }

func (b *Base) stock() (all Items) {
	for i := range b.machines {
		if m := &b.machines[i]; m.Kind == Storage {
			all = all.plus(m.Items)
		}
	}
	return all
}

// room returns how many of an item the storages hold, and how many more they could.
func (b *Base) room(item Item) (held, room int32) {
	for i := range b.machines {
		if m := &b.machines[i]; m.Kind == Storage {
			held, room = held+m.Items[item], room+storageRoom-m.Items[item]
		}
	}
	return held, room
}

// pay takes what it can of a debt from the storages, and returns the rest of the debt.
func (b *Base) pay(debt Items) Items {
	for i := range b.machines {
		if m := &b.machines[i]; m.Kind == Storage && debt != (Items{}) {
			debt = m.Items.pay(debt)
			b.touchMachine(m)
		}
	}
	return debt
}

// store puts up to count items in the storages, and returns how many found room.
func (b *Base) store(item Item, count int32) (stored int32) {
	for i := range b.machines {
		m := &b.machines[i]
		if fits := min(count-stored, storageRoom-m.Items[item]); m.Kind == Storage && fits > 0 {
			m.Items[item] += fits
			stored += fits
			b.touchMachine(m)
		}
	}
	return stored
}

// salvage stores items, and loses those that find no room.
func (b *Base) salvage(items Items) {
	for item, count := range items {
		b.store(Item(item), count)
	}
}

func (b *Base) machineAt(c bases.Cell) *machine {
	for i := range b.machines {
		if b.machines[i].Cell == c {
			return &b.machines[i]
		}
	}
	return nil
}

// carries reports whether a machine could stand in a cell.
func (b *Base) carries(c bases.Cell) bool {
	i, ok := b.parts.At(c.Below())
	under, _ := b.parts.Get(i)
	return ok && c.Z < bases.Levels && (under.Kind == bases.Foundation || under.Kind == bases.Floor)
}

// fits says why a part cannot be built in a cell, cost aside.
func (b *Base) fits(kind Kind, c bases.Cell) error {
	if b.machineAt(c) != nil {
		return bases.ErrOverlap
	}
	if !active(kind) {
		return b.parts.Check(bases.Part{Kind: kind, Cell: c, Health: 1})
	}
	switch _, taken := b.parts.At(c); {
	case taken:
		return bases.ErrOverlap
	case !b.carries(c):
		return refuse(bases.ErrSupport, "it needs a foundation or a floor under it")
	case len(b.machines) == maxMachines:
		return refuse(ErrLimit, "a base holds %d active parts", maxMachines)
	}
	return nil
}

// add builds a part that fits.
func (b *Base) add(kind Kind, c bases.Cell, rotation uint8) {
	health := b.ground.blueprint(kind).Health
	if !active(kind) {
		_, _ = b.parts.Add(bases.Part{Kind: kind, Cell: c, Rotation: rotation, Health: health}) // fits has checked it
		b.touchParts()
		return
	}
	b.added++
	b.machines = append(b.machines, machine{Machine: Machine{
		ID: b.partID(machineSlot, b.added), Kind: kind, Cell: c, Rotation: rotation, Health: health,
	}})
	b.touch()
}

// setHealth repairs or hurts the part in a cell. With no health left it is gone, and so is all that
// it held up.
func (b *Base) setHealth(c bases.Cell, health fixed.Amount) {
	before := b.size()
	if i, ok := b.parts.At(c); ok {
		part, _ := b.parts.Get(i)
		b.parts.Alter(i, part.Rotation, health)
		b.touchParts()
	} else if m := b.machineAt(c); m != nil {
		m.Health = health
		b.touchMachine(m)
	}
	if health > 0 {
		return
	}
	b.machines = slices.DeleteFunc(b.machines, func(m machine) bool { return m.Health <= 0 || !b.carries(m.Cell) })
	b.ground.totals.Lost += int64(before - b.size())
	if b.Len() == 0 {
		b.ground.countHolders()
	}
}

func (b *Base) size() int { return b.Len() + len(b.machines) }

// baseState keeps Describe out of Base's public methods.
type baseState Base

var errBase = errors.New("the base could not have been built")

func (s *baseState) Describe(v *state.Visitor) {
	b := (*Base)(s)
	state.Int(v, "id", &b.id)
	state.Int(v, "owner", &b.owner)
	state.Int(v, "added", &b.added)
	v.Cached("parts", &b.partsHash, b.parts)
	state.List(v, "machines", &b.machines, func(v *state.Visitor, m *machine) {
		v.Cached("machine", &m.hash, m)
		if v.Loading() && (!m.valid(b.ground.catalogue) || !b.carries(m.Cell) || len(b.machines) > maxMachines) {
			v.Fail(errBase)
		}
	})
	if v.Loading() {
		if int(b.owner) >= len(b.ground.planet.Rules().Factions) {
			v.Fail(errBase)
		}
		for _, part := range b.parts.All() {
			if !onPlanet(part.Cell) {
				v.Fail(errBase)
			}
		}
	}
}
