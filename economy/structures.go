package economy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// machineSlot stands in a PartID for the index that an active part does not have.
const machineSlot bases.Index = 1<<16 - 1

// partID is the base, the slot, and the serial that tells the slot's tenants apart.
func (b *Base) partID(slot bases.Index, serial uint32) planet.PartID {
	return planet.PartID(b.id)<<48 | planet.PartID(slot)<<32 | planet.PartID(serial)
}

// partInfo is what active and passive parts have in common.
type partInfo struct {
	id     planet.PartID
	kind   Kind
	cell   bases.Cell
	health fixed.Amount
}

func (m *machine) partInfo() partInfo { return partInfo{m.ID, m.Kind, m.Cell, m.Health} }

func (b *Base) partInfo(i bases.Index, p bases.Part) partInfo {
	return partInfo{b.partID(i, p.Serial), p.Kind, p.Cell, p.Health}
}

// at returns the part in a cell. A nil base has none.
func (b *Base) at(c bases.Cell) (partInfo, bool) {
	if b == nil {
		return partInfo{}, false
	}
	if i, ok := b.parts.At(c); ok {
		part, _ := b.Get(i)
		return b.partInfo(i, part), true
	}
	if m := b.machineAt(c); m != nil {
		return m.partInfo(), true
	}
	return partInfo{}, false
}

// find returns a nil base if the part is gone.
func (s *system) find(id planet.PartID) (*Base, partInfo) {
	number, ok := slices.BinarySearchFunc(s.bases, uint16(id>>48), func(b *Base, id uint16) int { return cmp.Compare(b.id, id) })
	if !ok {
		return nil, partInfo{}
	}
	b, slot := s.bases[number], bases.Index(uint16(id>>32))
	if part, ok := b.Get(slot); ok && part.Serial == uint32(id) {
		return b, b.partInfo(slot, part)
	}
	for i := range b.machines {
		if b.machines[i].ID == id {
			return b, b.machines[i].partInfo()
		}
	}
	return nil, partInfo{}
}

func (b *Base) target(p partInfo) planet.Part {
	return planet.Part{ID: p.id, Pos: p.cell.Pos(), Team: b.team(), Health: p.health}
}

func (s *system) Hostile(to planet.Team) bool {
	return slices.ContainsFunc(s.holders, func(f planet.Faction) bool { return s.planet.Rules().Factions[f].Team != to })
}

func (s *system) Nearest(from fixed.Pos, within fixed.Dist, enemyOf planet.Team, usable func(planet.Part) bool) (best planet.Part, found bool) {
	for _, b := range s.bases {
		if b.team() == enemyOf || !b.parts.Near(from, within) {
			continue
		}
		if p, ok := b.nearest(from, within, usable); ok && (!found || nearer(p, best, from)) {
			best, found = p, true
		}
	}
	return best, found
}

// nearest prefers an active part to the passive ones that it stands on.
func (b *Base) nearest(from fixed.Pos, within fixed.Dist, usable func(planet.Part) bool) (best planet.Part, found bool) {
	for i := range b.machines {
		if p := b.target(b.machines[i].partInfo()); from.Within(p.Pos, within) && (!found || nearer(p, best, from)) && usable(p) {
			best, found = p, true
		}
	}
	i, ok := b.parts.Nearest(from, within, func(i bases.Index, p bases.Part) bool { return usable(b.target(b.partInfo(i, p))) })
	part, _ := b.Get(i)
	if p := b.target(b.partInfo(i, part)); ok && (!found || nearer(p, best, from)) {
		return p, true
	}
	return best, found
}

func nearer(p, than planet.Part, to fixed.Pos) bool {
	return p.Pos.Sub(to).LenSq() < than.Pos.Sub(to).LenSq()
}

func (s *system) Part(id planet.PartID) (planet.Part, bool) {
	if b, p := s.find(id); b != nil {
		return b.target(p), true
	}
	return planet.Part{}, false
}

func (s *system) Around(at fixed.Pos, reach fixed.Dist, enemyOf planet.Team, visit func(planet.Part)) {
	for _, b := range s.bases {
		// The corners of the box lie less than twice its reach away.
		if b.team() == enemyOf || !b.parts.Near(at, 2*reach) {
			continue
		}
		// Backward, since a visit may remove the machine.
		for i := len(b.machines) - 1; i >= 0; i = min(i, len(b.machines)) - 1 {
			p := b.target(b.machines[i].partInfo())
			if way := p.Pos.Sub(at); max(way.X, -way.X, way.Y, -way.Y) <= reach {
				visit(p)
			}
		}
		team := b.team()
		b.parts.Around(at, reach, func(i bases.Index, p bases.Part) {
			visit(planet.Part{ID: b.partID(i, p.Serial), Pos: p.Cell.Pos(), Team: team, Health: p.Health})
		})
	}
}

func (s *system) Tops(enemyOf planet.Team, visit func(planet.Part) bool) {
	for _, b := range s.bases {
		team := b.team()
		if team == enemyOf {
			continue
		}
		for i := range b.machines {
			visit(b.target(b.machines[i].partInfo()))
		}
		b.parts.Tops(func(i bases.Index, serial uint32, at fixed.Pos, health fixed.Amount) bool {
			return visit(planet.Part{ID: b.partID(i, serial), Pos: at, Team: team, Health: health})
		})
	}
}

func (s *system) Damage(id planet.PartID, amount fixed.Amount) {
	if b, p := s.find(id); b != nil && amount > 0 {
		b.setHealth(p.cell, p.health-amount)
	}
}
