package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// rank is how much ships prefer a target. Any threat comes before anything harmless.
type rank uint8

const (
	threat rank = iota
	harmless
	ranks
)

// layer indexes one sort of thing, team by team.
type layer struct {
	groups []*teamIndex
	// nearest has, while ships decide, the nearest enemy in the layer of each ship among the threats.
	nearest []spatial.Match
}

type teamIndex struct {
	spatial.Index
	team  combat.Team
	parts bool
}

// A ship's key in an index is its row. A part's is firstPlace plus its spot, which stands for whatever is
// there to shoot.
const firstPlace = 1 << 30

func placeKey(at spatial.Spot) int32 { return firstPlace | int32(at>>16)<<15 | int32(at&0xffff) }
func placeOf(key int32) spatial.Spot { return spatial.Spot(key>>15&0x7fff<<16 | key&0x7fff) }

// index returns a team's index of ships or of parts, which it adds if need be.
func (l *layer) index(team combat.Team, parts bool) *teamIndex {
	for _, g := range l.groups {
		if g.team == team && g.parts == parts {
			return g
		}
	}
	l.groups = slices.Grow(l.groups, 1)[:len(l.groups)+1]
	g := &l.groups[len(l.groups)-1]
	if *g == nil {
		*g = new(teamIndex)
	}
	(*g).Reset()
	(*g).team, (*g).parts = team, parts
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

// nearestEnemy returns the better of worst and the nearest thing that is not a team's own.
func (l *layer) nearestEnemy(s *spatial.Searcher, team combat.Team, from spatial.Spot, worst spatial.Match) spatial.Match {
	for _, g := range l.groups {
		if g.team != team {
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
	spots    []spatial.Spot
	targets  [ranks]layer

	layers   []*layer
	indexes  []*teamIndex
	searches []search
	foes     [][]*spatial.Index // for each worker of the pool
	// Made once, so that a run allocates nothing.
	buildJob, moveJob, searchJob func(worker, job int)
}

// search is some armed ships that search a layer together.
type search struct {
	layer   *layer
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
		for _, g := range b.layer.groups {
			if g.team != b.seekers.team {
				foes = append(foes, &g.Index)
			}
		}
		w.searchers[worker].NearestEach(&b.seekers.Index, b.number, foes, b.layer.nearest)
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
	t.built, t.layers, t.indexes = true, append(t.layers[:0], &t.targets[threat], &t.targets[harmless]), t.indexes[:0]
	for _, c := range w.fieldClasses {
		t.layers = append(t.layers, &c.fields)
	}
	for _, c := range w.wellClasses {
		t.layers = append(t.layers, &c.wells)
	}
	for _, l := range t.layers {
		l.groups = l.groups[:0]
	}
	if t.anyParts = w.besieged(); t.anyParts || w.contested() {
		if w.indexShips(); t.anyParts {
			w.indexParts()
		}
	}
	for _, l := range t.layers {
		l.dropEmpty()
		t.indexes = append(t.indexes, l.groups...)
	}
	w.pool.Each(len(t.indexes), t.buildJob)
}

// indexShips adds the ships, a run of one faction and class at a time.
func (w *worker) indexShips() {
	s, spots := &w.ships, w.targeting.spots
	var indexOf [256][ranks]*teamIndex // by faction
	for _, c := range w.census {
		for r := range ranks {
			indexOf[c.Faction][r] = w.targeting.targets[r].index(w.teams[c.Faction], false)
		}
	}
	factions, classes := s.faction, s.class[:len(s.faction)]
	for first, end := 0, 0; first < len(factions); first = end {
		faction, class := factions[first], classes[first]
		for end++; end < len(factions) && factions[end] == faction && classes[end] == class; {
			end++
		}
		c := w.classes[class]
		indexOf[faction][c.rank].AddRun(spots, int32(first), int32(end), w.projected)
		for row := int32(first); c.emits && row < int32(end); row++ {
			if c.Field > 0 && s.drain[row] < c.FieldStrength && !w.gone(row) {
				c.fields.index(w.teams[faction], false).Add(spots[row], row)
			}
			if c.Gravity > 0 && !w.gone(row) {
				c.wells.index(w.teams[faction], false).Add(spots[row], row)
			}
		}
	}
}

// unindex takes a ship out of a layer.
func (w *worker) unindex(l *layer, row int32) {
	for _, g := range l.groups {
		if w.targeting.built && g.team == w.teamOf(row) && !g.parts {
			w.searchers[0].Remove(&g.Index, w.targeting.spots[row], row)
		}
	}
}

// doom takes a ship out of the targets.
func (w *worker) doom(row int32) {
	w.projected[row] = 0
	w.unindex(&w.targeting.targets[w.classOf(row).rank], row)
}

// searchAhead finds the nearest enemy of each rank for all armed ships at once, at the start of a beat. That is several
// times as quick as for each alone.
func (w *worker) searchAhead() {
	t := &w.targeting
	t.searches = t.searches[:0]
	for r := range t.targets {
		l := &t.targets[r]
		if l.nearest = l.nearest[:0]; len(l.groups) == 0 || w.step > 0 {
			continue
		}
		l.nearest = resize(l.nearest, w.ships.len())
		for i := range w.steering.batches {
			b := &w.steering.batches[i]
			for _, r := range b.runs {
				fill(l.nearest[b.first:][r.first:r.end], r.class.notice(r.order, r.stance))
			}
		}
		for _, seekers := range t.targets[threat].groups {
			for number := 0; !seekers.parts && number < seekers.Batches(); number++ {
				t.searches = append(t.searches, search{l, seekers, number})
			}
		}
	}
	w.pool.Each(len(t.searches), t.searchJob)
}

// nearest returns, while ships decide, the key of the nearest enemy of a rank that an armed ship takes notice of, or NoKey.
func (w *worker) nearest(s *spatial.Searcher, row int32, r rank) int32 {
	l := &w.targeting.targets[r]
	if len(l.nearest) > 0 && w.projected[row] > 0 {
		return l.nearest[row].Key()
	}
	return l.nearestEnemy(s, w.teamOf(row), w.targeting.spots[row], w.classOf(row).notice(w.orderOf(row), w.ships.stance[row])).Key()
}

// bearing returns the way from a ship to the target that a key names, and the target's velocity.
func (w *worker) bearing(row, key int32) (way, velocity fixed.Pos) {
	s := &w.ships
	if key >= firstPlace {
		return placeOf(key).Pos().Sub(s.pos(row)), fixed.Pos{}
	}
	return s.pos(key).Sub(s.pos(row)), s.velocity(key)
}
