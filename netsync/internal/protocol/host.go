package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const (
	quorumSilence = 1500 * time.Millisecond // a guest that is silent for longer is not on the host's side
	dropAfter     = linkSilence
	pulseEvery    = time.Second
	settleAfter   = time.Minute // a duel's survivor then stops looking for the old host
)

// A host is a node's state while it orders the turns.
type host struct {
	since     Time
	followers []*follower // by id; the host has one too, with no link
	pulseAt   Time
	disputeAt Time // when to stop waiting for ballots; never, if no hashes differ
	pacing
}

// A follower is what the host knows of one member beyond the table.
type follower struct {
	id        int
	link      *link
	heard     Time
	movedAt   Time  // when it last made progress
	acked     int64 // the last turn that it holds
	inbox     [laneCount][]byte
	ledger    ledger
	unreached []int
	leavesAt  int64 // the turn that removes it at its own wish, or 0
	laggard
}

func (n *Node) beginHosting() {
	n.search = nil
	n.host = &host{since: n.now, disputeAt: never, pacing: pacing{stepAt: n.now, startAt: never, endBy: never}}
	for id := range n.history.head.members {
		n.host.followers = append(n.host.followers, n.newFollower(id))
	}
}

func (n *Node) newFollower(id int) *follower {
	return &follower{id: id, heard: n.now, movedAt: n.now, laggard: laggard{patience: maxSlowDown, alone: true}}
}

func (n *Node) here() here {
	t := n.history.head
	return here{t.lineage, t.reign().epoch}
}

func (n *Node) broadcast(message codable, within time.Duration) {
	n.scratch = encode(n.scratch[:0], message)
	kind := messageKinds.of(message)
	for _, f := range n.host.followers {
		if f.link.open() {
			f.link.write(kind, n.scratch, n.now+within)
		}
	}
}

// announce closes a turn.
func (n *Node) announce(c change) {
	encoded := encodeChange(c)
	if err := n.accept(encoded, 0); err != nil {
		// Only a voter that lied about its history can bring this about.
		n.err, n.quitAt = fmt.Errorf("%w: the match's history makes no sense", ErrDropped), n.now
		return
	}
	n.broadcast(&nextTurn{n.clock.Milliseconds(), encoded}, 0)
}

func (n *Node) fromFollower(f *follower, message codable) error {
	t := n.history.head
	m := &t.members[f.id]
	switch msg := message.(type) {
	case *progress:
		if msg.index > t.index {
			return errMalformed
		}
		f.acked, f.behind, f.movedAt = msg.index, msg.behind, n.now
	case *trail:
		f.ledger.hear(msg)
		f.movedAt = n.now
		if f.ledger.hasGame && m.present && !m.ready {
			n.announce(&readiness{f.id})
		}
	case *laneData:
		inbox := &f.inbox[msg.lane]
		if *inbox = append(*inbox, msg.data...); len(*inbox) > laneWindow {
			return fmt.Errorf("it sent over %d bytes of commands ahead of the match", laneWindow)
		}
	case *contacts:
		if len(msg.peers) == 1 && msg.peers[0].Key == m.key && n.note(msg.peers[0]) {
			n.broadcast(msg, lazily)
		}
	case *unreached:
		f.unreached = msg.ids
	case *goodbye:
		if m.present {
			n.announce(&removal{id: f.id, reason: "quit"})
			f.leavesAt = t.index
		}
	}
	return nil
}

// expel puts a member out for good, and tells it why.
func (n *Node) expel(id int, cause cause, reason string, kicked bool) {
	n.dismiss(n.host.followers[id].link, cause, reason)
	n.announce(&removal{id, reason, true, kicked})
}

