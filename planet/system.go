package planet

import (
	"github.com/starstep-engine/starstep/state"
)

// System is a mechanic that a game adds to one planet. What it describes is hashed, saved, sent to
// joiners and named in desync reports.
//
// A system may also implement [Alarm], and up to 16 on a planet [Structures], to have their parts shot at. Where there
// are several, each must keep its parts' IDs below 2^60.
type System interface {
	state.Describer
	// Run simulates the planet's LocalDeltaTime, after its ships have. Planets run in parallel, so
	// it must touch nothing but this planet and itself.
	Run(p *Planet)
}

// Alarm is a [System] that must run at exact steps, as one with cooldowns or timers must to be fair.
type Alarm interface {
	// NextAlarm returns the planet's clock at which it must next run, or for none one that has passed. A run that would
	// go beyond is cut there, and all the systems run after each piece. It only reads. It is asked before each piece,
	// so it must allow for the ships that are [Planet.Inbound].
	NextAlarm(p *Planet) int64
}

type attached struct {
	name   string
	system System
	alarm  Alarm // or nil
}

// Attach adds a system, which runs after those attached before it. Attach every system while the
// game is set up: a snapshot holds their state, but does not create them.
func (p *Planet) Attach(name string, s System) {
	p.hash.Touch()
	alarm, _ := s.(Alarm)
	p.systems = append(p.systems, attached{name, s, alarm})
	if structures, ok := s.(Structures); ok {
		p.addStructures(structures)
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
