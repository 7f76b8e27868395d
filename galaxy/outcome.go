package galaxy

import (
	"errors"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

// Checker is a [Command] that can say why it would be refused.
type Checker interface {
	// Check returns the reason, in words for a player, or nil. It only reads, so it may judge by a
	// background planet that is up to a bundle behind.
	Check(g *Galaxy, by planet.Faction) error
}

// Outcome is what became of a seat's or the host's command. It is for front ends, and no part of the state.
type Outcome struct {
	Entry   lockstep.Entry // its Data is valid as long as the step's entries are
	Command Command        // nil for the host's, and for bytes that are none
	Err     error          // why it was refused, if it gave a reason
	Ships   int            // how many took it, if it is an order to ships
}

// Why an order to ships is refused.
var (
	errNoShips   = errors.New("the ships are no longer there")
	errNoTarget  = errors.New("the target is no longer there")
	errNoRoute   = errors.New("no wormholes lead there")
	errImmobile  = errors.New("none of those ships can move")
	errUnarmed   = errors.New("none of those ships has a weapon")
	errQueueFull = errors.New("the queue is full, or none of those ships can obey")
	errResigned  = errors.New("you have resigned")
	errNoSeat    = errors.New("you do not have the seat")
)

// WatchCommands turns the collecting of [Galaxy.Outcomes] on or off. It does not affect the state.
func (g *Galaxy) WatchCommands(on bool) { g.watchingCommands = on }

// Outcomes returns what became of the latest step's commands, in order, if they were watched. The next step
// overwrites the list.
func (g *Galaxy) Outcomes() []Outcome { return g.outcomes }

// Refuses records in the [Outcome] why the command that is being applied is refused, and reports whether the reason
// is not nil. It does not affect the state. A command that never calls it gets the answer that its [Checker] gave just
// before [Command.Apply].
//
//	p := g.Edit(c.Planet)
//	if g.Refuses(c.Check(g, by)) {
//		return
//	}
func (g *Galaxy) Refuses(reason error) bool {
	g.outcome.Err = reason
	return reason != nil
}

// applyCommand applies a seat's command, or drops it.
func (g *Galaxy) applyCommand(e lockstep.Entry, seat *Seat, opening bool) {
	command, _, err := g.decodeCommand(e.Data)
	_, looking := command.(*View)
	_, choosing := command.(*Lineup)
	switch {
	case g.Refuses(err):
		return
	case seat.Status != Taken, opening && !choosing:
		g.Refuses(errNoSeat)
	case g.factions[seat.Faction].resigned && !looking:
		g.Refuses(errResigned)
	default:
		if c, ok := command.(Checker); ok && g.watchingCommands {
			g.Refuses(c.Check(g, seat.Faction))
		}
		command.Apply(g, seat.Faction)
		g.commitChanges()
	}
	g.outcome.Command = command
}
