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

	rest engine.Traveller // all else that it carries
}

// Launched reports whether it is a new ship that is about to appear, and not one in a wormhole.
func (t Traveller) Launched() bool { return t.rest.Launched }

func travellerOf(t engine.Traveller) Traveller { return Traveller{shipOf(t.Ship), t.Step, t} }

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
	t.rest.Ship, t.rest.Step = t.Ship.inner(), t.Step
	p.edit().Expect(t.rest)
}

// Inbound yields the travellers that are expected here, each with its mouth and its next order. Ships that
// are being launched are among them.
func (p *Planet) Inbound() iter.Seq[Traveller] {
	return func(yield func(Traveller) bool) {
		for _, t := range p.engine.Inbound() {
			if !yield(travellerOf(t)) {
				return
			}
		}
	}
}
