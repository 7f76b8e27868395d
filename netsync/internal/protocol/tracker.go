package protocol

import (
	"cmp"
	"slices"
	"time"
)

const (
	quorumSilence = 1500 * time.Millisecond // a guest that is silent for longer is not on the host's side
	maxSuccessors = 3
)

// A follower is what the host knows of one member beyond the table.
type follower struct {
	id        int
	link      *link
	heard     Time
	movedAt   Time  // when it last made progress
	acked     int64 // the last turn that it holds
	inbox     [streamCount][]byte
	checker   hashChecker
	unreached []int
	proven    bool  // it has shown the former key of its seat
	leavesAt  int64 // the turn that removes it at its own wish, or 0
	lag
}

func newFollower(id int, now Time) *follower {
	return &follower{id: id, heard: now, movedAt: now, lag: lag{budget: maxSlowDown, leftBehind: true}}
}

// A tracker holds the host's followers, and says what follows from their progress.
type tracker struct {
	clock     *clock
	self      int
	ownGame   *gameState
	followers []*follower // by id; the host has one too, with no link
}

// on returns the follower at the other end of a link that is open, or nil.
func (k *tracker) on(l *link) *follower {
	if i := slices.IndexFunc(k.followers, func(f *follower) bool { return f.link == l }); i >= 0 && l.open() {
		return k.followers[i]
	}
	return nil
}

// of returns a voter's follower, or nil if its place has passed to another peer.
func (k *tracker) of(v voter, t *table) *follower {
	if t.members[v.id].key == v.key {
		return k.followers[v.id]
	}
	return nil
}

func (k *tracker) live(f *follower) bool {
	return f != nil && k.clock.now-f.heard < quorumSilence+k.clock.slack
}

func (k *tracker) hasGame(f *follower) bool {
	if f.id == k.self {
		return *k.ownGame == inSync
	}
	return f.checker.hasGame && !f.checker.judged
}

// commit commits each turn that a quorum of the voters before it holds, and reports whether there
// was one. An earlier host's turn counts only along with one of this host's, or a later election
// could still pass it over.
func (k *tracker) commit(log *turnLog) bool {
	before := log.committed.index
	for log.committed.index < log.head.index {
		needed := max(log.committed.index+1, log.head.term().first)
		if !log.committed.voters.hasQuorum(func(v voter) bool {
			f := k.of(v, log.head)
			return f != nil && (f.id == k.self || f.acked >= needed)
		}) {
			break
		}
		log.commit(log.committed.index + 1)
	}
	return log.committed.index != before
}

// health says how each member is doing. The successors are the voters whom the fewest cannot reach.
func (k *tracker) health(t *table, stranded bool) *health {
	h, misses := &health{stranded: stranded}, make([]int, MaxMembers)
	for id, f := range k.followers {
		if !t.members[id].present {
			continue
		}
		m := memberHealth{id: id, behind: f.behind, connected: k.live(f), loading: !k.hasGame(f), lagging: f.lagging}
		if f.link.open() {
			m.pingMillis = int(f.link.rtt.Milliseconds())
			if t.members[id].votes() && m.connected && !m.loading {
				h.successors = append(h.successors, id)
			}
		}
		h.members = append(h.members, m)
		for _, missed := range f.unreached {
			misses[missed]++
		}
	}
	slices.SortStableFunc(h.successors, func(a, b int) int { return cmp.Compare(misses[a], misses[b]) })
	h.successors = h.successors[:min(len(h.successors), maxSuccessors)]
	return h
}

// isDonor reports whether the host may take a game from a follower. A spectator's is never taken.
func (k *tracker) isDonor(f *follower, t *table) bool {
	return f != nil && t.members[f.id].votes() && k.hasGame(f) && k.live(f)
}

// donor returns the link of the donor that is least behind, or nil.
func (k *tracker) donor(links []*link, t *table) (best *link) {
	least := 0
	for _, l := range links {
		if f := k.on(l); k.isDonor(f, t) && (best == nil || f.behind < least) {
			best, least = l, f.behind
		}
	}
	return best
}

// forgetAbsentHashes keeps the followers who are gone from outvoting the host again.
func (k *tracker) forgetAbsentHashes() {
	for _, f := range k.followers {
		if !f.link.open() {
			f.checker = hashChecker{}
		}
	}
}
