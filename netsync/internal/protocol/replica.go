package protocol

import (
	"slices"
	"time"

	"github.com/starstep-engine/starstep/rng"
)

// local is this peer as a member of the match.
type local struct {
	Peer
	name      string
	session   uint64
	spectator bool
	former    []FormerKey
	id        int // in the table, or -1
	outbox    [streamCount]outbox
}

// memberIn returns this session's place in a table, or nil.
func (s *local) memberIn(t *table) *member {
	if t == nil || s.id < 0 || s.id >= len(t.members) {
		return nil
	}
	if m := &t.members[s.id]; m.key == s.Key && m.session == s.session {
		return m
	}
	return nil
}

func (s *local) applicant() applicant {
	return applicant{s.name, s.session, s.spectator, [...]int64{s.outbox[0].base, s.outbox[1].base}}
}

// matchID returns the id of a match that this peer begins or forks in a term.
func (s *local) matchID(term uint64) uint64 { return rng.Seed(s.session, term) | 1 }

// A replica is this peer's copy of the match apart from the game, whatever its role.
type replica struct {
	self local
	log  *turnLog // nil until a host has let this peer in

	match     uint64
	forks     int
	term      uint64   // this peer has promised to follow no host of this match below it
	earlier   []pledge // its promises in the last few matches that it was in before
	claimed   uint64   // the highest term that it has stood for, in any match
	votersAt  position // of the last turn that changed the voters, as far as it knows
	horizon   uint64   // the highest term that it takes a player's word for
	horizonAt Time     // when that may next move
	changed   bool     // the driver has yet to be told of a new promise, member or successor

	health      health // the host's latest
	hostKey     Key    // the last host that the player was told of
	hostChanges int

	events  *events
	desyncs *desyncs // gets the verdicts and findings that turns bring
}

// head returns the table after the latest turn, or nil before a host has let this peer in.
func (r *replica) head() *table {
	if r.log == nil {
		return nil
	}
	return r.log.head
}

// tempo returns the match's, or the default before a host has let this peer in.
func (r *replica) tempo() tempo {
	if r.log == nil {
		return 0
	}
	return r.log.head.tempo
}

// ordered returns how much of one of this peer's streams is in turns.
func (r *replica) ordered(stream int) int64 {
	if me := r.self.memberIn(r.head()); me != nil {
		return max(me.streams[stream].offset, r.self.outbox[stream].base)
	}
	return r.self.outbox[stream].base
}

// trim drops the turns and the items that nobody can need again. The game still needs the turns
// after the index played.
func (r *replica) trim(played int64) {
	r.log.trim(played)
	// A committed turn can still be lost, if those who held it restart. So commands stay as long as turns.
	var old int64
	if int64(len(r.log.turns)) >= r.tempo().steps(keptTurns) {
		old = r.log.turns[0].commands
	}
	r.forgetCommitted(old)
}

// forgetCommitted drops this peer's committed items, but no command after an offset. The survivor of a duel
// keeps them all, to give them again if it goes back.
func (r *replica) forgetCommitted(limit int64) {
	if me := r.self.memberIn(r.log.committed); me != nil && !r.log.head.provisional {
		r.self.outbox[commandStream].forget(min(limit, me.streams[commandStream].offset))
		r.self.outbox[requestStream].forget(me.streams[requestStream].offset)
	}
}

// promise binds this peer to follow no host of a lower term.
func (r *replica) promise(term uint64) { r.term, r.changed = term, true }

// A pledge is a promise in a match that this peer has left for a fork, or for its parent.
type pledge struct{ match, term uint64 }

const maxEarlier = 16

// parentTerm returns this peer's promise in the match that its own forked from, or 0 if it was never in that.
func (r *replica) parentTerm() (term uint64) {
	for _, p := range r.earlier {
		if p.match == r.log.head.parent {
			term = max(term, p.term)
		}
	}
	return term
}

const (
	maxLeap = 128 * MaxMembers // the terms of that many elections
	maxTerm = maxCount / 2     // which leaves room for more elections than any match can hold
)

// believes reports whether a term that a player names is near enough to this peer's to be true. So
// that honest peers always meet again, the bound moves up a leap for each second in which it is passed.
func (r *replica) believes(term uint64, now Time) bool {
	if r.term == 0 { // a newcomer has nothing to go by
		return term <= maxTerm
	}
	if term > r.horizon && now >= r.horizonAt {
		r.horizon, r.horizonAt = max(r.horizon, r.term)+maxLeap, now+time.Second
	}
	return term <= max(r.horizon, r.term)
}

// nextTerm returns a term above the given one that no other member can choose.
func nextTerm(above uint64, id int) uint64 { return (above/MaxMembers+1)*MaxMembers + uint64(id) }

