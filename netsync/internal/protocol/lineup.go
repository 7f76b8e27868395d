package protocol

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

// In a lobby with a lineup, players choose their seats. A member keeps its id, and the lineup says which seat that
// plays. Protocol 1 would ignore it, and so is not let into such a match.

// MaxOpening is the most bytes of a seat's opening command.
const MaxOpening = 256

// A Place is one seat of a lineup.
type Place struct {
	id      int    // of the member who plays it
	Closed  bool   // it is left to the game, and nobody can take it
	Opening []byte // a command that runs before the seat's first entry
}

func (p *Place) code(c *coder) {
	c.id(&p.id)
	c.flags(&p.Closed)
	c.bytes(&p.Opening, MaxOpening)
}

func firstLineup(seats int) []Place {
	lineup := make([]Place, seats)
	for seat := range lineup {
		lineup[seat].id = seat
	}
	return lineup
}

// validLineup reports whether the lineup, if there is one, gives each player one seat.
func (t *table) validLineup() bool {
	for id := range t.lineup {
		if len(t.lineup) != t.seats || t.seat(id) == NoSeat {
			return false
		}
	}
	return true
}

// seat returns the seat that a member plays, or [NoSeat].
func (t *table) seat(id int) int {
	switch {
	case id < 0 || id >= t.seats:
		return NoSeat
	case len(t.lineup) == 0 || t.lineup[id].id == id:
		return id
	}
	return slices.IndexFunc(t.lineup, func(p Place) bool { return p.id == id })
}

// playerOf returns the member who plays a seat.
func (t *table) playerOf(seat int) *member {
	if len(t.lineup) == 0 {
		return &t.members[seat]
	}
	return &t.members[t.lineup[seat].id]
}

// closed reports whether a member's seat is left to the game.
func (t *table) closed(id int) bool {
	return len(t.lineup) > 0 && id < t.seats && t.lineup[t.seat(id)].Closed
}

// awaited returns how many must be seated for the match to start by itself.
func (t *table) awaited() int {
	open := t.seats
	for _, p := range t.lineup {
		if p.Closed {
			open--
		}
	}
	return min(t.players, open)
}

// canTake reports whether a seat of the lineup is open, and has never been played.
func (t *table) canTake(seat int) bool {
	m := t.playerOf(seat)
	return !t.lineup[seat].Closed && !m.present && !m.keepsName()
}

// spareSeat returns one that can be taken, or [NoSeat].
func (t *table) spareSeat() int {
	for seat := range t.lineup {
		if t.canTake(seat) {
			return seat
		}
	}
	return NoSeat
}

// edit returns a seat of the lineup, to change.
func (t *table) edit(seat int) *Place {
	t.lineup = slices.Clone(t.lineup)
	return &t.lineup[seat]
}

// move swaps a member with the absent one of another seat.
func (t *table) move(id, seat int) {
	from := t.edit(t.seat(id))
	to := &t.lineup[seat]
	from.id, to.id = to.id, from.id
	t.owners = t.seatOwners()
}

// makeRoom readies the lineup for a peer that is given an id.
func (t *table) makeRoom(id int) {
	if t.closed(id) && t.spareSeat() != NoSeat { // it was closed while its player was away
		t.move(id, t.spareSeat())
	}
}

// refuses says why a request cannot change the lineup, or returns nil. Its body is a seat, and then the value.
func (t *table) refuses(q request) error {
	switch {
	case len(t.lineup) == 0 || t.started:
		return fmt.Errorf("%w: the seats are settled", ErrInvalid)
	case len(q.body) == 0 || int(q.body[0]) >= t.seats:
		return fmt.Errorf("%w: there is no such seat", ErrInvalid)
	case len(q.body) > 1+MaxOpening:
		return fmt.Errorf("%w: an opening command has at most %d bytes", ErrTooLarge, MaxOpening)
	}
	switch seat := int(q.body[0]); {
	case q.kind == itemSit && t.seat(q.from) == NoSeat:
		return ErrNoSeat
	case q.kind == itemSit && !t.canTake(seat), q.kind == itemClose && t.playerOf(seat).present:
		return fmt.Errorf("%w: that seat is taken", ErrInvalid)
	case q.kind != itemSit && q.from != t.host && (q.kind == itemClose || t.seat(q.from) != seat):
		return ErrNotHost
	}
	return nil
}

// applyLineup applies a request about the lineup, and reports whether it was one that made sense.
func (t *table) applyLineup(q request) bool {
	if q.kind != itemSit && q.kind != itemClose && q.kind != itemOpening || t.refuses(q) != nil {
		return false
	}
	switch seat, value := int(q.body[0]), q.body[1:]; q.kind {
	case itemSit:
		t.move(q.from, seat)
	case itemClose:
		t.edit(seat).Closed = len(value) > 0
	default:
		t.edit(seat).Opening = value
	}
	return true
}

// takeOpenings returns the entries with which the first step begins, and none after that.
func (t *table) takeOpenings() (entries []lockstep.Entry) {
	for seat, p := range t.lineup {
		if len(p.Opening) > 0 {
			entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: p.Opening})
			t.edit(seat).Opening = nil
		}
	}
	return entries
}

// Sit moves this peer to a free seat.
func (n *Node) Sit(seat int) error { return n.arrange(itemSit, seat, nil) }

// CloseSeat leaves a free seat to the game, or opens it again.
func (n *Node) CloseSeat(seat int, closed bool) error {
	if closed {
		return n.arrange(itemClose, seat, []byte{1})
	}
	return n.arrange(itemClose, seat, nil)
}

// SetOpening sets a seat's opening command.
func (n *Node) SetOpening(seat int, command []byte) error {
	return n.arrange(itemOpening, seat, command)
}

func (n *Node) arrange(kind byte, seat int, value []byte) error {
	t := n.rep.head()
	if t == nil || seat < 0 || seat >= t.seats {
		return fmt.Errorf("%w: there is no seat %d", ErrInvalid, seat)
	}
	q := request{n.rep.self.id, kind, append([]byte{byte(seat)}, value...)}
	if err := t.refuses(q); err != nil {
		return err
	}
	return n.queue(requestStream, kind, q.body)
}
