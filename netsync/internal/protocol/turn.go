package protocol

import (
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

// A change is what one turn does to the table: a [batch] of the members' streams, or a notice from
// the host.
type change interface {
	codable
	// apply returns false, with the table untouched, if the change makes no sense for it.
	apply(t *table, outcome *outcome) bool
}

// outcome is what a turn means beyond the table.
type outcome struct {
	stepped  bool
	entries  []lockstep.Entry
	requests []request
}

type request struct {
	from int
	kind byte
	body []byte
}

var changeKinds = kinds[change](
	(*batch)(nil), (*admission)(nil), (*readiness)(nil), (*removal)(nil), (*takeover)(nil),
	(*speedChange)(nil), (*milestone)(nil), (*verdict)(nil),
)

// A batch holds slices of the members' streams. A batch of command streams is a step.
type batch struct {
	stream int
	slices []slice
}

type slice struct {
	from int
	data []byte
}

func (b *batch) code(c *coder) {
	number(c, &b.stream, streamCount-1)
	list(c, &b.slices, MaxMembers, func(s *slice) {
		c.id(&s.from)
		c.bytes(&s.data, streamShare)
	})
}

func (b *batch) apply(t *table, o *outcome) bool {
	for _, s := range b.slices {
		if s.from >= len(t.members) {
			return false
		}
	}
	if b.stream == commandStream {
		t.step++
		o.stepped, o.entries = true, append(t.takeOpenings(), t.seating()...)
	}
	for _, s := range b.slices {
		t.members[s.from].streams[b.stream].advance(s.data, func(kind byte, body []byte) {
			switch {
			case b.stream == requestStream:
				if q := (request{s.from, kind, body}); kind == itemChat || kind == itemFindings || t.applyPause(q) || t.applyLineup(q) {
					o.requests = append(o.requests, q)
				}
			// A command's seat is its stream's, so nobody can command another's.
			case kind == itemCommand && s.from < t.seats:
				o.entries = append(o.entries, lockstep.Entry{Kind: lockstep.Command, Seat: t.seat(s.from), Data: body})
			case kind == itemHostCommand && s.from == t.host:
				o.entries = append(o.entries, lockstep.Entry{Kind: lockstep.HostCommand, Data: body})
			}
		})
	}
	return true
}

// An applicant is a peer as it asks for a place.
type applicant struct {
	name      string
	session   uint64
	spectator bool
	offsets   [streamCount]int64 // where its outboxes begin
}

func (a *applicant) code(c *coder) {
	c.text(&a.name, MaxName)
	c.hash(&a.session)
	c.flags(&a.spectator)
	for i := range a.offsets {
		number(c, &a.offsets[i], maxCount/2) // leaves it room to grow
	}
}

// An admission gives a peer a place, or gives its place back.
type admission struct {
	id  int
	key Key
	applicant
}

func (a *admission) code(c *coder) {
	c.id(&a.id)
	c.key(&a.key)
	a.applicant.code(c)
}

func (a *admission) apply(t *table, _ *outcome) bool {
	if a.id > len(t.members) {
		return false
	}
	if a.id == len(t.members) {
		t.members = append(t.members, member{})
	}
	t.makeRoom(a.id)
	m := &t.members[a.id]
	if m.kicked && m.key != a.key {
		t.kicked = append(slices.Clip(t.kicked[max(0, len(t.kicked)+1-maxKicked):]), m.key)
	}
	if m.key != a.key {
		m.ready, m.pauseSpent = false, 0
	}
	if m.key != a.key || m.session != a.session {
		// A player who restarts before the host misses it stays ready, and so stays a voter.
		*m = member{key: a.key, session: a.session, ready: m.ready, told: m.told, resumed: m.resumed, former: m.former, pauseSpent: m.pauseSpent}
	}
	m.name, m.spectator, m.present = a.name, a.spectator, true
	for i, offset := range a.offsets {
		if offset > m.streams[i].offset {
			m.streams[i] = streamState{offset: offset}
		}
	}
	return true
}

// A readiness says that a member has loaded the game.
type readiness struct{ id int }

func (r *readiness) code(c *coder) { c.id(&r.id) }

func (r *readiness) apply(t *table, _ *outcome) bool {
	if r.id >= len(t.members) {
		return false
	}
	t.members[r.id].ready = true
	t.provisional = t.provisional && t.members[r.id].spectator
	return true
}

const maxReason = 300

// A removal takes a member out of the match. Its seat stays its own.
type removal struct {
	id             int
	reason         string
	barred, kicked bool
}

func (r *removal) code(c *coder) {
	c.id(&r.id)
	c.text(&r.reason, maxReason)
	c.flags(&r.barred, &r.kicked)
}

func (r *removal) apply(t *table, _ *outcome) bool {
	if r.id >= len(t.members) {
		return false
	}
	m := &t.members[r.id]
	m.present, m.ready, m.kicked = false, false, r.kicked
	if r.barred {
		m.barred = r.reason
	}
	return true
}

// A takeover is the first turn of a term.
type takeover struct {
	id   int
	term uint64
	fork uint64 // the new match's id, or 0
	duel bool
}

func (o *takeover) code(c *coder) {
	c.id(&o.id)
	c.term(&o.term)
	c.hash(&o.fork)
	c.flags(&o.duel)
}

func (o *takeover) apply(t *table, _ *outcome) bool {
	if o.id >= len(t.members) || o.term <= t.term().number {
		return false
	}
	t.host = o.id
	t.members[o.id].present, t.members[o.id].ready = true, true // one who forks may have been removed
	t.terms = append(t.terms[max(0, len(t.terms)+1-maxTerms):], term{o.term, t.index + 1, t.step})
	if o.fork != 0 {
		t.lineage = lineage{o.fork, t.match, t.forks + 1, o.duel, o.duel}
	}
	return true
}

type speedChange struct{ speed int }

func (s *speedChange) code(c *coder) {
	number(c, &s.speed, MaxSpeed)
	c.require(s.speed >= MinSpeed)
}

func (s *speedChange) apply(t *table, _ *outcome) bool {
	t.speed = s.speed
	return true
}

// A milestone is something that happens to a match once: it starts, it ends, or a provisional fork
// becomes permanent.
type milestone struct{ started, permanent, ended bool }

func (m *milestone) code(c *coder) { c.flags(&m.started, &m.permanent, &m.ended) }

func (m *milestone) apply(t *table, _ *outcome) bool {
	t.started = t.started || m.started
	t.provisional = t.provisional && !m.permanent
	t.ended = t.ended || m.ended
	return true
}

const (
	maxStrikes   = 3
	strikeMemory = 3000 // steps without a strike, after which the earlier ones are forgotten
)

// A verdict says that hashes differed at a step, and which one stands.
type verdict struct {
	step    int64
	hash    uint64
	ballots []ballot
}

type ballot struct {
	id   int
	hash uint64
}

func (v *verdict) code(c *coder) {
	c.count(&v.step)
	c.hash(&v.hash)
	list(c, &v.ballots, MaxMembers, func(b *ballot) {
		c.id(&b.id)
		c.hash(&b.hash)
	})
}

func (v *verdict) apply(t *table, _ *outcome) bool {
	for _, b := range v.ballots {
		if b.id >= len(t.members) {
			return false
		}
	}
	for _, b := range v.ballots {
		if m := &t.members[b.id]; b.hash != v.hash {
			if v.step-m.lastStrike > t.tempo.steps(strikeMemory) {
				m.strikes = 0
			}
			m.strikes, m.lastStrike = m.strikes+1, v.step
		}
	}
	return true
}
