package rules1

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/rng"
)

// tripSteps is how long a ship spends in a wormhole. It outlasts any bundle, so however far behind
// the planet that a ship left was, the ship's arrival still lies in the future of the other.
const tripSteps = 20

// landingRadius is how far from the mouth a lone ship comes out. A fleet takes more room.
const landingRadius = 60 * fixed.Unit

// TakeDepartures returns the ships that have entered a wormhole since the last call. The list is
// valid until the next run.
func (p *Engine) TakeDepartures() []engine.Traveller {
	taken := p.departures
	p.departures = p.departures[:0]
	return taken
}

// Expect has a traveller come out near its position, tripSteps after it went in, and obey its order.
func (p *Engine) Expect(t engine.Traveller) {
	t.Ship.Order = knownFields(t.Ship.Order)
	p.inbound = append(p.inbound, t)
}

// Inbound returns the travellers that are expected here.
func (p *Engine) Inbound() []engine.Traveller { return p.inbound }

// depart sends off the ships that reached a wormhole in this leg, unless it was the end of them.
func (w *worker) depart() {
	a, p := w.arena, w.planet
	for _, e := range w.obedience.exits {
		if !a.Present(e.row) || a.Hull[e.row] <= 0 {
			continue
		}
		t := engine.Traveller{Ship: p.read(&a.Ships, e.row), Step: e.step}
		t.Ready = max(a.Ready[e.row]-fixed.Duration(e.step-p.Clock+tripSteps)*fixed.Step, 0)
		for i, column := range a.Extra {
			if value := arena.Get(column, e.row); value != 0 {
				// The list's length is hashed, so a later version's column lengthens it only if it is used.
				length := max(len(a.Extra)-p.Rules.LaterColumns, i+1)
				t.Values = append(t.Values, make([]int32, length-len(t.Values))...)
				t.Values[i] = value
			}
		}
		p.departures = append(p.departures, t)
		p.count(&a.Ships, e.row, -1)
		a.Remove(e.row)
	}
}

// land brings in the travellers whose time has come, and returns the step of the next one.
func (p *Engine) land() (next int64) {
	next = math.MaxInt64
	others := fixed.Dist(fixed.Sqrt(uint64(max(len(p.inbound)-1, 0))))
	p.inbound = slices.DeleteFunc(p.inbound, func(t engine.Traveller) bool {
		if due := t.Step + tripSteps; due > p.Clock {
			next = min(next, due)
			return false
		}
		room := min(landingRadius+3*p.Rules.Classes[t.Ship.Class].Radius*min(others, 200), planetRadius/4)
		offset := rng.Scatter(rng.Seed(uint64(t.Ship.ID), uint64(t.Step)), room)
		t.Ship.Pos = fixed.Pos{}.Toward(t.Ship.Pos.Add(offset), planetRadius)
		row := p.add(t.Ship)
		p.ships.Ready[row] = t.Ready
		for i, value := range t.Values {
			p.SetValue(i, int(row), value)
		}
		if p.Watched {
			p.Events = append(p.Events, combat.Event{
				Kind: combat.EventArrival, Step: p.Clock, Pos: t.Ship.Pos,
				Faction: t.Ship.Faction, Class: t.Ship.Class, Ship: t.Ship.ID,
			})
		}
		return true
	})
	return next
}
