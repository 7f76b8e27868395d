package netsync

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"math"
	"net"
	"path/filepath"
	"time"

	"github.com/adrg/xdg"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

// Options are what every peer can choose. The zero value works.
type Options struct {
	// Name is shown to the other peers. Joining a match again under the same name, with the same
	// Dir, returns the same seat. The default is "Host" for a host. For a guest it is the first of
	// "Player", "Player 2" and so on that no running peer of the match has in the same Dir, or "Host"
	// again for a host that comes back. If another peer has the name, the host adds a number to it.
	Name string

	// Listen is the UDP address to listen and dial on. The default is a free port on every
	// interface, or on loopback alone when the invite is for loopback.
	Listen string

	// Socket, if set, carries the packets in place of a socket on Listen. The match closes it.
	Socket net.PacketConn

	// MapPort asks the router to forward a port for as long as the match lasts. A guest that does
	// so can be reached if it becomes the host.
	MapPort bool

	// Dir holds this peer's keys, the others' addresses and desync reports. The default is the folder
	// starstep in the XDG state folder.
	Dir string

	// Record, if set, gets this peer's replay, for package replays to read. If it is slow or fails,
	// the match goes on with an [EventWarning]. It is the caller's to close, after [Match.Close].
	Record io.Writer

	// SeekBudget is the bytes that the replay's seek snapshots may take for each hour of game time.
	// The default is replays.DefaultSeekBudget, and a negative budget allows none.
	SeekBudget int64

	// MaxSnapshot is the most bytes that a snapshot from another peer may unpack to. The default is
	// 1 GiB, and the most is just under 2 GiB.
	MaxSnapshot int64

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

	// ManualStart has the lobby wait for [Match.Start], however many are seated.
	ManualStart bool

	// Lineup lets players choose their seats in the lobby: see [Match.Sit]. Release 1 cannot join such a match. A resumed
	// one has no lineup, since its seats are their players'.
	Lineup bool

	// Dedicated leaves the host without a seat.
	Dedicated bool

	// Speed is the pace as a multiple of real time. The default is 1.
	Speed float64

	// LastStep, if above 0, is the step at which the match ends for everyone.
	LastStep int64

	// PauseBudget is how long each player's pauses may last in all, where each counts 5 s beside its
	// length. The default is [DefaultPauseBudget], and a negative one allows no pause. A dedicated host,
	// or a player who is alone, pauses freely.
	PauseBudget time.Duration

	// Resume, if set, continues a saved match.
	Resume *Saved

	// Advertise is the address to put in the invite, in place of those that the host listens on.
	Advertise string

	// Relay is the word of a relay that introduces peers and carries their packets when routers
	// are in the way.
	Relay string
}

// DefaultPauseBudget is the default of [HostOptions.PauseBudget].
const DefaultPauseBudget = protocol.DefaultPauseBudget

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

	// Marks are those of the replay. With them a player who has the same [Options.Dir] as before gets its
	// seat back, whatever its name.
	Marks []lockstep.Mark
}

// complete checks the options and fills in the defaults, but for the name.
func (o Options) complete() (Options, error) {
	if len(o.Name) > protocol.MaxName {
		return o, fmt.Errorf("%w: the name has %d bytes, and the limit is %d", ErrInvalid, len(o.Name), protocol.MaxName)
	}
	if o.MaxSnapshot < 0 || o.MaxSnapshot > protocol.MaxSnapshot {
		return o, fmt.Errorf("%w: MaxSnapshot must be from 0 to %d", ErrInvalid, protocol.MaxSnapshot)
	}
	o.Name = protocol.Clean(o.Name, protocol.MaxName)
	o.Dir = cmp.Or(o.Dir, filepath.Join(xdg.StateHome, "starstep"))
	o.MaxSnapshot = cmp.Or(o.MaxSnapshot, 1<<30)
	o.Logger = cmp.Or(o.Logger, slog.New(slog.DiscardHandler))
	return o, nil
}

func (o HostOptions) plan(id lockstep.Identity) (protocol.Plan, error) {
	speed, err := thousandths(cmp.Or(o.Speed, 1))
	plan := protocol.Plan{Identity: id, Players: o.Players, Dedicated: o.Dedicated, Speed: speed, LastStep: o.LastStep, PauseBudget: o.PauseBudget}
	plan.ManualStart, plan.Lineup = o.ManualStart, o.Lineup && o.Resume == nil
	if o.Resume != nil {
		plan.Step, plan.Snapshot, plan.Names, plan.Marks = o.Resume.Step, o.Resume.Snapshot, o.Resume.Names, o.Resume.Marks
	}
	return plan, err
}

// thousandths converts a speed to the protocol's unit.
func thousandths(speed float64) (int, error) {
	if n := math.Round(speed * protocol.NormalSpeed); n >= protocol.MinSpeed && n <= protocol.MaxSpeed {
		return int(n), nil
	}
	return 0, fmt.Errorf("%w: the speed is %g, and must be from %g to %g", ErrInvalid, speed,
		multiple(protocol.MinSpeed), multiple(protocol.MaxSpeed))
}

func multiple(thousandths int) float64 { return float64(thousandths) / protocol.NormalSpeed }
