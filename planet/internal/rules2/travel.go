package rules2

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/rng"
)

// Expect has a traveller come out near its position, tripSteps after it went in, and obey its order.
func (e *Engine) Expect(t engine.Traveller) {
	t.Hash.Touch()
	e.inbound = append(e.inbound, t)
}

// Inbound returns the travellers that are expected here.
func (e *Engine) Inbound() []engine.Traveller { return e.inbound }

// TakeDepartures returns the ships that have entered a wormhole since the last call.
func (e *Engine) TakeDepartures() []engine.Traveller {
	taken := e.departures
	e.departures = e.departures[:0]
	return taken
}

// nextLanding returns the clock at which the next traveller comes out.
func (e *Engine) nextLanding() int64 {
	next := int64(math.MaxInt64)
	for i := range e.inbound {
		next = min(next, e.inbound[i].Step+tripSteps)
	}
	return next
}

// disembark brings in the travellers whose time has come.
func (w *worker) disembark() {
	w.settleCensus()
	w.inbound = slices.DeleteFunc(w.inbound, func(t engine.Traveller) bool {
		if t.Step+tripSteps > w.Clock {
			return false
		}
		if !t.Launched {
			t.Ship.Pos = t.Ship.Pos.Add(rng.Scatter(rng.Seed(uint64(t.Ship.ID), uint64(t.Step)), landingRadius))
		}
		if w.presence(t.Ship.Faction).Armed == 0 {
			w.targeting.built = false // it may start a battle or a siege
		}
		row, s, now := w.Add(t.Ship, t.Queue), &w.ships, fixed.Duration(w.elapsed)*fixed.Step
		if w.projected = append(w.projected, t.Ship.Hull); t.Ship.Hull == 0 {
			w.dying = append(w.dying, row)
		}
		s.ready[row] = now + t.Ready
		for slot := 1; slot < len(w.classOf(row).guns); slot++ {
			s.moreGuns[slot-1].ready[row] = now + t.MoreReady[slot-1]
		}
		// A patrol finds its other end by its fleet.
		if o := w.orderOf(row); o != nil && hasPlaces(o.Kind) && o.Kind != engine.Patrol && !t.Launched {
			s.setPlace(row, t.Place)
			s.notes[row] |= keepsPlace
		}
		for column, value := range t.Values {
			w.SetValue(column, int(row), value)
		}
		for i, value := range t.Traits {
			if s.setTrait(trait(i), row, value); trait(i) >= firstEffect && (trait(i)-firstEffect)%2 == 0 {
				w.effectsEnd = max(w.effectsEnd, int64(value))
			}
		}
		if !t.Launched { // the step has ended
			w.show(combat.Event{Kind: combat.EventArrival, Step: w.Clock}, row)
			w.report(combat.Report{Kind: combat.ReportArrival, Step: w.Clock}, row)
		}
		return true
	})
}

func (w *worker) listArrivals() {
	w.arrivals = w.arrivals[:0]
	if len(w.orders) == 0 || w.elapsed == beatSteps {
		return
	}
	for row, c := range w.ships.course {
		if c&arriving != 0 {
			w.arrivals = append(w.arrivals, int32(row))
		}
	}
}

// arrive ends the orders of the ships that have reached their goals in this step.
func (w *worker) arrive() {
	s := &w.ships
	w.arrivals = slices.DeleteFunc(w.arrivals, func(row int32) bool {
		if int32(s.stop[row]) > w.step+1 {
			return false
		}
		switch o := w.orderOf(row); {
		case w.gone(row) || s.course[row]&arriving == 0: // it has been stunned
		case o.Kind != engine.Travel:
			w.finish(row)
		case s.hull[row] > 0 && s.goal[row].Pos().Within(onPlanet(o.To), mouthRadius):
			w.depart(row)
		default:
			w.assign(row, 0) // it can't get in, and the rest of its queue is for another planet
		}
		return true
	})
}

func (w *worker) depart(row int32) {
	t := engine.Traveller{Ship: w.Ship(int(row)), Step: w.Clock + 1, Place: w.ships.place.get(row).Pos()}
	t.Ship.Effects, t.Ship.Hidden = 0, false // they follow from its traits
	s, trip := &w.ships, fixed.Duration(w.step+1+tripSteps)*fixed.Step
	t.Ready, t.Values, t.Traits = max(s.ready[row]-trip, 0), valuesOf(s.extra, row), valuesOf(s.traits[:], row)
	for i := range t.MoreReady {
		t.MoreReady[i] = max(s.moreGuns[i].ready.get(row)-trip, 0)
	}
	w.report(combat.Report{Kind: combat.ReportDeparture, Step: t.Step}, row)
	w.Queue(int(row), func(o engine.Order) bool {
		t.Queue = append(t.Queue, o)
		return true
	})
	w.departures = append(w.departures, t)
	w.remove(row)
	w.Follow(t.Ship.ID, t.Ship.Order)
}

// valuesOf returns a row of some columns. Zeros at the end are left out, so that a column which is added later leaves the
// hash alone.
func valuesOf(columns []column[int32], row int32) (values []int32) {
	for i := range columns {
		if value := columns[i].get(row); value != 0 {
			values = append(append(values, make([]int32, i-len(values))...), value)
		}
	}
	return values
}

// escapes reports whether a ship that is bound for a wormhole will be in it before a shot lands, as it is flying.
func (w *worker) escapes(row int32, lands fixed.Duration) bool {
	way, pace := w.ships.goal[row].Pos().Sub(w.ships.pos(row)), motion.Length(w.ships.velocity(row))
	if w.ships.course[row]&arriving != 0 {
		return int32(w.ships.stop[row]) <= lands.Steps()
	}
	return pace > 0 && w.step+motion.StepsFor(motion.Length(way)-mouthRadius, pace) < lands.Steps()
}
