package gunnery

import (
	"math/bits"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/arena"
	"github.com/starstep-engine/starstep/internal/kernel"
)

// siege brings the planet's parts into the battle. As a target, parts[i] has the row firstPart-i.
type siege struct {
	g     *Guns
	on    bool
	parts []combat.Part
	owed  map[combat.PartID]fixed.Amount // the forecast: damage in flight

	// The blast under way, for inBlast.
	shot  shot
	books book

	// Made once, so that a run allocates nothing.
	usable  func(combat.Part) bool
	inBlast func(combat.Part)
}

const firstPart = kernel.NoTarget - 1

func (s *siege) init(g *Guns) {
	s.g, s.owed = g, map[combat.PartID]fixed.Amount{}
	s.usable = func(p combat.Part) bool { return p.Health > s.owed[p.ID] }
	s.inBlast = func(p combat.Part) {
		at, to, radius := kernel.SpotAt(p.Pos), s.shot.to, g.weapons[s.shot.class].blast
		if p.ID != s.shot.part && (g.Squares || to.DistSq(at) <= radius*radius) {
			s.hurt(p, &s.shot, s.books)
		}
	}
}

func (s *siege) begin() { clear(s.owed) }

func (s *siege) add(p combat.Part) (target int32) {
	s.parts = append(s.parts, p)
	return firstPart - int32(len(s.parts)-1)
}

func (s *siege) part(target int32) combat.Part { return s.parts[firstPart-target] }

// offer puts on a shortlist the part nearest to a spot, if no ship is nearer, and returns the place
// of the nearest target.
func (s *siege) offer(list *kernel.Shortlist, nearest int, from kernel.Spot, team combat.Team) int {
	// A power of two above the root rules out a far base as well as the root would, at less cost.
	toShip := from.DistSq(list.Spots[nearest])
	within := kernel.Quarter << ((bits.Len32(uint32(toShip)) + 1) / 2)
	part, ok := s.g.Structures.Nearest(from.Pos(), within, team, s.usable)
	if !ok || from.DistSq(kernel.SpotAt(part.Pos)) > toShip {
		return nearest
	}
	furthest := 0
	for place, spot := range &list.Spots {
		if from.DistSq(spot) > from.DistSq(list.Spots[furthest]) {
			furthest = place
		}
	}
	list.Rows[furthest], list.Spots[furthest] = s.add(part), kernel.SpotAt(part.Pos)
	return furthest
}

func (s *siege) worthShooting(target int32) bool {
	part, ok := s.g.Structures.Part(s.part(target).ID)
	return ok && s.usable(part)
}

// strike enters a shot's damage to the part that it was fired at, and reports whether that stood.
func (s *siege) strike(one *shot, books book) bool {
	if s.g.Structures == nil {
		return false
	}
	part, ok := s.g.Structures.Part(one.part)
	if ok {
		s.hurt(part, one, books)
	}
	return ok
}

// blast enters a blast's damage to the parts around the one that it was fired at.
func (s *siege) blast(one *shot, team combat.Team, books book) {
	reach := s.g.weapons[one.class].blast
	if s.g.Squares {
		reach = arena.HalfSide(reach)
	}
	s.shot, s.books = *one, books
	s.g.Structures.Around(one.to.Pos(), fixed.Dist(reach)*kernel.Quarter, team, s.inBlast)
}

func (s *siege) hurt(p combat.Part, one *shot, books book) {
	damage := s.g.absorb(p.Team, kernel.SpotAt(p.Pos), s.g.weapons[one.class].damage, books)
	if damage == 0 {
		return
	}
	if books == forecastBook {
		s.owed[p.ID] = min(s.owed[p.ID]+damage, combat.MaxAmount)
		return
	}
	if owed := s.owed[p.ID]; books == realBook && owed > 0 {
		s.owed[p.ID] = max(owed-damage, 0)
	}
	s.g.Structures.Damage(p.ID, damage)
}
