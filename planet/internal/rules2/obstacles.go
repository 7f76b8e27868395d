package rules2

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
)

// crowds counts the ships that have one order and stance. They are likely to go the same way.
type crowds struct {
	first map[engine.Order]uint32  // entry that has the order
	ships [][engine.Hold + 1]int32 // by entry, and stance
}

// countCrowds counts the ships of each crowd, on a planet with obstacles.
func (w *worker) countCrowds() {
	if w.Terrain == nil {
		return
	}
	c, stances := &w.steering.crowds, w.ships.stance[:len(w.ships.order)]
	c.ships = resize(c.ships, int32(len(w.orders))+1)
	clear(c.ships)
	clear(c.first)
	for row, entry := range w.ships.order {
		c.ships[entry][stances[row]]++
	}
	for _, row := range w.removed {
		c.ships[0][stances[row]]--
	}
	// Entries with the same order add theirs to the first of them, and then take its sums.
	for i := range w.orders {
		entry := uint32(i) + 1
		if first, seen := c.first[w.orders[i].Order]; !seen {
			c.first[w.orders[i].Order] = entry
		} else {
			for stance, n := range c.ships[entry] {
				c.ships[first][stance] += n
			}
		}
	}
	for i := 0; i < len(w.orders) && len(c.first) < len(w.orders); i++ {
		c.ships[i+1] = c.ships[c.first[w.orders[i].Order]]
	}
}

// laneOf returns a ship's lane round obstacles. Multiples of the golden ratio spread any run of IDs evenly.
func laneOf(id combat.ShipID) fixed.Dist { return fixed.Dist(uint32(id) * 0x9e3779b9 >> 24) }

// goRound turns the ships of a batch that must fly round an obstacle, and notes which are near one.
func (w *worker) goRound(ways *terrain.Finder, b *batch) {
	for i := range b.runs {
		r, course := &b.runs[i], terrain.Course{}
		if r.deciding && (r.order == nil || !r.order.Formation) {
			crowd := w.steering.crowds.ships[w.ships.order[b.first+int32(r.first)]][r.stance]
			course.Breadth = r.class.width * fixed.Dist(motion.Root(crowd)-1)
		}
		r.breadth = course.Breadth
		for i, id := range b.ships.ID[r.first:r.end] {
			course.Lane = laneOf(id)
			b.screening.Lane[r.first+i] = course.LaneWidth()
		}
	}
	w.Terrain.Screen(&b.screening, &b.Batch.Batch, b.ships.X, b.ships.Y, w.motion.Vector)
	clear(b.nearObstacle[:])
	for i := range b.runs {
		for r, i := &b.runs[i], b.runs[i].first; i < r.end; i++ {
			if b.screening.Concerns[i] != 0 && b.Pace[i] > 0 {
				w.steerRound(ways, b, r, i)
			}
		}
	}
}

func (w *worker) steerRound(ways *terrain.Finder, b *batch, r *run, i int) {
	at, concerns := fixed.Pos{X: b.ships.X[i], Y: b.ships.Y[i]}, b.screening.Concerns[i]
	if b.nearObstacle[i] = concerns&terrain.MayBeNear != 0 && w.Terrain.Near(at, b.Pace[i]*beatSteps+fixed.Unit); concerns&terrain.MayTurn == 0 {
		return
	}
	switch aim, turn := ways.Steer(w.Terrain, terrain.Course{
		From: at, To: at.Add(fixed.Pos{X: b.WayX[i], Y: b.WayY[i]}), Reach: b.Reach[i],
		Flight: b.Pace[i] * fixed.Dist(beatSteps-w.step), Breadth: r.breadth, Lane: laneOf(b.ships.ID[i]),
	}); turn {
	case terrain.Round:
		b.head(i, toCorner, aim.Sub(at), fixed.Pos{}, 0)
	case terrain.Short:
		b.head(i, b.heading[i], aim.Sub(at), fixed.Pos{}, 0)
	case terrain.Straight:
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
