package protocol_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

// The clock of these stories is simulated, so their figures are the same on any machine.

func TestCommandDelayAndTrafficInAMatchOfEight(t *testing.T) {
	for name, c := range map[string]struct {
		loss, bytesASecond int
		p99                time.Duration
	}{"clean": {0, 3000, 210 * ms}, "lossy": {5, 8000, 350 * ms}} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.Loss = c.loss
			p := s.match(8)
			guest := p[7]
			guest.Sent, guest.Received = 0, 0
			s.busy(time.Minute, p...)
			d := delays(guest)
			t.Logf("delay p50 %v, p99 %v; %d B/s up, %d down", d[len(d)/2], d[len(d)*99/100], guest.Sent/60, guest.Received/60)
			s.that(d[len(d)/2] <= 200*ms && d[len(d)*99/100] <= c.p99, "commands run soon")
			s.that(max(guest.Sent, guest.Received)/60 <= c.bytesASecond, "the traffic is small")
			s.finish(p...)
			s.that(status(guest).HostChanges == 0, "the host stayed")
		})
	}
}

func TestTheBufferGrowsOnlyForTheGuestThatHasJitter(t *testing.T) {
	s := newStory(t)
	s.Jitter = 80 * ms
	p := s.match(2)
	s.wait(5 * second)
	uneven, last := 0, s.Now
	for range 200 {
		step := status(p[1]).Step
		s.RunUntil(second, func() bool { return status(p[1]).Step > step })
		if gap := s.Now - last; gap < 80*ms || gap > 120*ms {
			uneven++
		}
		last = s.Now
	}
	s.that(uneven < 20, "steps come evenly: %d of 200 did not", uneven)
	s.busy(5*second, p[0])
	s.that(slices.Max(delays(p[0])) <= 101*ms, "the host waits for nobody")
}

func TestAHugeOrderHoldsUpNoOtherSeat(t *testing.T) {
	s := newStory(t)
	s.Loss = 5
	p := s.match(3)
	s.is(p[1].Command(lockstep.MaxCommandSize+1), protocol.ErrTooLarge)
	s.ok(p[1].Command(lockstep.MaxCommandSize))
	s.ok(p[1].Command(8))
	s.busy(11*second, p[2])
	s.finish(p...)
	s.ranOnce(p[1], p[2])
	s.that(slices.Max(delays(p[2])) <= 350*ms, "c's commands ran on time: %v", delays(p[2]))
}

func TestAStalledLinkDeliversItsOrdersInOrderAtABoundedRate(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	s.Split(p[2])
	for range 400 {
		s.ok(p[2].Command(16))
		s.wait(50 * ms)
	}
	s.Mend()
	s.wait(5 * second)
	s.finish(p...)
	s.ranOnce(p[2], p[1])
	perStep := map[int64]int{}
	for _, told := range p[0].Game().Journal() {
		perStep[told.Step]++
		s.that(perStep[told.Step] <= 17, "step %d has a join and at most 16 commands", told.Step)
	}
	s.that(seating(p[0], 1) == "join" && status(p[1]).LongestStall < 10*ms, "b noticed nothing")
	s.that(len(p[2].Record.Bases) == 0, "c needed no snapshot")
}

func TestTooManyWaitingOrdersAreRefusedToThePlayer(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	var err error
	for err == nil {
		err = p[1].Command(8)
	}
	s.is(err, protocol.ErrBacklog)
	s.wait(7 * second)
	s.finish(p...)
	s.ranOnce(p[1], p[0])
}

func TestAShortOutageIsNotEvenALeave(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	s.Split(p[1])
	s.busy(1500*ms, p...)
	s.Mend()
	s.wait(2 * second)
	s.finish(p...)
	s.ranOnce(p[1], p[2])
	s.that(seating(p[2], 1) == "join" && status(p[1]).HostChanges == 0, "nothing changed")
}

func TestAfterALongOutageAGuestReloads(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	s.Split(p[1])
	s.ok(p[1].Command(8))
	s.wait(150 * second)
	s.Mend()
	s.wait(3 * second)
	s.finish(p...)
	s.ranOnce(p[1], p[2])
	s.that(len(p[1].Record.Bases) == 1 && marks(p[1]) == "", "it loaded a snapshot, and took nothing back")
}

