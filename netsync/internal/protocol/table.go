package protocol

import (
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

// A table is the state of a match apart from its game. It is a function of the turns, so all peers
// have the same one after the same turn.
type table struct {
	index int64 // of the last turn applied
	step  int64 // of the last step turn

	lineage
	terms []term // the latest maxTerms
	host  int

	seats, players, speed  int
	lastStep               int64
	started, paused, ended bool

	members []member  // by id; the first ids are the seats
	voters  *voterSet // derived from members and host; replaced, never changed
	owners  []Key     // by seat; likewise

	// Protocol 1 does not pass these on, nor a member's former and pauseSpent. So peers may differ on them,
	// and they only guide what a host proposes.
	kicked              []Key // the latest maxKicked whose places have gone to others; replaced, never changed
	pauseBudget, pauser int   // in seconds; who paused last
	manualStart         bool

	lineup []Place // by seat, or none if each member plays the seat of its id; replaced, never changed
	tempo  tempo   // protocol 1 is let in only at the default
}

// A lineage says which match this is, of those that share a secret.
type lineage struct {
	match, parent uint64 // the parent is the match that this one forked from
	forks         int    // how many lie between the first match and this one
	duel          bool   // the survivor of a duel forked it, unasked
	provisional   bool   // and goes back to the parent if its host turns up
}

func (l *lineage) code(c *coder) {
	c.hash(&l.match)
	c.hash(&l.parent)
	c.small(&l.forks)
	c.flags(&l.duel, &l.provisional)
}

const (
	maxTerms  = 64
	maxKicked = 4096
)

// A term is one host's run of turns. No two hosts ever have the same number.
type term struct {
	number uint64
	first  int64 // the index of its first turn
	step   int64 // the last step before it
}

// A position names one turn. Two logs that share a position share all before it.
type position struct {
	term  uint64
	index int64
}

func (p position) after(q position) bool {
	return p.term > q.term || p.term == q.term && p.index > q.index
}

func (p *position) code(c *coder) {
	c.term(&p.term)
	c.count(&p.index)
}

type member struct {
	key       Key // zero while the place is free
	name      string
	session   uint64
	spectator bool
	present   bool
	ready     bool               // it has loaded the game
	barred    string             // why this session may not come back
	kicked    bool               // nor may any other session
	told      lockstep.EntryKind // what the game last heard of this seat
	resumed   bool               // the seat was played in the match that this one resumes
	former    Key                // and by this key, if that is known
	streams   [streamCount]streamState

	strikes    int // lost desync votes
	lastStrike int64
	pauseSpent int // seconds
}

func (m *member) votes() bool { return m.present && m.ready && !m.spectator }

func (m *member) mayHost() bool { return m.key != Key{} && !m.spectator && !m.kicked }

// keepsName reports whether a member is in the match, or its seat is known to the game by its name.
func (m *member) keepsName() bool {
	return m.present || m.resumed || m.told == lockstep.Join || m.told == lockstep.Leave
}

func (t *table) isPlayer(key Key) bool {
	id := t.find(key)
	return id >= 0 && t.members[id].mayHost()
}

func (t *table) clone() *table {
	c := *t
	c.terms, c.members = slices.Clone(t.terms), slices.Clone(t.members)
	return &c
}

func (t *table) term() term { return t.terms[len(t.terms)-1] }

// at returns the position of the turn with this index. Its term is 0 if that is forgotten.
func (t *table) at(index int64) position {
	for _, r := range slices.Backward(t.terms) {
		if r.first <= index {
			return position{r.number, index}
		}
	}
	return position{0, index}
}

func (t *table) last() position { return t.at(t.index) }

// lastSharedStep returns the last step that the two tables' logs have in common.
func (t *table) lastSharedStep(other *table) int64 {
	end := func(t *table, i int) int64 {
		if i+1 < len(t.terms) {
			return t.terms[i+1].step
		}
		return t.step
	}
	for i, r := range slices.Backward(t.terms) {
		if j := slices.Index(other.terms, r); j >= 0 {
			return min(end(t, i), end(other, j))
		}
	}
	return 0
}

// find returns the id of the member with this key, or -1.
func (t *table) find(key Key) int {
	for id := range t.members {
		if t.members[id].key == key {
			return id
		}
	}
	return -1
}

// seating returns the entries that tell the game who has come and gone since the last step.
func (t *table) seating() (entries []lockstep.Entry) {
	for seat := range t.seats {
		m := t.playerOf(seat)
		entry := lockstep.Entry{Kind: lockstep.Leave, Seat: seat}
		switch {
		case m.votes():
			entry.Kind = lockstep.Join
		case m.told == lockstep.Vacant, m.told == 0 && !m.resumed:
			entry.Kind = lockstep.Vacant
		}
		if entry.Kind != m.told {
			if entry.Kind == lockstep.Join {
				entry.Data = []byte(m.name)
			}
			entries, m.told = append(entries, entry), entry.Kind
		}
	}
	return entries
}

func (t *table) code(c *coder) {
	c.count(&t.index)
	c.count(&t.step)
	t.lineage.code(c)
	c.flags(&t.started, &t.paused, &t.ended)
	list(c, &t.terms, maxTerms, func(r *term) {
		c.term(&r.number)
		c.count(&r.first)
		c.count(&r.step)
	})
	c.id(&t.host)
	number(c, &t.seats, lockstep.MaxSeats)
	number(c, &t.players, lockstep.MaxSeats)
	number(c, &t.speed, MaxSpeed)
	c.count(&t.lastStep)
	list(c, &t.members, MaxMembers, func(m *member) { m.code(c) })
	if c.version >= 2 {
		list(c, &t.kicked, maxKicked, c.key)
		c.small(&t.pauseBudget)
		c.id(&t.pauser)
		t.tempo.codeWith(c, &t.manualStart)
		list(c, &t.lineup, lockstep.MaxSeats, func(p *Place) { p.code(c) })
	} else if c.reading {
		t.pauseBudget, _ = pauseSeconds(DefaultPauseBudget)
	}
	c.require(len(t.terms) > 0 && t.speed >= MinSpeed && max(t.host, t.pauser) < len(t.members) && t.seats <= len(t.members))
	c.require(t.validLineup())
	if c.reading && !c.failed {
		t.deriveVoters()
	}
}

func (m *member) code(c *coder) {
	c.key(&m.key)
	c.text(&m.name, MaxName)
	c.hash(&m.session)
	c.flags(&m.spectator, &m.present, &m.ready, &m.kicked, &m.resumed)
	c.text(&m.barred, maxReason)
	number(c, &m.told, lockstep.Vacant)
	for i := range m.streams {
		c.count(&m.streams[i].offset)
		c.bytes(&m.streams[i].partial, maxItem+16)
	}
	c.small(&m.strikes)
	c.count(&m.lastStrike)
	if c.version >= 2 {
		c.small(&m.pauseSpent)
		if m.resumed {
			c.key(&m.former)
		}
	}
}
