package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

type fleetKey struct {
	faction combat.Faction
	order   engine.Order
}

// fleet is a faction's ships that start on the same order in the same step.
type fleet struct {
	fleetKey
	slowest fixed.Dist // pace
	quarry  int32

	// Of those that keep no place from an earlier goal.
	ships, x, y, area, distance int64 // sums
	centre                      fixed.Pos
	radius                      uint32 // that they need, once worked out
}

// startOrders gives goals and targets to the ships that have fresh orders, and ends the orders of deciding ships that
// have nothing left to do. It lists the ships that start in steering.starting.
func (w *worker) startOrders() {
	st := &w.steering
	st.scans = 0
	for {
		if w.anyFresh {
			w.startFresh()
		}
		if w.findQuarries(); !w.anyFresh {
			return
		}
	}
}

func (w *worker) startFresh() {
	s, st := &w.ships, &w.steering
	rows, fleets := w.listed[:0], st.fleets[:0]
	// For each entry, 1 + the place of its fleet, and then the entry that its ships obey.
	fleetOf := resize(w.renumbered, 2*int32(len(w.orders)+1))
	clear(fleetOf)
	clear(st.fleetOf)
	started := fleetOf[len(w.orders)+1:]
	for row := range s.len() {
		if s.notes[row]&fresh == 0 {
			continue
		}
		o, c := w.orderOf(row), w.classOf(row)
		if fleetOf[s.order[row]] == 0 {
			key := fleetKey{o.faction, o.Order}
			if st.fleetOf[key] == 0 {
				fleets = append(fleets, fleet{fleetKey: key, slowest: c.pace})
				st.fleetOf[key] = int32(len(fleets))
			}
			fleetOf[s.order[row]] = st.fleetOf[key]
		}
		f := &fleets[fleetOf[s.order[row]]-1]
		if rows, f.slowest = append(rows, row), min(f.slowest, c.pace); s.notes[row]&keepsPlace == 0 {
			f.ships, f.x, f.y, f.area = f.ships+1, f.x+int64(s.x[row]), f.y+int64(s.y[row]), f.area+int64(c.width)*int64(c.width)
		}
	}
	for i := range fleets {
		f := &fleets[i]
		f.centre, f.quarry = fixed.Pos{X: fixed.Dist(f.x / max(f.ships, 1)), Y: fixed.Dist(f.y / max(f.ships, 1))}, noRow
		if f.order.Kind == engine.Attack {
			f.quarry = w.rowOf(f.order.Target)
		}
	}
	for _, row := range rows {
		if f := &fleets[fleetOf[s.order[row]]-1]; s.notes[row]&keepsPlace == 0 {
			f.distance += int64(motion.Length(s.pos(row).Sub(f.centre)))
		}
	}
	for _, row := range rows {
		entry := s.order[row]
		f := &fleets[fleetOf[entry]-1]
		if started[entry] == 0 {
			started[entry] = int32(w.enter(f.start(w.orders[entry-1])))
		}
		if s.notes[row]&starting == 0 {
			st.starting = append(st.starting, row)
		}
		s.order[row], s.goal[row], s.course[row], s.notes[row] = uint32(started[entry]), w.goalOf(row, f), underWay, starting
	}
	w.listed, w.renumbered, st.fleets, w.anyFresh = rows, fleetOf, fleets, false
}

// rowOf returns a ship's row, or noRow, while orders start. It scans the rows until a map would have paid.
func (w *worker) rowOf(id combat.ShipID) int32 {
	const mostScans = 64
	st := &w.steering
	if st.scans++; st.scans < mostScans {
		for row, own := range w.ships.id {
			if own == id && !w.gone(int32(row)) {
				return int32(row)
			}
		}
		return noRow
	} else if st.scans == mostScans {
		clear(st.rows)
		for row, id := range slices.Backward(w.ships.id) {
			if !w.gone(int32(row)) {
				st.rows[id] = int32(row) + 1
			}
		}
	}
	return st.rows[id] - 1
}

