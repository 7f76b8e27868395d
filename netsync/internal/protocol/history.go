package protocol

const (
	keptTurns      = 1200     // two minutes: a guest that was away for less needs no snapshot
	maxHistorySize = 64 << 20 // bytes of turns that a peer holds for a game that is behind
	maxTurnSize    = 32 << 10
	turnOverhead   = 128 // about what a turn takes in memory beside its bytes
)

// A turn is one change to the match, in the order that the host gave them.
type turn struct {
	encoded []byte // the kind of its change, then the change
	change  change
	outcome
	step   int64   // the table's, after it
	roster *roster // likewise

	due      Time  // on the driver's clock, when to run its step
	commands int64 // the offset of this peer's command lane after it
}

// A history is a peer's latest turns. Peers run a turn as soon as they have it, but only a turn
// that is agreed, by being held on the larger side of any split, can never be taken back.
type history struct {
	turns        []turn // up to head.index
	size         int
	head, agreed *table
}

func newHistory(t *table) *history { return &history{head: t.clone(), agreed: t} }

// base is the index of the turn before the oldest that is kept.
func (h *history) base() int64 { return h.head.index - int64(len(h.turns)) }

func (h *history) since(index int64) []turn { return h.turns[index-h.base():] }

// has reports whether the history leads through p, and keeps all the turns after it.
func (h *history) has(p position) bool {
	return p.epoch != 0 && p.index >= h.base() && p.index <= h.head.index && h.head.at(p.index) == p
}

func encodeChange(c change) []byte { return encode([]byte{changeKinds.of(c)}, c) }

// add appends a turn. The host's own turns pass through here too: what is played is what was decoded.
func (h *history) add(encoded []byte) (*turn, error) {
	if len(encoded) == 0 {
		return nil, errMalformed
	}
	change, err := changeKinds.decode(encoded[0], encoded[1:])
	if err != nil {
		return nil, err
	}
	t := turn{encoded: encoded, change: change}
	if !h.head.apply(change, &t.outcome) {
		return nil, errMalformed
	}
	t.step, t.roster = h.head.step, h.head.roster
	h.turns = append(h.turns, t)
	h.size += len(encoded) + turnOverhead
	return &h.turns[len(h.turns)-1], nil
}

func (t *table) apply(c change, o *outcome) bool {
	if !c.apply(t, o) {
		return false
	}
	t.index++
	if _, ok := c.(*batch); !ok {
		t.takeRoster()
	}
	return true
}

func (h *history) agree(index int64) {
	for h.agreed.index < min(index, h.head.index) {
		h.agreed.apply(h.since(h.agreed.index)[0].change, new(outcome))
	}
}

// carried reports whether those who agree carry the last agreed roster and each one since. Any of
// those may be the one that counts, since an acknowledgement may be on its way.
func (h *history) carried(agrees func(voter) bool) bool {
	roster, open := h.agreed.roster, h.since(h.agreed.index)
	for i := range open {
		if open[i].roster != roster && !roster.carried(agrees) {
			return false
		}
		roster = open[i].roster
	}
	return roster.carried(agrees)
}

// trim forgets old turns, but none after the given index.
func (h *history) trim(needed int64) {
	for h.base() < min(needed, h.agreed.index, h.head.index-keptTurns) {
		h.size -= len(h.turns[0].encoded) + turnOverhead
		h.turns[0] = turn{}
		h.turns = h.turns[1:]
	}
}

// A catchUp brings another peer's history up to this one's head.
type catchUp struct {
	table  *table // to start afresh from, if the other's history does not lead into this one
	turns  [][]byte
	agreed int64
}

func (h *history) catchUp(from position) catchUp {
	u := catchUp{agreed: h.agreed.index}
	if !h.has(from) {
		u.table, from.index = h.agreed, h.agreed.index
	}
	for _, t := range h.since(from.index) {
		u.turns = append(u.turns, t.encoded)
	}
	return u
}

func (u *catchUp) code(c *coder) {
	afresh := u.table != nil
	if c.flags(&afresh); afresh {
		if c.reading {
			u.table = new(table)
		}
		u.table.code(c)
	}
	list(c, &u.turns, maxHistorySize/turnOverhead, func(t *[]byte) { c.bytes(t, maxTurnSize) })
	c.count(&u.agreed)
}
