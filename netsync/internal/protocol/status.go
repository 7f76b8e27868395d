package protocol

import (
	"slices"
	"time"
)

// Status returns the match as this peer sees it.
func (n *Node) Status() Status {
	p := &n.play
	s := Status{
		Phase: n.phase(), Match: n.match, Seat: NoSeat, Hosting: n.host != nil, Speed: NormalSpeed,
		Step: p.step, Hash: p.hash, AgreedStep: p.agreedStep, AgreedHash: p.agreedHash,
		HashesChecked: p.checked, HostChanges: n.changes, LongestStall: p.longestStall,
	}
	if n.history == nil {
		return s
	}
	t := n.history.head
	s.Seat, s.Players, s.LastStep, s.Paused, s.Speed = t.seat(n.id), t.players, t.lastStep, t.paused, t.speed
	for id := range t.members {
		m := &t.members[id]
		if !m.present && id != n.id && (m.key == Key{} || !t.started || t.seat(id) == NoSeat) {
			continue
		}
		v := n.pulse.of(id)
		if v == nil {
			v = &vitals{connected: true}
		}
		loading := !m.ready || v.loading
		if id == n.id {
			loading = p.state != sound
		}
		lost := id == t.host && n.guest == nil && n.host == nil && !n.ended
		s.Members = append(s.Members, Member{
			ID: id, Key: m.key, Name: m.name, Seat: t.seat(id), Self: id == n.id, Host: id == t.host && m.present,
			Connected: m.present && v.connected && !lost, Loading: loading && (m.present || id == n.id),
			Ping: time.Duration(v.pingMillis) * time.Millisecond, Behind: v.behind, Lagging: v.lagging,
		})
	}
	return s
}

func (p *pulse) of(id int) *vitals {
	if i, ok := slices.BinarySearchFunc(p.vitals, id, func(v vitals, id int) int { return v.id - id }); ok {
		return &p.vitals[i]
	}
	return nil
}

func (n *Node) phase() Phase {
	switch {
	case n.ended:
		return Ended
	case n.stranded():
		return Stranded
	case n.host == nil && n.guest == nil:
		return Reconnecting
	case n.play.state != sound:
		return Loading
	case !n.history.head.started:
		return Lobby
	}
	return Playing
}

func (n *Node) stranded() bool {
	if n.host == nil && n.search != nil {
		return n.search.stranded
	}
	return n.pulse.stranded
}

const strandedText = "Too few of the match's players can be reached. Waiting for them."

// takePulse tells the player what is new in a pulse.
func (n *Node) takePulse(p *pulse) {
	members := n.history.head.members
	for _, v := range p.vitals {
		if old := n.pulse.of(v.id); v.lagging && (old == nil || !old.lagging) && v.id < len(members) {
			n.tell(Lag, members[v.id].name, members[v.id].name+" cannot keep up.")
		}
	}
	if p.stranded && !n.pulse.stranded {
		n.tell(OnSmallSide, "", strandedText)
	}
	n.changed = n.changed || !slices.Equal(p.heirs, n.pulse.heirs)
	n.pulse = *p
}
