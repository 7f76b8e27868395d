package rules2

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// siege is what the calls to the planet's structures need. Its functions are made once, so that a run
// allocates nothing.
type siege struct {
	owed map[combat.PartID]fixed.Amount // the damage in flight

	part combat.Part // that a gun has aimed at

	seen  []combat.Part
	visit func(combat.Part) // appends to seen

	place   spatial.Spot
	rank    rank
	atPlace func(combat.Part) bool
}

func (s *siege) init() {
	s.owed = map[combat.PartID]fixed.Amount{}
	s.visit = func(p combat.Part) { s.seen = append(s.seen, p) }
	s.atPlace = func(p combat.Part) bool { return rankOf(p) == s.rank && spotOf(p) == s.place && s.usable(p) }
}

// usable reports whether a part is worth a shot.
func (s *siege) usable(p combat.Part) bool { return p.Health > s.owed[p.ID] }

// rankOf returns a part's rank, which is also its kind.
func rankOf(p combat.Part) rank {
	if p.Armed {
		return threat
	}
	return harmless
}

func spotOf(p combat.Part) spatial.Spot { return spotNear(p.Pos) }

// partsAround lists a team's enemies' parts in a square. The list lasts until the next call.
func (w *worker) partsAround(at fixed.Pos, reach fixed.Dist, enemyOf combat.Team) []combat.Part {
	w.gunnery.seen = w.gunnery.seen[:0]
	w.Structures.Around(at, reach, enemyOf, w.gunnery.visit)
	return w.gunnery.seen
}

// indexParts adds the places of the parts that any armed ship would shoot.
func (w *worker) indexParts() {
	var first combat.Team
	found := false
	for _, c := range w.census {
		team := w.teams[c.Faction]
		if c.Armed == 0 || found && team == first || !w.Structures.Hostile(team) {
			continue
		}
		// One team's enemies own all parts but its own, and any other team's own those.
		for _, p := range w.partsAround(fixed.Pos{}, spatial.Edge, team) {
			if found && p.Team != first {
				continue
			}
			r, at := rankOf(p), spotOf(p)
			if w.gunnery.usable(p) || w.anyPartAt(at, team, r) {
				w.targeting.targets.index(group{team: p.Team, parts: true, kind: kind(r)}).Add(at, placeKey(at))
			}
		}
		if found {
			return
		}
		first, found = team, true
	}
}

func (w *worker) findPart(place spatial.Spot, enemyOf combat.Team, r rank) (combat.Part, bool) {
	w.gunnery.place, w.gunnery.rank = place, r
	return w.Structures.Nearest(place.Pos(), spatial.Quarter, enemyOf, w.gunnery.atPlace)
}

func (w *worker) anyPartAt(place spatial.Spot, enemyOf combat.Team, r rank) bool {
	_, ok := w.findPart(place, enemyOf, r)
	return ok
}

// findPartAt aims at the part to shoot at a place. If none is left, it takes the place out of the targets.
func (w *worker) findPartAt(place spatial.Spot, enemyOf combat.Team, r rank) (found bool) {
	w.gunnery.part, found = w.findPart(place, enemyOf, r)
	for _, g := range w.targeting.targets.groups {
		if !found && g.parts && g.team != enemyOf && g.kind == kind(r) {
			w.searchers[0].Remove(&g.Index, place, placeKey(place))
		}
	}
	return found
}
