package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

// Node is one peer's side of the match protocol. It passes inputs to its parts, and switches roles.
type Node struct {
	game    lockstep.Definition
	clock   clock
	events  events
	net     transport
	dir     directory
	rep     replica
	play    playback
	desyncs desyncs
	exit    exit

	maxSnapshot  int
	invited      []Peer // the peers that it began with
	rules        int    // the version that the match plays; 0 until a game has been loaded
	rulesRefused bool   // a host has refused rules 1

	// A node that has not ended is a guest, or a host, or searching. A host that may have lost the
	// match searches too.
	guest  *guest
	host   *host
	search *search
}

func newNode(now Time, cfg Config) *Node {
	n := &Node{game: cfg.Game, maxSnapshot: cmp.Or(cfg.MaxSnapshot, MaxSnapshot), clock: clock{driver: now, wake: now + longestNap}, exit: exit{quitAt: never}}
	self := local{Peer: cfg.Self, name: cmp.Or(Clean(cfg.Name, MaxName), PlayerName), session: cfg.Session, former: cfg.Former, id: -1}
	n.net = transport{clock: &n.clock, version: cmp.Or(cfg.Version, Version), byID: map[LinkID]*link{}}
	n.dir = newDirectory(&n.clock, cfg.Self)
	n.rep = replica{self: self, events: &n.events, desyncs: &n.desyncs}
	n.play = playback{clock: &n.clock, events: &n.events, own: ownHashes{hashRun: hashRun{generation: 1}}}
	n.desyncs = desyncs{events: &n.events}
	return n
}

// Host begins a match. The error is [ErrInvalid] for a plan that the game has no room for.
func Host(now Time, cfg Config, plan Plan) (*Node, *Sim, error) {
	n, sim := newNode(now, cfg), &Sim{cfg: cfg}
	game, err := cfg.Game.Restore(plan.Identity, plan.Snapshot)
	if err != nil {
		return nil, nil, err
	}
	t, err := firstTable(plan, game.Seats(), &n.rep.self)
	if err != nil {
		return nil, nil, err
	}
	if err := sim.install(plan.Identity, game, plan.Step, plan.Snapshot); err != nil {
		return nil, nil, err
	}
	n.rep.log, n.rep.self.id, n.rules = newLog(t), t.host, plan.Identity.Rules
	n.rep.noticeHost()
	n.rep.noticeVoters()
	n.play.loaded(0, sim.summary())
	n.becomeHost()
	return n, sim, nil
}

// Join begins to look for the host of a match, among the peers of the directory.
func Join(now Time, cfg Config, dir Directory, spectate bool) (*Node, *Sim) {
	n := newNode(now, cfg)
	n.rep.self.spectator, n.rep.match, n.rep.term = spectate, dir.Match, dir.Term
	n.invited, n.rep.votersAt = dir.Peers, position{dir.VotersTerm, dir.VotersIndex}
	n.beginSearch()
	for _, peer := range slices.Backward(dir.Peers) {
		n.search.addSeed(peer)
	}
	return n, &Sim{cfg: cfg}
}

// Poll does what is due, and returns all the work that has come up since the last call.
func (n *Node) Poll(now Time) (out Output) {
	n.clock.advance(now)
	n.clock.allowFor(min(n.clock.driver-n.clock.wake, longestNap), pollEvery/2)
	n.clock.wake = n.clock.driver + pollEvery
	n.desyncs.judge(&n.play)
	if n.guest != nil {
		n.tickGuest()
	}
	if n.search != nil {
		n.tickSearch()
	}
	if n.host != nil {
		n.tickHost()
	}
	if n.rep.log != nil {
		out.Job = n.tickGame()
	}
	if n.clock.due(n.exit.quitAt) {
		n.end(nil)
	}
	for _, l := range n.net.links {
		if len(l.out) > maxLongMessage {
			n.violation(l, errors.New(reason.SlowLink))
		}
	}
	n.net.tick(n.rep.tempo())
	if n.rep.changed || n.dir.changed {
		n.rep.changed, n.dir.changed = false, false
		n.events.add(Event{Kind: NewDirectory})
	}
	n.net.handOut(&out)
	out.Dial, out.Events, out.Wake = n.dir.toDial, n.events, n.clock.wake
	n.dir.toDial, n.events = nil, nil
	out.Done = n.exit.ended && len(n.net.links) == 0 && !n.play.busy && !(n.mayStep() && n.play.hasTurnsToRun(n.rep.head()))
	return out
}

// Err returns why the match failed for this peer, or nil if it is running, ran to its end or was quit.
func (n *Node) Err() error {
	switch {
	case !n.exit.ended:
		return nil
	case n.exit.err != nil:
		return n.exit.err
	case n.play.state == outvoted:
		return fmt.Errorf("%w: this peer's state was wrong from step %d", ErrDesync, n.play.wrongFrom)
	case n.play.state == absent && !n.exit.quitting():
		return fmt.Errorf("%w before this peer had loaded it", ErrEnded)
	}
	return nil
}
