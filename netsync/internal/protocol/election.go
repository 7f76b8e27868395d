package protocol

import (
	"cmp"
	"slices"
	"time"
)

const (
	supportLasts = 3 * helloEvery
	rankDelay    = 200 * time.Millisecond // for each place in the succession
	// A candidate that not everyone has reached lets this much of its search pass, in favour of one
	// that they have.
	partialWait = 900 * time.Millisecond
	voteGrace   = 400 * time.Millisecond // for the last votes, which may hold more turns
	voteWait    = 1500 * time.Millisecond
	duelWait    = time.Second
	forkWait    = 2 * helloEvery // to hear who else is forking
)

// An election decides whether this peer becomes the host. Only a peer that has lost the host itself
// supports or votes for another, so one bad link cannot unseat a host. Support is Raft's pre-vote.
type election struct {
	clock *clock
	net   *transport
	rep   *replica

	since      Time
	supporters []supporter
	quorumAt   Time // when they first made a quorum, or 0
	standAt    Time // not before this, to give another candidate time

	request     *voteRequest // while this peer stands
	requestedAt Time
	best        *vote // the one with the longest log
	failed      bool  // a round had support, but too few votes

	willing      bool // to fork
	willingSince Time
}

// A supporter is a peer that has lost the host too, and can reach this one.
type supporter struct {
	link         *link
	hello        *hello
	heard        Time
	asked, voted bool
}

// A decision is what an election has come to.
type decision uint8

const (
	undecided decision = iota
	elected            // adopt the best vote's turns, and host if the election is then still won
	defeated           // adopt them for the next round, if that costs no game
	forkAlone          // as the survivor of a duel, which is a match of two voters
	forkFirst          // for all who offered to fork
)

