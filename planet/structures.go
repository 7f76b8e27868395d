package planet

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
)

// partBits is how many bits of a part's ID are its system's own, on a planet where several have structures. The rest
// say which system that is.
const partBits = 60

// Structures returns all the planet's parts, or nil if no system has any. Only code that changes state may call Damage.
func (p *Planet) Structures() Structures { return p.shared.Structures }

// PartID returns what orders, reports and [Planet.Structures] call a part that a system has under an ID of its own. For
// the first system with structures, the two are the same.
func (p *Planet) PartID(system string, own PartID) PartID {
	var before PartID
	for _, a := range p.systems {
		if a.name == system {
			break
		} else if _, ok := a.system.(Structures); ok {
			before++
		}
	}
	return before<<partBits | own
}

func (p *Planet) addStructures(s Structures) {
	all, several := p.shared.Structures.(jointStructures)
	switch {
	case p.shared.Structures == nil:
		p.shared.Structures = s
	case len(all) == 1<<(64-partBits):
		panic("planet: more than 16 systems implement Structures")
	case several:
		p.shared.Structures = append(all, s)
	default:
		p.shared.Structures = jointStructures{p.shared.Structures, s}
	}
}

// jointStructures are those of several systems.
type jointStructures []Structures

func tagged(p Part, system int) Part {
	p.ID |= PartID(system) << partBits
	return p
}

func (all jointStructures) Hostile(to Team) bool {
	return slices.ContainsFunc(all, func(s Structures) bool { return s.Hostile(to) })
}

func (all jointStructures) Nearest(from fixed.Pos, within fixed.Dist, enemyOf Team, usable func(Part) bool) (best Part, found bool) {
	for i, s := range all {
		p, ok := s.Nearest(from, within, enemyOf, func(p Part) bool { return usable(tagged(p, i)) })
		if ok && (!found || p.Pos.Sub(from).LenSq() < best.Pos.Sub(from).LenSq()) {
			best, found = tagged(p, i), true
		}
	}
	return best, found
}

func (all jointStructures) Part(id PartID) (Part, bool) {
	i := int(id >> partBits)
	if i >= len(all) || id<<(64-partBits) == 0 {
		return Part{}, false
	}
	p, stands := all[i].Part(id % (1 << partBits))
	return tagged(p, i), stands
}

func (all jointStructures) Around(at fixed.Pos, reach fixed.Dist, enemyOf Team, visit func(Part)) {
	for i, s := range all {
		s.Around(at, reach, enemyOf, func(p Part) { visit(tagged(p, i)) })
	}
}

func (all jointStructures) Tops(enemyOf Team, visit func(Part) bool) {
	for i, s := range all {
		if stacks, ok := s.(combat.Stacks); ok {
			stacks.Tops(enemyOf, func(p Part) bool { return visit(tagged(p, i)) })
		} else {
			s.Around(fixed.Pos{}, 2*Radius, enemyOf, func(p Part) { visit(tagged(p, i)) })
		}
	}
}

func (all jointStructures) Damage(id PartID, amount fixed.Amount) {
	if _, stands := all.Part(id); stands {
		all[id>>partBits].Damage(id%(1<<partBits), amount)
	}
}
