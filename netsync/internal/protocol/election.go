package protocol

import (
	"cmp"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/rng"
)

const (
	supportLasts = 3 * helloEvery
	rankDelay    = 200 * time.Millisecond // for each place in the succession
	// A candidate that not everyone has reached lets this much of its search pass, in favour of one
	// that they have.
	partialWait = 900 * time.Millisecond
	voteGrace   = 400 * time.Millisecond // for the last votes, which may hold more turns
	claimWait   = 1500 * time.Millisecond
	duelWait    = time.Second
	forkWait    = 2 * helloEvery // to hear who else is forking
)

// An election is the part of a search that makes a new host. Only a peer that has lost the host
// itself supports or votes for another, so one bad link cannot unseat a host.
type election struct {
	supporters []supporter
	carriedAt  Time // when they first made a majority, or 0
	standAt    Time // not before this, to give another's claim time

	claim     *claim
	claimedAt Time
	best      *vote

	willing      bool // to fork
	willingSince Time
}

// A supporter is a peer that has lost the host too, and can reach this one.
type supporter struct {
	link           *link
	hello          *hello
	heard          Time
	claimed, voted bool
}

// nextEpoch returns an epoch above the given one that no other member can choose.
func nextEpoch(above uint64, id int) uint64 { return (above/MaxMembers+1)*MaxMembers + uint64(id) }

func (n *Node) matchID(epoch uint64) uint64 { return rng.Seed(n.cfg.Session, epoch) | 1 }

func (e *election) support(now Time, l *link, h *hello, counts bool) {
	if !counts {
		return
	}
	for i := range e.supporters {
		if p := &e.supporters[i]; p.link == l {
			p.hello, p.heard = h, now
			return
		}
	}
	e.supporters = append(e.supporters, supporter{link: l, hello: h, heard: now})
}

// backs returns a test of whether a voter is this peer, or a supporter who passes a test.
func (n *Node) backs(test func(supporter) bool) func(voter) bool {
	s := n.search
	return func(v voter) bool {
		return v.key == n.cfg.Self.Key ||
			slices.ContainsFunc(s.supporters, func(p supporter) bool { return p.link.key == v.key && test(p) })
	}
}

// canFork reports whether this peer has a place and a game to go on with. It need not be in the roster.
func (n *Node) canFork() bool {
	t := n.history.head
	return !n.spectator && n.play.state != absent && t.find(n.cfg.Self.Key) == n.id && t.members[n.id].barred == ""
}

func (n *Node) tendElection() {
	s, t := n.search, n.history.head
	if s.claim != nil {
		n.tendClaim()
		return
	}
	s.supporters = slices.DeleteFunc(s.supporters, func(p supporter) bool {
		return !p.link.open() || n.now-p.heard > supportLasts
	})
	if !n.canFork() || !n.due(s.standAt) {
		return
	}
	supports := n.backs(func(supporter) bool { return true })
	switch {
	case t.members[n.id].votes() && n.history.carried(supports):
		s.carriedAt = cmp.Or(s.carriedAt, n.now)
		from := s.carriedAt
		if slices.ContainsFunc(t.roster.voters, func(v voter) bool { return v.key != t.roster.host && !supports(v) }) {
			from = max(from, s.since+partialWait)
		}
		if n.due(from + rankDelay*time.Duration(max(0, slices.Index(n.succession(), n.id)-1))) {
			n.stand()
		}
	case n.inDuel() && n.due(s.since+duelWait):
		n.fork(true)
	case s.willing && n.due(s.willingSince+forkWait):
		if !slices.ContainsFunc(s.supporters, func(p supporter) bool { return p.hello.forking && t.find(p.link.key) < n.id }) {
			n.fork(false)
		}
	}
}

// inDuel reports whether the lost host was the only other voter. Of several players who are not in
// the roster none is in a duel, or each would fork by itself.
func (n *Node) inDuel() bool {
	h := n.history
	for id, m := range h.head.members {
		if m.present && !m.spectator && id != n.id && id != h.head.host && !h.head.members[n.id].votes() {
			return false
		}
	}
	third := func(v voter) bool { return v.key != n.cfg.Self.Key && v.key != h.head.roster.host }
	return !slices.ContainsFunc(h.agreed.roster.voters, third) && !slices.ContainsFunc(h.head.roster.voters, third)
}

