package protocol

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

func (n *Node) onFollow(l *link, f *follow) {
	if n.host == nil || n.quitAt != never || len(l.out) > busyBacklog {
		return
	}
	id, refusal := n.place(l.key, f)
	if refusal != nil {
		n.dismiss(l, refusal.cause, refusal.reason)
		return
	}
	h, t := n.host, n.history.head
	if id == len(h.followers) {
		h.followers = append(h.followers, n.newFollower(id))
	}
	old, seat := h.followers[id], n.newFollower(id)
	if old.link != l && id < len(t.members) && t.members[id].session != f.session {
		n.dismiss(old.link, dropped, "the same player joined again from elsewhere")
	} else if old.link != l {
		n.hangUp(old.link, "replaced")
	}
	seat.laggard, h.followers[id] = old.laggard, seat
	n.admit(id, l.key, f.applicant)
	if peer := (Peer{l.key, f.contact}); n.note(peer) {
		n.broadcast(&contacts{[]Peer{peer}}, lazily)
	}

	seat.link, l.follower, l.beating = l, seat, true
	if seat.ledger.sendFrom = f.hashesFrom; !f.hasGame {
		seat.ledger.sendFrom = n.play.step
	}
	n.send(l, &welcome{n.here(), n.history.catchUp(f.last)}, 0)
	n.send(l, &contacts{append(n.Directory().Peers, n.cfg.Self)}, 0)
	n.send(l, &n.pulse, 0)
	h.pulseAt = min(h.pulseAt, n.now+pulseEvery/4)
}

// admit announces an admission, unless the table says as much already.
func (n *Node) admit(id int, key Key, a applicant) {
	if t := n.history.head; id < len(t.members) {
		m := &t.members[id]
		if m.present && m.key == key && m.session == a.session &&
			a.offsets[commandLane] <= m.lanes[commandLane].offset && a.offsets[requestLane] <= m.lanes[requestLane].offset {
			return
		}
	}
	n.announce(&admission{id, key, a})
}

// place returns the id that a peer gets, or why it gets none.
func (n *Node) place(key Key, f *follow) (int, *dismissal) {
	t, game := n.history.head, n.cfg.Game
	if f.game != Clean(game.Name, maxGameName) {
		return 0, &dismissal{otherGame, fmt.Sprintf("the host plays %q, and the guest %q", game.Name, f.game)}
	}
	if f.rules != game.Rules {
		return 0, &dismissal{otherRules, fmt.Sprintf("the host has rules %d, and the guest rules %d", game.Rules, f.rules)}
	}
	if id := t.find(key); id >= 0 {
		switch m := &t.members[id]; {
		case m.kicked || m.barred != "" && m.session == f.session:
			return 0, &dismissal{dropped, m.barred}
		case f.spectator && t.seat(id) != NoSeat:
			return 0, &dismissal{refused, "this name has a seat in the match: to spectate, use another"}
		case !f.spectator && m.spectator:
			return 0, &dismissal{refused, "this name is a spectator's: to play, use another"}
		}
		return id, nil
	}
	if !f.spectator {
		if seat := t.freeSeat(f.name); seat != NoSeat {
			return seat, nil
		}
		return 0, &dismissal{refused, "every seat is taken, but there is room to spectate"}
	}
	if len(t.members) < MaxMembers {
		return len(t.members), nil
	}
	if i := slices.IndexFunc(t.members[t.seats:], func(m member) bool { return m.spectator && !m.present }); i >= 0 {
		return t.seats + i, nil
	}
	return 0, &dismissal{refused, fmt.Sprintf("the match has reached its limit of %d peers", MaxMembers)}
}

// freeSeat returns the seat for a newcomer, or [NoSeat]. Once the match has started, a seat that
// anyone has played is that player's alone.
func (t *table) freeSeat(name string) int {
	unclaimed := func(m member) bool { return m.key == Key{} }
	for _, suits := range []func(m member) bool{
		func(m member) bool { return unclaimed(m) && m.resumed && m.name == name },
		func(m member) bool { return unclaimed(m) && !m.resumed },
		func(m member) bool { return !m.present && !unclaimed(m) && (!t.started || m.told == lockstep.Vacant) },
		func(m member) bool { return unclaimed(m) && !t.started },
	} {
		if seat := slices.IndexFunc(t.members[:t.seats], suits); seat >= 0 {
			return seat
		}
	}
	return NoSeat
}