// claimTerm returns a term for this peer to host, above the given one and all that it knows.
func (r *replica) claimTerm(above uint64) uint64 {
	r.claimed = nextTerm(max(above, r.term, r.claimed, r.log.head.term().number), r.self.id)
	return r.claimed
}

// accept appends a turn to the log, and reports what it says. Its step is to run at due.
func (r *replica) accept(encoded []byte, due Time) error {
	t := r.log.head
	wasStarted, voters := t.started, t.voters
	turn, err := r.log.add(encoded)
	if err != nil {
		return err
	}
	turn.due, turn.commands = due, r.ordered(commandStream)
	if t.voters != voters && (t.voters.host != voters.host || !slices.Equal(t.voters.list, voters.list)) {
		r.noticeVoters()
	}
	switch c := turn.change.(type) {
	case *batch:
		for _, request := range turn.requests {
			r.onRequest(t, request)
		}
	case *admission:
		if r.changed = true; c.key != r.self.Key {
			r.events.add(Event{Kind: Joined, Name: c.name})
		}
	case *removal:
		if r.changed = true; c.id != r.self.id {
			r.events.add(Event{Kind: Left, Name: t.members[c.id].name, Text: c.reason})
		}
	case *takeover:
		r.noticeHost()
	case *speedChange:
		r.events.add(Event{Kind: SpeedSet, Speed: c.speed})
	case *milestone:
		if t.started && !wasStarted {
			r.events.add(Event{Kind: Started})
		}
	case *verdict:
		r.desyncs.onVerdict(c, r.match, t)
	}
	return nil
}

func (r *replica) onRequest(t *table, q request) {
	switch name := t.members[q.from].name; q.kind {
	case itemChat:
		r.events.add(Event{Kind: Chat, Name: name, Text: Clean(string(q.body), MaxChat)})
	case itemPause:
		r.events.add(Event{Kind: Paused, Name: name})
	case itemResume:
		if q.from == t.host && len(q.body) > 0 {
			r.events.add(Event{Kind: PauseSpent, Name: t.members[t.pauser].name})
		} else {
			r.events.add(Event{Kind: Resumed, Name: name})
		}
	case itemPauseBudget:
		r.events.add(Event{Kind: PauseBudgetSet, Budget: time.Duration(t.pauseBudget) * time.Second})
	case itemSit, itemClose, itemOpening:
		r.events.add(Event{Kind: NewLineup})
	case itemFindings:
		if f := new(Findings); q.from != r.self.id && decode(q.body, f) == nil {
			f.Peer = name
			r.desyncs.addFindings(comparison{findings: f})
		}
	}
}

func (r *replica) noticeVoters() { r.votersAt, r.changed = r.log.head.last(), true }

// isElector reports whether this peer is a player who has been in the match, if only before a restart.
func (r *replica) isElector() bool { return !r.self.spectator && r.votersAt.term != 0 }

// noticeHost takes the match's id, its term and its host from the log, and reports a change.
func (r *replica) noticeHost() {
	t := r.log.head
	if t.match != r.match {
		if t.forks > r.forks && r.hostKey != (Key{}) {
			r.events.add(Event{Kind: Forked, Match: t.match})
		}
		r.earlier, r.term = append(r.earlier[max(0, len(r.earlier)+1-maxEarlier):], pledge{r.match, r.term}), 0
	}
	r.match, r.forks = t.match, t.forks
	r.promise(max(r.term, t.term().number))
	host := &t.members[t.host]
	if host.key != r.hostKey && r.hostKey != (Key{}) {
		r.hostChanges++
		r.events.add(Event{Kind: NewHost, Name: host.name})
	}
	r.hostKey = host.key
}

// adopt brings the log up to another peer's. If u has a table, it replaces the log. No turn can fail,
// since [catchUp.leadsTo] has tried them.
func (r *replica) adopt(u *catchUp) {
	if u.table == nil {
		for _, encoded := range u.turns {
			_ = r.accept(encoded, 0)
		}
		r.log.commit(u.committed)
		return
	}
	r.log = newLog(u.table)
	for _, encoded := range u.turns {
		_, _ = r.log.add(encoded)
	}
	r.noticeHost()
	r.noticeVoters()
}

// takeHealth keeps the host's latest health message, and reports what is new in it.
func (r *replica) takeHealth(h *health) {
	members := r.log.head.members
	for _, m := range h.members {
		if old := r.health.of(m.id); m.lagging && (old == nil || !old.lagging) && m.id < len(members) {
			r.events.add(Event{Kind: Lag, Name: members[m.id].name})
		}
	}
	if h.stranded && !r.health.stranded {
		r.events.add(Event{Kind: NoQuorum})
	}
	r.changed = r.changed || !slices.Equal(h.successors, r.health.successors)
	r.health = *h
}
