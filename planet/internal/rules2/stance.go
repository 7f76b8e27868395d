package rules2

import (
	"cmp"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
)

// heading is what a ship is flying to.
type heading uint8

const (
	toTarget heading = iota // or to the ship that it escorts
	toGoal
	toPost
	toCorner // of an obstacle, on the way to one of the others
)

// weigh steers a run of ships that choose between fighting and something else: guards, and those whose orders engage.
func (w *worker) weigh(s *spatial.Searcher, ways *terrain.Finder, b *batch, r *run) {
	ships, c := &w.ships, r.class
	for i := r.first; i < r.end; i++ {
		row := b.first + int32(i)
		at, goal := ships.pos(row), ships.goal[row].Pos()
		switch key := w.engaged(s, ways, row, r); {
		case key != noRow:
			ships.target[row] = key
			way, velocity := w.bearing(row, key)
			b.head(i, toTarget, way, velocity, w.standOff(c, key))
		case r.order == nil && !at.Within(goal, c.width):
			b.head(i, toPost, goal.Sub(at), fixed.Pos{}, 0)
		case r.order != nil && r.order.Kind != engine.Escort:
			b.head(i, toGoal, goal.Sub(at), fixed.Pos{}, 0)
		case r.order != nil && r.order.quarry != noRow:
			way, velocity := w.bearing(row, r.order.quarry)
			b.head(i, toTarget, way, velocity, c.touch+w.classOf(r.order.quarry).touch+escortGap)
		default:
			b.heading[i], b.Pace[i] = toTarget, 0
		}
	}
}

// head fills in where a ship wants to go.
func (b *batch) head(i int, h heading, way, velocity fixed.Pos, reach fixed.Dist) {
	b.heading[i], b.WayX[i], b.WayY[i], b.PointVX[i], b.PointVY[i], b.Reach[i], b.Margin[i] = h, way.X, way.Y, velocity.X, velocity.Y, reach, 0
	if h == toTarget {
		b.Margin[i] = overshoot
	}
}

// standOff returns how far from a target a ship stops.
func (w *worker) standOff(c *class, key int32) fixed.Dist {
	if key < firstPlace {
		return c.reach(c.mainGun(w.classOf(key)), w.classOf(key)) - rangeMargin
	}
	return max(c.Range-rangeMargin, 0)
}

// engaged returns the key of the enemy that a ship turns aside for, or noRow. It considers the nearest of each rank.
func (w *worker) engaged(s *spatial.Searcher, ways *terrain.Finder, row int32, r *run) int32 {
	ships := &w.ships
	if w.step > 0 || !r.class.armed() {
		return noRow
	}
	// It fights what is within a radius of a centre, by the way that has to be flown.
	centre, radius := ships.goal[row], guardRadius
	switch {
	case r.order == nil:
	case r.order.Kind != engine.Escort && r.stance == engine.Hold:
		centre, radius = w.targeting.spots[row], r.class.furthest
	case r.order.Kind != engine.Escort:
		centre, radius = w.targeting.spots[row], r.class.furthest+engageMargin
	case r.order.quarry != noRow:
		centre, radius = w.targeting.spots[r.order.quarry], cmp.Or(w.classOf(r.order.quarry).Hangar.Range, radius)
	default:
		return noRow
	}
	for rank := range ranks {
		key, within := w.nearest(s, row, rank).Key(), radius
		if r.order == nil && rank == threat && (ships.notes[row]&provoked != 0 || key < firstPlace && ships.course[key]&provokes != 0) {
			ships.notes[row], within = ships.notes[row]|provoked, leash+r.class.Range
		}
		if key != spatial.NoKey && centre.DistSq(w.spotOf(key)) <= squared(within) {
			if from, to := centre.Pos(), w.spotOf(key).Pos(); w.Terrain == nil ||
				w.Terrain.ClearToRange(from, to, r.class.Range) || ways.Within(w.Terrain, from, to, within) {
				return key
			}
		}
		ships.notes[row] &^= provoked
	}
	return noRow
}

// provoke notes a shot at an idle guard. The guards around it answer too, or they could be picked off one by one.
func (w *worker) provoke(shooter, victim int32) {
	if s := &w.ships; s.stance[victim] == engine.Guard && s.order[victim] == 0 {
		if s.notes[victim] |= provoked; shooter != noRow {
			s.course[shooter] |= provokes
		}
	}
}

func (w *worker) spotOf(key int32) spatial.Spot {
	if key < firstPlace {
		return w.targeting.spots[key]
	}
	return placeOf(key)
}
