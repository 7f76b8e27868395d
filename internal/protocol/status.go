package protocol

import (
	"fmt"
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

// accept adds a turn to the history, and acts on what it says.
func (n *Node) accept(encoded []byte, due Time) error {
	t := n.history.head
	wasStarted := t.started
	turn, err := n.history.add(encoded)
	if err != nil {
		return err
	}
	turn.due, turn.commands = due, n.ordered(commandLane)
	switch c := turn.change.(type) {
	case *batch:
		for _, r := range turn.requests {
			n.onRequest(t.members[r.from].name, r)
		}
	case *admission:
		if n.changed = true; c.key != n.cfg.Self.Key {
			n.tell(Joined, c.name, c.name+" joined.")
		}
	case *removal:
		if n.changed = true; c.id != n.id {
			n.tell(Left, t.members[c.id].name, fmt.Sprintf("%s left: %s.", t.members[c.id].name, c.reason))
		}
	case *takeover:
		n.noticeHost()
	case *speedChange:
		n.tell(Pace, "", fmt.Sprintf("The speed is now %s times real time.", times(c.speed)))
	case *milestone:
		if t.started && !wasStarted {
			n.tell(Started, "", "The match has started.")
		}
	case *verdict:
		n.onVerdict(c)
	}
	return nil
}

func (n *Node) onRequest(name string, r request) {
	switch r.kind {
	case itemChat:
		n.tell(Chat, name, Clean(string(r.body), MaxChat))
	case itemPause:
		n.tell(Pace, name, name+" paused the match.")
	case itemResume:
		n.tell(Pace, name, name+" resumed the match.")
	case itemFindings:
		if f := new(Findings); r.from != n.id && decode(r.body, f) == nil {
			f.Peer = name
			n.addFindings(f, nil, nil)
		}
	}
}

// noticeHost catches up with whose match the history now is, and who hosts it.
func (n *Node) noticeHost() {
	t := n.history.head
	if t.match != n.match {
		if t.forks > n.forks && n.hostKey != (Key{}) {
			n.tell(Forked, "", fmt.Sprintf("This side goes on as a fork, match %016x.", t.match))
		}
		n.parentEpoch, n.epoch = n.epoch, 0
	}
	n.match, n.forks, n.epoch, n.changed = t.match, t.forks, max(n.epoch, t.reign().epoch), true
	host := &t.members[t.host]
	if host.key != n.hostKey && n.hostKey != (Key{}) {
		n.changes++
		n.tell(NewHost, host.name, host.name+" is the host now.")
	}
	n.hostKey = host.key
}

// adopt brings the history up to another peer's.
func (n *Node) adopt(u *catchUp) error {
	if u.table == nil {
		if n.history == nil {
			return errMalformed
		}
		for _, encoded := range u.turns {
			if err := n.accept(encoded, 0); err != nil {
				return err
			}
		}
		n.history.agree(u.agreed)
		return nil
	}
	h := newHistory(u.table)
	for _, encoded := range u.turns {
		if _, err := h.add(encoded); err != nil {
			return err
		}
	}
	old := n.history
	n.history = h
	if old != nil {
		n.rewind(old.head.lastSharedStep(h.head))
	}
	n.dropGame()
	n.noticeHost()
	return nil
}
