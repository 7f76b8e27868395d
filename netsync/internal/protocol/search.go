package protocol

import (
	"slices"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
	"github.com/starstep-engine/starstep/rng"
)

const (
	helloEvery    = 400 * time.Millisecond
	slowestHellos = 2 * time.Second // which still keep a link open
	welcomeWait   = 2 * time.Second
	firstAsked    = 1 + maxSuccessors // the old host and its successors
	widenAfter    = time.Second       // then one more peer is asked every widenEvery
	widenEvery    = 300 * time.Millisecond
	deepenEvery   = 15 * time.Second       // in a crowd, until one more of those who answer is asked
	scoutEvery    = 4 * time.Second        // in a crowd, until another is asked at random
	restPerPeer   = 500 * time.Millisecond // in a crowd, between dials to a peer that did not answer
	strandedAfter = 4 * time.Second
	joinWait      = 15 * time.Second
	maxJoinWait   = 2 * time.Minute
)

// A search is the role that looks for the host. Its election makes a new one if there is none.
type search struct {
	clock *clock
	net   *transport
	rep   *replica
	dir   *directory

	since    Time
	giveUpAt Time // for a peer that has no place yet
	helloAt  Time
	greeted  []*link // since helloAt was set
	seeds    []Key   // the first peers to ask: those of the saved directory, and the hosts that players name
	asked    *link   // a host that has been asked for a place
	askedAt  Time
	patience time.Duration // added to the wait for a welcome
	stranded bool
	election election
}

func newSearch(c *clock, net *transport, rep *replica, dir *directory) *search {
	return &search{
		clock: c, net: net, rep: rep, dir: dir, since: c.now, giveUpAt: c.now + joinWait,
		election: election{clock: c, net: net, rep: rep, since: c.now},
	}
}

// addSeed makes a peer the first to ask.
func (s *search) addSeed(peer Peer) {
	if peer.Key != s.rep.self.Key && len(s.seeds) < MaxMembers {
		s.dir.note(peer, s.rep.head())
		s.seeds = slices.Insert(slices.DeleteFunc(s.seeds, func(key Key) bool { return key == peer.Key }), 0, peer.Key)
	}
}

// known lists the peers that may be the host or become it, the likeliest first. A host leaves out the
// followers on its side.
func (s *search) known(followers []*follower) []Key {
	keys := slices.Clone(s.seeds)
	if t := s.rep.head(); t != nil {
		for _, id := range t.succession(s.rep.health.successors) {
			if key := t.members[id].key; id != s.rep.self.id && (followers == nil || !followers[id].link.open()) && !slices.Contains(s.seeds, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// targets returns whom to ask, and how long to rest between dials to any but the first two.
func (s *search) targets(followers []*follower) (keys []Key, rest time.Duration) {
	keys, elapsed := s.known(followers), s.clock.now-s.since
	if len(keys) <= smallMatch {
		if s.rep.log != nil {
			keys = keys[:min(len(keys), firstAsked+int(max(0, elapsed-widenAfter)/widenEvery))]
		}
		return keys, 0
	}
	// A crowd goes down the same list ever faster, and stops at the first after the old host who could
	// take over. So it meets at one candidate, and grows more patient the longer that one takes.
	s.clock.allow(elapsed / 2)
	seconds := int(min(elapsed, time.Hour) / time.Second)
	wanted, rest := min(maxSuccessors, 1+int(elapsed/deepenEvery)), restPerPeer*time.Duration(len(keys)-smallMatch)
	end := min(len(keys), 2+seconds*seconds/4)
	for i := 1; i < end; i++ {
		if s.net.to(keys[i]).mayHost() {
			if wanted--; wanted == 0 {
				end = i + 1
			}
		}
	}
	// Those may all be on a side that was left behind, so a stranded peer also tries the rest, at random.
	if others := keys[end:]; elapsed >= strandedAfter && len(others) > 0 {
		turn := rng.Seed(s.rep.self.session, uint64(elapsed/scoutEvery))
		return append(keys[:end], others[turn%uint64(len(others))]), rest
	}
	return keys[:end], rest
}

// awaitWelcome reports whether a host that was asked for a place may still answer. A long welcome is
// given time for as long as it keeps coming.
func (s *search) awaitWelcome() bool {
	if s.asked.open() && (len(s.asked.in) > 0 || !s.clock.overdue(s.askedAt+welcomeWait+s.patience)) {
		return true
	}
	if s.asked != nil && s.asked.closeAt == never && s.rep.log == nil { // the host is there, and most likely swamped
		s.giveUpAt = min(s.clock.now+joinWait, s.since+maxJoinWait)
		s.patience += welcomeWait
	}
	s.net.hangUp(s.asked, reason.NoWelcome)
	s.asked = nil
	return false
}

// greet says hello to each target once in a round, and dials those to which there is no link.
func (s *search) greet(followers []*follower, hasGame bool) {
	if s.clock.due(s.helloAt) {
		s.helloAt, s.greeted = s.clock.now+min(helloEvery+s.clock.slack/4, slowestHellos), s.greeted[:0]
	}
	keys, rest := s.targets(followers)
	for i, key := range keys {
		if l := s.net.to(key); l == nil && i < 2 {
			s.dir.dial(key, s.clock.slack)
		} else if l == nil {
			s.dir.dial(key, rest)
		} else if !slices.Contains(s.greeted, l) {
			s.greeted = append(s.greeted, l)
			elector, forking := s.rep.isElector() && followers == nil, s.election.willing && hasGame && s.election.hasPlace()
			s.net.send(l, &hello{s.rep.match, s.rep.term, elector, forking}, 0)
		}
	}
}

// hasCompany reports whether a player who has restarted has others to wait with, who need its vote.
// Once it has asked to fork, only one who still has the game is worth waiting for.
func (s *search) hasCompany() bool {
	return slices.ContainsFunc(s.seeds, func(key Key) bool {
		l := s.net.to(key)
		return l.mayHost() || l.open() && !s.election.willing
	})
}

func (s *search) noticeStranding(events *events) {
	if !s.stranded && s.clock.due(s.since+strandedAfter) {
		s.stranded = true
		events.add(Event{Kind: NoQuorum})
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
	return t.provisional && h.match == t.parent && h.term >= r.parentTerm()
}

// ask asks a host for a place. The log must not change until the answer comes.
func (s *search) ask(l *link, r *joinRequest) {
	if r.applicant, r.contact = s.rep.self.applicant(), s.rep.self.Contact; s.rep.log != nil {
		r.last = s.rep.log.head.last()
	}
	s.asked, s.askedAt, s.election.request, l.keepAlive, l.questioned = l, s.clock.now, nil, true, true
	s.clock.allowFor(l.rtt, slowestTrip)
	s.net.send(l, r, 0)
}
