package netsync

import "time"

// NoSeat is the seat of a spectator or a dedicated host.
const NoSeat = -1

// Phase says what a peer is doing.
type Phase string

// The phases of a peer.
const (
	Lobby        Phase = "lobby"        // waiting for players
	Loading      Phase = "loading"      // fetching a snapshot
	Playing      Phase = "playing"      // running turns, which go on while the match is paused
	Reconnecting Phase = "reconnecting" // without a host: dialling it again, or electing another
	Stranded     Phase = "stranded"     // on the smaller side of a split: waiting, unless it calls [Match.Fork]
	Ended        Phase = "ended"        // see [Match.Err]
)

// Status is a match at one moment, as this peer sees it.
type Status struct {
	Phase   Phase
	Invite  string // the word that others join with; empty in solo play
	Seat    int    // this peer's, or [NoSeat]
	Hosting bool
	Players int    // how many must be seated for the match to start
	Peers   []Peer // everyone in the match, this peer included

	Step     int64 // the last step run
	LastStep int64 // where the match ends, or 0
	Paused   bool
	Speed    float64       // as set, in multiples of real time
	StepTook time.Duration // stepping and hashing, for the last step

	AgreedStep int64  // the last step whose hash was checked against the other peers'
	AgreedHash uint64 // the hash after it

	Loaded, LoadSize int64 // while [Loading]: bytes of the snapshot so far, and in all
}

// Peer is one member of a match.
type Peer struct {
	ID        int    // for [Match.Kick]
	Name      string // printable text on one line
	Seat      int    // or [NoSeat]
	Self      bool
	Host      bool
	Connected bool
	Loading   bool          // it does not have the game's state yet
	Ping      time.Duration // its round trip to the host
	Behind    int           // how many turns it has yet to run
	Lagging   bool          // it cannot keep up
	Relayed   bool          // this peer's packets to it go through the relay
}

// Stats sums up a match so far, as this peer lived it.
type Stats struct {
	Steps         int64  // the last step run
	Hash          uint64 // the hash after it
	HashesChecked int64
	Desyncs       []Desync
	HostChanges   int

	// LongestStall is the longest time, beyond a step's own, in which no step ran. It is counted
	// from this peer's first step, pauses aside.
	LongestStall time.Duration

	Commands     int    // this peer's own that have run
	CommandDelay Spread // from giving a command to running the step that holds it
	StepTime     Spread // stepping and hashing

	BytesSent, BytesReceived int64 // on the wire
}

// Spread sums up many durations.
type Spread struct{ P50, P99, Max time.Duration }

// Desync is a step at which the peers' hashes differed.
type Desync struct {
	Step   int64
	Report string // the path of the saved report
}
