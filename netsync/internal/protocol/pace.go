package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

const (
	loadWait = 20 * time.Second // how long a full lobby waits for those who are still loading

	keepingUp   = 400 * time.Millisecond // of unrun steps; more than any jitter buffer holds
	laggingAt   = time.Second
	maxSlowDown = 10 * time.Second // how long one player can hold the match to half its speed
	forgiveness = 30               // it earns that back this many times more slowly
	maxBurst    = 20 * time.Millisecond
	maxUnagreed = 2000 // turns

	endSilence = 10 * time.Second // at the end, how long to wait for a peer that makes no progress
	maxEndWait = 2 * time.Minute
)

// pacing is when the host is to do what.
type pacing struct {
	stepAt, requestsAt, pacedAt Time
	startAt, endBy              Time // never, until the lobby is full and the game is over
}

// A laggard is how well a member's machine keeps up. A slow link never counts: behind is only the
// steps that the member holds and has not run.
type laggard struct {
	behind   int
	lagging  bool
	patience time.Duration // how much longer it may slow the match
	alone    bool          // it is left to catch up by itself
}

// interval is the time between steps.
func (t *table) interval() time.Duration {
	return lockstep.StepTime * NormalSpeed / time.Duration(t.speed)
}

// stepsIn returns how many steps fill a time, and no fewer than at normal speed.
func (t *table) stepsIn(d time.Duration) int { return int(d / min(t.interval(), lockstep.StepTime)) }

func (n *Node) pace() {
	h, t := n.host, n.history.head
	if n.now >= h.requestsAt {
		if b := n.cut(requestLane, requestsPerTurn); len(b.slices) > 0 {
			n.announce(b)
			h.requestsAt = n.now + lockstep.StepTime
		}
	}
	n.due(h.requestsAt)
	if !t.started {
		n.tendLobby()
	}
	if t.started && n.finished() {
		n.tendEnd()
		return
	}
	h.endBy = never
	interval, anyoneReady := n.watchLaggards()
	if !t.started || t.paused || !anyoneReady || t.index-n.history.agreed.index > maxUnagreed {
		h.stepAt = max(h.stepAt, n.now)
		return
	}
	h.stepAt = max(h.stepAt, n.now-maxBurst)
	for !n.finished() && n.due(h.stepAt) {
		n.announce(n.cut(commandLane, commandsPerTurn))
		h.stepAt += interval
	}
}

func (n *Node) finished() bool {
	t := n.history.head
	return t.lastStep != 0 && t.step >= t.lastStep || n.play.state == sound && n.play.over
}

func (n *Node) tendLobby() {
	h, t := n.host, n.history.head
	seated, ready := 0, 0
	for seat := range t.seats {
		if t.members[seat].present {
			seated++
		}
		if t.members[seat].votes() {
			ready++
		}
	}
	if seated < t.players {
		h.startAt = never
		return
	}
	if h.startAt = min(h.startAt, n.now+loadWait); ready >= t.players || n.due(h.startAt) {
		n.announce(&milestone{started: true})
	}
}

// watchLaggards returns the time to the next step, and whether any player is ready for one: the
// match never outruns its fastest machine.
func (n *Node) watchLaggards() (interval time.Duration, anyoneReady bool) {
	h, t := n.host, n.history.head
	elapsed := min(n.now-h.pacedAt, pollEvery)
	h.pacedAt, interval = n.now, t.interval()
	for id, f := range h.followers {
		if !t.members[id].present || !n.live(f) || !n.hasGame(f) {
			f.lagging, f.alone = false, true
			continue
		}
		keepsUp := f.behind <= t.stepsIn(keepingUp)
		f.lagging = !keepsUp && (f.lagging || f.behind > t.stepsIn(laggingAt))
		if !t.members[id].votes() {
			continue
		}
		anyoneReady = anyoneReady || keepsUp
		if f.lagging && !f.alone {
			f.patience -= elapsed
			f.alone, interval = f.patience <= 0, 2*t.interval()
		} else if keepsUp {
			f.patience = min(f.patience+elapsed/forgiveness, maxSlowDown)
			f.alone = f.alone && (f.patience < time.Second || f.behind > 0)
		}
	}
	return interval, anyoneReady
}

// waiting returns the part of a member's lane that is not yet in turns.
func (n *Node) waiting(id, lane int) []byte {
	if id == n.id {
		return n.outbox[lane].from(n.ordered(lane))
	}
	return n.host.followers[id].inbox[lane]
}

// cut takes the next slices of one lane of every member. If the turn has no room for all, the
// short slices go whole and the long ones share the rest.
func (n *Node) cut(lane, items int) *batch {
	b, t := &batch{lane: lane}, n.history.head
	for id := range t.members {
		m, waiting := &t.members[id], n.waiting(id, lane)
		if len(waiting) == 0 || !m.present || lane == commandLane && !m.votes() {
			continue
		}
		if size, ok := m.lanes[lane].fit(waiting, items); ok {
			b.slices = append(b.slices, slice{id, waiting[:size]})
		} else {
			n.expel(id, dropped, fmt.Sprintf("it sent a command of over %d bytes", maxItem), false)
		}
	}
	slices.SortStableFunc(b.slices, func(a, b slice) int { return cmp.Compare(len(a.data), len(b.data)) })
	room := turnBudget
	for i := range b.slices {
		s := &b.slices[i]
		s.data = s.data[:min(len(s.data), room/(len(b.slices)-i))]
		room -= len(s.data)
		if inbox := &n.host.followers[s.from].inbox[lane]; s.from != n.id {
			*inbox = (*inbox)[len(s.data):]
		}
	}
	slices.SortFunc(b.slices, func(a, b slice) int { return cmp.Compare(a.from, b.from) })
	return b
}

// tendEnd ends the match once everyone has the same last hash and nothing more to say.
func (n *Node) tendEnd() {
	h, t := n.host, n.history.head
	if n.play.state != sound || n.play.cursor < t.index || n.play.busy || h.disputeAt != never {
		return
	}
	h.endBy = min(h.endBy, n.now+maxEndWait)
	for id, f := range h.followers {
		done := len(n.waiting(id, requestLane)) == 0 && len(t.members[id].lanes[requestLane].partial) == 0 &&
			(id == n.id || f.acked == t.index && n.hasGame(f) && f.ledger.equalTo > n.play.step)
		if t.members[id].present && !done && !n.due(min(h.endBy, max(f.movedAt, h.endBy-maxEndWait)+endSilence)) {
			return
		}
	}
	n.announce(&milestone{ended: true})
}
