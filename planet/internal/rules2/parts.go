package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// siege is what a run knows of the planet's parts. Its functions are made once, so that a run allocates nothing.
type siege struct {
	debts  []debt
	debtOf map[combat.PartID]int32

	// Parts change only when shots land, so the structures are asked about a place once in a step.
	stacks  map[stackKey]span
	stacked []target
	part    target // that a gun has aimed at

	place       spatial.Spot // of the stack that is being listed
	only        *combat.Team // whose parts are being indexed, or nil for all
	stack, list func(combat.Part)
	top         func(combat.Part) bool
}

// debt is the damage that is in flight to a part.
type debt struct {
	owed   fixed.Amount
	splash splashHead
}

// target is a part, with its place in debts.
type target struct {
	combat.Part
	debt int32
}

type stackKey struct {
	place   spatial.Spot
	enemyOf uint32
}

type span struct{ first, end int32 }

func (s *siege) init(w *worker) {
	s.debtOf, s.stacks = map[combat.PartID]int32{}, map[stackKey]span{}
	s.stack = func(p combat.Part) {
		if spotOf(p) == s.place {
			if t := s.targetOf(p); s.left(&t) > 0 {
				s.stacked = push(s.stacked, t)
			}
		}
	}
	s.top = func(p combat.Part) bool {
		if s.only != nil && p.Team != *s.only {
			return true
		}
		usable := s.usable(p)
		if usable {
			w.targeting.targets.index(group{team: p.Team, parts: true, kind: kind(rankOf(p))}).Add(spotOf(p), placeKey(spotOf(p)))
		}
		return usable
	}
	s.list = func(p combat.Part) { s.top(p) }
}

// debtFor returns a part's place in debts, which it adds if need be.
func (s *siege) debtFor(id combat.PartID) int32 {
	i, known := s.debtOf[id]
	if !known {
		i, s.debts = int32(len(s.debts)), push(s.debts, debt{})
		s.debtOf[id] = i
	}
	return i
}

func (s *siege) targetOf(p combat.Part) target { return target{p, s.debtFor(p.ID)} }

// left returns the health that a part will have when every shot in flight has landed, or less if that is none.
func (s *siege) left(t *target) fixed.Amount { return t.Health - s.debts[t.debt].owed }

// usable reports whether a part is worth a shot.
func (s *siege) usable(p combat.Part) bool {
	if i, known := s.debtOf[p.ID]; known {
		return p.Health > s.debts[i].owed
	}
	return p.Health > 0
}

func (s *siege) forgetStacks() {
	if s.stacked = s.stacked[:0]; len(s.stacks) > 0 {
		clear(s.stacks)
	}
}

// rankOf returns a part's rank, which is also its kind.
func rankOf(p combat.Part) rank {
	if p.Armed {
		return threat
	}
	return harmless
}

func spotOf(p combat.Part) spatial.Spot { return spotNear(p.Pos) }

// indexParts adds the places of the parts that any armed ship would shoot.
func (w *worker) indexParts() {
	s := &w.gunnery.siege
	s.only = nil
	for _, c := range w.census {
		team := &w.teams[c.Faction]
		if c.Armed == 0 || s.only != nil && *team == *s.only || !w.Structures.Hostile(*team) {
			continue
		}
		if stacks, ok := w.Structures.(combat.Stacks); ok {
			stacks.Tops(*team, s.top)
		} else {
			w.Structures.Around(fixed.Pos{}, spatial.Edge, *team, s.list)
		}
		// One team's enemies own all parts but its own, and any other team's own those.
		if s.only != nil {
			return
		}
		s.only = team
	}
}

// stackAt lists a team's enemies' parts at a place, but for some that are worth no shot. It lasts until the next call.
func (w *worker) stackAt(place spatial.Spot, enemyOf combat.Team) []target {
	s, key := &w.gunnery.siege, stackKey{place, uint32(enemyOf)}
	at, known := s.stacks[key]
	if !known {
		s.place, at.first = place, int32(len(s.stacked))
		w.Structures.Around(place.Pos(), spatial.Quarter, enemyOf, s.stack)
		at.end = int32(len(s.stacked))
		s.stacks[key] = at
	}
	return s.stacked[at.first:at.end]
}

// findPartAt aims at the part to shoot at a place. If none is left, it takes the place out of the targets.
func (w *worker) findPartAt(place spatial.Spot, enemyOf combat.Team, r rank) (found bool) {
	stack := w.stackAt(place, enemyOf)
	for i := range stack {
		if t := &stack[i]; rankOf(t.Part) == r && w.gunnery.left(t) > 0 {
			w.gunnery.part = *t
			return true
		}
	}
	for _, g := range w.targeting.targets.groups {
		if g.parts && g.team != enemyOf && g.kind == kind(r) {
			w.searchers[0].Remove(&g.Index, place, placeKey(place))
		}
	}
	return false
}

// blastParts settles a blast for the parts in its area, place by place, but for the one that the shot struck.
func (w *worker) blastParts(h *hit, damage fixed.Amount, area spatial.Area, struck combat.PartID) {
	team, places := w.teams[h.by.Faction], w.gunnery.victims[:0]
	for _, group := range w.targeting.targets.groups {
		if group.team != team && group.parts {
			places = w.searchers[0].AppendKeys(places, &group.Index, area)
		}
	}
	slices.Sort(places)
	w.gunnery.victims = places
	for _, key := range slices.Compact(places) {
		stack := w.stackAt(placeOf(key), team)
		for i := range stack {
			if t := &stack[i]; t.ID != struck && w.gunnery.left(t) > 0 {
				w.hitPart(h, damage, t)
			}
		}
	}
}
