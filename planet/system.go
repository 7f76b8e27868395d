package planet

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/state"
)

// System is a mechanic that a game adds to one planet. What it describes is hashed, saved, sent to
// joiners and named in desync reports.
//
// One system of a planet may also implement [Structures], to have its parts shot at.
type System interface {
	state.Describer
	// Run simulates the planet's LocalDeltaTime, after its ships have. Planets run in parallel, so
	// it must touch nothing but this planet and itself.
	Run(p *Planet)
}

type attached struct {
	name   string
	system System
}

// Attach adds a system, which runs after those attached before it. Attach every system while the
// game is set up: a snapshot holds their state, but does not create them.
func (p *Planet) Attach(name string, s System) {
	p.hash.Touch()
	p.systems = append(p.systems, attached{name, s})
	if structures, ok := s.(Structures); ok {
		if p.shared.Structures != nil {
			panic("planet: " + name + " is the second system of a planet to implement Structures")
		}
		p.shared.Structures = structures
	}
}

// System returns the system attached under a name, or nil.
func (p *Planet) System(name string) System {
	for _, a := range p.systems {
		if a.name == name {
			return a.system
		}
	}
	return nil
}

// Launch is a ship that waits for its ID.
type Launch struct {
	Faction Faction
	Class   ClassID
	At      fixed.Pos
	Outfit  *Outfit // or nil
}

// Outfit is what a launched ship starts with. Under rules 1 it is ignored.
type Outfit struct {
	// Orders are queued one after another. A Travel needs only its Dest, which is a planet's index.
	Orders []Order
}

// Launch asks for a new ship. The galaxy spawns it when all planets have run.
func (p *Planet) Launch(f Faction, c ClassID, at fixed.Pos) {
	p.LaunchWith(Launch{Faction: f, Class: c, At: at})
}

// LaunchWith is Launch for a ship that may have an outfit, which is not to be changed afterwards.
func (p *Planet) LaunchWith(l Launch) {
	if p.shared.Rules.Version < 2 {
		l.Outfit = nil
	}
	p.hash.Touch()
	p.launches = append(p.launches, l)
}

// TakeLaunches returns the ships asked for since the last call. The list is valid until the next Launch.
func (p *Planet) TakeLaunches() []Launch {
	taken := p.launches
	if len(taken) > 0 {
		p.hash.Touch()
		p.launches = taken[:0]
	}
	return taken
}
