package gunnery

import (
	"math"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// scout searches for the targets of one force.
type scout struct {
	g     *Guns
	probe *arena.Probe
	force *arena.Force
	// course has the last shortlist found. Searches go from neighbour to neighbour, so its nearest
	// ship, the hint, bounds the next search tightly.
	course kernel.Course
	hint   int32
	origin kernel.Spot // of that search, or Gone
	serves int32       // the squared distance from there within which pick may use it again
	none   bool        // no enemy ship is worth a shot
	moved  bool
	// Scratch space.
	descent kernel.Shortlist
	node    [1]int32
	_       [64]byte // keeps workers off each other's cache lines
}

func (s *scout) join(f *arena.Force) {
	s.force, s.hint, s.origin, s.none = f, kernel.NoTarget, kernel.Gone, false
	s.course.Steps, s.course.Until = (s.g.until - s.g.now).Steps(), s.g.until
	s.course.Lead = s.g.a.Fastest * fixed.Dist(s.course.Steps)
}

// heir returns the ship that the last search found, if that will do for a ship at a spot: the two
// could be in one squad, and it is in reach and still worth a shot. Otherwise it returns NoTarget.
func (s *scout) heir(from kernel.Spot, reach int32) int32 {
	if s.hint >= 0 && from.DistSq(s.origin) < s.serves && from.DistSq(s.g.a.Rows.Marks[s.hint]) <= reach*reach {
		return s.hint
	}
	return kernel.NoTarget
}

// pick returns a near target for one ship, its spot and its squared distance. The last shortlist
// serves again if the ship could be in the same squad, and its nearest ship is still worth a shot.
func (s *scout) pick(from kernel.Spot) (target int32, to kernel.Spot, distSq int32) {
	marks, list := s.g.a.Rows.Marks, &s.course.Targets
	if s.hint < 0 || marks[s.hint] == kernel.Gone || from.DistSq(s.origin) >= s.serves {
		nearest := s.search(from, 0)
		radius := tightSquad + from.SquareDist(list.Spots[nearest])/squadRatio
		s.serves = radius * radius
		return list.Rows[nearest], list.Spots[nearest], from.DistSq(list.Spots[nearest])
	}
	best := int64(math.MaxInt64)
	for _, row := range &list.Rows {
		if row >= 0 {
			key := int64(from.DistSq(marks[row]))<<32 | int64(row)
			best += (key - best) & ((key - best) >> 63) // the lesser, without a branch to mispredict
		}
	}
	return int32(best), marks[int32(best)], int32(best >> 32)
}

// guess returns an enemy ship that is probably near, or Gone.
func (s *scout) guess(from kernel.Spot) kernel.Spot {
	a := s.g.a
	if s.hint >= 0 && a.Rows.Marks[s.hint] != kernel.Gone {
		return a.Rows.Marks[s.hint]
	}
	// Go down the tree by the nearest corner.
	nodes, list := s.force.Foes, &s.descent
	for _, level := range [...][]kernel.Spot{a.Blocks.Lo, a.Groups.Lo, a.Rows.Marks} {
		s.node[0] = list.Rows[a.Kernels.Closest(level, nodes, from, list)]
		if nodes = s.node[:]; s.node[0] < 0 {
			return kernel.Gone
		}
	}
	s.hint = s.node[0]
	return a.Rows.Marks[s.hint]
}

// search makes the shortlist for a spot, from the targets that are up to about slack further than
// the nearest. It returns the nearest's place, which is empty if there is no target.
func (s *scout) search(from kernel.Spot, slack int32) (nearest int) {
	a, list := s.g.a, &s.course.Targets
	var groups []int32
	if !s.none {
		limit := int64(kernel.Far - 1)
		if hint := s.guess(from); hint != kernel.Gone {
			limit = min(limit, int64(from.DistSq(hint))+int64(slack)*int64(2*from.SquareDist(hint)+slack))
		}
		groups = a.GroupsNear(s.probe, s.force.Foes, from, int32(limit))
	}
	nearest = a.Kernels.Closest(a.Rows.Marks, groups, from, list)
	s.hint, s.origin, s.serves = list.Rows[nearest], from, 0
	s.none = s.hint < 0
	if s.g.siege.on {
		if nearest = s.g.siege.offer(list, nearest, from, s.force.Team); list.Rows[nearest] <= firstPart {
			s.origin = kernel.Gone // only a list of ships can serve again
		}
	}
	return nearest
}
