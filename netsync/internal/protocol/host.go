package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

const (
	healthEvery    = time.Second
	requestsEvery  = 100 * time.Millisecond // at any tempo, since it limits chat
	permanentAfter = time.Minute            // a duel's survivor then stops looking for the old host
)

// A host is the role that appends turns to the log. Its tracker, pacer and dispute decide what is
// due, and it closes the turns and sends them.
type host struct {
	clock *clock
	net   *transport
	rep   *replica
	play  *playback
	exit  *exit

	since, healthAt, meterAt, reportAt Time
	tracker                            tracker
	pacer                              pacer
	dispute                            dispute
}

func newHost(c *clock, net *transport, rep *replica, play *playback, exit *exit) *host {
	h := &host{
		clock: c, net: net, rep: rep, play: play, exit: exit, since: c.now,
		tracker: tracker{clock: c, self: rep.self.id, ownGame: &play.state},
		pacer:   pacer{clock: c, stepAt: c.now, startAt: never, endBy: never},
		dispute: dispute{clock: c, deadline: never},
	}
	for id := range rep.log.head.members {
		h.tracker.followers = append(h.tracker.followers, newFollower(id, c.now))
	}
	return h
}

func (h *host) info() *hostInfo {
	t := h.rep.log.head
	return &hostInfo{t.lineage, t.term().number, t.formerKeys()}
}

// broadcast sends every guest a message that is the same in all versions of the protocol.
func (h *host) broadcast(message codable, within time.Duration) {
	kind, body := h.net.encode(Version, message)
	for _, f := range h.tracker.followers {
		if f.link.open() {
			f.link.write(kind, body, h.clock.now+within)
		}
	}
}

// propose closes a turn, and sends it to the guests.
func (h *host) propose(c change) {
	encoded := encodeChange(c)
	if err := h.rep.accept(encoded, 0); err != nil {
		// Only a voter that lied about its log can bring this about.
		h.exit.err, h.exit.quitAt = fmt.Errorf("%w: the match's history makes no sense", ErrDropped), h.clock.now
		return
	}
	h.broadcast(&nextTurn{h.clock.driver.Milliseconds(), encoded}, 0)
}

func (h *host) receive(f *follower, message codable, dir *directory) error {
	t := h.rep.log.head
	m := &t.members[f.id]
	switch msg := message.(type) {
	case *progress:
		if msg.index > t.index {
			return errMalformed
		}
		f.acked, f.behind, f.movedAt = msg.index, msg.behind, h.clock.now
	case *hashRun:
		f.checker.receive(msg)
		f.movedAt = h.clock.now
		if f.checker.hasGame {
			h.play.shares.drop(m.key)
		}
		if f.checker.hasGame && m.present && !m.ready {
			h.propose(&readiness{f.id})
		}
	case *streamData:
		inbox := &f.inbox[msg.stream]
		if *inbox = append(*inbox, msg.data...); len(*inbox) > streamWindow {
			return fmt.Errorf(reason.TooFarAhead, streamWindow)
		}
	case *contacts:
		if len(msg.peers) == 1 && msg.peers[0].Key == m.key && dir.note(msg.peers[0], t) {
			h.broadcast(msg, lazily)
		}
	case *unreached:
		f.unreached = msg.ids
	case *goodbye:
		if m.present {
			h.propose(&removal{id: f.id, reason: reason.Quit})
			f.leavesAt = t.index
		}
	}
	return nil
}

// tick does what is due, and reports whether the host's side lacks a quorum.
func (h *host) tick() (stranded bool) {
	k, log, t := &h.tracker, h.rep.log, h.rep.log.head
	k.followers[k.self].heard, k.followers[k.self].behind = h.clock.now, h.play.behind(t)
	h.sendHashes()
	for _, f := range k.followers {
		if f.link.open() {
			f.heard = f.link.heard
		}
		f.checker.compare(&h.play.own)
	}
	h.resolveDispute(false)
	stranded = !log.hasQuorum(func(v voter) bool { return k.live(k.of(v, t)) })
	if !stranded && !h.exit.quitting() && !t.ended {
		h.dropSilent()
		h.closeTurns()
	}
	h.offerPieces()
	if k.commit(log) {
		h.broadcast(&commitIndex{log.committed.index}, lazily)
		h.releaseLeavers()
	}
	if h.clock.due(h.healthAt) || stranded != h.rep.health.stranded {
		health := k.health(t, stranded)
		h.healthAt = h.clock.now + healthEvery
		h.broadcast(health, lazily)
		h.rep.takeHealth(health)
	}
	if t.provisional && h.clock.due(h.since+permanentAfter) {
		h.propose(&milestone{permanent: true})
	}
	return stranded
}