func (n *Node) claimEpoch(above uint64) uint64 {
	n.claimed = nextEpoch(max(above, n.epoch, n.claimed, n.history.head.reign().epoch), n.id)
	return n.claimed
}

func (n *Node) stand() {
	s, highest := n.search, uint64(0)
	for _, p := range s.supporters {
		highest = max(highest, p.hello.epoch)
	}
	n.epoch, n.changed = n.claimEpoch(highest), true
	s.claim = &claim{n.match, n.epoch, n.history.head.last()}
	s.claimedAt, s.best = n.now, &vote{last: s.claim.last}
	for i := range s.supporters {
		s.supporters[i].claimed, s.supporters[i].voted = false, false
	}
	n.tendClaim()
}

func (n *Node) onClaim(l *link, c *claim) {
	s := n.search
	if n.host != nil || n.history == nil || s.asked != nil || c.match != n.match || c.epoch < n.epoch || len(l.out) > busyBacklog {
		return
	}
	if !n.spectator { // it gives its turns but has no vote, so it stays free to follow anyone
		n.epoch, n.changed = c.epoch, true
	}
	s.claim, s.standAt, s.carriedAt = nil, n.now+claimWait, 0
	v := &vote{epoch: c.epoch, last: n.history.head.last()}
	if v.last.after(c.last) {
		v.catchUp = n.history.catchUp(c.last)
	}
	n.send(l, v, 0)
}

func (e *election) count(l *link, v *vote) {
	for i := range e.supporters {
		if p := &e.supporters[i]; p.link == l && e.claim != nil && e.claim.epoch == v.epoch {
			if p.voted = true; v.last.after(e.best.last) {
				e.best = v
			}
		}
	}
}

func (n *Node) tendClaim() {
	s, awaited := n.search, false
	for i := range s.supporters {
		p := &s.supporters[i]
		if !p.claimed {
			p.claimed = true
			n.send(p.link, s.claim, 0)
		}
		awaited = awaited || !p.voted && p.link.open()
	}
	voted := n.backs(func(p supporter) bool { return p.voted })
	wait := claimWait
	if n.history.carried(voted) {
		wait = voteGrace
	}
	if awaited && !n.due(s.claimedAt+wait) {
		return
	}
	s.claim, s.standAt, s.carriedAt = nil, n.now+helloEvery, 0
	// The best voter's turns may hold rosters that this peer had not heard of.
	if !n.history.carried(voted) || n.adopt(&s.best.catchUp) != nil || !n.history.carried(voted) {
		return
	}
	if t := n.history.head; t.find(n.cfg.Self.Key) == n.id && t.members[n.id].votes() && !t.ended {
		n.takeOver(voted)
	}
}

func (n *Node) takeOver(voted func(voter) bool) {
	s, t := n.search, n.history.head
	old := t.host
	n.beginHosting()
	n.announce(&takeover{id: n.id, epoch: n.epoch})
	n.admit(n.id, n.cfg.Self.Key, n.applicant())
	if t.members[old].present && !voted(voter{old, t.members[old].key}) {
		n.announce(&removal{id: old, reason: "connection lost"})
	}
	n.invite(s)
}

// invite tells those who supported a new host that it is one.
func (n *Node) invite(s *search) {
	for _, p := range s.supporters {
		n.send(p.link, new(n.here()), 0)
	}
}

// fork goes on as a new match, with only the peers who follow this one.
func (n *Node) fork(duel bool) {
	s, t := n.search, n.history.head
	if n.host == nil {
		n.beginHosting()
	}
	epoch := n.claimEpoch(0)
	n.announce(&takeover{n.id, epoch, n.matchID(epoch), duel})
	n.admit(n.id, n.cfg.Self.Key, n.applicant())
	for id, f := range n.host.followers {
		if id != n.id && t.members[id].present && (!f.link.open() || !n.live(f)) {
			n.hangUp(f.link, "silent")
			n.announce(&removal{id: id, reason: "connection lost"})
		}
	}
	n.history.agree(t.index)
	n.broadcast(&agreement{t.index}, 0)
	if s != nil {
		n.invite(s)
	}
}
