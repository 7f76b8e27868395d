package protocol

import "cmp"

const (
	keptTurns    = 1200     // two minutes: a guest that was away for less needs no snapshot
	maxLogSize   = 64 << 20 // bytes of turns that a peer holds for a game that is behind
	maxTurnSize  = 32 << 10
	turnOverhead = 128 // about what a turn takes in memory beside its bytes
)

// A turn is one change to the match, in the order that the host gave them.
type turn struct {
	encoded []byte // the kind of its change, then the change
	change  change
	outcome
	step   int64     // the table's, after it
	voters *voterSet // likewise
	owners []Key     // likewise

	due      Time  // on the driver's clock, when to run its step
	commands int64 // the offset of this peer's command stream after it
}

// A turnLog is a peer's copy of the replicated log, back to the oldest turn that it keeps. Peers run
// a turn as soon as they have it, but it can be taken back until a quorum holds it and it is committed.
type turnLog struct {
	turns           []turn // up to head.index
	size            int
	head, committed *table
}

func newLog(t *table) *turnLog { return &turnLog{head: t.clone(), committed: t} }

// base is the index of the turn before the oldest that is kept.
func (l *turnLog) base() int64 { return l.head.index - int64(len(l.turns)) }

func (l *turnLog) since(index int64) []turn { return l.turns[index-l.base():] }

// has reports whether the log leads through p, and keeps all the turns after it.
func (l *turnLog) has(p position) bool {
	return p.term != 0 && p.index >= l.base() && p.index <= l.head.index && l.head.at(p.index) == p
}

func encodeChange(c change) []byte { return encode([]byte{changeKinds.of(c)}, c) }

// decodeChange reads a turn. Turns are the same in every version, so one match can hold peers of each.
func decodeChange(encoded []byte) (change, error) {
	if len(encoded) == 0 {
		return nil, errMalformed
	}
	return changeKinds.decode(Version, encoded[0], encoded[1:])
}

// add appends a turn. The host's own turns pass through here too: what is played is what was decoded.
func (l *turnLog) add(encoded []byte) (*turn, error) {
	change, err := decodeChange(encoded)
	if err != nil {
		return nil, err
	}
	t := turn{encoded: encoded, change: change}
	if !l.head.apply(change, &t.outcome) {
		return nil, errMalformed
	}
	t.step, t.voters, t.owners = l.head.step, l.head.voters, l.head.owners
	l.turns = append(l.turns, t)
	l.size += len(encoded) + turnOverhead
	return &l.turns[len(l.turns)-1], nil
}

func (t *table) apply(c change, o *outcome) bool {
	if !c.apply(t, o) {
		return false
	}
	t.index++
	if _, ok := c.(*batch); !ok {
		t.deriveVoters()
	}
	return true
}

func (l *turnLog) commit(index int64) {
	for l.committed.index < min(index, l.head.index) {
		l.committed.apply(l.since(l.committed.index)[0].change, new(outcome))
	}
}

// hasQuorum reports whether a side is a quorum of the committed voters, and of each set of voters
// since. Any of those may be the one that counts, since an acknowledgement may be on its way.
func (l *turnLog) hasQuorum(onSide func(voter) bool) bool {
	voters, open := l.committed.voters, l.since(l.committed.index)
	for i := range open {
		if open[i].voters != voters && !voters.hasQuorum(onSide) {
			return false
		}
		voters = open[i].voters
	}
	return voters.hasQuorum(onSide)
}

// trim forgets old turns, but none after the given index.
func (l *turnLog) trim(needed int64) {
	for l.base() < min(needed, l.committed.index, l.head.index-l.head.tempo.steps(keptTurns)) {
		l.size -= len(l.turns[0].encoded) + turnOverhead
		l.turns[0] = turn{}
		l.turns = l.turns[1:]
	}
}

// A catchUp brings another peer's log up to this one's head.
type catchUp struct {
	table     *table // to start afresh from, if the other's log does not lead into this one
	turns     [][]byte
	committed int64
}

func (l *turnLog) catchUp(from position) catchUp {
	u := catchUp{committed: l.committed.index}
	if !l.has(from) {
		u.table, from.index = l.committed, l.committed.index
	}
	for _, t := range l.since(from.index) {
		u.turns = append(u.turns, t.encoded)
	}
	return u
}

// leadsTo returns the head that a log would have after u, or nil if u makes no sense for it.
func (u *catchUp) leadsTo(head *table) *table {
	if head = cmp.Or(u.table, head); head == nil {
		return nil
	}
	head = head.clone()
	for _, encoded := range u.turns {
		if c, err := decodeChange(encoded); err != nil || !head.apply(c, new(outcome)) {
			return nil
		}
	}
	return head
}

func (u *catchUp) code(c *coder) {
	afresh := u.table != nil
	if c.flags(&afresh); afresh {
		if c.reading {
			u.table = new(table)
		}
		u.table.code(c)
	}
	list(c, &u.turns, maxLogSize/turnOverhead, func(t *[]byte) { c.bytes(t, maxTurnSize) })
	c.count(&u.committed)
}
