package protocol

import (
	"math"
)

// The order of this list is part of the protocol.
var messageKinds = kinds[codable](
	(*hello)(nil), (*here)(nil), (*redirect)(nil), (*claim)(nil), (*vote)(nil),
	(*follow)(nil), (*welcome)(nil), (*dismissal)(nil), (*goodbye)(nil),
	(*nextTurn)(nil), (*agreement)(nil), (*progress)(nil), (*laneData)(nil), (*trail)(nil),
	(*contacts)(nil), (*pulse)(nil), (*unreached)(nil), (*snapshotRequest)(nil),
)

// A hello says "I am looking for the host". A host answers [here], and its guests [redirect]. A peer
// that is looking too counts it as support for an election.
type hello struct {
	match, epoch uint64
	elector      bool // it has a history, and will answer a claim
	forking      bool // it can and will found a fork
}

func (h *hello) code(c *coder) {
	c.hash(&h.match)
	c.epoch(&h.epoch)
	c.flags(&h.elector, &h.forking)
}

// here says "I am the host".
type here struct {
	lineage
	epoch uint64
}

func (h *here) code(c *coder) {
	h.lineage.code(c)
	c.epoch(&h.epoch)
}

// A redirect names the host that the sender follows.
type redirect struct{ Peer }

func (p *Peer) code(c *coder) {
	c.key(&p.Key)
	c.bytes(&p.Contact, MaxContact)
}

// A claim asks for a promise to follow no host of a lower epoch.
type claim struct {
	match, epoch uint64
	last         position
}

func (m *claim) code(c *coder) {
	c.hash(&m.match)
	c.epoch(&m.epoch)
	m.last.code(c)
}

// A vote gives that promise, with the voter's turns if they go further than the claim's.
type vote struct {
	epoch uint64
	last  position
	catchUp
}

func (v *vote) code(c *coder) {
	c.epoch(&v.epoch)
	v.last.code(c)
	v.catchUp.code(c)
}

// follow asks a host for a place, and for the turns after last.
type follow struct {
	game  string
	rules int
	applicant
	contact    []byte
	last       position
	hasGame    bool
	hashesFrom int64
}

func (f *follow) code(c *coder) {
	c.text(&f.game, maxGameName)
	c.small(&f.rules)
	f.applicant.code(c)
	c.bytes(&f.contact, MaxContact)
	f.last.code(c)
	c.flags(&f.hasGame)
	c.count(&f.hashesFrom)
}

const maxGameName = 256

type welcome struct {
	here
	catchUp
}

func (w *welcome) code(c *coder) {
	w.here.code(c)
	w.catchUp.code(c)
}

// A cause says why a host sends a guest away.
type cause uint8

const (
	resigned cause = iota // look for another host
	farewell              // the guest's goodbye is agreed
	refused
	dropped
	diverged
	otherGame
	otherRules
)

type dismissal struct {
	cause  cause
	reason string
}

func (d *dismissal) code(c *coder) {
	number(c, &d.cause, otherRules)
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

// An agreement says that the turns up to an index are agreed.
type agreement struct{ index int64 }

func (a *agreement) code(c *coder) { c.count(&a.index) }

// progress acknowledges turns, and says how many of their steps are still to run.
type progress struct {
	index  int64
	behind int
}

func (p *progress) code(c *coder) {
	c.count(&p.index)
	c.small(&p.behind)
}

// laneData continues one of a guest's lanes. After a welcome, it goes on from the table's offset.
type laneData struct {
	lane int
	data []byte
}

func (d *laneData) code(c *coder) {
	number(c, &d.lane, laneCount-1)
	c.bytes(&d.data, laneWindow)
}

// contacts carries addresses, which stay out of turns. A guest may send only its own.
type contacts struct{ peers []Peer }

func (m *contacts) code(c *coder) { list(c, &m.peers, MaxMembers, func(p *Peer) { p.code(c) }) }

// A pulse tells the guests, once a second, how everyone is doing.
type pulse struct {
	stranded bool
	heirs    []int // the likely next hosts, the likeliest first
	vitals   []vitals
}

type vitals struct {
	id, pingMillis, behind      int
	connected, loading, lagging bool
}

func (p *pulse) code(c *coder) {
	c.flags(&p.stranded)
	list(c, &p.heirs, maxHeirs, c.id)
	list(c, &p.vitals, MaxMembers, func(v *vitals) {
		c.id(&v.id)
		c.small(&v.pingMillis)
		c.small(&v.behind)
		c.flags(&v.connected, &v.loading, &v.lagging)
	})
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
