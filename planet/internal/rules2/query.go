package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// queries is what a mod's searches need. It is built for the first after the ships have moved.
type queries struct {
	built, vector bool
	searcher      *spatial.Searcher
	ships         layer
	stale         []int32              // rows that a mod has since moved, converted or added
	stride        fixed.Dist           // the furthest along an axis that a ship is from any place on its trail
	inFlight      column[fixed.Amount] // the damage on its way to each ship; empty until it is needed
}

// Wanted says whether a search is for a team's ships that are hidden, or for those that are not.
type Wanted func(team combat.Team, hidden bool) bool

// outdate notes that the index is wrong about a row. Searches look at such rows one by one, until a new index is cheaper.
func (e *Engine) outdate(row int32) {
	if q := &e.queries; q.built {
		q.stale = append(q.stale, row)
		q.built = len(q.stale) <= int(motion.Root(e.ships.len()))*4
	}
}

// doomed reports whether a ship has no hull, or will have none when the shots in flight have landed.
func (e *Engine) doomed(row int32) bool {
	q := &e.queries
	if len(q.inFlight) == 0 {
		q.inFlight = resize(q.inFlight, e.ships.len())
		clear(q.inFlight)
		for i, target := range e.shots.target {
			if target != noRow {
				q.inFlight[target] += e.shots.damage[i]
			}
		}
	}
	return e.ships.hull[row] == 0 || int(row) < len(q.inFlight) && e.ships.hull[row] <= q.inFlight[row]
}

// anyWanted reports whether a search could find any ship, which spares a planet at peace its index.
func (e *Engine) anyWanted(wanted Wanted) bool {
	return slices.ContainsFunc(e.census, func(c engine.Presence) bool { return wanted(e.team(c.Faction), false) })
}

func (e *Engine) prepareQueries() *queries {
	q, s := &e.queries, &e.ships
	if q.built {
		return q
	} else if q.searcher == nil {
		q.searcher = spatial.NewSearcher(q.vector)
	}
	q.built, q.stride, q.ships.groups, q.stale = true, 0, q.ships.groups[:0], q.stale[:0]
	for row := range s.len() {
		q.ships.index(group{team: e.team(s.faction[row]), hidden: e.hidden(row)}).Add(spatial.At(s.pos(row)), row)
	}
	for _, g := range q.ships.groups {
		q.searcher.Build(&g.Index)
	}
	for _, before := range e.trail {
		for row := range s.len() {
			if x, y := before.x[row]-s.x[row], before.y[row]-s.y[row]; before.x[row] != absent {
				q.stride = max(q.stride, x, -x, y, -y)
			}
		}
	}
	return q
}

// AppendNear appends, in order, the rows of the wanted ships that are within a radius of a place, or with flown may have
// been in the latest run. It may add some further off, and leaves out those that are doomed.
func (e *Engine) AppendNear(rows []int32, at fixed.Pos, radius fixed.Dist, flown bool, wanted Wanted) []int32 {
	if !e.anyWanted(wanted) {
		return rows
	}
	q, centre := e.prepareQueries(), spotNear(at)
	if radius = min(radius, combat.MaxRange) + fixed.Unit; flown {
		radius += q.stride * 3 / 2
	}
	area := spatial.Around(centre, spatial.Length(radius), false)
	for _, g := range q.ships.groups {
		if wanted(g.team, g.hidden) {
			rows = q.searcher.AppendKeys(rows, &g.Index, area)
		}
	}
	for _, row := range q.stale {
		if flown || area.Holds(spatial.At(e.ships.pos(row))) {
			rows = append(rows, row)
		}
	}
	rows = slices.DeleteFunc(rows, func(row int32) bool { return e.doomed(row) || !wanted(e.team(e.ships.faction[row]), e.hidden(row)) })
	slices.Sort(rows)
	return slices.Compact(rows)
}

// Gap guesses how far from a place the nearest wanted ship is.
func (e *Engine) Gap(at fixed.Pos, wanted Wanted) fixed.Dist {
	nearest := spatial.None
	if e.anyWanted(wanted) {
		q := e.prepareQueries()
		for _, g := range q.ships.groups {
			if wanted(g.team, g.hidden) {
				nearest = q.searcher.Nearest(&g.Index, spotNear(at), nearest)
			}
		}
	}
	return fixed.Dist(motion.Root(nearest.DistSq())) * spatial.Quarter
}
