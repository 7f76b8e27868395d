package protocol

import (
	"fmt"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

// Command gives a command for this peer's seat. Once accepted it runs exactly once on every peer,
// after this peer's earlier ones, provided that this peer stays in the match.
func (n *Node) Command(now Time, data []byte) error {
	if !n.exit.ended && (n.rep.log == nil || n.rep.log.head.seat(n.rep.self.id) == NoSeat) {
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
	n.clock.advance(now)
	if len(data) > maxItem {
		return fmt.Errorf("%w: a command of %d bytes, and the limit is %d", ErrTooLarge, len(data), maxItem)
	}
	err := n.queue(commandStream, kind, data)
	if err == nil {
		n.play.given = append(n.play.given, given{n.rep.self.outbox[commandStream].end(), n.clock.driver})
	}
	return err
}

func (n *Node) queue(stream int, kind byte, body []byte) error {
	if err := n.exit.check(); err != nil {
		return err
	}
	return n.rep.self.outbox[stream].add(kind, body, n.rep.ordered(stream))
}

// Chat says a line to everyone.
func (n *Node) Chat(text string) error {
	if len(text) > MaxChat {
		return fmt.Errorf("%w: a line of %d bytes, and the limit is %d", ErrTooLarge, len(text), MaxChat)
	}
	if text = Clean(text, MaxChat); text == "" {
		return fmt.Errorf("%w: an empty line", ErrInvalid)
	}
	return n.queue(requestStream, itemChat, []byte(text))
}

func (n *Node) asHost() error {
	if err := n.exit.check(); err != nil || n.host != nil {
		return err
	}
	return ErrNotHost
}

// Start ends the lobby without waiting for more players.
func (n *Node) Start() error {
	err := n.asHost()
	if err == nil && !n.rep.log.head.started {
		n.host.propose(&milestone{started: true})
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
	n.host.propose(&speedChange{speed})
	n.host.pacer.hasten(n.rep.log.head)
	return nil
}

func checkSpeed(speed int) error {
	if speed < MinSpeed || speed > MaxSpeed {
		return fmt.Errorf("%w: the speed must be from %s times real time", ErrInvalid, speedRange)
	}
	return nil
}

// Kick puts out the member with this id. Its key cannot come back.
func (n *Node) Kick(id int) error {
	if err := n.asHost(); err != nil {
		return err
	}
	if members := n.rep.log.head.members; id < 0 || id >= len(members) || id == n.rep.self.id || members[id].key == (Key{}) {
		return fmt.Errorf("%w: no other peer has the id %d", ErrInvalid, id)
	}
	n.host.expel(id, dropped, reason.Kicked, true)
	return nil
}

// Fork lets a stranded peer go on in a match with a new id. A stranded host takes its guests along,
// and decides for them. Where there is no host, those who call Fork find each other.
func (n *Node) Fork() error {
	switch err := n.exit.check(); {
	case err != nil:
		return err
	case !n.stranded():
		return fmt.Errorf("%w: this peer is not stranded", ErrInvalid)
	case n.guest != nil:
		return ErrNotHost
	case n.host != nil:
		n.host.fork(false)
	default:
		n.search.offerToFork()
	}
	return nil
}

// Quit leaves the match. A guest waits until its leaving is committed, and a host hands over.
func (n *Node) Quit() { n.quit(nil) }