// sendHashes gives the guests the hashes that they have not had. The last ones never wait, or the end would overtake them.
func (h *host) sendHashes() {
	t := h.rep.log.head
	if !h.clock.due(h.reportAt) && !h.play.finished(t) && !h.exit.quitting() {
		return
	}
	h.reportAt = h.clock.now + t.tempo.reportGap()
	for _, f := range h.tracker.followers {
		if !f.link.open() {
			continue
		}
		for run := f.checker.unsent(&h.play.own); run != nil; run = f.checker.unsent(&h.play.own) {
			h.net.send(f.link, run, lazily)
		}
	}
}

// closeTurns closes the requests, the steps and the milestones that the pacer finds due.
func (h *host) closeTurns() {
	p, t := &h.pacer, h.rep.log.head
	if h.meterPause(); h.clock.now >= p.requestsAt {
		if b := h.cut(requestStream, requestsPerTurn); len(b.slices) > 0 {
			h.propose(b)
			p.requestsAt = h.clock.now + requestsEvery
		}
	}
	h.clock.due(p.requestsAt)
	if !t.started && p.lobbyOver(t) {
		h.propose(&milestone{started: true})
	}
	if t.started && h.play.finished(t) {
		if h.play.caughtUp(t) && !h.dispute.open() && p.mayEnd(h.unfinished()) {
			h.propose(&milestone{ended: true})
		}
		return
	}
	interval, running := p.plan(h.rep.log, &h.tracker)
	for running && !h.play.finished(t) && h.clock.due(p.stepAt) {
		h.propose(h.cut(commandStream, commandsPerTurn))
		p.stepAt += interval
	}
}

// unfinished returns the members who have more to say, or whose last hash is not yet known to match.
func (h *host) unfinished() (late []*follower) {
	k, t := &h.tracker, h.rep.log.head
	for id, f := range k.followers {
		done := len(h.waiting(id, requestStream)) == 0 && len(t.members[id].streams[requestStream].partial) == 0 &&
			(id == k.self || f.acked == t.index && k.hasGame(f) && f.checker.equalTo > h.play.step)
		if t.members[id].present && !done {
			late = append(late, f)
		}
	}
	return late
}

// waiting returns the part of a member's stream that is not yet in turns.
func (h *host) waiting(id, stream int) []byte {
	if id == h.tracker.self {
		return h.rep.self.outbox[stream].from(h.rep.ordered(stream))
	}
	return h.tracker.followers[id].inbox[stream]
}

// cut takes the next slices of one stream of every member. If the turn has no room for all, the
// short slices go whole and the long ones share the rest.
func (h *host) cut(stream, items int) *batch {
	b, t := &batch{stream: stream}, h.rep.log.head
	share, room := streamShare, turnBudget
	if stream == commandStream { // or quicker steps would let huge orders fill every link
		share, room = t.tempo.bytes(streamShare), t.tempo.bytes(turnBudget)
	}
	for id := range t.members {
		m, waiting := &t.members[id], h.waiting(id, stream)
		if len(waiting) == 0 || !m.present || stream == commandStream && !m.votes() {
			continue
		}
		if stream == requestStream && len(m.streams[stream].partial) == 0 && waiting[0] == itemPause && !t.mayPause(id) {
			waiting[0] = itemPauseRefused // it cannot be left out, since its bytes have offsets
		}
		if size, ok := m.streams[stream].fit(waiting[:min(len(waiting), share)], items); ok {
			b.slices = append(b.slices, slice{id, waiting[:size]})
		} else {
			h.expel(id, dropped, fmt.Sprintf(reason.LongCommand, maxItem), false)
		}
	}
	slices.SortStableFunc(b.slices, func(a, b slice) int { return cmp.Compare(len(a.data), len(b.data)) })
	for i := range b.slices {
		s := &b.slices[i]
		s.data = s.data[:min(len(s.data), room/(len(b.slices)-i))]
		room -= len(s.data)
		if inbox := &h.tracker.followers[s.from].inbox[stream]; s.from != h.tracker.self {
			*inbox = (*inbox)[len(s.data):]
		}
	}
	slices.SortFunc(b.slices, func(a, b slice) int { return cmp.Compare(a.from, b.from) })
	return b
}

// resolveDispute closes a verdict if one is due, and drops those who have lost too many.
func (h *host) resolveDispute(force bool) {
	t := h.rep.log.head
	v := h.dispute.verdict(t, &h.tracker, &h.play.own, force)
	if v == nil {
		return
	}
	h.propose(v)
	h.rep.desyncs.judge(h.play)
	for _, b := range v.ballots {
		if b.hash == v.hash {
			continue
		}
		h.tracker.followers[b.id].checker.judged = true
		if m := &t.members[b.id]; m.strikes >= maxStrikes && m.present {
			h.dropDiverged(b.id, fmt.Sprintf(reason.KeptDiverging, m.strikes))
		}
	}
}
