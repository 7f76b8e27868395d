package protocol_test

import (
	"slices"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

func TestACrowdWhoseMachinesAreStarvedSlowsDownAndFinishes(t *testing.T) {
	s := newStory(t)
	p := s.match(32)
	s.Split(p[0])
	s.Delay = 2 * second // every answer waits for a core, for longer than any usual time-out
	s.wait(3 * second)
	s.Mend()
	s.within(2*time.Minute, "all play", func() bool {
		return !slices.ContainsFunc(p, func(p peer) bool { return status(p).Phase != protocol.Playing || status(p).HostChanges == 0 })
	})
	s.that(s.stepsIn(20*second, p[31]) > 0, "it goes on")
	s.finish(p...)
}

func TestAWaitingCrowdIsNearlyIdle(t *testing.T) {
	s := newStory(t)
	p := s.match(48)
	for _, killed := range p[:30] {
		killed.Crash()
	}
	s.wait(40 * second)
	last := p[47]
	last.Sent, last.Dials = 0, 0
	s.wait(time.Minute)
	s.phase(protocol.Stranded, p[30:]...)
	s.that(last.Sent < 60*400 && last.Dials < 100, "in a minute it sends little: %d bytes and %d dials", last.Sent, last.Dials)
}

func TestANewcomerWaitsForAHostThatIsSwamped(t *testing.T) {
	s := newStory(t)
	a := s.host(2, protocol.Plan{})
	s.Delay = 1400 * ms
	b := s.Join("b", a, false)
	s.within(time.Minute, "b plays", func() bool { return status(b).Phase == protocol.Playing })
	s.finish(a, b)
}

func TestPartOfACrowdThatHoldsAllTheSuccessorsFindsTheRestAgain(t *testing.T) {
	s := newStory(t)
	p := s.match(32)
	s.Split(p[:8]...)
	s.wait(20 * second)
	s.phase(protocol.Playing, p[8:]...)
	p[0].Crash()
	s.wait(5 * second)
	s.Mend()
	s.wait(20 * second)
	s.phase(protocol.Playing, p[1:]...)
}