func TestASpectatorThatRunsBehindAppliesADropOnTheSameStep(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	watcher := s.Join("watcher", p[0], true)
	s.wait(2 * second)
	watcher.JobTime = 400 * ms
	p[2].Crash()
	s.that(s.stepsIn(10*second, p[0]) == 100, "a slow spectator slows nobody")
	s.that(member(p[1], "watcher").Behind > 50, "it is behind")
	s.finish(p[0], p[1], watcher)
	s.that(seating(watcher, 2) == "join leave" && slices.Equal(watcher.Game().Journal(), p[0].Game().Journal()), "it saw the drop")
}

func TestASlowPlayerSlowsTheMatchWithinABound(t *testing.T) {
	for name, slow := range map[string]int{"guest": 2, "host": 0} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			p := s.match(3)
			p[slow].JobTime = 300 * ms
			s.wait(3 * second)
			s.that(member(p[1], p[slow].Name).Lagging && len(p[1].Saw(protocol.Lag)) == 1, "b sees who lags")
			s.that(s.stepsIn(6*second, p[1]) == 30, "the match runs at half speed")
			s.wait(5 * second)
			s.that(s.stepsIn(10*second, p[1]) == 100, "then the laggard is left alone")
			p[slow].JobTime = ms
			s.wait(3 * second)
			s.that(!member(p[1], p[slow].Name).Lagging, "it has caught up")
			s.finish(p...)
		})
	}
}

func TestAMatchNeverOutrunsItsFastestPlayer(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	p[0].JobTime, p[1].JobTime = 500*ms, 500*ms
	s.wait(time.Minute)
	s.that(member(p[0], "a").Behind <= 10, "the host is %d steps behind", member(p[0], "a").Behind)
	s.finish(p...)
}

func TestASuspendedHostDropsNobodyForItsOwnSilence(t *testing.T) {
	node, _, err := protocol.Host(0, config("a"), protocol.Plan{Identity: identity, Players: 1})
	if err != nil {
		t.Fatal(err)
	}
	node.LinkUp(0, 1, protocol.Key{2})
	node.Poll(0)
	if out := node.Poll(time.Hour); len(out.Close) > 0 {
		t.Errorf("after an hour asleep it closed %v", out.Close)
	}
}

func TestSpeedChatAndKick(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	a, b, c := p[0], p[1], p[2]
	s.is(b.Node.SetSpeed(2000), protocol.ErrNotHost)
	s.is(b.Node.Kick(2), protocol.ErrNotHost)
	s.is(b.Node.HostCommand(s.Now, nil), protocol.ErrNotHost)
	s.is(a.Node.SetSpeed(0), protocol.ErrInvalid)
	s.is(a.Node.Kick(0), protocol.ErrInvalid)
	s.ok(a.Node.SetSpeed(2500))
	s.wait(second)
	s.that(s.stepsIn(2*second, b) == 50, "the match is faster")

	s.is(b.Node.Chat(strings.Repeat("x", protocol.MaxChat+1)), protocol.ErrTooLarge)
	s.ok(b.Node.Chat("<b>привет</b>\n\x1b[2J"))
	s.wait(second)
	line := c.Saw(protocol.Chat)[0]
	s.that(line.Name == "b" && line.Text == "<b>привет</b> \ufffd[2J", "c reads plain text: %+v", line)

	s.ok(a.Node.Kick(member(a, "c").ID))
	s.wait(second)
	s.is(c.Node.Err(), protocol.ErrDropped, "kicked")
	c = s.Join("c", a, false)
	s.wait(second)
	s.is(c.Node.Err(), protocol.ErrDropped, "kicked")
	s.finish(a, b)
}

func TestTheEndIsAcknowledgedOnABadLink(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3, LastStep: 60}, nil)
	s.Loss, s.Duplication, s.Jitter = 25, 25, 150*ms
	s.endAlike(p...)
	for _, p := range p {
		s.that(status(p).HashesChecked == 60, "%s checked every step", p.Name)
		s.that(len(p.Saw(protocol.Desync)) == 0, "late, doubled and reordered hashes raised no alarm")
	}
}

func Test128PlayersStayInSyncAndOutliveTheirHost(t *testing.T) {
	s := newStory(t)
	s.Log = nil
	p := s.match(128)
	s.phase(protocol.Playing, p...)
	s.busy(second, p...)
	p[0].Crash()
	s.within(3*second, "everyone has a new host", func() bool { return status(p[127]).HostChanges == 1 })
	s.finish(p[1:]...)
	s.ranOnce(p[127], p[1])
	s.that(len(p[100].Node.Paths()) <= 4, "a guest keeps paths only to the host and its successors")
}
