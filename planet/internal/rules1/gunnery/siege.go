package gunnery

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// siege brings the planet's parts into the battle. As a target, parts[i] has the row firstPart-i.
type siege struct {
	g      *Guns
	on     bool
	parts  []combat.Part
	owed   map[combat.PartID]fixed.Amount // the damage in flight
	struck combat.PartID                  // by the shot whose blast is under way

	// Made once, so that a run allocates nothing.
	usable  func(combat.Part) bool
	inBlast func(combat.Part)
}

const firstPart = kernel.NoTarget - 1

func (s *siege) init(g *Guns) {
	s.g, s.owed = g, map[combat.PartID]fixed.Amount{}
	s.usable = func(p combat.Part) bool { return p.Health > s.owed[p.ID] }
	s.inBlast = func(p combat.Part) {
		radius := g.weapons[g.shot.class].blast
		if p.ID != s.struck && s.usable(p) && (g.a.Squares || g.shot.to.DistSq(kernel.SpotAt(p.Pos)) <= radius*radius) {
			s.settle(p)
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
	within := fixed.Dist(kernel.Root(from.DistSq(list.Spots[nearest]))) * kernel.Quarter
	part, ok := s.g.Structures.Nearest(from.Pos(), within, team, s.usable)
	if !ok {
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

// settle works out what the shot under way does to one part, and sends that.
func (s *siege) settle(p combat.Part) {
	one := &s.g.shot
	one.target, one.part, one.damage = kernel.NoTarget, p.ID, 0
	if one.kind != miss {
		damage := s.g.absorb(p.Team, kernel.SpotAt(p.Pos), s.g.weapons[one.class].damage)
		one.damage = min(damage, p.Health)
		s.owed[p.ID] += one.damage
	}
	s.g.send()
}

// blast settles the shot under way for the parts around the one that it struck, if any.
func (s *siege) blast(struck combat.PartID, team combat.Team) {
	reach := s.g.weapons[s.g.shot.class].blast
	if s.g.a.Squares {
		reach = arena.HalfSide(reach)
	}
	s.struck = struck
	s.g.Structures.Around(s.g.shot.to.Pos(), fixed.Dist(reach)*kernel.Quarter, team, s.inBlast)
}

// strike takes a shot's damage off its part, and reports whether that still stood.
func (s *siege) strike(one *shot) (stood bool) {
	if s.g.Structures == nil {
		return false
	}
	s.owed[one.part] -= one.damage
	if _, stood = s.g.Structures.Part(one.part); stood && one.damage > 0 {
		s.g.Structures.Damage(one.part, one.damage)
	}
	return stood
}
