package planet

import (
	"iter"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// TripSteps is how long a ship spends in a wormhole. It outlasts any bundle, so however far behind
// the planet that a ship left was, the ship's arrival still lies in the future of the other.
const TripSteps = 20

// Traveller is a ship in a wormhole.
type Traveller struct {
	Ship Ship  // with the Travel order that took it in
	Step int64 // when it went in

	ready  fixed.Duration
	values []int32 // of Rules.Columns; those past its end are 0
	queue  []engine.Order
	place  fixed.Pos
}

func travellerOf(t engine.Traveller) Traveller {
	return Traveller{shipOf(t.Ship), t.Step, t.Ready, t.Values, t.Queue, t.Place}
}

// TakeDepartures returns the ships that have entered a wormhole since the last call. The list is
// valid until the next run.
func (p *Planet) TakeDepartures() []Traveller {
	p.departed = p.departed[:0]
	for _, t := range p.engine.TakeDepartures() {
		p.hash.Touch()
		p.departed = append(p.departed, travellerOf(t))
	}
	return p.departed
}

// Expect has a traveller come out near a mouth, TripSteps after it went in, and obey the next order.
// If that is Idle, it goes on with its queue.
func (p *Planet) Expect(t Traveller, mouth fixed.Pos, next Order) {
	t.Ship.Pos, t.Ship.Order = mouth, next
	p.edit().Expect(engine.Traveller{Ship: t.Ship.inner(), Step: t.Step, Ready: t.ready, Values: t.values, Queue: t.queue, Place: t.place})
}

// Inbound yields the travellers that are expected here, each with its mouth and its next order.
func (p *Planet) Inbound() iter.Seq[Traveller] {
	return func(yield func(Traveller) bool) {
		for _, t := range p.engine.Inbound() {
			if !yield(travellerOf(t)) {
				return
			}
		}
	}
}
