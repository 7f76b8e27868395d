package planet

import (
	"github.com/starstep-engine/starstep/state"
)

// System is a mechanic that a game adds to one planet. What it describes is hashed, saved, sent to
// joiners and named in desync reports.
//
// On a planet that nobody views, one run covers up to a second, and a system sees the ships only as they are at its
// end. Scaling each rate by [Planet.LocalDeltaTime] is therefore needed, but is not enough. What depends on when
// something happens needs an [Alarm], and what depends on where ships have flown needs [Planet.Passing]. The command
// "starstep fairness" measures whether a mod's battles end alike, viewed or not.
//
// A system that also implements [Structures] has its parts shot at. Up to 16 on a planet may, and where there are
// several, each must keep its parts' IDs below 2^60.
type System interface {
	state.Describer
	// Run simulates the planet's LocalDeltaTime, after its ships have. Planets run in parallel, so
	// it must touch nothing but this planet and itself.
	Run(p *Planet)
}

// Alarm is a [System] that must run at exact steps, as one with cooldowns or timers must to be fair.
type Alarm interface {
	// NextAlarm returns the planet's clock at which the system must next run. A step that has passed, such as 0, sets
	// no alarm. A run that would go beyond the alarm is cut there, and all the systems run after each piece.
	//
	// It must change nothing. It is asked before each piece, so it must allow for the ships that are [Planet.Inbound].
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
