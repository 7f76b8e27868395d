package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

const (
	helloEvery    = 400 * time.Millisecond
	welcomeWait   = 2 * time.Second
	firstAsked    = 1 + maxHeirs // the old host and its heirs
	widenAfter    = time.Second  // then one more peer is asked every widenEvery
	widenEvery    = 300 * time.Millisecond
	strandedAfter = 4 * time.Second
	joinWait      = 15 * time.Second
)

// A search is a node's state while it looks for the host, and stands for host if there is none.
type search struct {
	since    Time
	helloAt  Time
	greeted  []*link // since helloAt was set
	leads    []Key   // from the directory and from redirects
	asked    *link   // a host that has been asked for a place
	askedAt  Time
	stranded bool
	election
}

// awaits reports whether a long message may come on a link.
func (s *search) awaits(l *link) bool {
	return s != nil && (s.asked == l || slices.ContainsFunc(s.supporters, func(p supporter) bool { return p.link == l && p.claimed }))
}

// lead makes a peer one of the first to ask.
func (n *Node) lead(peer Peer) {
	s := n.search
	if peer.Key != n.cfg.Self.Key && len(s.leads) < MaxMembers {
		n.note(peer)
		if !slices.Contains(s.leads, peer.Key) {
			s.leads = append(s.leads, peer.Key)
		}
	}
}

// succession lists the members in the order in which they would host: the last host, its heirs, the
// other voters, and then the players who were away.
func (n *Node) succession() (ids []int) {
	t := n.history.head
	rank := func(id int) int {
		switch heir := slices.Index(n.pulse.heirs, id); {
		case id == t.host:
			return -1
		case !t.members[id].votes():
			return maxHeirs + 1
		case heir >= 0:
			return heir
		}
		return maxHeirs
	}
	for id := range t.members {
		if m := &t.members[id]; m.key != (Key{}) && !m.spectator {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return ids
}

// targets returns whom to ask. It starts with a few, so that a large match does not open a
// connection between every two peers.
func (n *Node) targets() []Key {
	s := n.search
	keys := slices.Clone(s.leads)
	if n.history == nil {
		return keys
	}
	ids := n.succession()
	for _, id := range ids[:min(len(ids), firstAsked+int(max(0, n.now-s.since-widenAfter)/widenEvery))] {
		if id != n.id && (n.host == nil || !n.host.followers[id].link.open()) {
			keys = append(keys, n.history.head.members[id].key)
		}
	}
	return keys
}

func (n *Node) tendSearch() {
	s := n.search
	if s.asked != nil {
		// A long welcome is given time for as long as it keeps coming.
		if s.asked.open() && (len(s.asked.in) > 0 || !n.due(s.askedAt+welcomeWait)) {
			return
		}
		n.hangUp(s.asked, "no welcome came")
		s.asked = nil
	}
	if n.due(s.helloAt) {
		s.helloAt, s.greeted = n.now+helloEvery, s.greeted[:0]
	}
	for _, key := range n.targets() {
		if l := n.reach(key); l != nil && !slices.Contains(s.greeted, l) {
			s.greeted = append(s.greeted, l)
			n.send(l, &hello{n.match, n.epoch, n.history != nil && n.host == nil, s.willing && n.canFork()}, 0)
		}
	}
	switch {
	case n.host != nil:
	case n.history == nil:
		if n.due(s.since + joinWait) {
			n.end(fmt.Errorf("%w: %w", ErrUnreachable, cmp.Or(n.dialErr, errNoHost)))
		}
	case n.history.head.ended || n.finished() && n.behind() == 0 && n.due(s.since+strandedAfter):
		n.end(nil) // the host has most likely ended the match, and left
	default:
		if !s.stranded && n.due(s.since+strandedAfter) {
			s.stranded = true
			n.tell(OnSmallSide, "", strandedText)
		}
		n.tendElection()
	}
}

var errNoHost = errors.New("no peer knows of a host")

func (n *Node) onHello(l *link, h *hello) {
	if n.host != nil && h.match == n.match && h.epoch > n.epoch {
		if id := n.history.head.find(l.key); id >= 0 && !n.history.head.members[id].spectator && n.history.head.members[id].barred == "" {
			n.epoch, n.changed = h.epoch, true
			n.stepDown("an election has been held")
		}
	}
	switch {
	case len(l.out) > busyBacklog:
	case n.host != nil && n.quitAt == never:
		n.send(l, new(n.here()), 0)
	case n.guest != nil:
		n.send(l, &redirect{Peer{n.guest.link.key, n.book[n.guest.link.key]}}, 0)
	case n.host == nil && n.search != nil:
		n.search.support(n.now, l, h, h.elector && h.match == n.match)
	}
}

// accepts reports whether this peer may follow a host.
func (n *Node) accepts(h *here) bool {
	switch {
	case h.match == n.match:
		return h.epoch >= n.epoch
	case n.history == nil:
		return true
	case h.forks > n.history.head.forks:
		// A duel's survivor most likely holds all that is left of the match.
		return n.search.willing || h.duel && (n.spectator || n.stranded())
	}
	return n.history.head.provisional && h.match == n.history.head.parent && h.epoch >= n.parentEpoch
}

func (n *Node) whileSearching(l *link, message codable) error {
	s := n.search
	switch m := message.(type) {
	case *redirect:
		n.lead(m.Peer)
	case *here:
		if s.asked == nil && n.accepts(m) {
			n.ask(l)
		}
	case *welcome:
		if s.asked == l && n.accepts(&m.here) {
			return n.onWelcome(l, m)
		}
		n.hangUp(l, "the welcome came too late")
	case *dismissal:
		if s.asked == l && m.cause != resigned {
			n.end(m.err())
		}
	case *claim:
		n.onClaim(l, m)
	case *vote:
		s.count(l, m)
	}
	return nil
}

// ask asks a host for a place. The history must not change until the answer comes.
func (n *Node) ask(l *link) {
	if n.host != nil {
		if n.stepDown("the match has another host"); n.ended {
			return
		}
	}
	f := &follow{
		game: n.cfg.Game.Name, rules: n.cfg.Game.Rules, applicant: n.applicant(), contact: n.cfg.Self.Contact,
		hasGame: n.play.state == sound, hashesFrom: n.play.recheckFrom(),
	}
	if n.history != nil {
		f.last = n.history.head.last()
	}
	s := n.search
	s.asked, s.askedAt, s.claim = l, n.now, nil
	n.send(l, f, 0)
}
