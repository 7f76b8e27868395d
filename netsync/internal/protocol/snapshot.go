package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

const (
	fetchSilence = 30 * time.Second // a download that has not moved for this long is asked for again
	donorWait    = 3 * time.Second  // how long a host without a sound game waits for a guest with one
	serveGap     = 200 * time.Millisecond
	maxServeGap  = 30 * time.Second
)

// A fetch is a node's effort to get the match's game. Guests ask the host, and the host a guest.
type fetch struct {
	link     *link // who was asked
	index    int64 // for what
	movedAt  Time
	toldAt   Time
	parcel   *parcel // arrived, and waiting for the history to reach it
	loading  bool
	noneFrom Time // since when there has been nobody to ask, or 0
}

// A parcel is a game as one peer sends it to another.
type parcel struct {
	position position // of the last turn that the game has had
	identity lockstep.Identity
	step     int64
	hash     uint64
	snapshot []byte // empty if the game is fresh from its identity
	evidence evidence
}

func (p *parcel) code(c *coder) {
	p.position.code(c)
	name := []byte(p.identity.Game)
	c.bytes(&name, MaxSnapshot)
	p.identity.Game = string(name)
	c.small(&p.identity.Rules)
	c.bytes(&p.identity.Setup, MaxSnapshot)
	c.count(&p.step)
	c.hash(&p.hash)
	p.evidence.code(c)
	c.bytes(&p.snapshot, MaxSnapshot)
}

// Expects reports whether the node has asked for a snapshot on this link.
func (n *Node) Expects(id LinkID) bool {
	f := &n.play.fetch
	return f.link.open() && f.link.id == id && f.parcel == nil
}

// Receiving says that more of a snapshot has arrived on a link.
func (n *Node) Receiving(now Time, id LinkID) {
	n.advance(now)
	if f := &n.play.fetch; n.Expects(id) {
		if f.movedAt = n.now; n.guest != nil && n.now-f.toldAt >= time.Second {
			f.toldAt = n.now
			n.send(f.link, &n.guest.progress, lazily) // so that the end of the match waits
		}
	}
}

// Snapshot takes a whole snapshot that arrived on a link, and keeps data.
func (n *Node) Snapshot(now Time, id LinkID, data []byte) {
	n.advance(now)
	if !n.Expects(id) {
		return
	}
	f, p := &n.play.fetch, new(parcel)
	if err := decode(data, p); err != nil {
		n.offence(f.link, err)
	} else if p.position.index >= f.index { // an older one answers an earlier request
		f.parcel, f.movedAt = p, n.now
	}
}

func (n *Node) tendFetch() {
	f, h := &n.play.fetch, n.history
	switch {
	case f.loading:
	case f.parcel != nil && f.parcel.position.index <= h.head.index:
		if !h.has(f.parcel.position) {
			*f = fetch{}
		} else if !n.play.busy {
			n.load(f.parcel)
		}
	case f.link.open() && n.mayGive(f.link) && !n.due(f.movedAt+fetchSilence):
	default:
		n.askForSnapshot()
	}
}

// mayGive reports whether the peer on a link is one to take a game from. A spectator never is.
func (n *Node) mayGive(l *link) bool {
	if f := l.follower; f != nil {
		return n.history.head.members[f.id].votes() && n.hasGame(f) && n.live(f)
	}
	return n.guest != nil && n.guest.link == l
}

func (n *Node) askForSnapshot() {
	p := &n.play
	var donor *link
	for _, l := range n.links {
		if l.open() && n.mayGive(l) && (donor == nil || l.follower.behind < donor.follower.behind) {
			donor = l
		}
	}
	if donor != nil {
		p.fetch = fetch{link: donor, index: n.history.head.index, movedAt: n.now}
		if p.state == absent {
			p.cursor = p.fetch.index
		}
		n.send(donor, &snapshotRequest{p.fetch.index, p.state == condemned, p.wrongFrom}, 0)
		return
	}
	if n.host == nil || p.fetch.noneFrom == 0 {
		p.fetch = fetch{}
		if n.host != nil {
			p.fetch.noneFrom = n.now
		}
	} else if n.due(p.fetch.noneFrom + donorWait) {
		n.goOnWithoutDonor()
	}
}

