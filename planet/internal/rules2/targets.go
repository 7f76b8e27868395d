package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// layer indexes one sort of thing, group by group.
type layer struct {
	groups []*teamIndex
	late   bool // what is added now goes into the late indexes
}

type teamIndex struct {
	spatial.Index
	group
	late bool // it has those that came after the others were indexed
}

// group is things of one team that all searches treat alike.
type group struct {
	team          combat.Team
	parts, hidden bool
	kind          kind
}

// A ship's key in an index is its row. A part's is firstPlace plus its spot, which stands for whatever is
// there to shoot.
const firstPlace = 1 << 30

func placeKey(at spatial.Spot) int32 { return firstPlace | int32(at>>16)<<15 | int32(at&0xffff) }
func placeOf(key int32) spatial.Spot { return spatial.Spot(key>>15&0x7fff<<16 | key&0x7fff) }

// index returns a group's index, which it adds if need be.
func (l *layer) index(of group) *teamIndex {
	for _, g := range l.groups {
		if g.group == of && g.late == l.late {
			return g
		}
	}
	l.groups = slices.Grow(l.groups, 1)[:len(l.groups)+1]
	g := &l.groups[len(l.groups)-1]
	if *g == nil {
		*g = new(teamIndex)
	}
	(*g).Reset()
	(*g).group, (*g).late = of, l.late
	return *g
}

// dropEmpty moves the indexes that have no points past the end of the list, where they wait to be used again.
func (l *layer) dropEmpty() {
	kept := 0
	for i, g := range l.groups {
		if g.Len() > 0 {
			l.groups[kept], l.groups[i] = g, l.groups[kept]
			kept++
		}
	}
	l.groups = l.groups[:kept]
}

// wanted reports whether a team can see a group of its enemies whose kind has a value in a table.
func (g *group) wanted(by combat.Team, table []uint8, value uint8) bool {
	return g.team != by && table[g.kind] == value && !g.hidden
}

// nearestEnemy returns the better of worst and the nearest thing that is wanted.
func (l *layer) nearestEnemy(s *spatial.Searcher, team combat.Team, table []uint8, value uint8, from spatial.Spot, worst spatial.Match) spatial.Match {
	for _, g := range l.groups {
		if g.wanted(team, table, value) {
			worst = s.Nearest(&g.Index, from, worst)
		}
	}
	return worst
}

// targeting is the indexes of everything that ships look for. They are built when first needed after the rows
// have changed, follow the ships as they move, and lose each target that is doomed.
type targeting struct {
	built    bool
	located  bool // spots, and the indexes if built, have the ships where they are now
	anyParts bool
	anyField bool
	spots    []spatial.Spot
	targets  layer
	anyRank  [ranks]bool // some target may have that rank for some ship
	// nearest has, while ships decide, each armed ship's nearest enemy of a rank. It may be empty.
	nearest [ranks][]spatial.Match

	firstLate int32 // the first row that came after they were built
	layers    []*layer
	indexes   []*teamIndex
	searches  []search
	foes      [][]*spatial.Index // for each worker of the pool
	// Made once, so that a run allocates nothing.
	buildJob, moveJob, searchJob func(worker, job int)
}

// search is some armed ships that search together.
type search struct {
	rank    rank
	seekers *teamIndex
	number  int
}

func (t *targeting) init(w *worker) {
	t.foes = make([][]*spatial.Index, len(w.searchers))
	t.buildJob = func(worker, job int) { w.searchers[worker].Build(&t.indexes[job].Index) }
	t.moveJob = func(worker, job int) {
		if g := t.indexes[job]; !g.parts {
			w.searchers[worker].Move(&g.Index, t.spots)
		}
	}
	t.searchJob = func(worker, job int) {
		b, foes := t.searches[job], t.foes[worker][:0]
		for _, g := range t.targets.groups {
			if g.team != b.seekers.team && !g.hidden && w.kinds.rank(b.seekers.kind, g.kind) == b.rank {
				foes = append(foes, &g.Index)
			}
		}
		w.searchers[worker].NearestEach(&b.seekers.Index, b.number, foes, t.nearest[b.rank])
		t.foes[worker] = foes
	}
}

// locate brings the indexes up to date. Call it before a search.
func (w *worker) locate() {
	t := &w.targeting
	if t.located {
		return
	}
	t.spots, t.located = resize(t.spots, w.ships.len()), true
	if w.passes.Spots(w.ships.x, w.ships.y, t.spots); t.built {
		w.pool.Each(len(t.indexes), t.moveJob)
	} else {
		w.index()
	}
}

// index builds the layers. At peace they are empty.
func (w *worker) index() {
	t := &w.targeting
	t.built, t.layers = true, append(t.layers[:0], &t.targets)
	for _, c := range w.fieldClasses {
		t.layers = append(t.layers, &c.fields)
	}
	for _, c := range w.wellClasses {
		t.layers = append(t.layers, &c.wells)
	}
	for _, l := range t.layers {
		l.groups, l.late = l.groups[:0], false
	}
	t.anyParts, t.firstLate = w.besieged(), w.ships.len()
	if t.anyParts || w.contested() || w.strikes.len() > 0 {
		if w.indexShips(0); t.anyParts {
			w.indexParts()
		}
	}
	w.listIndexes()
	w.pool.Each(len(t.indexes), t.buildJob)
}

