package protocol

import "time"

// Output is the work that [Node.Poll] leaves to the driver. It is the driver's to keep.
type Output struct {
	Datagrams []Transfer // to send without blocking; any may be lost
	Snapshots []Transfer // to stream whole, for the other side's [Node.Snapshot]; Data is read-only
	Dial      []Peer     // each to be answered with [Node.LinkUp] or [Node.DialFailed]
	Close     []Closure  // links that the node has forgotten
	Events    []Event
	Job       Job  // to give to [Sim.Do], and its result to [Node.Finish]; no other comes meanwhile
	Wake      Time // when to poll again, if no input comes first
	Done      bool // the node has ended and has no more work; see [Node.Err]
}

// Transfer is bytes for one link.
type Transfer struct {
	Link LinkID
	Data []byte
}

// Closure is a link to close, and why.
type Closure struct {
	Link   LinkID
	Reason string
}

// EventKind says what an [Event] is about.
type EventKind uint8

// The kinds of event. All but the last four are for the player to see.
const (
	Joined         EventKind = iota + 1 // a peer came in, or came back
	Left                                // a peer quit, dropped or was put out; Text is the reason from the host
	Started                             // the lobby is over
	Chat                                // Text is what the peer said
	Paused                              // a peer paused the match
	Resumed                             // a peer resumed it
	PauseSpent                          // the match goes on, since the peer that paused it has no budget left
	PauseBudgetSet                      // the host gave each player Budget for pauses
	SpeedSet                            // the host set Speed
	Lag                                 // a peer cannot keep up
	HostLost                            // this peer is looking for a host, because of Loss
	HostFound                           // this peer has a host again, on Link
	NoQuorum                            // this peer is stranded: it waits, unless it calls [Node.Fork]
	NewHost                             // a peer took over as host
	Forked                              // this side went on as Match, a match of its own
	Desync                              // Report is to be saved, over any earlier one of its step
	Healed                              // this peer reloaded the state that the others have, at Step
	Rewound                             // this peer had run steps after Step that were not the match's, and reloads
	Admitted                            // a host let this peer in for the first time, on Link
	CommandRan                          // one of this peer's commands ran, Delay after it was given
	NewDirectory                        // [Node.Directory] or [Node.Paths] changed
	NewLineup                           // [Status.Lineup] changed, or a member's seat
)

// Loss says how a peer came to be without a host.
type Loss uint8

// The ways to lose a host.
const (
	HostSilent Loss = iota + 1
	HostResigned
	SteppedDown // this peer was the host; Text is the reason that it gave its guests
)

// Event is something that happened. Its kind says which fields are set.
type Event struct {
	Kind   EventKind
	Name   string // the peer that it is about, if any
	Text   string // as it travelled between peers; printable and on one line
	Loss   Loss
	Link   LinkID
	Step   int64
	Speed  int
	Match  uint64
	Delay  time.Duration
	Budget time.Duration
	Report *Report

	Committed bool // a step that was taken back had been committed, which happens only if voters restarted
}

// events are those that the next [Output] will have.
type events []Event

func (q *events) add(e Event) { *q = append(*q, e) }

// Phase says what a peer is doing.
type Phase string

// The phases of a peer.
const (
	Lobby        Phase = "lobby"
	Loading      Phase = "loading"
	Playing      Phase = "playing"
	Reconnecting Phase = "reconnecting" // also before the first host is found
	Stranded     Phase = "stranded"
	Ended        Phase = "ended"
)

// Status is a match as one peer sees it.
type Status struct {
	Phase   Phase
	Match   uint64 // its id; a fork has another
	Seat    int
	Hosting bool
	Players int // how many must be seated for it to start
	Members []Member
	Lineup  []Place // by seat, if the match has one; not to be changed
	CanFork bool    // [Node.Fork] would take this peer on

	Step     int64  // the last step run
	Hash     uint64 // the hash after it
	LastStep int64
	Waiting  int // this peer's commands that have yet to run
	Paused   bool
	Speed    int

	PauseBudget time.Duration // each player's

	AgreedStep int64 // the last step whose hash was checked against another peer's
	AgreedHash uint64

	HashesChecked int64
	HostChanges   int
	LongestStall  time.Duration // beyond a step's own time, pauses aside, since the first step
}

// Member is one peer in a [Status].
type Member struct {
	ID        int // for [Node.Kick]
	Key       Key
	Name      string
	Seat      int
	Self      bool
	Host      bool
	Connected bool
	Kicked    bool
	Loading   bool
	Ping      time.Duration // its round trip to the host
	Behind    int           // steps that it has yet to run
	Lagging   bool
	PauseLeft time.Duration
}
