// Package rules1 is the battle, movement and collisions of rules 1.
//
// It is sealed, with the packages under it: replays of release 1 depend on every line, and on the
// order of rows that its optimizations happen to give. A test fails if a file here changes.
package rules1

import (
	"iter"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/gunnery"
	"github.com/starstep-engine/starstep/state"
)

// planetRadius is the size of every planet.
const planetRadius = 4000 * fixed.Unit

// Engine is one planet's ships under rules 1.
type Engine struct {
	*engine.Planet

	// beat counts the steps since the last thorough search for contacts.
	beat int32
	// asleep is set when a run has changed nothing, so that the next would not either.
	asleep bool

	ships      arena.Ships
	orders     []order
	shots      gunnery.Shots
	inbound    []engine.Traveller
	departures []engine.Traveller

	// Derived from the above.
	fleetHash state.Cache
	census    []engine.Presence
}

// New returns the engine of a planet that has no ships.
func New(planet *engine.Planet) *Engine {
	p := &Engine{Planet: planet}
	p.ships.ExtraNames, p.ships.Extra = p.Rules.Columns, make([][]int32, len(p.Rules.Columns))
	return p
}

// Cost is 1 for each ship and shot, or a 32nd of that while the planet sleeps, and 8 for the planet.
func (p *Engine) Cost() int64 {
	work := int64(p.ships.Len() + p.shots.Len() + len(p.inbound))
	if p.asleep {
		work /= 32
	}
	return 8 + work
}

// Shots yields the shots in flight.
func (p *Engine) Shots() iter.Seq[combat.Shot] {
	return func(yield func(combat.Shot) bool) {
		for i := range p.shots.Len() {
			if shot, seen := p.shots.View(i, &p.ships); seen && !yield(shot) {
				return
			}
		}
	}
}

// wake is called whenever the ships have been changed from outside a run.
func (p *Engine) wake() {
	p.asleep = false
	p.fleetHash.Touch()
}