// indexNewcomers adds the ships from a row on to indexes that were built without them. Few as they are, they get their own.
func (w *worker) indexNewcomers(first int32) {
	t, n := &w.targeting, w.ships.len()
	if t.built = t.built && len(t.indexes) > 0 && first >= t.firstLate && n-t.firstLate <= n/4; !t.built {
		return
	}
	t.spots = resize(t.spots, n)
	w.passes.Spots(w.ships.x[t.firstLate:], w.ships.y[t.firstLate:], t.spots[t.firstLate:])
	for _, l := range t.layers {
		l.late = true
		for _, g := range l.groups {
			if g.late {
				g.Reset()
			}
		}
	}
	w.indexShips(t.firstLate)
	w.listIndexes()
	for _, g := range t.indexes {
		if g.late {
			w.searchers[0].Build(&g.Index)
		}
	}
}

// listIndexes notes which indexes have points.
func (w *worker) listIndexes() {
	t := &w.targeting
	t.indexes = t.indexes[:0]
	for _, l := range t.layers {
		l.dropEmpty()
		t.indexes = append(t.indexes, l.groups...)
	}
	t.anyRank, t.anyField = [ranks]bool{}, slices.ContainsFunc(w.fieldClasses, func(c *class) bool { return len(c.fields.groups) > 0 })
	for _, g := range t.targets.groups {
		for r, may := range w.kinds.mayRank[g.kind] {
			t.anyRank[r] = t.anyRank[r] || may && !g.hidden
		}
	}
}

// indexShips adds the ships from a row on, a run of one faction and class at a time.
func (w *worker) indexShips(from int32) {
	s, spots := &w.ships, w.targeting.spots
	factions, classes := s.faction, s.class[:len(s.faction)]
	var end int
	for first := int(from); first < len(factions); first = end {
		faction, class := factions[first], classes[first]
		end = first + runOf(factions[first:][:runOf(classes[first:])])
		c, of := w.classes[faction][class], group{team: w.teams[faction]}
		if !c.Cloaked {
			w.targeting.targets.index(w.groupOf(int32(first))).AddRun(spots, int32(first), int32(end), w.projected)
		}
		for row := int32(first); c.Cloaked && row < int32(end); row++ {
			w.targeting.targets.index(w.groupOf(row)).AddRun(spots, row, row+1, w.projected)
		}
		for row := int32(first); c.emitter != nil && row < int32(end); row++ {
			if c.Field > 0 && s.drain[row] < c.FieldStrength && !w.gone(row) {
				c.fields.index(of).Add(spots[row], row)
			}
			if c.Gravity > 0 && !w.gone(row) {
				c.wells.index(of).Add(spots[row], row)
			}
		}
	}
}

// groupOf returns a ship's group among the targets.
func (w *worker) groupOf(row int32) group {
	return group{team: w.teamOf(row), kind: w.classOf(row).kind, hidden: w.anyCloak && w.hidden(row)}
}

// unindex takes a ship out of its group in a layer.
func (w *worker) unindex(l *layer, of group, row int32) {
	for _, g := range l.groups {
		if w.targeting.built && g.group == of && g.late == (row >= w.targeting.firstLate) {
			w.searchers[0].Remove(&g.Index, w.targeting.spots[row], row)
		}
	}
}

// doom takes a ship out of the targets.
func (w *worker) doom(row int32) {
	w.projected[row] = 0
	w.unindex(&w.targeting.targets, w.groupOf(row), row)
}

// searchAhead finds the nearest enemy of each rank for all armed ships at once, at the start of a beat. That is several
// times as quick as for each alone.
func (w *worker) searchAhead() {
	t := &w.targeting
	for rank := range ranks {
		nearest := &t.nearest[rank]
		if *nearest = (*nearest)[:0]; !t.anyRank[rank] || w.step > 0 {
			continue
		}
		*nearest, t.searches = resize(*nearest, w.ships.len()), t.searches[:0]
		for b, r := range w.steering.runs {
			first, end := int(b.first)+r.first, int(b.first)+r.end
			fill((*nearest)[first:end], r.class.notice(r.order, r.stance))
			// To a ship that pursues a threat, only its guns have any use for what is harmless.
			for row := first; row < end && rank == harmless && len(t.nearest[threat]) > 0 && r.order == nil && r.stance == engine.Pursue; row++ {
				if t.nearest[threat][row].Key() != spatial.NoKey {
					(*nearest)[row] = r.class.horizon
				}
			}
		}
		for _, seekers := range t.targets.groups {
			for number := 0; !seekers.parts && w.kinds.hurts[seekers.kind][armedKind] && number < seekers.Batches(); number++ {
				t.searches = append(t.searches, search{rank, seekers, number})
			}
		}
		w.pool.Each(len(t.searches), t.searchJob)
	}
}

// nearest returns, while ships decide, the nearest enemy of a rank that an armed ship takes notice of. It may have no key.
func (w *worker) nearest(s *spatial.Searcher, row int32, r rank) spatial.Match {
	t := &w.targeting
	switch {
	case !t.anyRank[r]:
		return spatial.None
	case len(t.nearest[r]) > 0 && w.projected[row] > 0:
		return t.nearest[r][row]
	}
	c := w.classOf(row)
	return t.targets.nearestEnemy(s, w.teamOf(row), c.ranks, r, t.spots[row], c.notice(w.orderOf(row), w.ships.stance[row]))
}

// bearing returns the way from a ship to the target that a key names, and the target's velocity.
func (w *worker) bearing(row, key int32) (way, velocity fixed.Pos) {
	s := &w.ships
	if key >= firstPlace {
		return placeOf(key).Pos().Sub(s.pos(row)), fixed.Pos{}
	}
	return s.pos(key).Sub(s.pos(row)), s.velocity(key)
}
