package protocol

import "fmt"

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
