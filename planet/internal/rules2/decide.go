package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/planet/internal/rules2/terrain"
)

// steering is the scratch space of decisions.
type steering struct {
	claims   claims
	batches  []batch
	options  *room.Options
	starting []int32 // the ships that start on orders
	fleets   []fleet
	fleetOf  map[fleetKey]int32      // 1 + a place in fleets
	rows     map[combat.ShipID]int32 // 1 + a ship's row, after many scans
	scans    int
	quarries []int32 // for each entry in the table of orders, the key of its target
	homeless []int32
	crowds   crowds
	places   map[uint64]int32 // while rows are sorted: the next row for each key
	keys     []uint64
	// Made once, so that a run allocates nothing.
	wishJob, lookJob func(worker, job int)
}

// batch is ships in consecutive rows. All but first count from its first row.
type batch struct {
	room.Batch
	first int32
	ships room.Ships
	runs  []run

	heading      [motion.BatchSize]heading
	nearObstacle [motion.BatchSize]bool
	screening    terrain.Screening
}

// run is ships in consecutive rows that have one faction, class, stance and order. Ships that came together lie together, so
// what follows from those is looked up once for many.
type run struct {
	first, end int
	class      *class
	order      *order // or nil
	stance     engine.Stance
	deciding   bool       // if not, they may differ in all of those
	breadth    fixed.Dist // of their crowd, among obstacles
}

func (st *steering) init(w *worker) {
	st.options, st.crowds.first = new(room.Options), map[engine.Order]uint32{}
	st.fleetOf, st.rows = map[fleetKey]int32{}, map[combat.ShipID]int32{}
	st.places = map[uint64]int32{}
	st.wishJob = func(worker, job int) { w.wish(w.searchers[worker], w.finders[worker], &st.batches[job]) }
	st.lookJob = func(worker, job int) { w.planLooks(w.searchers[worker], &st.batches[job]) }
}

// decide gives new flights to every ship at the start of a beat, and otherwise to those with fresh orders.
func (w *worker) decide() {
	st := &w.steering
	if w.step == 0 {
		w.beginBeat()
		w.targeting.built, w.targeting.located = false, false
	}
	firstNew := w.ships.len() - w.newcomers
	if w.placeNewcomers(); w.step == 0 {
		w.radiate()
	}
	w.startOrders()
	if w.step > 0 {
		if w.alert(st.starting, firstNew); len(st.starting) == 0 {
			return
		}
	}
	if w.findRuns(); w.step == 0 && w.regroup() {
		w.findRuns()
	}
	w.locate()
	w.countCrowds()
	w.searchAhead()
	w.findWells()
	w.pool.Each(len(st.batches), st.wishJob)
	if w.assignFlights(); w.step == 0 {
		w.pool.Each(len(st.batches), st.lookJob)
	}
	for _, row := range st.starting {
		w.ships.notes[row] &^= starting
	}
	st.starting = st.starting[:0]
}

// findRuns divides the ships into batches, and those into runs. It leaves out batches in which no ship decides.
func (w *worker) findRuns() {
	s, st := &w.ships, &w.steering
	st.batches = resize(st.batches, (s.len()+motion.BatchSize-1)/motion.BatchSize)[:0]
	everyone := w.step == 0
	for first := int32(0); first < s.len(); first += motion.BatchSize {
		end := min(first+motion.BatchSize, s.len())
		factions, classes, orders, stances, noted := s.faction[first:end], s.class[first:end], s.order[first:end], s.stance[first:end], s.notes[first:end]
		if !everyone && !slices.ContainsFunc(noted, func(n notes) bool { return n&starting != 0 }) {
			continue
		}
		st.batches = st.batches[:len(st.batches)+1]
		b := &st.batches[len(st.batches)-1]
		b.first, b.ships, b.runs = first, room.Ships{X: s.x[first:end], Y: s.y[first:end], ID: s.id[first:end]}, b.runs[:0]
		for from, to := 0, 0; from < len(classes); from = to {
			faction, class, order, stance, deciding := factions[from], classes[from], orders[from], stances[from], everyone || noted[from]&starting != 0
			for to++; !deciding && to < len(noted) && noted[to]&starting == 0; {
				to++
			}
			if deciding && !everyone {
				for to < len(noted) && noted[to]&starting != 0 && classes[to] == class && factions[to] == faction && orders[to] == order && stances[to] == stance {
					to++
				}
			} else if deciding {
				to = from + runOf(orders[from:][:runOf(stances[from:][:runOf(factions[from:][:runOf(classes[from:])])])])
			}
			b.runs = append(b.runs, run{from, to, w.classes[faction][class], w.orderOf(first + int32(from)), stance, deciding, 0})
		}
	}
}

// beginBeat makes all times count from now. The last beat may have been cut short.
func (w *worker) beginBeat() {
	s, steps := &w.ships, fixed.Duration(w.elapsed)
	ready, fuse := s.ready, s.fuse[:len(s.ready)]
	w.arrivals = w.arrivals[:0]
	var waiting fixed.Duration
	for row := range ready {
		left, alive := max(ready[row]-steps*fixed.Step, 0), max(fixed.Duration(fuse[row])-steps, 0)
		ready[row], fuse[row], waiting = left, uint16(alive), waiting|left|alive
	}
	for i := range s.moreGuns {
		for row, time := range s.moreGuns[i].ready {
			s.moreGuns[i].ready[row] = max(time-steps*fixed.Step, 0)
			waiting |= s.moreGuns[i].ready[row]
		}
	}
	clear(s.stop)
	for i := range w.shots.lands {
		w.shots.lands[i] -= steps * fixed.Step
	}
	w.pruneOrders()
	besieged := w.besieged()
	w.quiet = waiting == 0 && w.shots.len() == 0 && len(w.orders) == 0 && !besieged && w.Clock >= w.effectsEnd
	if w.anyRegen {
		w.regenerate()
	}
	if len(w.fieldClasses) > 0 && !besieged && !w.contested() {
		w.recharge()
	}
}
