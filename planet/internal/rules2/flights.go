package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/rng"
)

func (w *worker) footprint(row int32) *room.Footprint {
	return w.footprints[w.shape&1][w.ships.class[row]]
}

// placeNewcomers moves each new ship whose place is taken to a free one nearby.
func (w *worker) placeNewcomers() {
	if w.newcomers == 0 {
		return
	}
	s, first := &w.ships, w.ships.len()-w.newcomers
	w.claimAround(w.everyRow()[first:], 0, first)
	var last roomSearch
	for _, turrets := range [...]bool{true, false} {
		for row := first; row < s.len(); row++ {
			c := w.classOf(row)
			if c.pace == 0 != turrets {
				continue
			}
			// A turret stays where it was put unless it would be wholly hidden.
			if at, f := s.pos(row), w.footprint(row); turrets && !w.room.Take(f, f.At(at)) || !turrets && !w.room.Claim(f, f.At(at)) {
				flight, radius := w.scatter(row, 1, last.nextRadius(at, c.width), placeTries)
				last, at = roomSearch{at, radius}, flight.From(at)
				if s.x[row], s.y[row] = at.X, at.Y; s.order[row] == 0 {
					w.assign(row, 0) // its post is where it appears
				}
			}
		}
	}
	w.room.Clear()
	w.indexNewcomers(first)
	w.newcomers, w.steering.claims.rows, w.quiet, w.targeting.located = 0, 0, false, false
}

// roomSearch is where a new ship looked for room, and how far off it had to go.
type roomSearch struct {
	from   fixed.Pos
	radius fixed.Dist
}

// nextRadius returns where the next new ship begins to look. In the same crowd it passes over the middle, which is full.
func (s roomSearch) nextRadius(at fixed.Pos, width fixed.Dist) fixed.Dist {
	if at.Within(s.from, s.radius) {
		return max(width, s.radius/crowdedMiddle)
	}
	return width
}

// scatter returns a flight to a random place within a radius that grows: the first that is free, which it claims, or else
// the last. It also returns the radius that it came to.
func (w *worker) scatter(row, steps int32, radius fixed.Dist, tries int) (f motion.Flight, reached fixed.Dist) {
	dice, at, footprint, near := rng.Quality(uint64(w.ships.id[row])<<32^uint64(w.Clock)), w.ships.pos(row), w.footprint(row), nearWidths*w.classOf(row).width
	for range tries {
		if radius = min(radius+radius/4, 2*planetRadius); radius > near && w.steering.claims.rows > 0 {
			w.claimFurther(row, radius)
		}
		try := motion.Flight{Velocity: rng.Scatter(dice.Uint64(), radius/fixed.Dist(steps)), Steps: steps}
		if cell := footprint.Toward(try.From(at)); cell != room.Outside && (w.Terrain == nil || w.Terrain.Clear(at, try.From(at))) {
			if f = try; w.room.Claim(footprint, cell) {
				break
			}
		}
	}
	return f, radius
}

func (w *worker) takeDestination(row int32) {
	w.room.Take(w.footprint(row), w.footprint(row).At(w.ships.destination(row, w.step)))
}

// assignFlights turns the wishes into flights that end in free places.
func (w *worker) assignFlights() {
	st := &w.steering
	// Ships that don't decide keep the places that they are flying to, and turrets keep theirs.
	if w.step > 0 {
		w.claimAround(st.starting, beatSteps-w.step, w.ships.len())
	}
	for i := 0; i < len(st.batches) && w.step == 0; i++ {
		for _, r := range st.batches[i].runs {
			for n := r.first; n < r.end && r.class.pace == 0; n++ {
				w.takeDestination(st.batches[i].first + int32(n))
			}
		}
	}
	for i := range st.batches {
		b := &st.batches[i]
		for _, r := range b.runs {
			if r.deciding {
				w.room.Keep(&b.Batch, &b.ships, r.first, r.end, r.class.footprints[w.shape&1])
			}
		}
	}
	st.homeless = st.homeless[:0]
	backward := w.backward()
	for turn := range st.batches {
		b := &st.batches[inTurn(turn, len(st.batches), backward)]
		st.options.List(&b.Batch, &b.ships, w.cellShift, w.motion.Vector)
		for turn := range b.runs {
			if r := &b.runs[inTurn(turn, len(b.runs), backward)]; r.deciding {
				if w.Terrain != nil {
					w.forbidFlights(b, r)
				}
				if w.room.Assign(&b.Batch, st.options, r.first, r.end, r.class.footprints[w.shape&1], backward) {
					w.quiet = false
				}
				w.setOut(b, r)
			}
		}
	}
	slices.Sort(st.homeless)
	for _, row := range st.homeless {
		s := &w.ships
		f, _ := w.scatter(row, beatSteps-w.step, w.classOf(row).width, pushTries)
		s.vx[row], s.vy[row], s.stop[row] = f.Velocity.X, f.Velocity.Y, uint8(w.step+f.Steps)
	}
	slices.Sort(w.arrivals)
	w.room.Clear()
	st.claims.rows = 0
}

func inTurn(turn, n int, backward bool) int {
	if backward {
		return n - 1 - turn
	}
	return turn
}

// setOut puts a run of ships on the flights that they have got.
func (w *worker) setOut(b *batch, r *run) {
	s, st := &w.ships, &w.steering
	flights := room.Flights{VX: s.vx[b.first:], VY: s.vy[b.first:], Stop: s.stop[b.first:]}
	st.options.Take(&b.Batch, &flights, r.first, r.end, w.step, w.motion.Vector)
	states := b.State[r.first:r.end]
	courses, stops := s.course[b.first:][r.first:][:len(states)], flights.Stop[r.first:][:len(states)]
	for i, state := range states {
		// It is under way if its wish was granted and lasts the beat.
		if courses[i] = underWay * course(bit(uint8(state^room.Granted)|(stops[i]^beatSteps) == 0)); state == room.Homeless {
			st.homeless = append(st.homeless, b.first+int32(r.first+i))
		}
	}
	for i := r.first; i < r.end && r.hasGoals(); i++ {
		if b.Reaches[i] != 0 && (b.heading[i] == toGoal || b.heading[i] == toPost) {
			w.endAtGoal(b.first+int32(i), r, b.State[i], w.Terrain != nil && b.nearObstacle[i])
		}
	}
}

// endAtGoal settles what becomes of a ship whose goal or post is within its flight. If that place is taken, the ship has
// come as near as it can when it is beside it, or finds no way on. Near an obstacle, backing off is none.
func (w *worker) endAtGoal(row int32, r *run, got room.State, nearObstacle bool) {
	s := &w.ships
	end, blocked := s.destination(row, w.step), got >= room.Stays
	switch backsOff := got == room.Stays-1; {
	case !blocked && got != room.Granted && !(backsOff && nearObstacle) && !end.Within(s.goal[row].Pos(), nearEnough*r.class.width):
	case r.order == nil:
		s.goal[row] = spatial.At(end)
	case !blocked:
		s.course[row], w.arrivals = s.course[row]|arriving, append(w.arrivals, row)
	case !r.order.goesOn():
		w.assign(row, 0)
	}
}
