package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// queries is what a mod's searches need. It is built for the first after the ships have moved.
type queries struct {
	built, vector bool
	searcher      *spatial.Searcher
	ships         layer
	inFlight      []fixed.Amount // the damage on its way to each ship
	stride        fixed.Dist     // the furthest along an axis that a ship is from any place on its trail
}

// positions are where all ships were at one time.
type positions struct{ x, y column[fixed.Dist] }

// markTrail notes where the ships are before a step, if mods listen for paths.
func (e *Engine) markTrail() {
	if e.Rules.Listened&combat.ReportPaths != 0 {
		e.trail = slices.Grow(e.trail, 1)[:len(e.trail)+1]
		last := &e.trail[len(e.trail)-1]
		*last = positions{append(last.x[:0], e.ships.x...), append(last.y[:0], e.ships.y...)}
	}
}

// EndRun forgets what only the systems of a run may know, since a snapshot doesn't hold it.
func (e *Engine) EndRun() { e.trail, e.queries.built = e.trail[:0], false }

// Path yields where a ship was at the start of the latest run and after each of its steps.
func (e *Engine) Path(row int32, steps int32, yield func(step int64, at fixed.Pos) bool) {
	for ago := steps; ago >= 0; ago-- {
		at := e.ships.pos(row)
		if ago > 0 && len(e.trail) > 0 {
			before := &e.trail[max(len(e.trail)-int(ago), 0)]
			at = fixed.Pos{X: before.x[row], Y: before.y[row]}
		}
		if !yield(e.Clock-int64(ago), at) {
			return
		}
	}
}

func (e *Engine) prepareQueries() *queries {
	q, s := &e.queries, &e.ships
	if q.built {
		return q
	} else if q.searcher == nil {
		q.searcher = spatial.NewSearcher(q.vector)
	}
	q.built, q.stride, q.ships.groups, q.inFlight = true, 0, q.ships.groups[:0], resize(q.inFlight, s.len())
	clear(q.inFlight)
	for i, row := range e.shots.target {
		if row != noRow {
			q.inFlight[row] += e.shots.damage[i]
		}
	}
	for row := range s.len() {
		q.ships.index(group{team: e.team(s.faction[row])}).Add(spatial.At(s.pos(row)), row)
	}
	for _, g := range q.ships.groups {
		q.searcher.Build(&g.Index)
	}
	for _, before := range e.trail {
		for row := range s.len() {
			x, y := before.x[row]-s.x[row], before.y[row]-s.y[row]
			q.stride = max(q.stride, x, -x, y, -y)
		}
	}
	return q
}

// AppendNear appends, in order, the rows of the ships of some teams that are within a radius of a place, or with flown
// may have been in the latest run. It may add some a little further off, and leaves out those that are doomed.
func (e *Engine) AppendNear(rows []int32, at fixed.Pos, radius fixed.Dist, flown bool, teams func(combat.Team) bool) []int32 {
	q, centre := e.prepareQueries(), spotNear(at)
	if radius = min(radius, combat.MaxRange) + fixed.Unit; flown {
		radius += q.stride * 3 / 2
	}
	for _, g := range q.ships.groups {
		if teams(g.team) {
			rows = q.searcher.AppendKeys(rows, &g.Index, spatial.Around(centre, spatial.Length(radius), false))
		}
	}
	rows = slices.DeleteFunc(rows, func(row int32) bool { return e.ships.hull[row] <= q.inFlight[row] })
	slices.Sort(rows)
	return rows
}

// Gap returns about how far from a place the nearest ship of some teams is.
func (e *Engine) Gap(at fixed.Pos, teams func(combat.Team) bool) fixed.Dist {
	q, nearest := e.prepareQueries(), spatial.None
	for _, g := range q.ships.groups {
		if teams(g.team) {
			nearest = q.searcher.Nearest(&g.Index, spotNear(at), nearest)
		}
	}
	return fixed.Dist(motion.Root(nearest.DistSq())) * spatial.Quarter
}
