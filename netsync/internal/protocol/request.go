package protocol

import (
	"fmt"
	"strconv"
)

// Command gives a command for this peer's seat. Once accepted it runs exactly once on every peer,
// after this peer's earlier ones, provided that this peer stays in the match.
func (n *Node) Command(now Time, data []byte) error {
	if !n.ended && (n.history == nil || n.history.head.seat(n.id) == NoSeat) {
		return ErrNoSeat
	}
	return n.command(now, itemCommand, data)
}

// HostCommand gives a command that only the host can give. It is void if the host changes first.
func (n *Node) HostCommand(now Time, data []byte) error {
	if err := n.asHost(); err != nil {
		return err
	}
	return n.command(now, itemHostCommand, data)
}

func (n *Node) command(now Time, kind byte, data []byte) error {
	n.advance(now)
	if len(data) > maxItem {
		return fmt.Errorf("%w: a command of %d bytes, and the limit is %d", ErrTooLarge, len(data), maxItem)
	}
	err := n.queue(commandLane, kind, data)
	if err == nil {
		n.play.given = append(n.play.given, given{n.outbox[commandLane].end(), n.clock})
	}
	return err
}

func (n *Node) queue(lane int, kind byte, body []byte) error {
	if n.ended || n.quitAt != never {
		return ErrEnded
	}
	return n.outbox[lane].add(kind, body, n.ordered(lane))
}

// Chat says a line to everyone.
func (n *Node) Chat(text string) error {
	if len(text) > MaxChat {
		return fmt.Errorf("%w: a line of %d bytes, and the limit is %d", ErrTooLarge, len(text), MaxChat)
	}
	if text = Clean(text, MaxChat); text == "" {
		return fmt.Errorf("%w: an empty line", ErrInvalid)
	}
	return n.queue(requestLane, itemChat, []byte(text))
}

// Pause pauses or resumes the match. Anyone but a spectator can.
func (n *Node) Pause(paused bool) error {
	switch {
	case n.spectator:
		return ErrNoSeat
	case paused:
		return n.queue(requestLane, itemPause, nil)
	}
	return n.queue(requestLane, itemResume, nil)
}

func (n *Node) asHost() error {
	switch {
	case n.ended || n.quitAt != never:
		return ErrEnded
	case n.host == nil:
		return ErrNotHost
	}
	return nil
}

// Start ends the lobby without waiting for more players.
func (n *Node) Start() error {
	err := n.asHost()
	if err == nil && !n.history.head.started {
		n.announce(&milestone{started: true})
	}
	return err
}

// SetSpeed sets the pace, in thousandths of real time.
func (n *Node) SetSpeed(speed int) error {
	if err := n.asHost(); err != nil {
		return err
	}
	if err := checkSpeed(speed); err != nil {
		return err
	}
	n.announce(&speedChange{speed})
	n.host.stepAt = min(n.host.stepAt, n.now+n.history.head.interval())
	return nil
}

func checkSpeed(speed int) error {
	if speed < MinSpeed || speed > MaxSpeed {
		return fmt.Errorf("%w: the speed must be from %s to %s times real time", ErrInvalid, times(MinSpeed), times(MaxSpeed))
	}
	return nil
}

//determinism:allow only for messages to the player
func times(speed int) string { return strconv.FormatFloat(float64(speed)/NormalSpeed, 'f', -1, 64) }

// Kick puts out the member with this id. Its key cannot come back.
func (n *Node) Kick(id int) error {
	if err := n.asHost(); err != nil {
		return err
	}
	if members := n.history.head.members; id < 0 || id >= len(members) || id == n.id || members[id].key == (Key{}) {
		return fmt.Errorf("%w: no other peer has the id %d", ErrInvalid, id)
	}
	n.expel(id, dropped, "kicked by the host", true)
	return nil
}

// Fork lets a stranded peer go on in a match with a new id. A stranded host takes its guests along,
// and decides for them. Where there is no host, those who call Fork find each other.
func (n *Node) Fork() error {
	switch {
	case n.ended || n.quitAt != never:
		return ErrEnded
	case !n.stranded():
		return fmt.Errorf("%w: this peer is not stranded", ErrInvalid)
	case n.guest != nil:
		return ErrNotHost
	case n.host != nil:
		n.fork(false)
	case !n.search.willing:
		n.search.willing, n.search.willingSince, n.search.helloAt = true, n.now, n.now
	}
	return nil
}

// Quit leaves the match. A guest waits until its leaving is agreed, and a host hands over.
func (n *Node) Quit() {
	if n.quitAt != never {
		return
	}
	switch n.quitAt = n.now + goodbyeWait; {
	case n.host != nil:
		n.handOver()
	case n.guest != nil:
		n.report()
		n.send(n.guest.link, &goodbye{}, 0)
	default:
		n.end(nil)
	}
}
