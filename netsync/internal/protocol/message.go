package protocol

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

// The order of this list is part of the protocol.
var messageKinds = kinds[codable](
	(*hello)(nil), (*hostInfo)(nil), (*redirect)(nil), (*voteRequest)(nil), (*vote)(nil),
	(*joinRequest)(nil), (*welcome)(nil), (*dismissal)(nil), (*goodbye)(nil),
	(*nextTurn)(nil), (*commitIndex)(nil), (*progress)(nil), (*streamData)(nil), (*hashRun)(nil),
	(*contacts)(nil), (*health)(nil), (*unreached)(nil), (*snapshotRequest)(nil),
	// Only in protocol 2:
	(*noGame)(nil), (*manifest)(nil), (*helpRequest)(nil), (*pieceRequest)(nil),
)

// A hello says "I am looking for the host". A host answers [hostInfo], and its guests [redirect].
// A peer that is looking too counts it as support for an election.
type hello struct {
	match, term uint64
	elector     bool // it has been in the match, and will answer a [voteRequest]
	forking     bool // it can and will found a fork
}

func (h *hello) code(c *coder) {
	c.hash(&h.match)
	c.term(&h.term)
	c.flags(&h.elector, &h.forking)
}

// A hostInfo says "I am the host".
type hostInfo struct {
	lineage
	term   uint64
	former []Key // of the seats, in a resumed match
}

func (h *hostInfo) code(c *coder) {
	h.lineage.code(c)
	c.term(&h.term)
	if c.version >= 2 {
		list(c, &h.former, lockstep.MaxSeats, c.key)
	}
}

// A noGame answers a [hello] with "I cannot host", so that the search goes on to others.
type noGame struct{}

func (*noGame) code(*coder) {}

// A redirect names the host that the sender follows.
type redirect struct{ Peer }

func (p *Peer) code(c *coder) {
	c.key(&p.Key)
	c.bytes(&p.Contact, MaxContact)
}

// A voteRequest asks for a promise to follow no host of a lower term.
type voteRequest struct {
	match, term uint64
	last        position
}

func (m *voteRequest) code(c *coder) {
	c.hash(&m.match)
	c.term(&m.term)
	m.last.code(c)
}

// A vote gives that promise, with the voter's turns if they go further than the candidate's.
type vote struct {
	term uint64
	last position
	catchUp
}

func (v *vote) code(c *coder) {
	c.term(&v.term)
	v.last.code(c)
	v.catchUp.code(c)
}

// A joinRequest asks a host for a place, and for the turns after last.
type joinRequest struct {
	game  string
	rules int
	applicant
	contact    []byte
	last       position
	hasGame    bool
	hashesFrom int64
	proofs     []proof // of former keys
	tempo      tempo   // of its newest rules
}

func (f *joinRequest) code(c *coder) {
	c.text(&f.game, maxGameName)
	c.small(&f.rules)
	f.applicant.code(c)
	c.bytes(&f.contact, MaxContact)
	f.last.code(c)
	f.tempo.codeWith(c, &f.hasGame)
	c.count(&f.hashesFrom)
	if c.version >= 2 {
		list(c, &f.proofs, maxProofs, func(p *proof) { p.code(c) })
	}
}

const maxGameName = 256

type welcome struct {
	hostInfo
	catchUp
}

func (w *welcome) code(c *coder) {
	w.hostInfo.code(c)
	w.catchUp.code(c)
}

// A cause says why a host sends a guest away.
type cause uint8

const (
	resigned cause = iota // look for another host
	farewell              // the guest's goodbye is committed
	refused
	dropped
	diverged
	otherGame
	otherRules
	otherStepTime // only in protocol 2
)

type dismissal struct {
	cause  cause
	reason string
}

func (d *dismissal) code(c *coder) {
	number(c, &d.cause, otherStepTime)
	c.require(c.version >= 2 || d.cause < otherStepTime)
	c.text(&d.reason, maxReason+2*maxGameName)
}

type goodbye struct{}

func (*goodbye) code(*coder) {}

// nextTurn carries the turn after the last one on this link.
type nextTurn struct {
	clock   int64 // the host's when it closed the turn, in milliseconds
	encoded []byte
}

func (t *nextTurn) code(c *coder) {
	number(c, &t.clock, math.MaxInt64>>24)
	c.bytes(&t.encoded, maxTurnSize)
}

// A commitIndex says that the turns up to an index are committed.
type commitIndex struct{ index int64 }

func (m *commitIndex) code(c *coder) { c.count(&m.index) }

// progress acknowledges turns, and says how many of their steps are still to run.
type progress struct {
	index  int64
	behind int
}

func (p *progress) code(c *coder) {
	c.count(&p.index)
	c.small(&p.behind)
}

// streamData continues one of a guest's streams. After a welcome, it goes on from the table's offset.
type streamData struct {
	stream int
	data   []byte
}

func (d *streamData) code(c *coder) {
	number(c, &d.stream, streamCount-1)
	c.bytes(&d.data, streamWindow)
}

// contacts carries addresses, which stay out of turns. A guest may send only its own.
type contacts struct{ peers []Peer }

func (m *contacts) code(c *coder) { list(c, &m.peers, MaxMembers, func(p *Peer) { p.code(c) }) }

// A health message tells the guests, once a second, how everyone is doing.
type health struct {
	stranded   bool
	successors []int // the likely next hosts, the likeliest first
	members    []memberHealth
}

type memberHealth struct {
	id, pingMillis, behind      int
	connected, loading, lagging bool
}

func (h *health) code(c *coder) {
	c.flags(&h.stranded)
	list(c, &h.successors, maxSuccessors, c.id)
	list(c, &h.members, MaxMembers, func(v *memberHealth) {
		c.id(&v.id)
		c.small(&v.pingMillis)
		c.small(&v.behind)
		c.flags(&v.connected, &v.loading, &v.lagging)
	})
}

func (h *health) of(id int) *memberHealth {
	if i, ok := slices.BinarySearchFunc(h.members, id, func(m memberHealth, id int) int { return m.id - id }); ok {
		return &h.members[i]
	}
	return nil
}

// unreached lists the members to which a guest has found no path.
type unreached struct{ ids []int }

func (u *unreached) code(c *coder) { list(c, &u.ids, MaxMembers, c.id) }

// A snapshotRequest asks for the game as it is after the turn with this index, or a later one.
type snapshotRequest struct {
	index    int64
	desynced bool // add what helps to explain a desync at step
	step     int64
}

func (r *snapshotRequest) code(c *coder) {
	c.count(&r.index)
	c.flags(&r.desynced)
	c.count(&r.step)
}
