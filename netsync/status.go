package netsync

import (
	"os"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

// NoSeat is the seat of a spectator or a dedicated host.
const NoSeat = protocol.NoSeat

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
	Players int     // how many must be seated for the match to start
	Peers   []Peer  // everyone in the match, this peer included
	Lineup  []Place // by seat, in the lobby of a match that has one
	CanFork bool    // it is [Stranded], and [Match.Fork] would take it on
	Replay  string  // the name of [Options.Record], if that is a file

	Step     int64 // the last step run
	LastStep int64 // where the match ends, or 0
	Waiting  int   // this peer's commands that have yet to run
	Paused   bool
	Speed    float64       // as set, in multiples of real time
	StepTook time.Duration // stepping and hashing, for the last step

	PauseBudget time.Duration // each player's; see [HostOptions.PauseBudget]

	AgreedStep int64  // the last step whose hash was checked against the other peers'
	AgreedHash uint64 // the hash after it

	Loaded, LoadSize int64 // while [Loading]: bytes of the snapshot so far, and in all
}

// Peer is one member of a match.
type Peer struct {
	ID        int    // for [Match.Kick]
	Name      string // printable text on one line, and no other peer's
	Seat      int    // or [NoSeat]
	Self      bool
	Host      bool
	Connected bool
	Kicked    bool
	Loading   bool          // it does not have the game's state yet
	Ping      time.Duration // its round trip to the host
	Behind    int           // how many steps it has yet to run
	Lagging   bool          // it cannot keep up
	Relayed   bool          // this peer's packets to it go through the relay
	PauseLeft time.Duration // of its budget
}

// Status returns the match as it is now.
func (m *Match) Status() Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	s := m.node.Status()
	status := Status{
		Phase: Phase(s.Phase), Invite: m.invite, Seat: s.Seat, Hosting: s.Hosting, Players: s.Players,
		Step: s.Step, LastStep: s.LastStep, Paused: s.Paused, Speed: multiple(s.Speed), StepTook: m.stepTook,
		AgreedStep: s.AgreedStep, AgreedHash: s.AgreedHash, PauseBudget: s.PauseBudget, CanFork: s.CanFork, Waiting: s.Waiting,
	}
	if file, ok := m.opts.Record.(*os.File); ok {
		status.Replay = file.Name()
	}
	for i := 0; i < len(s.Lineup) && status.Phase == Lobby; i++ {
		status.Lineup = append(status.Lineup, Place{s.Lineup[i].Closed, s.Lineup[i].Opening})
	}
	if status.Phase == Loading {
		status.Loaded, status.LoadSize = m.loaded, m.loadSize
	}
	var relayed []protocol.Key
	for _, c := range m.connections {
		if c.Relayed() {
			relayed = append(relayed, protocol.Key(c.Peer()))
		}
	}
	status.Peers = slices.Grow(status.Peers, len(s.Members))
	for _, p := range s.Members {
		status.Peers = append(status.Peers, Peer{
			ID: p.ID, Name: p.Name, Seat: p.Seat, Self: p.Self, Host: p.Host, Connected: p.Connected, Kicked: p.Kicked,
			Loading: p.Loading, Ping: p.Ping, Behind: p.Behind, Lagging: p.Lagging,
			Relayed: slices.Contains(relayed, p.Key), PauseLeft: p.PauseLeft,
		})
	}
	return status
}
