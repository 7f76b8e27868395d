package soak

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

const (
	recoveryTime = 45 * time.Second // after the faults stop, for the match to move and end
	endTime      = 2 * time.Minute  // for which the end waits for a peer that claims to make progress
	forkAfter    = 10 * time.Second
	lookEvery    = 500 * time.Millisecond
	maxRivalry   = 4 * time.Second // two hosts of one match may both step until one sees that it is cut off
)

// watchHosts checks that only one side of a split goes on with the match.
func (s *schedule) watchHosts() {
	var stepping []uint64
	rivals := false
	for _, p := range s.alive() {
		if status := p.Node.Status(); status.Hosting && status.Phase == protocol.Playing {
			rivals = rivals || slices.Contains(stepping, status.Match)
			stepping = append(stepping, status.Match)
		}
	}
	if !rivals {
		s.rivalSince = s.Now
	} else if s.Now-s.rivalSince > maxRivalry && s.failure == nil {
		s.failure = fmt.Errorf("two hosts went on with the same match from %v to %v", s.rivalSince, s.Now)
	}
	s.After(lookEvery, s.watchHosts)
}

// calm stops the faults, and has the match ended once every command has run.
func (s *schedule) calm() error {
	s.mend()
	s.playing = false
	for _, p := range s.alive() {
		p.JobTime, p.Download = time.Millisecond, 1<<20
	}
	for calmFrom, steadyFrom := s.Now, s.Now; len(s.alive()) > 0; s.Run(lookEvery) {
		alive := s.alive()
		if slices.ContainsFunc(alive, func(p *Peer) bool { return !p.caughtUp() }) {
			steadyFrom = s.Now
		}
		limit := recoveryTime
		if s.hasLiar && !slices.ContainsFunc(alive, func(p *Peer) bool { return p.Game() == nil || !p.Game().Over() }) {
			limit += endTime
		}
		if s.Now-calmFrom > limit {
			return fmt.Errorf("the match did not move again: %s", describe(alive))
		}
		for _, p := range alive {
			// Each request is refused on the peers that it is not for.
			switch status := p.Node.Status(); {
			case status.Phase == protocol.Lobby:
				_ = p.Node.Start()
			case status.Phase == protocol.Stranded && s.reckless && s.Now-calmFrom > forkAfter:
				if _ = p.Node.Fork(); !p.hasGame() && s.Now-calmFrom > 2*forkAfter {
					p.stopped = s.Now // it cannot go on by itself, and all whom it knew are lost
					p.Node.Quit()
				}
			case status.Paused:
				_ = p.Node.Pause(false)
			case s.Now-steadyFrom > calmTime:
				_ = p.Node.HostCommand(s.Now, nil)
			}
		}
	}
	return nil
}

func (p *Peer) hasGame() bool {
	return !p.spectator && slices.ContainsFunc(p.Node.Status().Members, func(m protocol.Member) bool { return m.Self && !m.Loading })
}

// caughtUp reports whether a peer is playing, and its last command has run. One that ran in a fork
// that the peer has left does not count, since it is to run again.
func (p *Peer) caughtUp() bool {
	return p.Node.Status().Phase == protocol.Playing && p.ran >= p.Given &&
		(p.Given == 0 || p.followedFork || slices.Contains(p.Game().tags, p.Tag(p.Given)))
}

func describe(peers []*Peer) (text string) {
	for _, p := range peers {
		status := p.Node.Status()
		text += fmt.Sprintf("[%s is %s at step %d, and %d of its %d commands ran]", p.Name, status.Phase,
			status.Step, p.ran, p.Given)
	}
	return text
}

