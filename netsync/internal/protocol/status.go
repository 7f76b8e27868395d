package protocol

import "time"

// Status returns the match as this peer sees it.
func (n *Node) Status() Status {
	p, self := &n.play, n.rep.self.id
	s := Status{
		Phase: n.phase(), Match: n.rep.match, Seat: NoSeat, Hosting: n.host != nil, Speed: NormalSpeed,
		Step: p.step, Hash: p.hash, AgreedStep: p.own.checkedStep, AgreedHash: p.own.checkedHash,
		HashesChecked: p.own.checks, HostChanges: n.rep.hostChanges, LongestStall: p.longestStall, Waiting: len(p.given),
	}
	if n.rep.log == nil {
		return s
	}
	t := n.rep.log.head
	s.Seat, s.Players, s.LastStep, s.Paused, s.Speed = t.seat(self), t.awaited(), t.lastStep, t.paused, t.speed
	s.Lineup, s.CanFork = t.lineup, s.Phase == Stranded && n.guest == nil && !n.rep.self.spectator && p.state != absent
	s.PauseBudget = time.Duration(t.pauseBudget) * time.Second
	s.Members = make([]Member, 0, len(t.members))
	for id := range t.members {
		m := &t.members[id]
		if !m.present && id != self && (m.key == Key{} || !t.started || !m.keepsName()) {
			continue
		}
		v := n.rep.health.of(id)
		if v == nil {
			v = &memberHealth{connected: true}
		}
		loading := !m.ready || v.loading
		if id == self {
			loading = p.state != inSync
		}
		lost := id == t.host && n.guest == nil && n.host == nil && !n.exit.ended
		s.Members = append(s.Members, Member{
			ID: id, Key: m.key, Name: m.name, Seat: t.seat(id), Self: id == self, Host: id == t.host && m.present,
			Connected: m.present && v.connected && !lost, Kicked: m.kicked, Loading: loading && (m.present || id == self),
			Ping: time.Duration(v.pingMillis) * time.Millisecond, Behind: v.behind, Lagging: v.lagging, PauseLeft: t.pauseLeft(id),
		})
	}
	return s
}

func (n *Node) phase() Phase {
	switch {
	case n.exit.ended:
		return Ended
	case n.stranded():
		return Stranded
	case n.host == nil && n.guest == nil:
		return Reconnecting
	case n.play.state != inSync:
		return Loading
	case !n.rep.log.head.started:
		return Lobby
	}
	return Playing
}

func (n *Node) stranded() bool {
	if n.host == nil && n.search != nil {
		return n.search.stranded
	}
	return n.rep.health.stranded
}
