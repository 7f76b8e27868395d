package rules2

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
	"github.com/starstep-engine/starstep/rng"
)

// wish chooses targets for a batch of ships, and works out how they would like to fly: to their goals,
// into the wormholes there, or into range of their targets. It changes nothing that another ship's wish reads.
func (w *worker) wish(s *spatial.Searcher, ways *terrain.Finder, b *batch) {
	for i := range b.runs {
		r := &b.runs[i]
		w.prepare(b, r)
		if !r.deciding {
			continue
		}
		switch w.chooseTargets(s, b, r); {
		case r.class.pace == 0:
			continue
		case r.order == nil && r.stance == engine.Pursue, r.order != nil && r.order.Kind == engine.Attack:
			w.closeOnTargets(b, r)
		case r.order == nil && r.stance == engine.Hold:
			clear(b.Pace[r.first:r.end])
		case r.order == nil || engages(r.order.Kind):
			w.weigh(s, ways, b, r)
		default:
			w.headForGoals(b, r)
		}
		for i := r.first; i < r.end && r.order != nil && r.order.pace > 0; i++ {
			if b.heading[i] == toGoal {
				b.Pace[i] = min(b.Pace[i], r.order.pace)
			}
		}
		w.gravitate(s, b, r)
		w.hinder(b, r)
	}
	if w.Terrain != nil {
		w.goRound(ways, b)
	}
	w.motion.Steer(&b.Batch.Batch, len(b.ships.ID), beatSteps-w.step)
	for i := range b.runs {
		if r := &b.runs[i]; r.deciding && r.hasGoals() {
			w.giveWay(b, r)
		}
	}
}

// hasGoals reports whether a run's ships may be flying to their goals or posts.
func (r *run) hasGoals() bool {
	return r.class.pace > 0 && (r.order == nil && r.stance == engine.Guard || r.order != nil && r.order.Kind != engine.Attack && r.order.Kind != engine.Escort)
}

// giveWay says which ships of a run need not wait for room.
func (w *worker) giveWay(b *batch, r *run) {
	inFormation, goesOn := r.order != nil && r.order.Formation, r.order != nil && r.order.goesOn()
	for i := r.first; i < r.end; i++ {
		heading, last := b.heading[i], b.Reaches[i] != 0
		switch amongObstacles := w.Terrain != nil && (b.nearObstacle[i] || heading == toCorner); {
		case heading == toTarget || b.Steps[i] == 0 || amongObstacles && !w.wishIsClear(b, i):
		case heading == toGoal && (last && goesOn || !last && inFormation):
			b.State[i] = room.Granted
		case last && heading != toCorner:
		case !amongObstacles || rng.Seed(uint64(b.ships.ID[i]), uint64(w.Clock))%squeezeBeats == 0:
			b.State[i] = room.Pushing
		}
	}
}

// prepare fills in what follows from a run's class, and from its ships' last flights.
func (w *worker) prepare(b *batch, r *run) {
	pace, offset, courses := r.class.pace, r.class.footprints[w.shape&1].Offset, w.ships.course[b.first:][:r.end]
	if !r.deciding || pace == 0 {
		clear(b.Pace[r.first:r.end])
		fill(b.State[r.first:r.end], room.Stays)
		return
	}
	for n := r.first; n < len(courses); n++ {
		i := uint8(n)
		b.Pace[i], b.Offset[i], b.State[i] = pace, offset, room.UnderWay*room.State(courses[n]&underWay)
	}
}

// chooseTargets gives each ship the target of its attack, or else at the start of a beat the best that it has.
func (w *worker) chooseTargets(s *spatial.Searcher, b *batch, r *run) {
	first := b.first + int32(r.first)
	targets, threats := w.ships.target[first:][:r.end-r.first], w.targeting.nearest[threat]
	switch {
	case r.order != nil && r.order.Kind == engine.Attack:
		fill(targets, w.steering.quarries[w.ships.order[first]-1])
	case w.step > 0 || !r.class.armed() || len(w.targeting.indexes) == 0:
		fill(targets, noRow)
	case len(threats) == 0:
		for i := range targets {
			targets[i] = w.bestTarget(s, first+int32(i))
		}
	default:
		projected, noThreat := w.projected[first:][:len(targets)], int32(0)
		if w.targeting.anyRank[harmless] {
			noThreat = spatial.NoKey
		}
		for i, nearest := range threats[first:][:len(targets)] {
			// A doomed ship has not searched ahead.
			if key := nearest.Key(); projected[i] == 0 || key&noThreat == spatial.NoKey {
				targets[i] = w.bestTarget(s, first+int32(i))
			} else {
				targets[i] = key | (key+1)>>31 // noRow for NoKey
			}
		}
	}
}

func (w *worker) headForGoals(b *batch, r *run) {
	goals := w.ships.goal[b.first:][:r.end]
	x, y, reach := b.ships.X[:len(goals)], b.ships.Y[:len(goals)], fixed.Dist(0)
	if fill(b.heading[r.first:r.end], toGoal); r.order.Kind == engine.Travel {
		reach = mouthRadius
	}
	for n := r.first; n < len(goals); n++ {
		i, goal := uint8(n), goals[n].Pos()
		b.WayX[i], b.WayY[i], b.PointVX[i], b.PointVY[i], b.Reach[i], b.Margin[i] = goal.X-x[n], goal.Y-y[n], 0, 0, reach, 0
	}
}

func (w *worker) closeOnTargets(b *batch, r *run) {
	clear(b.heading[r.first:r.end])
	x, c, targets := w.ships.x, r.class, w.ships.target[b.first:][:r.end]
	y, vx, vy, ownX, ownY, reach := w.ships.y[:len(x)], w.ships.vx[:len(x)], w.ships.vy[:len(x)], b.ships.X[:len(targets)], b.ships.Y[:len(targets)], max(c.Range-rangeMargin, 0)
	for n := r.first; n < len(targets); n++ {
		i, key := uint8(n), targets[n]
		if b.Reach[i], b.Margin[i] = reach, overshoot; uint(key) < uint(len(x)) {
			b.WayX[i], b.WayY[i], b.PointVX[i], b.PointVY[i] = x[key]-ownX[n], y[key]-ownY[n], vx[key], vy[key]
		} else if key != noRow {
			to := placeOf(key).Pos()
			b.WayX[i], b.WayY[i], b.PointVX[i], b.PointVY[i] = to.X-ownX[n], to.Y-ownY[n], 0, 0
		} else {
			b.Pace[i] = 0
		}
	}
	for i := r.first; i < r.end && c.armed() && !c.oneRange; i++ {
		if key := targets[i]; key != noRow && key < firstPlace {
			b.Reach[i] = w.standOff(c, key)
		}
	}
}

// bestTarget returns the key of the nearest threat, or else of the nearest harmless enemy, or else noRow.
func (w *worker) bestTarget(s *spatial.Searcher, row int32) int32 {
	for r := range ranks {
		if key := w.nearest(s, row, r).Key(); key != spatial.NoKey {
			return key
		}
	}
	return noRow
}
