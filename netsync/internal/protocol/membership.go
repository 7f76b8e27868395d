package protocol

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

const dropAfter = linkSilence

// firstTable returns the table of a new match, whose only member is its host.
func firstTable(plan Plan, seats int, self *local) (*table, error) {
	t := &table{
		step: plan.Step, lastStep: plan.LastStep, seats: seats, members: make([]member, seats),
		players: cmp.Or(plan.Players, seats), speed: cmp.Or(plan.Speed, NormalSpeed), manualStart: plan.ManualStart,
		tempo: tempo(plan.Identity.StepTime),
	}
	if plan.Lineup {
		t.lineup = firstLineup(seats)
	}
	switch {
	case t.players < 0 || t.players > seats:
		return nil, fmt.Errorf("%w: %d players, and the game has seats for %d", ErrInvalid, t.players, seats)
	case plan.Step < 0 || plan.LastStep < 0 || plan.LastStep > maxCount || plan.LastStep != 0 && plan.LastStep < plan.Step:
		return nil, fmt.Errorf("%w: the match starts after step %d, and cannot end at step %d", ErrInvalid, plan.Step, plan.LastStep)
	}
	if err := checkSpeed(t.speed); err != nil {
		return nil, err
	}
	var err error
	if t.pauseBudget, err = pauseSeconds(max(0, cmp.Or(plan.PauseBudget, DefaultPauseBudget))); err != nil {
		return nil, err
	}
	for seat, name := range plan.Names[:min(seats, len(plan.Names))] {
		t.members[seat] = member{name: Clean(name, MaxName), resumed: name != ""}
	}
	t.readOwners(plan.Marks)
	a := self.applicant()
	switch proven := t.provenSeat(self.Key, self.prove(t.formerKeys()), func(int) bool { return true }); {
	case plan.Dedicated || seats == 0:
		t.host = seats
	case proven != NoSeat:
		t.host, a.name = proven, t.members[proven].resumedName(a.name)
	default:
		t.host = t.freeSeat(a.name)
	}
	a.name = t.uniqueName(t.host, a.name)
	(&admission{t.host, self.Key, a}).apply(t, nil)
	t.members[t.host].ready = true
	t.terms = []term{{number: nextTerm(0, t.host), step: t.step}}
	t.match = self.matchID(0)
	t.deriveVoters()
	return t, nil
}

// place returns the id that a peer gets, or why it gets none. It may have proved a seat to be its own.
func (t *table) place(key Key, r *joinRequest, version, proven int, game string, rules int) (int, *dismissal) {
	if r.game != Clean(game, maxGameName) {
		return 0, &dismissal{otherGame, fmt.Sprintf(reason.OtherGame, game, r.game)}
	}
	if r.rules < rules {
		return 0, &dismissal{otherRules, fmt.Sprintf(reason.OtherRules, rules, r.rules)}
	}
	if version < 2 && !t.tempo.usual() {
		return 0, &dismissal{refused, fmt.Sprintf(reason.NeedsStepTime, t.tempo.stepTime())}
	}
	if r.rules == rules && r.tempo.stepTime() != t.tempo.stepTime() { // newer rules may have another
		return 0, &dismissal{otherStepTime, fmt.Sprintf(reason.OtherStepTime, t.tempo.stepTime(), r.tempo.stepTime())}
	}
	if version < 2 && len(t.lineup) > 0 {
		return 0, &dismissal{refused, reason.NeedsLineup}
	}
	if id := t.find(key); id >= 0 {
		switch m := &t.members[id]; {
		case m.barred != "" && m.session == r.session && m.strikes >= maxStrikes:
			return 0, &dismissal{diverged, m.barred}
		case m.kicked || m.barred != "" && m.session == r.session:
			return 0, &dismissal{dropped, m.barred}
		case r.spectator && t.seat(id) != NoSeat:
			return 0, &dismissal{refused, reason.NameHasSeat}
		case !r.spectator && m.spectator:
			return 0, &dismissal{refused, reason.NameIsSpectators}
		case t.closed(id) && t.spareSeat() == NoSeat:
			return 0, &dismissal{refused, reason.NoFreeSeat}
		}
		return id, nil
	}
	if slices.Contains(t.kicked, key) {
		return 0, &dismissal{dropped, reason.Kicked}
	}
	if !r.spectator {
		if proven != NoSeat {
			return proven, nil
		}
		if seat := t.freeSeat(r.name); seat != NoSeat {
			return seat, nil
		}
		return 0, &dismissal{refused, reason.NoFreeSeat}
	}
	if len(t.members) < MaxMembers {
		return len(t.members), nil
	}
	if i := slices.IndexFunc(t.members[t.seats:], func(m member) bool { return m.spectator && !m.present }); i >= 0 {
		return t.seats + i, nil
	}
	return 0, &dismissal{refused, fmt.Sprintf(reason.TooManyPeers, MaxMembers)}
}

// freeSeat returns the id for a new player, or [NoSeat]. Once the match has started, a seat that
// anyone has played is that player's alone.
func (t *table) freeSeat(name string) int {
	unclaimed := func(m member) bool { return m.key == Key{} }
	stem, _ := numbered(name)
	for _, suits := range []func(m member) bool{
		func(m member) bool {
			return unclaimed(m) && m.resumed && m.name == name && (stem != PlayerName || m.former == Key{})
		},
		func(m member) bool { return unclaimed(m) && !m.resumed },
		func(m member) bool { return !m.present && !unclaimed(m) && (!t.started || m.told == lockstep.Vacant) },
		func(m member) bool { return unclaimed(m) && !t.started },
	} {
		for id, m := range t.members[:t.seats] {
			if suits(m) && !t.closed(id) {
				return id
			}
		}
	}
	return NoSeat
}

