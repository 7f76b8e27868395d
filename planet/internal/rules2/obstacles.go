package rules2

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
)

// goRound turns the ships of a run whose way is blocked toward the next corner, and notes which are near an obstacle.
func (w *worker) goRound(b *batch, r *run) {
	for i := r.first; i < r.end; i++ {
		at, way := w.ships.pos(b.first+int32(i)), fixed.Pos{X: b.WayX[i], Y: b.WayY[i]}
		if b.nearObstacle[i] = b.Pace[i] > 0 && w.Terrain.Near(at, b.Pace[i]*beatSteps+fixed.Unit); b.Pace[i] == 0 {
			continue
		}
		// Shots fly over obstacles, so the way need be clear only as far as the ship will go.
		distance := motion.Length(way)
		if distance <= b.Reach[i] || w.Terrain.Clear(at, at.Add(motion.Scale(way, distance-b.Reach[i], distance))) {
			continue
		}
		corner, found := w.Terrain.Corner(at, at.Add(way))
		if !found {
			continue
		}
		// It flies on past a near corner, so as not to stand there for the rest of the beat.
		way = corner.Sub(at)
		distance = max(motion.Length(way), 1)
		if past := at.Add(motion.Scale(way, distance+cornerRun, distance)); w.Terrain.Free(past) && w.Terrain.Clear(at, past) {
			way = past.Sub(at)
		}
		b.head(i, toCorner, way, fixed.Pos{}, 0)
	}
}

// wishIsClear reports whether the flight that a ship wishes for enters no obstacle.
func (w *worker) wishIsClear(b *batch, i int) bool {
	at, wish := w.ships.pos(b.first+int32(i)), motion.Flight{Velocity: fixed.Pos{X: b.VX[i], Y: b.VY[i]}, Steps: b.Steps[i]}
	return w.Terrain == nil || !b.nearObstacle[i] || w.Terrain.Clear(at, wish.From(at))
}

// forbidFlights takes from a run's options those that enter an obstacle.
func (w *worker) forbidFlights(b *batch, r *run) {
	for i := r.first; i < r.end; i++ {
		if b.nearObstacle[i] && b.Steps[i] > 0 && b.State[i] < room.Granted {
			at := w.ships.pos(b.first + int32(i))
			w.steering.options.Forbid(&b.Batch, i, func(f motion.Flight) bool { return !w.Terrain.Clear(at, f.From(at)) })
		}
	}
}