// goOnWithoutDonor is for a host that has lost all who had a better game than its own.
func (n *Node) goOnWithoutDonor() {
	p := &n.play
	if p.state == absent {
		n.stepDown("it does not have the game")
		return
	}
	for _, f := range n.host.followers {
		if !f.link.open() {
			f.ledger = ledger{} // or those who are gone would outvote it again
		}
	}
	life := p.own.life
	p.fetch.loading = true
	n.chore(func(s *Sim) Result {
		s.rebase()
		at := s.point()
		return Result{then: func(n *Node) {
			if life == n.play.own.life {
				n.play.verdicts = nil
				n.play.loaded(n.play.cursor, at)
			}
		}}
	})
}

func (n *Node) load(parcel *parcel) {
	p := &n.play
	p.fetch.loading = true
	life, healing, wrongFrom, seats := p.own.life, p.state == condemned, p.wrongFrom, n.history.head.seats
	var missed [][]lockstep.Entry
	if healing {
		for _, t := range n.history.since(p.cursor)[:parcel.position.index-p.cursor] {
			if t.stepped {
				missed = append(missed, t.entries)
			}
		}
	}
	n.chore(func(s *Sim) Result {
		game, err := s.cfg.Game.Restore(parcel.identity, parcel.snapshot)
		if err == nil && game.Seats() != seats {
			err = fmt.Errorf("%w: it has %d seats, and the match %d", lockstep.ErrOtherGame, game.Seats(), seats)
		}
		var compared comparison
		if err == nil && healing {
			compared = s.compare(wrongFrom, parcel, missed)
		}
		if err == nil {
			err = s.install(parcel.identity, game, parcel.step, parcel.snapshot)
		}
		if err != nil {
			return Result{then: func(n *Node) { n.fail(fmt.Errorf("loading the match: %w", err)) }}
		}
		at := s.point()
		if len(parcel.snapshot) > 0 {
			// If the donor's game changed after it was hashed, that is not this peer's fault. The
			// next step shows it, on both.
			at.hash = parcel.hash
		}
		return Result{Loaded: true, then: func(n *Node) {
			if n.play.point = at; life == n.play.own.life {
				n.onLoad(parcel.position.index, at, compared)
			}
		}}
	})
}

func (n *Node) onLoad(index int64, at point, compared comparison) {
	p := &n.play
	p.loaded(index, at)
	p.verdicts = slices.DeleteFunc(p.verdicts, func(v pendingVerdict) bool { return v.index <= index })
	if f := compared.findings; f != nil {
		f.Peer = n.cfg.Name
		n.addFindings(f, compared.ours, compared.theirs)
		_ = n.queue(requestLane, itemFindings, f.abridged()) // if it is refused, the others' reports say less
		n.tell(Healed, n.cfg.Name, fmt.Sprintf("Reloaded the others' state at step %d.", at.step))
	}
}

// fail leaves the match in good order, with an error.
func (n *Node) fail(err error) {
	if n.err == nil {
		n.err = err
	}
	n.Quit()
}

// serveSnapshots saves the game once for all who ask for the same, if any can be answered now.
func (n *Node) serveSnapshots() bool {
	p := &n.play
	var first *snapshotRequest
	var links []*link
	for _, l := range n.links {
		w := l.wants
		if w == nil || !l.open() || p.state != sound || w.index > p.cursor || !n.due(l.serveAt) {
			continue
		}
		if first == nil {
			first = w
		}
		if w.desynced == first.desynced && w.step == first.step {
			l.wants, l.served, l.serveAt = nil, l.served+1, n.now+min(serveGap<<min(l.served, 8), maxServeGap)
			links = append(links, l)
		}
	}
	if first == nil {
		return false
	}
	position, life := n.history.head.at(p.cursor), p.own.life
	n.chore(func(s *Sim) Result {
		data := s.pack(position, first)
		return Result{then: func(n *Node) {
			for _, l := range links {
				if life != n.play.own.life { // the game was found wrong meanwhile
					l.wants = cmp.Or(l.wants, first)
				} else if l.open() {
					n.out.Snapshots = append(n.out.Snapshots, Transfer{l.id, data})
				}
			}
		}}
	})
	return true
}
