package protocol_test

import (
	"slices"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

func TestTheMatchOutlivesHostAfterHost(t *testing.T) {
	s := newStory(t)
	s.Loss = 5
	p := s.match(5)
	for range 3 {
		s.hostOf(p...).Crash()
		p = slices.DeleteFunc(p, func(p peer) bool { return !p.Alive })
		s.busy(5*second, p...)
	}
	s.finish(p...)
	for _, survivor := range p {
		s.ranOnce(survivor, p[0])
		s.that(status(survivor).HostChanges == 3 && status(survivor).LongestStall < 3*second, "each took under 3 s: %+v", status(survivor))
		s.that(marks(survivor) == "host change, host change, host change", "the record has %s", marks(survivor))
	}
}

func TestTheHostAndItsSuccessorDieTogether(t *testing.T) {
	s := newStory(t)
	p := s.match(5)
	p[0].Crash()
	p[1].Crash()
	s.wait(5 * second)
	s.finish(p[2:]...)
	s.that(status(p[4]).LongestStall < 3*second, "it took under 3 s: %v", status(p[4]).LongestStall)
}

func TestNoTurnIsLostThatAVoterRan(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	a, b, c := p[0], p[1], p[2]
	s.Cut(a, b)
	s.busy(900*ms, a)
	a.Crash()
	s.wait(100 * ms)
	ran := c.Game().Journal()
	s.that(status(c).Step > status(b).Step+5, "c is ahead")
	s.wait(3 * second)
	s.that(s.hostOf(b, c) == b, "b takes over all the same")
	s.finish(b, c)
	s.that(slices.Equal(b.Game().Journal()[:len(ran)], ran) && len(c.Record.Bases) == 0, "it has c's turns")
}

func TestAPeerThatWasAheadAndMissedTheElectionRewinds(t *testing.T) {
	s := newStory(t)
	p := s.match(5)
	a, e := p[0], p[4]
	s.Split(a, e)
	s.busy(6*second, p[1:]...)
	s.phase(protocol.Stranded, a, e)
	s.phase(protocol.Playing, p[1:4]...)
	s.Mend()
	s.wait(4 * second)
	s.finish(p...)
	s.ranOnce(e, a)
	for _, p := range []peer{a, e} {
		s.that(marks(p) == "rewind" && len(p.Record.Bases) == 1, "the record of %s has the rewind: %s", p.Name, marks(p))
	}
}

func TestAHostThatQuitsHandsOver(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	match := status(p[1]).Match
	p[0].Node.Quit()
	s.busy(2*second, p[1])
	s.that(!p[0].Alive && p[0].Node.Err() == nil, "a has left")
	s.that(status(p[1]).Match == match && status(p[1]).LongestStall < 400*ms, "b goes on at once, and it is no fork")
	s.finish(p[1])
	s.ranOnce(p[1], p[1])
}

func TestGuestsThatQuitTogetherLeaveTheHostPlaying(t *testing.T) {
	s := newStory(t)
	p := s.match(4)
	for _, guest := range p[1:] {
		guest.Node.Quit()
	}
	s.wait(5 * second)
	s.phase(protocol.Playing, p[0])
	s.is(p[1].Command(8), protocol.ErrEnded)
}

func TestTheOldHostComesBackWithItsOwnInvite(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	p[0].Crash()
	s.wait(4 * second)
	a := s.Join("a", p[0], false)
	s.wait(2 * second)
	s.finish(a, p[1], p[2])
	s.that(seating(a, 0) == "join leave join", "it has its seat back")
}

func TestOneBadLinkDoesNotUnseatTheHost(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	s.Cut(p[0], p[1])
	s.wait(20 * second)
	s.Mend()
	s.wait(2 * second)
	s.finish(p...)
	s.that(status(p[2]).HostChanges == 0, "a stayed the host")
}

func TestHalfAndTheHostOwnTheMatch(t *testing.T) {
	s := newStory(t)
	p := s.match(4)
	s.Split(p[0], p[3])
	s.wait(10 * second)
	s.phase(protocol.Playing, p[0], p[3])
	s.phase(protocol.Stranded, p[1], p[2])
	s.Mend()
	s.wait(3 * second)
	s.finish(p...)
}

func TestACutOffHostCannotShrinkItsWayToAMajority(t *testing.T) {
	s := newStory(t)
	p := s.match(5)
	s.Split(p[0], p[1])
	s.wait(100 * ms)
	s.ok(p[0].Node.Kick(2))
	s.ok(p[0].Node.Kick(3))
	s.wait(5 * second)
	s.that(s.stepsIn(time.Minute, p[0]) == 0, "its side stands still")
	s.phase(protocol.Playing, p[2:]...)
}

func TestTheSmallerSideCanFork(t *testing.T) {
	for name, side := range map[string][2]int{"with the host": {0, 1}, "without it": {3, 4}} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			p := s.match(5)
			x, y := p[side[0]], p[side[1]]
			s.is(x.Node.Fork(), protocol.ErrInvalid)
			s.Split(x, y)
			s.wait(10 * second)
			s.ok(x.Node.Fork())
			if x == p[0] {
				s.is(y.Node.Fork(), protocol.ErrNotHost)
			} else {
				s.ok(y.Node.Fork())
			}
			s.wait(3 * second)
			s.Mend()
			s.busy(5*second, p...)
			s.finish(x, y)
			s.finish(slices.DeleteFunc(slices.Clone(p), func(p peer) bool { return p == x || p == y })...)
			s.that(status(x).Match != status(p[2]).Match && marks(y) == "fork, host change", "the fork is marked: %s", marks(y))
			s.ranOnce(y, x)
		})
	}
}

