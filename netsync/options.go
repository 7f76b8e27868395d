package netsync

import (
	"log/slog"

	"github.com/starstep-engine/starstep/lockstep"
)

// Options are what every peer can choose. The zero value works.
type Options struct {
	// Name is shown to the other peers. Joining a match again under the same name, with the same
	// Dir, returns the same seat. The default is "Player".
	Name string

	// Listen is the UDP address to listen and dial on. The default is a free port on every
	// interface, or on loopback alone when the invite is for loopback.
	Listen string

	// Dir holds this peer's keys, rosters and desync reports. The default is the folder starstep
	// in the XDG state folder.
	Dir string

	// Record, if set, is called once the game's identity is known, and what it returns is told the
	// whole match. The recorder is the caller's to close, after [Match.Close].
	Record func(lockstep.Identity) (lockstep.Recorder, error)

	// PlantDesync, if above 0, is the step in which this peer alone calls the game's
	// [lockstep.DesyncPlanter].
	PlantDesync int64

	// Logger gets the details of connections. The default discards them.
	Logger *slog.Logger
}

// HostOptions are the choices of the peer that begins a match. The zero value works.
type HostOptions struct {
	Options

	// Players is how many must be seated, the host included, before the match starts by itself.
	// The default is every seat.
	Players int

	// Dedicated leaves the host without a seat.
	Dedicated bool

	// Speed is the pace as a multiple of real time. The default is 1.
	Speed float64

	// LastStep, if above 0, is the step at which the match ends for everyone.
	LastStep int64

	// Resume, if set, continues a saved match.
	Resume *Saved

	// Advertise is the address to put in the invite, in place of those that the host listens on.
	Advertise string

	// Relay is the word of a relay that introduces peers and carries their packets when routers
	// are in the way.
	Relay string

	// MapPort asks the router to forward a port for as long as the match lasts.
	MapPort bool
}

// JoinOptions are the choices of a peer that joins a match. The zero value works.
type JoinOptions struct {
	Options

	// Spectate follows the match without a seat.
	Spectate bool
}

// Saved is a match as it stood after a step.
type Saved struct {
	Step     int64
	Snapshot []byte   // from state.Save
	Names    []string // by seat: who joins under one of these names gets that seat
}
