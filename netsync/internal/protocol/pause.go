package protocol

import (
	"encoding/binary"
	"fmt"
	"time"
)

// Each player has a budget of time for pauses. The host keeps the accounts with items in its own request
// stream. Protocol 1 ignores those, and sees only that the host resumes the match.

const (
	// DefaultPauseBudget is how long each player's pauses may last in all.
	DefaultPauseBudget = 5 * time.Minute
	maxPauseBudget     = 10_000 * time.Hour
	pauseCost          = 5 // seconds for each pause beside its length, so that short ones add up too
)

func pauseSeconds(budget time.Duration) (int, error) {
	if budget < 0 || budget > maxPauseBudget {
		return 0, fmt.Errorf("%w: the pause budget is %v, and must be from 0 to %v", ErrInvalid, budget, maxPauseBudget)
	}
	return int((budget + time.Second - 1) / time.Second), nil
}

func (t *table) pauseLeft(id int) time.Duration {
	return time.Duration(max(0, t.pauseBudget-t.members[id].pauseSpent)) * time.Second
}

// pausesFreely is true of a dedicated host, and of a player who keeps no other waiting.
func (t *table) pausesFreely(id int) bool {
	for seat := range t.seats {
		if seat != id && t.members[seat].present {
			return t.seat(id) == NoSeat
		}
	}
	return true
}

func (t *table) mayPause(id int) bool { return t.pausesFreely(id) || t.pauseLeft(id) > 0 }

func (t *table) chargePause(seconds int) {
	if m := &t.members[t.pauser]; !t.pausesFreely(t.pauser) {
		m.pauseSpent = min(m.pauseSpent+seconds, int(maxPauseBudget/time.Second))
	}
}

// applyPause applies a request about pauses, and reports whether it is news for the players.
func (t *table) applyPause(q request) bool {
	switch {
	case q.kind == itemPause && !t.members[q.from].spectator && !t.paused:
		t.paused, t.pauser = true, q.from
		t.chargePause(pauseCost)
		return true
	case q.kind == itemResume && !t.members[q.from].spectator && t.paused:
		t.paused = false
		return true
	case q.from != t.host:
	case q.kind == itemPauseSecond && t.paused:
		t.chargePause(1)
	case q.kind == itemPauseBudget:
		seconds, _ := binary.Uvarint(q.body)
		t.pauseBudget = int(min(seconds, uint64(maxPauseBudget/time.Second)))
		return true
	}
	return false
}

// meterPause charges each second of a pause to its player, and ends the pause with the budget.
func (h *host) meterPause() {
	t := h.rep.log.head
	if t.paused && !h.clock.due(h.meterAt) {
		return
	}
	h.meterAt = h.clock.now + time.Second
	if !t.paused || t.pausesFreely(t.pauser) || len(h.waiting(h.tracker.self, requestStream)) > 0 {
		return
	}
	kind, body := itemPauseSecond, []byte(nil)
	if !t.mayPause(t.pauser) {
		kind, body = itemResume, []byte{1} // the body says that nobody asked for it
	}
	_ = h.rep.self.outbox[requestStream].add(kind, body, h.rep.ordered(requestStream)) // it is empty
}

// Pause pauses or resumes the match. Anyone but a spectator can, within the budget.
func (n *Node) Pause(paused bool) error {
	switch t := n.rep.head(); {
	case n.rep.self.spectator:
		return ErrNoSeat
	case !paused:
		return n.queue(requestStream, itemResume, nil)
	case n.rep.self.memberIn(t) != nil && !t.paused && !t.mayPause(n.rep.self.id):
		return fmt.Errorf("%w: each player has %v in all, and the host can give more", ErrPauseBudget, time.Duration(t.pauseBudget)*time.Second)
	}
	return n.queue(requestStream, itemPause, nil)
}

// SetPauseBudget sets how long each player's pauses may last in all, those so far included.
func (n *Node) SetPauseBudget(budget time.Duration) error {
	if err := n.asHost(); err != nil {
		return err
	}
	seconds, err := pauseSeconds(budget)
	if err != nil {
		return err
	}
	return n.queue(requestStream, itemPauseBudget, binary.AppendUvarint(nil, uint64(seconds)))
}