func (n *Node) tendHost() {
	h, t := n.host, n.history.head
	h.followers[n.id].heard, h.followers[n.id].behind = n.now, n.behind()
	for _, f := range h.followers {
		if f.link.open() {
			f.heard = f.link.heard
			f.ledger.tell(&n.play.own, func(t *trail) { n.send(f.link, t, lazily) })
		}
		f.ledger.compare(&n.play.own, n.play.confirm)
	}
	n.settleDispute(false)
	stranded := !n.history.carried(func(v voter) bool { return n.live(n.followerOf(v)) })
	if !stranded && n.quitAt == never && !t.ended {
		n.dropSilent()
		n.pace()
	}
	n.countAcks()
	if n.due(h.pulseAt) || stranded != n.pulse.stranded {
		n.sendPulse(stranded)
	}
	if t.provisional && n.due(h.since+settleAfter) {
		n.announce(&milestone{settled: true})
	}
	switch {
	case t.ended:
		n.end(nil)
	case n.quitAt != never && n.history.agreed.index == t.index:
		n.stepDown("the host quit")
	case !stranded && !t.provisional:
		n.search = nil
	case n.search == nil:
		n.search = &search{since: n.now}
	}
}

func (n *Node) followerOf(v voter) *follower {
	if n.history.head.members[v.id].key == v.key {
		return n.host.followers[v.id]
	}
	return nil
}

func (n *Node) live(f *follower) bool { return f != nil && n.now-f.heard < quorumSilence }

func (n *Node) dropSilent() {
	for id, f := range n.host.followers {
		if n.history.head.members[id].present && n.due(f.heard+dropAfter) {
			n.hangUp(f.link, "silent")
			n.announce(&removal{id: id, reason: "connection lost"})
		}
	}
}

// countAcks agrees each turn that the roster before it holds. An earlier host's turn counts only
// along with one of this host's, or a later election could still pass it over.
func (n *Node) countAcks() {
	h := n.history
	before := h.agreed.index
	for h.agreed.index < h.head.index {
		needed := max(h.agreed.index+1, h.head.reign().first)
		if !h.agreed.roster.carried(func(v voter) bool {
			f := n.followerOf(v)
			return f != nil && (f.id == n.id || f.acked >= needed)
		}) {
			break
		}
		h.agree(h.agreed.index + 1)
	}
	if h.agreed.index == before {
		return
	}
	n.broadcast(&agreement{h.agreed.index}, lazily)
	for _, f := range n.host.followers {
		if f.leavesAt != 0 && f.leavesAt <= h.agreed.index {
			n.dismiss(f.link, farewell, "goodbye")
		}
	}
}

func (n *Node) sendPulse(stranded bool) {
	h, t := n.host, n.history.head
	p, misses := &pulse{stranded: stranded}, make([]int, MaxMembers)
	for id, f := range h.followers {
		if !t.members[id].present {
			continue
		}
		v := vitals{id: id, behind: f.behind, connected: n.live(f), loading: !n.hasGame(f), lagging: f.lagging}
		if f.link.open() {
			v.pingMillis = int(f.link.rtt.Milliseconds())
			if t.members[id].votes() && v.connected && !v.loading {
				p.heirs = append(p.heirs, id)
			}
		}
		p.vitals = append(p.vitals, v)
		for _, missed := range f.unreached {
			misses[missed]++
		}
	}
	slices.SortStableFunc(p.heirs, func(a, b int) int { return cmp.Compare(misses[a], misses[b]) })
	p.heirs = p.heirs[:min(len(p.heirs), maxHeirs)]
	h.pulseAt = n.now + pulseEvery
	n.broadcast(p, lazily)
	n.takePulse(p)
}

func (n *Node) hasGame(f *follower) bool {
	if f.id == n.id {
		return n.play.state == sound
	}
	return f.ledger.hasGame && !f.ledger.judged
}

// handOver takes a quitting host out of the roster, so that those who stay can carry it alone.
func (n *Node) handOver() {
	n.settleDispute(true)
	if len(n.history.head.roster.voters) == 1 {
		n.announce(&milestone{ended: true})
	} else {
		n.announce(&removal{id: n.id, reason: "quit"})
	}
}

func (n *Node) stepDown(reason string) {
	for _, f := range n.host.followers {
		n.dismiss(f.link, resigned, reason)
	}
	n.host = nil
	n.loseHost("This peer is no longer the host: " + reason + ".")
}
