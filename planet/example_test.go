package planet_test

import (
	"fmt"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// storm is a system that wears every ship down by 2 points a second.
type storm struct{ blown fixed.Duration }

func (s *storm) Describe(v *state.Visitor) { state.Int(v, "blown", &s.blown) }

func (s *storm) Run(p *planet.Planet) {
	s.blown += p.LocalDeltaTime()
	for row := range p.Len() {
		p.Hurt(row, 2*fixed.Point*fixed.Amount(p.LocalDeltaTime())/fixed.Amount(fixed.Second))
	}
}

// This storm covers the whole planet at a steady rate, so scaling it by LocalDeltaTime makes ten short runs wear a
// ship as much as one long one. A storm with an edge or a timer would need more: see System.
func ExampleSystem() {
	rules := &planet.Rules{Classes: []planet.Class{{Name: "buoy", Hull: 100 * fixed.Point}}, Factions: []planet.Side{{}}}
	p, worker := planet.New(rules, 1), planet.NewWorker(false, 1)
	p.Attach("storm", &storm{})
	p.Spawn(1, 0, 0, fixed.At(0, 0), planet.Order{})

	for range 10 {
		p.Run(fixed.Step, planet.Mode{Tier: planet.Viewed}, worker)
	}
	fmt.Println(p.Clock(), p.Ship(0).Hull)
	p.Run(fixed.Second, planet.Mode{Tier: planet.Remote}, worker)
	fmt.Println(p.Clock(), p.Ship(0).Hull)
	// Output:
	// 10 98
	// 20 96
}