// onJoin admits the peer on a link and welcomes it, or refuses it.
func (h *host) onJoin(l *link, r *joinRequest, game string, rules int, dir *directory) {
	if h.exit.quitting() || l.busy() {
		return
	}
	k, t := &h.tracker, h.rep.log.head
	// In the lobby, a seat's owner takes it back from a guest who cannot prove it. That one is placed anew.
	proven := t.provenSeat(l.key, r.proofs, func(seat int) bool {
		m := &t.members[seat]
		return m.key == Key{} || !t.started && seat != k.self && !(m.present && k.followers[seat].proven)
	})
	id, refusal := t.place(l.key, r, l.version, proven, game, rules)
	if refusal != nil {
		h.net.dismiss(l, refusal.cause, refusal.reason)
		return
	}
	if id == proven && t.members[id].key != l.key && t.members[id].votes() &&
		!slices.Equal(h.rep.log.committed.voters.list, t.voters.list) {
		return // it will ask again: a quorum could not commit the loss of several voters at once
	}
	if id == proven {
		r.name = t.members[id].resumedName(r.name)
	}
	if id == len(k.followers) {
		k.followers = append(k.followers, newFollower(id, h.clock.now))
	}
	old, f := k.followers[id], newFollower(id, h.clock.now)
	if old.link != l && t.find(l.key) == id && t.members[id].session != r.session {
		h.net.dismiss(old.link, dropped, reason.JoinedAgain)
	} else if old.link != l {
		h.net.hangUp(old.link, reason.Replaced)
	}
	f.lag, f.proven, k.followers[id] = old.lag, id == proven || old.proven && t.find(l.key) == id, f
	h.admit(id, l.key, r.applicant)
	if peer := (Peer{l.key, r.contact}); dir.note(peer, t) {
		h.broadcast(&contacts{[]Peer{peer}}, lazily)
	}

	f.link, l.keepAlive = l, true
	if f.checker.sendFrom = r.hashesFrom; !r.hasGame {
		f.checker.sendFrom = h.play.step
	}
	h.net.send(l, &welcome{*h.info(), h.rep.log.catchUp(r.last)}, 0)
	h.net.send(l, &contacts{append(dir.peers(t, k.self, mayReturn), h.rep.self.Peer)}, 0)
	h.net.send(l, &h.rep.health, 0)
	h.healthAt = min(h.healthAt, h.clock.now+healthEvery/4)
}

// admit proposes an admission, unless the table says as much already. A member keeps its name.
func (h *host) admit(id int, key Key, a applicant) {
	t := h.rep.log.head
	if t.find(key) == id {
		m := &t.members[id]
		if a.name = m.name; m.present && m.session == a.session &&
			a.offsets[commandStream] <= m.streams[commandStream].offset && a.offsets[requestStream] <= m.streams[requestStream].offset {
			return
		}
	}
	a.name = t.uniqueName(id, a.name)
	h.propose(&admission{id, key, a})
}

// expel puts a member out for good, and tells it why.
func (h *host) expel(id int, cause cause, why string, kicked bool) {
	h.net.dismiss(h.tracker.followers[id].link, cause, why)
	h.propose(&removal{id, why, true, kicked})
}

// dropDiverged expels a member that keeps losing desync votes. The host itself hands over instead.
func (h *host) dropDiverged(id int, why string) {
	if id != h.tracker.self {
		h.expel(id, diverged, why, false)
	} else if h.exit.begin(h.clock.now, (&dismissal{diverged, why}).err()) {
		h.handOver()
	}
}

// drop removes a member that cannot be reached. It may come back.
func (h *host) drop(f *follower) {
	h.net.hangUp(f.link, reason.Silent)
	h.propose(&removal{id: f.id, reason: reason.ConnectionLost})
}

func (h *host) dropSilent() {
	for id, f := range h.tracker.followers {
		if h.rep.log.head.members[id].present && h.clock.overdue(f.heard+dropAfter) {
			h.drop(f)
		}
	}
}

// releaseLeavers lets go the guests who quit, once their removals are committed.
func (h *host) releaseLeavers() {
	for _, f := range h.tracker.followers {
		if f.leavesAt != 0 && f.leavesAt <= h.rep.log.committed.index {
			h.net.dismiss(f.link, farewell, reason.Goodbye)
		}
	}
}

// handOver takes a quitting host out of the voters, so that those who stay have a quorum without it.
func (h *host) handOver() {
	h.resolveDispute(true)
	if len(h.rep.log.head.voters.list) == 1 {
		h.propose(&milestone{ended: true})
	} else {
		h.propose(&removal{id: h.tracker.self, reason: reason.Quit})
	}
}

// takeOver begins the term that this peer has won, without the old host unless that voted too.
func (h *host) takeOver(voted func(voter) bool) {
	self, t := &h.rep.self, h.rep.log.head
	old := t.host
	h.propose(&takeover{id: self.id, term: h.rep.term})
	h.admit(self.id, self.Key, self.applicant())
	if t.members[old].present && !voted(voter{old, t.members[old].key}) {
		h.drop(h.tracker.followers[old])
	}
}

// fork goes on as a new match, with only the peers who follow this one.
func (h *host) fork(duel bool) {
	self, t, term := &h.rep.self, h.rep.log.head, h.rep.claimTerm(0)
	h.propose(&takeover{self.id, term, self.matchID(term), duel})
	h.admit(self.id, self.Key, self.applicant())
	for id, f := range h.tracker.followers {
		if id != self.id && t.members[id].present && (!f.link.open() || !h.tracker.live(f)) {
			h.drop(f)
		}
	}
	h.rep.log.commit(t.index)
	h.broadcast(&commitIndex{t.index}, 0)
}