// succession lists the members in the order in which they would host: the last host, its successors,
// the other voters, and then the players who were away.
func (t *table) succession(successors []int) (ids []int) {
	rank := func(id int) int {
		switch place := slices.Index(successors, id); {
		case id == t.host:
			return -1
		case !t.members[id].votes():
			return maxSuccessors + 1
		case place >= 0:
			return place
		}
		return maxSuccessors
	}
	for id := range t.members {
		if t.members[id].mayHost() {
			ids = append(ids, id)
		}
	}
	slices.SortStableFunc(ids, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return ids
}

func (e *election) onHello(l *link, h *hello) {
	if !h.elector || h.match != e.rep.match {
		return
	}
	for i := range e.supporters {
		if p := &e.supporters[i]; p.link == l {
			p.hello, p.heard = h, e.clock.now
			return
		}
	}
	e.supporters = append(e.supporters, supporter{link: l, hello: h, heard: e.clock.now})
}

func (e *election) supports(v voter) bool {
	return v.key == e.rep.self.Key || slices.ContainsFunc(e.supporters, func(p supporter) bool { return p.link.key == v.key })
}

func (e *election) voted(v voter) bool {
	return v.key == e.rep.self.Key || slices.ContainsFunc(e.supporters, func(p supporter) bool { return p.link.key == v.key && p.voted })
}

// hasPlace reports whether this peer has a place to host from. For a fork it need not be a voter.
func (e *election) hasPlace() bool {
	self, t := &e.rep.self, e.rep.log.head
	return t.find(self.Key) == self.id && t.members[self.id].mayHost() && t.members[self.id].barred == ""
}

// tick stands for host, or counts the votes, when that is due. A peer without a game only votes.
func (e *election) tick(hasGame bool) decision {
	if e.request != nil {
		return e.tally()
	}
	e.supporters = slices.DeleteFunc(e.supporters, func(p supporter) bool {
		return !p.link.open() || e.clock.now-p.heard > supportLasts+e.clock.slack
	})
	if !hasGame || !e.hasPlace() || !e.clock.due(e.standAt) {
		return undecided
	}
	self, t := e.rep.self.id, e.rep.log.head
	switch {
	case t.members[self].votes() && e.rep.log.hasQuorum(e.supports) && !(e.failed && (e.willing || e.inDuel())):
		e.quorumAt = cmp.Or(e.quorumAt, e.clock.now)
		from := e.quorumAt
		if slices.ContainsFunc(t.voters.list, func(v voter) bool { return v.key != t.voters.host && !e.supports(v) }) {
			from = max(from, e.since+partialWait)
		}
		ids := t.succession(e.rep.health.successors)
		for _, id := range ids[min(1, slices.Index(ids, self)):slices.Index(ids, self)] {
			if from += rankDelay; e.net.to(t.members[id].key).mayHost() {
				from += e.clock.slack / 4
			}
		}
		if e.clock.due(from) {
			e.stand()
			return e.tally()
		}
	case e.inDuel() && e.clock.due(e.since+duelWait):
		return forkAlone
	case e.willing && e.clock.due(e.willingSince+forkWait):
		if !slices.ContainsFunc(e.supporters, func(p supporter) bool { return p.hello.forking && t.find(p.link.key) < self }) {
			return forkFirst
		}
	}
	return undecided
}

// inDuel reports whether the lost host was the only other voter. Of several players who are not yet
// voters none is in a duel, or each would fork by itself.
func (e *election) inDuel() bool {
	self, log, t := &e.rep.self, e.rep.log, e.rep.log.head
	for id, m := range t.members {
		if m.present && !m.spectator && id != self.id && id != t.host && !t.members[self.id].votes() {
			return false
		}
	}
	third := func(v voter) bool { return v.key != self.Key && v.key != t.voters.host }
	return !slices.ContainsFunc(log.committed.voters.list, third) && !slices.ContainsFunc(t.voters.list, third)
}

func (e *election) stand() {
	var highest uint64
	for i := range e.supporters {
		p := &e.supporters[i]
		highest, p.asked, p.voted = max(highest, p.hello.term), false, false
	}
	e.rep.promise(e.rep.claimTerm(highest))
	e.request = &voteRequest{e.rep.match, e.rep.term, e.rep.log.head.last()}
	e.requestedAt, e.best = e.clock.now, &vote{last: e.request.last}
}

func (e *election) onVoteRequest(l *link, r *voteRequest) {
	log := e.rep.log
	if !e.rep.isElector() || r.match != e.rep.match || r.term < e.rep.term || l.busy() {
		return
	}
	// A player who has restarted has lost its turns. It must not help a log that is from before a change of
	// voters, since those voters may be going on elsewhere.
	if log == nil && e.rep.votersAt.after(r.last) {
		return
	}
	e.rep.promise(r.term)
	e.request, e.standAt, e.quorumAt = nil, e.clock.now+voteWait+e.clock.slack, 0
	v := &vote{term: r.term}
	if log != nil {
		v.last = log.head.last()
	}
	if v.last.after(r.last) {
		v.catchUp = log.catchUp(r.last)
	}
	e.net.send(l, v, 0)
}

func (e *election) onVote(l *link, v *vote) error {
	i := slices.IndexFunc(e.supporters, func(p supporter) bool { return p.link == l })
	if i < 0 || e.request == nil || e.request.term != v.term {
		return nil
	}
	if v.last.after(e.best.last) {
		t := v.leadsTo(e.rep.log.head)
		if t == nil || t.last() != v.last || t.term().number > v.term || t.match != e.rep.match || len(t.members) <= e.rep.self.id {
			return errMalformed
		}
		e.best = v
	}
	e.supporters[i].voted = true
	return nil
}

// tally asks each supporter for its vote, and ends the round once all have voted or time is up.
func (e *election) tally() decision {
	awaited := false
	for i := range e.supporters {
		p := &e.supporters[i]
		if !p.asked {
			p.asked, p.link.questioned = true, true
			e.net.send(p.link, e.request, 0)
		}
		awaited = awaited || !p.voted && p.link.open()
	}
	wait, result := voteWait+e.clock.slack, defeated
	if e.rep.log.hasQuorum(e.voted) {
		wait, result = voteGrace, elected
	}
	if awaited && !e.clock.due(e.requestedAt+wait) {
		return undecided
	}
	e.request, e.standAt, e.quorumAt, e.failed = nil, e.clock.now+helloEvery, 0, result == defeated
	return result
}

// stillWon checks an election again after the best vote's turns are adopted, since they may have
// changed the voters, removed this peer or ended the match.
func (e *election) stillWon() bool {
	self, t := &e.rep.self, e.rep.log.head
	return e.rep.log.hasQuorum(e.voted) && t.find(self.Key) == self.id && t.members[self.id].votes() && !t.ended
}

// announce tells the supporters that this peer is the host.
func (e *election) announce(info *hostInfo) {
	for _, p := range e.supporters {
		e.net.send(p.link, info, 0)
	}
}