// start fills in what an entry needs to know of its fleet.
func (f *fleet) start(o order) order {
	if o.quarry = f.quarry; o.Formation && (o.pace == 0 || f.slowest < o.pace) {
		o.pace = f.slowest
	}
	if o.Kind == engine.Patrol && !o.hasHome {
		o.home, o.hasHome = f.centre, true
	}
	return o
}

// goalOf gives a ship its place in its fleet, and returns where its fresh order takes it.
func (w *worker) goalOf(row int32, f *fleet) spatial.Spot {
	s := &w.ships
	if !hasPlaces(f.order.Kind) {
		return 0
	}
	if offset := s.pos(row).Sub(f.centre); s.notes[row]&keepsPlace == 0 {
		if !f.order.Formation {
			// The fleet keeps its shape, shrunk to the room that it needs, and stragglers come to its edge. The radius of
			// a disc is 3/2 of the mean distance from its centre.
			radius, needed := fixed.Dist(f.distance*3/2/f.ships), min(fixed.Dist(f.needed()), planetRadius)
			offset = motion.Scale(offset, needed, max(needed, radius, motion.Length(offset)))
		}
		s.setPlace(row, offset)
	}
	goal := onPlanet(f.order.To)
	if w.Terrain != nil {
		goal = w.finders[0].NearestReachable(w.Terrain, s.pos(row), goal)
	}
	if f.order.Kind == engine.Travel {
		return spatial.At(goal)
	}
	place := onPlanet(goal.Add(s.place.get(row).Pos()))
	if w.Terrain != nil {
		place = w.finders[0].Beside(w.Terrain, goal, place)
	}
	return spatial.At(place)
}

// needed returns the radius that the fleet's ships fill when they stand close.
func (f *fleet) needed() uint32 {
	if f.radius == 0 {
		f.radius = fixed.Sqrt(uint64(f.area * 4 / 5))
	}
	return f.radius
}

// quarryOf returns the key of an attack's target, or noRow if that has been dealt with, and the part if it is one.
func (w *worker) quarryOf(o *order) (key int32, part combat.Part) {
	if o.quarry != noRow && w.projected[o.quarry] > 0 && w.teamOf(o.quarry) != w.teams[o.faction] && !w.hidden(o.quarry) {
		return o.quarry, part
	}
	if o.Part != 0 && w.Structures != nil {
		if part, stands := w.Structures.Part(o.Part); stands && part.Team != w.teams[o.faction] && w.gunnery.usable(part) {
			return placeKey(spotOf(part)), part
		}
	}
	return noRow, part
}

// findQuarries notes the key of each attack's target and the row of each escorted ship. It ends the orders of deciding
// ships whose targets have been dealt with, or that would escort an enemy.
func (w *worker) findQuarries() {
	const over = noRow - 1
	keys, anyOver := resize(w.steering.quarries, int32(len(w.orders))), false
	for i := range w.orders {
		o := &w.orders[i]
		if keys[i] = noRow; o.Kind == engine.Attack {
			if keys[i], _ = w.quarryOf(o); keys[i] == noRow {
				keys[i] = over
			}
		} else if o.Kind == engine.Escort {
			if o.quarry == noRow || w.gone(o.quarry) {
				o.quarry = w.rowOf(o.Target)
			}
			if o.quarry != noRow && w.teamOf(o.quarry) != w.teams[o.faction] {
				keys[i] = over
			}
		}
		anyOver = anyOver || keys[i] == over
	}
	w.steering.quarries = keys
	for row := int32(0); row < w.ships.len() && anyOver; row++ {
		if entry := w.ships.order[row]; entry != 0 && keys[entry-1] == over && w.deciding(row) {
			w.finish(row)
		}
	}
}

func (w *worker) deciding(row int32) bool { return w.step == 0 || w.ships.notes[row]&starting != 0 }
