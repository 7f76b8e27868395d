package protocol

import (
	"cmp"
	"fmt"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

const (
	pollEvery   = 100 * time.Millisecond // at the least
	longestNap  = 500 * time.Millisecond // a longer gap between calls means that this peer was suspended
	goodbyeWait = 2 * time.Second
)

// Node is one peer's side of the match protocol.
type Node struct {
	cfg       Config
	spectator bool
	clock     Time // the driver's
	now       Time // for time-outs; it stands still while this peer is suspended
	out       Output
	scratch   []byte

	links    []*link
	linkByID map[LinkID]*link
	dials    map[Key]Time // when a peer may next be dialled; never, while a dial is under way
	dialErr  error
	directory

	history     *history // nil until a host has let this peer in
	id          int      // in the table
	match       uint64
	forks       int
	epoch       uint64 // this peer has promised to follow no host of this match below it
	parentEpoch uint64 // its promise in the match that it was in before
	claimed     uint64 // the highest epoch that it has claimed, in any match
	outbox      [laneCount]outbox

	// A node that has not ended is a guest, or a host, or searching. A host that may have lost the
	// match searches too.
	guest  *guest
	host   *host
	search *search

	pulse   pulse
	hostKey Key // the last host that the player was told of
	changes int
	play    playback
	reports []*Report

	quitAt Time // when to stop waiting for a goodbye to be acknowledged; never, unless quitting
	ended  bool
	err    error
}

func newNode(now Time, cfg Config) *Node {
	cfg.Name = cmp.Or(Clean(cfg.Name, MaxName), "Player")
	n := &Node{cfg: cfg, clock: now, id: -1, quitAt: never, linkByID: map[LinkID]*link{}, dials: map[Key]Time{}}
	n.book, n.missedSince = map[Key][]byte{cfg.Self.Key: cfg.Self.Contact}, map[Key]Time{}
	n.play.own.life = 1
	return n
}

// Host begins a match. The error is [ErrInvalid] for a plan that the game has no room for.
func Host(now Time, cfg Config, plan Plan) (*Node, *Sim, error) {
	n, sim := newNode(now, cfg), &Sim{cfg: cfg}
	game, err := sim.cfg.Game.Restore(plan.Identity, plan.Snapshot)
	if err != nil {
		return nil, nil, err
	}
	t, err := n.firstTable(plan, game.Seats())
	if err != nil {
		return nil, nil, err
	}
	if err := sim.install(plan.Identity, game, plan.Step, plan.Snapshot); err != nil {
		return nil, nil, err
	}
	n.history, n.id, n.hostKey = newHistory(t), t.host, cfg.Self.Key
	n.match, n.epoch, n.changed = t.match, t.reign().epoch, true
	n.play.loaded(0, sim.point())
	n.beginHosting()
	return n, sim, nil
}

func (n *Node) firstTable(plan Plan, seats int) (*table, error) {
	t := &table{
		step: plan.Step, lastStep: plan.LastStep, seats: seats, members: make([]member, seats),
		players: cmp.Or(plan.Players, seats), speed: cmp.Or(plan.Speed, NormalSpeed),
	}
	switch {
	case t.players < 0 || t.players > seats:
		return nil, fmt.Errorf("%w: %d players, and the game has seats for %d", ErrInvalid, t.players, seats)
	case plan.Step < 0 || plan.LastStep < 0 || plan.LastStep > maxCount || plan.LastStep != 0 && plan.LastStep < plan.Step:
		return nil, fmt.Errorf("%w: the match starts after step %d, and cannot end at step %d", ErrInvalid, plan.Step, plan.LastStep)
	}
	if err := checkSpeed(t.speed); err != nil {
		return nil, err
	}
	for seat, name := range plan.Names[:min(seats, len(plan.Names))] {
		t.members[seat] = member{name: Clean(name, MaxName), resumed: name != ""}
	}
	if t.host = seats; !plan.Dedicated && seats > 0 {
		t.host = t.freeSeat(n.cfg.Name)
	}
	(&admission{t.host, n.cfg.Self.Key, n.applicant()}).apply(t, nil)
	t.members[t.host].ready = true
	t.reigns = []reign{{epoch: nextEpoch(0, t.host), step: t.step}}
	t.match = n.matchID(0)
	t.takeRoster()
	return t, nil
}

// Join begins to look for the host of a match, among the peers of the directory.
func Join(now Time, cfg Config, dir Directory, spectate bool) (*Node, *Sim) {
	n := newNode(now, cfg)
	n.spectator, n.match, n.epoch = spectate, dir.Match, dir.Epoch
	n.search = &search{}
	for _, peer := range dir.Peers {
		n.lead(peer)
	}
	return n, &Sim{cfg: cfg}
}

// advance sets the time. After this peer was suspended the others have not been silent; it has been
// deaf. So the time for time-outs skips the gap.
func (n *Node) advance(clock Time) {
	if gap := clock - n.clock; gap > 0 {
		n.clock, n.now = clock, n.now+min(gap, longestNap)
	}
}

// due reports whether a time has come. If not, the node will wake then.
func (n *Node) due(t Time) bool {
	if t > n.now && t-n.now < n.out.Wake-n.clock {
		n.out.Wake = n.clock + t - n.now
	}
	return t <= n.now
}

// Poll does what is due, and returns all the work that has come up since the last call.
func (n *Node) Poll(now Time) Output {
	n.advance(now)
	n.out.Wake = n.clock + pollEvery
	if n.history != nil {
		n.judge()
	}
	if n.guest != nil {
		n.tendGuest()
	}
	if n.search != nil {
		n.tendSearch()
	}
	if n.host != nil {
		n.tendHost()
	}
	if n.history != nil {
		n.tendPlayback()
		n.forget()
	}
	if n.due(n.quitAt) {
		n.end(nil)
	}
	n.tendLinks()
	if n.changed {
		n.changed = false
		n.tell(NewDirectory, "", "")
	}
	out := n.out
	out.Done = n.ended && len(n.links) == 0 && !n.play.busy && !n.hasStepsToRun()
	n.out = Output{}
	return out
}

// forget drops the turns and the items that nobody can need again.
func (n *Node) forget() {
	h := n.history
	if h.size > maxHistorySize {
		n.dropGame()
	}
	h.trim(n.play.cursor)
	// The survivor of a duel keeps its commands, to give them again if it goes back.
	if me := n.memberIn(h.agreed); me != nil && !h.head.provisional {
		for i := range n.outbox {
			n.outbox[i].forget(me.lanes[i].offset)
		}
	}
}

// memberIn returns this session's place in a table, or nil.
func (n *Node) memberIn(t *table) *member {
	if n.id < 0 || n.id >= len(t.members) {
		return nil
	}
	if m := &t.members[n.id]; m.key == n.cfg.Self.Key && m.session == n.cfg.Session {
		return m
	}
	return nil
}

// ordered returns how much of one of this peer's lanes is in turns.
func (n *Node) ordered(lane int) int64 {
	if n.history != nil {
		if me := n.memberIn(n.history.head); me != nil {
			return max(me.lanes[lane].offset, n.outbox[lane].base)
		}
	}
	return n.outbox[lane].base
}

func (n *Node) applicant() applicant {
	return applicant{n.cfg.Name, n.cfg.Session, n.spectator, [...]int64{n.outbox[0].base, n.outbox[1].base}}
}

func (n *Node) tell(kind EventKind, name, text string) {
	n.out.Events = append(n.out.Events, Event{Kind: kind, Name: name, Text: text})
}

// end ends this peer's part in the match. What remains is to close the links and finish the jobs.
func (n *Node) end(err error) {
	if n.ended {
		return
	}
	n.detach()
	n.host, n.search, n.ended, n.err = nil, nil, true, cmp.Or(n.err, err)
	for _, l := range n.links {
		n.retire(l, "the match has ended")
	}
}

// Err returns why the match failed for this peer, or nil if it is running, ran to its end or was quit.
func (n *Node) Err() error {
	switch {
	case !n.ended:
		return nil
	case n.err != nil:
		return n.err
	case n.play.state == condemned:
		return fmt.Errorf("%w: this peer's state was wrong from step %d", ErrDesync, n.play.wrongFrom)
	case n.play.state == absent && n.quitAt == never:
		return fmt.Errorf("%w before this peer had loaded it", ErrEnded)
	}
	return nil
}

func (d *dismissal) err() error {
	var err error
	switch d.cause {
	case resigned, farewell:
		return nil
	case refused:
		err = ErrRefused
	case dropped:
		err = ErrDropped
	case diverged:
		err = fmt.Errorf("%w: %w", ErrDropped, ErrDesync)
	case otherGame:
		err = lockstep.ErrOtherGame
	case otherRules:
		err = lockstep.ErrOtherRules
	}
	return fmt.Errorf("%w: %s", err, d.reason)
}
