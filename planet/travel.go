package planet

import (
	"iter"
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/rng"
)

// TripSteps is how long a ship spends in a wormhole. It outlasts any bundle, so however far behind
// the planet that a ship left was, the ship's arrival still lies in the future of the other.
const TripSteps = 20

// landingRadius is how far from the mouth a lone ship comes out. A fleet takes more room.
const landingRadius = 60 * fixed.Unit

// Traveller is a ship in a wormhole.
type Traveller struct {
	Ship Ship  // with the Travel order that took it in
	Step int64 // when it went in

	ready  fixed.Duration
	values []int32 // of Rules.Columns; nil if all are 0
}

// TakeDepartures returns the ships that have entered a wormhole since the last call. The list is
// valid until the next run.
func (p *Planet) TakeDepartures() []Traveller {
	taken := p.departures
	p.departures = p.departures[:0]
	return taken
}

// Expect has a traveller come out near a mouth, TripSteps after it went in, and obey the next order.
func (p *Planet) Expect(t Traveller, mouth fixed.Pos, next Order) {
	t.Ship.Pos, t.Ship.Order = mouth, next
	p.inbound = append(p.inbound, t)
}

// Inbound yields the travellers that are expected here, each with its mouth and its next order.
func (p *Planet) Inbound() iter.Seq[Traveller] { return slices.Values(p.inbound) }

// depart sends off the ships that reached a wormhole in this leg, unless it was the end of them.
func (w *Worker) depart() {
	a, p := w.arena, w.planet
	for _, e := range w.obedience.exits {
		if !a.Present(e.row) || a.Hull[e.row] <= 0 {
			continue
		}
		t := Traveller{Ship: p.read(&a.Ships, e.row), Step: e.step}
		t.ready = max(a.Ready[e.row]-fixed.Duration(e.step-p.clock+TripSteps)*fixed.Step, 0)
		for i, column := range a.Extra {
			if value := arena.Get(column, e.row); value != 0 {
				if t.values == nil {
					t.values = make([]int32, len(a.Extra))
				}
				t.values[i] = value
			}
		}
		p.departures = append(p.departures, t)
		p.count(&a.Ships, e.row, -1)
		a.Remove(e.row)
	}
}

// land brings in the travellers whose time has come, and returns the step of the next one.
func (p *Planet) land() (next int64) {
	next = math.MaxInt64
	others := fixed.Dist(fixed.Sqrt(uint64(max(len(p.inbound)-1, 0))))
	p.inbound = slices.DeleteFunc(p.inbound, func(t Traveller) bool {
		if due := t.Step + TripSteps; due > p.clock {
			next = min(next, due)
			return false
		}
		room := min(landingRadius+3*p.rules.Classes[t.Ship.Class].Radius*min(others, 200), Radius/4)
		offset := rng.Scatter(rng.Seed(uint64(t.Ship.ID), uint64(t.Step)), room)
		t.Ship.Pos = fixed.Pos{}.Toward(t.Ship.Pos.Add(offset), Radius)
		row := p.add(t.Ship)
		p.ships.Ready[row] = t.ready
		for i, value := range t.values {
			p.SetValue(i, int(row), value)
		}
		if p.watched {
			p.events = append(p.events, Event{
				Kind: combat.EventArrival, Step: p.clock, Pos: t.Ship.Pos,
				Faction: t.Ship.Faction, Class: t.Ship.Class, Ship: t.Ship.ID,
			})
		}
		return true
	})
	return next
}
