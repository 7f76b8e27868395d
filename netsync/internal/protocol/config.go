package protocol

import (
	"errors"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

// Version is the protocol's newest version. Each link speaks the newest that both its ends have, and
// gives that as the first byte of every datagram.
const Version = 2

// Limits that a driver or a player can meet.
const (
	MaxDatagram = 1120      // bytes in a datagram that a node sends
	MaxSnapshot = 1<<31 - 1 // bytes in a [Transfer], unpacked; the driver enforces it
	MaxContact  = 1024      // bytes in [Peer.Contact]
	MaxName     = 64        // bytes in a name
	MaxChat     = 500       // bytes in a line of chat
	MaxMembers  = 512       // seats and spectators together

	NormalSpeed = 1000 // speeds are in thousandths of real time
	MinSpeed    = NormalSpeed / 100
	MaxSpeed    = NormalSpeed * 1000
	speedRange  = "0.01 to 1000" // those two, as multiples of real time
)

// NoSeat is the seat of a spectator or a dedicated host.
const NoSeat = -1

// Errors that end a peer's part in a match, beside those of [lockstep.Definition.Open].
var (
	ErrUnreachable   = errors.New("could not reach the match")
	ErrOtherProtocol = errors.New("another version of the protocol")
	ErrRefused       = errors.New("refused by the host")
	ErrDropped       = errors.New("dropped from the match")
	ErrDesync        = errors.New("a desync was not healed")
)

// Errors of a player's requests.
var (
	ErrNoSeat   = errors.New("this peer has no seat")
	ErrNotHost  = errors.New("only the host can do that")
	ErrTooLarge = errors.New("too large")
	ErrBacklog  = errors.New("too much is already waiting to be sent")
	ErrEnded    = errors.New("the match has ended")
	ErrInvalid  = errors.New("invalid request")

	ErrPauseBudget = errors.New("no time for pauses is left")
)

// Time is the driver's monotonic clock: the time since any fixed moment.
type Time = time.Duration

// Key is the fingerprint of a peer's public key.
type Key [16]byte

// LinkID is the driver's number for one connection. It is never used for another.
type LinkID uint64

// Peer says who a peer is and where to find it.
type Peer struct {
	Key     Key
	Contact []byte // its addresses, in the driver's own form
}

// Directory is what it takes to find a match. A newcomer has only the peer from its invite. A
// member keeps the latest [Node.Directory] on disk, to come back with. It takes the word of these
// peers for who the host is, so no spectator is among them.
type Directory struct {
	Match uint64
	Term  uint64 `json:"Epoch"` // as saved by release 1
	Peers []Peer

	// The turn that last changed the voters. A player who has restarted votes only for a log that has it.
	VotersTerm  uint64
	VotersIndex int64
}

// Config is what every peer needs.
type Config struct {
	Game lockstep.Definition
	Self Peer
	Name string

	// Session is a random number, drawn anew each time the program runs. A match that this peer
	// begins or forks takes its id from it.
	Session uint64

	// Former are this machine's keys in other matches, which a resumed match may have kept seats for.
	Former []FormerKey

	// MaxSnapshot, if above 0, is the most bytes that a game which comes in pieces may have.
	MaxSnapshot int

	// Version, if above 0, is the newest version of the protocol that this peer speaks.
	Version int

	// Record, if set, is called once, when the game's identity is known.
	Record func(lockstep.Identity) (lockstep.Recorder, error)

	// PlantDesync, if above 0, is the step in which the game's [lockstep.DesyncPlanter] is called.
	PlantDesync int64
}

// Plan is a match as its first host wants it.
type Plan struct {
	Identity  lockstep.Identity
	Players   int   // how many must be seated for it to start; 0 is every seat
	Dedicated bool  // the host takes no seat
	Speed     int   // 0 is [NormalSpeed]
	LastStep  int64 // where it ends, or 0

	ManualStart bool // a full lobby waits for [Node.Start]
	Lineup      bool // players choose their seats; not for a resumed match

	PauseBudget time.Duration // 0 is [DefaultPauseBudget], and less allows no pause

	// A resumed match starts from a snapshot taken after Step. A seat goes to the peer whose former key
	// the marks name for it, or else to who joins under the name of that index.
	Step     int64
	Snapshot []byte
	Names    []string
	Marks    []lockstep.Mark
}