// verdict checks every peer once the match is over.
func (s *schedule) verdict() error {
	ends := map[uint64]*Peer{} // by match
	for _, p := range s.Peers {
		status, err := p.Node.Status(), p.Node.Err()
		s.Digest = s.Digest*31 + status.Hash + uint64(p.Sent)
		s.count(p, status)
		switch {
		case p.dishonest:
			continue
		case p.Record.Broken:
			return fmt.Errorf("%s recorded steps out of order", p.Name)
		case !s.restarted && slices.ContainsFunc(p.Saw(protocol.Rewound), func(e protocol.Event) bool { return e.Committed }):
			return fmt.Errorf("%s had to take back a committed step", p.Name)
		case s.corruptions == 0 && slices.ContainsFunc(p.Saw(protocol.Desync), blamesAnHonestPeer):
			return fmt.Errorf("%s reported a desync where there was none", p.Name)
		case p.stopped != 0 || s.excused(p, err):
			continue
		case err != nil:
			return fmt.Errorf("%s failed: %w", p.Name, err)
		case !p.Game().Over():
			if !s.reckless && !p.spectator {
				return fmt.Errorf("%s stopped at step %d, before the end", p.Name, status.Step)
			}
			continue // the last player quit
		}
		if ends[status.Match] == nil {
			ends[status.Match] = p
		}
		other := ends[status.Match]
		if theirs := other.Node.Status(); theirs.Step != status.Step || theirs.Hash != status.Hash {
			return fmt.Errorf("%s ended on step %d with hash %016x, and %s on step %d with %016x",
				p.Name, status.Step, status.Hash, other.Name, theirs.Step, theirs.Hash)
		}
		if err := s.checkCommands(p, status); err != nil {
			return err
		}
	}
	return nil
}

func blamesAnHonestPeer(e protocol.Event) bool {
	return !e.Report.Decided || slices.ContainsFunc(e.Report.Sides, func(s protocol.Side) bool {
		return s.Hash != e.Report.Hash && s.Name != liarName
	})
}

// excused reports whether a peer had good cause to fail.
func (s *schedule) excused(p *Peer, err error) bool {
	return errors.Is(err, protocol.ErrDesync) && s.corruptions > 1 ||
		s.reckless && s.corruptions > 0 && errors.Is(err, protocol.ErrDesync) && !errors.Is(err, protocol.ErrDropped) || // the winners left
		p.Game() == nil && (errors.Is(err, protocol.ErrUnreachable) || errors.Is(err, protocol.ErrEnded)) ||
		s.reckless && errors.Is(err, protocol.ErrEnded) || // the last player with the game quit while it reloaded
		p.Name == "late" && errors.Is(err, protocol.ErrRefused) // every seat was taken
}

// checkCommands checks that in a survivor's game each peer's commands ran once and in order, and
// that all of the survivor's own did.
func (s *schedule) checkCommands(p *Peer, status protocol.Status) error {
	last, own := map[uint64]uint64{}, 0
	for _, told := range p.Game().Journal() {
		if told.Kind != lockstep.Command {
			continue
		}
		if told.Tag>>32-1 >= uint64(len(s.Peers)) {
			return fmt.Errorf("%s ran a forged command for seat %d", p.Name, told.Seat)
		}
		sender := s.Peers[told.Tag>>32-1]
		previous := max(last[told.Tag>>32], sender.Tag(0))
		if told.Tag <= previous || told.Tag != previous+1 && !sender.followedFork {
			return fmt.Errorf("command %d of %s ran after its command %d", uint32(told.Tag), sender.Name, uint32(previous))
		}
		if last[told.Tag>>32] = told.Tag; sender == p {
			if own++; told.Seat != status.Seat && !p.followedFork {
				return fmt.Errorf("a command of %s ran for seat %d", p.Name, told.Seat)
			}
		}
	}
	if own != p.Given && !p.followedFork {
		return fmt.Errorf("%d of the %d commands of %s ran", own, p.Given, p.Name)
	}
	s.Commands += own
	return nil
}

func (s *schedule) count(p *Peer, status protocol.Status) {
	s.Steps = max(s.Steps, status.Step)
	s.HostChanges = max(s.HostChanges, status.HostChanges)
	s.Rewinds += len(p.Saw(protocol.Rewound))
	s.Heals += len(p.Saw(protocol.Healed))
	s.Forks = max(s.Forks, len(p.Saw(protocol.Forked)))
}