func TestAPlayerThatWasDroppedCanStillFork(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	s.Cut(p[2], p[0]) // c hears of its own removal
	s.wait(5 * second)
	p[0].Crash()
	p[1].Crash()
	s.wait(5 * second)
	s.ok(p[2].Node.Fork())
	s.busy(2*second, p[2])
	s.finish(p[2])
	s.ranOnce(p[2], p[2])
}

func TestPlayersWhoAreNotYetVotersDoNotEachFork(t *testing.T) {
	s := newStory(t)
	a := s.host(3, protocol.Plan{})
	b, c := s.Join("b", a, false), s.Join("c", a, false)
	s.within(2*second, "both load", func() bool { return b.Game() != nil && c.Game() != nil })
	a.Crash()
	s.wait(6 * second)
	s.phase(protocol.Stranded, b, c)
}

func TestTheSurvivorOfADuelGoesOnUnasked(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	p[0].Crash()
	s.busy(70*second, p[1])
	s.that(status(p[1]).LongestStall < 3*second && marks(p[1]) == "fork, host change", "b went on: %s", marks(p[1]))
	a := s.Join("a", p[0], false)
	s.wait(2 * second)
	s.finish(a, p[1])
	s.ranOnce(p[1], a)
}

func TestADuelThatWasOnlySplitComesTogetherAgain(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	match := status(p[0]).Match
	s.Split(p[1])
	s.busy(20*second, p...)
	s.phase(protocol.Playing, p...)
	s.Mend()
	s.wait(3 * second)
	s.finish(p...)
	s.that(status(p[1]).Match == match, "the host's side owns the match")
	s.ranOnce(p[1], p[0])
}

func TestOnlyAPeerThatTheOthersReachIsElected(t *testing.T) {
	for name, warned := range map[string]bool{"known beforehand": true, "found in the election": false} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			p := s.match(5)
			s.Cut(p[4], p[1]) // b has a majority without e, but c has everyone
			if warned {
				p[4].Node.SetReach(member(p[4], "b").Key, false)
				p[1].Node.SetReach(member(p[1], "e").Key, false)
				s.wait(7 * second)
			}
			p[0].Crash()
			s.wait(3 * second)
			s.that(s.hostOf(p[1:]...) == p[2], "c is the host")
			s.finish(p[1:]...)
		})
	}
}

func TestANewAddressReachesEveryone(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	p[1].Node.SetContact([]byte("elsewhere"))
	s.wait(second)
	s.that(string(p[2].Node.Paths()[1].Contact) == "elsewhere", "c knows it: %q", p[2].Node.Paths())
}

func TestAMatchGoesOnOnceMostPlayersAreBackRestartedOrNot(t *testing.T) {
	for name, c := range map[string]struct{ players, killed int }{"half": {4, 2}, "all but one": {5, 4}, "a crowd": {24, 13}} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			p := s.match(c.players)
			match, survivors := status(p[0]).Match, p[c.killed:]
			for _, killed := range p[:c.killed] {
				killed.Crash()
			}
			s.busy(5*second, survivors...)
			for i := range c.killed {
				p[i] = s.Join(p[i].Name, p[0], false)
			}
			s.within(15*second, "all play", func() bool {
				return !slices.ContainsFunc(p, func(p peer) bool { return status(p).Phase != protocol.Playing })
			})
			s.finish(p...)
			s.ranOnce(survivors[0], p[0])
			s.that(status(p[0]).Match == match && status(p[1]).Seat == 1, "it is the same match")
		})
	}
}

func TestARestartedPlayerWaitsWithTheOthers(t *testing.T) {
	s := newStory(t)
	p := s.match(5)
	for _, killed := range p[:4] {
		killed.Crash()
	}
	b := s.Join("b", p[0], false)
	s.wait(time.Minute)
	s.phase(protocol.Stranded, b, p[4])
	c := s.Join("c", p[0], false)
	s.wait(5 * second)
	s.finish(b, c, p[4])
}

func TestARestartedPlayerDoesNotHelpASideThatWasLeftBehind(t *testing.T) {
	s := newStory(t)
	p := s.match(5)
	s.Split(p[3], p[4])
	s.wait(6 * second)
	p[2].Crash()
	s.wait(5 * second)
	s.Mend()
	s.Split(p[0], p[1])
	c := s.Join("c", p[0], false)
	s.wait(20 * second)
	s.phase(protocol.Playing, p[0], p[1])
	s.phase(protocol.Stranded, c, p[3], p[4])
	s.Mend()
	s.wait(6 * second)
	s.finish(p[0], p[1], c, p[3], p[4])
}

func TestACommandIsGivenAgainIfThoseWhoCommittedItRestart(t *testing.T) {
	s := newStory(t)
	p := s.match(5)
	s.Split(p[3], p[4])
	s.ok(p[1].Command(8))
	s.wait(second)
	p[0].Crash()
	p[2].Crash()
	s.Mend()
	s.Split(p[1])
	c := s.Join("c", p[0], false)
	s.wait(8 * second)
	s.Mend()
	s.wait(4 * second)
	s.finish(p[1], c, p[3], p[4])
	s.that(len(p[1].Saw(protocol.Rewound)) == 1, "the turn was taken back")
	s.ranOnce(p[1], c)
}

func TestPlayersWhoHaveAllRestartedGiveUpOnceTheyAskToFork(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	for _, killed := range p {
		killed.Crash()
	}
	b, c := s.Join("b", p[0], false), s.Join("c", p[0], false)
	s.wait(time.Minute)
	s.ok(b.Node.Fork())
	s.wait(20 * second)
	s.is(b.Node.Err(), protocol.ErrUnreachable)
	s.wait(20 * second)
	s.is(c.Node.Err(), protocol.ErrUnreachable)
}
