package protocol

import (
	"slices"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

const (
	helloEvery    = 400 * time.Millisecond
	welcomeWait   = 2 * time.Second
	firstAsked    = 1 + maxSuccessors // the old host and its successors
	widenAfter    = time.Second       // then one more peer is asked every widenEvery
	widenEvery    = 300 * time.Millisecond
	strandedAfter = 4 * time.Second
	joinWait      = 15 * time.Second
)

// A search is the role that looks for the host. Its election makes a new one if there is none.
type search struct {
	clock *clock
	net   *transport
	rep   *replica
	dir   *directory

	since    Time
	helloAt  Time
	greeted  []*link // since helloAt was set
	seeds    []Key   // the first peers to ask: those of the saved directory, and the hosts that players name
	asked    *link   // a host that has been asked for a place
	askedAt  Time
	stranded bool
	election election
}

func newSearch(c *clock, net *transport, rep *replica, dir *directory) *search {
	return &search{clock: c, net: net, rep: rep, dir: dir, since: c.now, election: election{clock: c, net: net, rep: rep, since: c.now}}
}

// awaits reports whether a long message may come on a link: a welcome or a vote.
func (s *search) awaits(l *link) bool {
	return s != nil && (s.asked == l || slices.ContainsFunc(s.election.supporters, func(p supporter) bool { return p.link == l && p.asked }))
}

func (s *search) addSeed(peer Peer) {
	if peer.Key != s.rep.self.Key && len(s.seeds) < MaxMembers {
		s.dir.note(peer, s.rep.head())
		if !slices.Contains(s.seeds, peer.Key) {
			s.seeds = append(s.seeds, peer.Key)
		}
	}
}

// targets returns whom to ask. It starts with a few, so that a large match does not open a
// connection between every two peers. A host, which has followers, leaves out those on its side.
func (s *search) targets(followers []*follower) []Key {
	keys, t := slices.Clone(s.seeds), s.rep.head()
	if t == nil {
		return keys
	}
	ids := t.succession(s.rep.health.successors)
	for _, id := range ids[:min(len(ids), firstAsked+int(max(0, s.clock.now-s.since-widenAfter)/widenEvery))] {
		if id != s.rep.self.id && (followers == nil || !followers[id].link.open()) {
			keys = append(keys, t.members[id].key)
		}
	}
	return keys
}

// awaitWelcome reports whether a host that was asked for a place may still answer. A long welcome is
// given time for as long as it keeps coming.
func (s *search) awaitWelcome() bool {
	if s.asked.open() && (len(s.asked.in) > 0 || !s.clock.due(s.askedAt+welcomeWait)) {
		return true
	}
	s.net.hangUp(s.asked, reason.NoWelcome)
	s.asked = nil
	return false
}

// greet says hello to each target once in a round, and dials those to which there is no link.
func (s *search) greet(followers []*follower, hasGame bool) {
	if s.clock.due(s.helloAt) {
		s.helloAt, s.greeted = s.clock.now+helloEvery, s.greeted[:0]
	}
	for _, key := range s.targets(followers) {
		if l := s.net.to(key); l == nil {
			s.dir.dial(key)
		} else if !slices.Contains(s.greeted, l) {
			s.greeted = append(s.greeted, l)
			elector, forking := s.rep.log != nil && followers == nil && !s.rep.self.spectator, s.election.willing && hasGame && s.election.hasPlace()
			s.net.send(l, &hello{s.rep.match, s.rep.term, elector, forking}, 0)
		}
	}
}

// offerToFork has this peer fork along with the others who offer to.
func (s *search) offerToFork() {
	if e := &s.election; !e.willing {
		e.willing, e.willingSince, s.helloAt = true, s.clock.now, s.clock.now
	}
}

// accepts reports whether this peer may follow a host.
func (s *search) accepts(h *hostInfo, stranded bool) bool {
	r, t := s.rep, s.rep.head()
	switch {
	case h.match == r.match:
		return h.term >= r.term
	case t == nil:
		return true
	case h.forks > t.forks:
		// A duel's survivor most likely holds all that is left of the match.
		return s.election.willing || h.duel && (r.self.spectator || stranded)
	}
	return t.provisional && h.match == t.parent && h.term >= r.parentTerm
}

// ask asks a host for a place. The log must not change until the answer comes.
func (s *search) ask(l *link, r *joinRequest) {
	if r.applicant, r.contact = s.rep.self.applicant(), s.rep.self.Contact; s.rep.log != nil {
		r.last = s.rep.log.head.last()
	}
	s.asked, s.askedAt, s.election.request = l, s.clock.now, nil
	s.net.send(l, r, 0)
}
