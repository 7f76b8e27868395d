package protocol_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/soak"
)

const thirtieth, sixtieth = second / 30, second / 60

// storyAt is a story whose game has this step time.
func storyAt(t *testing.T, stepTime time.Duration) story {
	s := newStory(t)
	s.StepTime = stepTime
	return s
}

func game(rules int, stepTime time.Duration) soak.Option {
	return func(c *protocol.Config) { c.Game.Rules, c.Game.StepTime = rules, stepTime }
}

func TestEveryStepTimeKeepsItsPaceOnALossyLinkUnderAnyHost(t *testing.T) {
	for _, stepTime := range []time.Duration{lockstep.MinStepTime, sixtieth, thirtieth, 250 * ms, lockstep.MaxStepTime} {
		t.Run(stepTime.String(), func(t *testing.T) {
			s := storyAt(t, stepTime)
			s.Loss, s.Jitter = 5, 10*ms
			p := s.match(4)
			guest := p[3]
			guest.Sent, guest.Received = 0, 0
			s.busy(20*second, p...)
			d := delays(guest)
			t.Logf("delay p50 %v, p99 %v; %d B/s up, %d down", d[len(d)/2], d[len(d)*99/100], guest.Sent/20, guest.Received/20)
			s.that(d[len(d)/2] <= 140*ms+stepTime && d[len(d)*99/100] <= 200*ms+2*stepTime, "commands run soon")

			for range 2 {
				host, due := s.hostOf(p...), int64(10*second/stepTime)
				ran := s.stepsIn(10*second, host)
				s.that(ran >= due-1 && ran <= due+1, "%d steps run in 10 s: %d did", due, ran)
				host.Crash()
				p = slices.DeleteFunc(p, func(p peer) bool { return p == host })
				s.busy(4*second, p...)
			}
			s.finish(p...)
			s.ranOnce(guest, p[0])
			s.that(status(guest).HostChanges == 2 && len(guest.Saw(protocol.Lag)) == 0, "only the crashes changed the host, and nobody lagged")
		})
	}
}

func TestEveryQuickStepIsCheckedToTheLast(t *testing.T) {
	for last := range int64(3) { // wherever it falls between two reports
		t.Run(fmt.Sprint(last), func(t *testing.T) {
			s := storyAt(t, sixtieth)
			s.Delay = 3 * ms // so that the end can come before the host's next report
			p := s.matchOf(protocol.Plan{Players: 2, LastStep: 300 + last}, nil)
			s.endAlike(p...)
			for _, p := range p {
				s.that(status(p).HashesChecked == 300+last, "%s checked every step: %d", p.Name, status(p).HashesChecked)
			}
		})
	}
}

func TestAQuickGameRemembersAStepUntilItsVerdict(t *testing.T) {
	s := storyAt(t, sixtieth)
	s.Loss = 5
	p := s.matchOf(protocol.Plan{Players: 3}, plant(240, "b"))
	s.within(5*second, "a runs step 230", func() bool { return status(p[0]).Step >= 230 })
	s.Cut(p[1], p[0]) // so that the host hears of the step over 64 steps later
	s.wait(1300 * ms)
	s.Mend()
	s.wait(3 * second)
	s.finish(p...)
	r := s.report(p[1], 240)
	s.that(healed(p) == "b" && r.CanReproduce() && r.Findings[0].ComparedStep == 240, "b healed, and compared that very step: %+v", r.Findings)
}

func TestAQuickGameRemembersStrikesAsLong(t *testing.T) {
	s := storyAt(t, sixtieth)
	p := s.match(3)
	for range 2 {
		p[2].Game().PlantDesync()
		s.wait(time.Minute)
	}
	p[2].Game().PlantDesync()
	s.wait(3 * second)
	s.is(p[2].Node.Err(), protocol.ErrDropped, "3 times")
}

func TestAQuickGameKeepsTwoMinutesOfTurns(t *testing.T) {
	for away, snapshots := range map[time.Duration]int{100 * second: 0, 130 * second: 1} {
		t.Run(away.String(), func(t *testing.T) {
			s := storyAt(t, sixtieth)
			p := s.match(3)
			s.Split(p[1])
			s.ok(p[1].Command(8))
			s.wait(away)
			s.Mend()
			s.wait(15 * second)
			s.finish(p...)
			s.ranOnce(p[1], p[2])
			s.that(len(p[1].Record.Bases) == snapshots, "b loaded %d snapshots: %v", snapshots, p[1].Record.Bases)
		})
	}
}

func TestHugeOrdersHoldUpNoOtherSeatOfAQuickGame(t *testing.T) {
	s := storyAt(t, sixtieth)
	s.Loss = 5
	p := s.match(5)
	for _, loud := range p[:4] {
		s.ok(loud.Command(lockstep.MaxCommandSize))
	}
	s.busy(11*second, p[4])
	s.finish(p...)
	s.ranOnce(p[1], p[4])
	s.that(slices.Max(delays(p[4])) <= 500*ms, "e's commands ran on time: %v", delays(p[4]))
	s.that(delays(p[1])[0] > 9*second, "64 KiB took as long as at the default: %v", delays(p[1]))
}

func TestASlowPlayerHalvesAQuickGameForAsLong(t *testing.T) {
	s := storyAt(t, sixtieth)
	p := s.match(3)
	p[2].JobTime = 50 * ms
	s.that(s.stepsIn(second, p[0]) == 60, "under a second behind is no lag")
	s.wait(2 * second)
	s.that(s.stepsIn(6*second, p[0]) == 180, "the match runs at half speed")
	s.wait(5 * second)
	s.that(s.stepsIn(5*second, p[0]) == 300, "then the laggard is left alone")
}

// seekLog is a recorder that notes the steps of its seek points.
type seekLog struct {
	soak.Record
	steps []int64
}

func (l *seekLog) SeekPoint(step int64, _ []byte) { l.steps = append(l.steps, step) }

func TestAQuickGameHasASeekPointEveryTwentySeconds(t *testing.T) {
	s, log := storyAt(t, thirtieth), new(seekLog)
	s.host(1, protocol.Plan{}, func(c *protocol.Config) {
		c.Record = func(lockstep.Identity) (lockstep.Recorder, error) { return log, nil }
	})
	s.wait(45 * second)
	s.that(slices.Equal(log.steps, []int64{600, 1200}), "there are two: %v", log.steps)
}

func TestPeersOfOtherStepTimesRefuseEachOther(t *testing.T) {
	for name, c := range map[string]struct {
		host, guest []soak.Option
		want        error
		words       []string
	}{
		"30 and 60":              {[]soak.Option{game(1, thirtieth)}, []soak.Option{game(1, sixtieth)}, lockstep.ErrOtherStepTime, []string{"33.3", "16.6"}},
		"the default and 30":     {nil, []soak.Option{game(1, thirtieth)}, lockstep.ErrOtherStepTime, []string{"100ms", "33.3"}},
		"30 and the default":     {[]soak.Option{game(1, thirtieth)}, nil, lockstep.ErrOtherStepTime, []string{"100ms", "33.3"}},
		"a guest of protocol 1":  {[]soak.Option{game(1, thirtieth)}, []soak.Option{oldProtocol}, protocol.ErrRefused, []string{"33.3", "newer release"}},
		"a host of protocol 1":   {[]soak.Option{oldProtocol}, []soak.Option{game(1, thirtieth)}, lockstep.ErrOtherStepTime, []string{"100ms", "33.3"}},
		"the default, spelt out": {[]soak.Option{game(1, lockstep.StepTime)}, []soak.Option{oldProtocol}, nil, nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			a := s.host(2, protocol.Plan{}, c.host...)
			b := s.Join("b", a, false, c.guest...)
			s.wait(3 * second)
			s.is(b.Node.Err(), c.want, c.words...)
			s.that((len(a.Saw(protocol.Joined)) > 0) == (c.want == nil), "b got a place only if it can play")
		})
	}
}

func TestAHostOfProtocol1WithLaterRulesIsRefusedOnLoading(t *testing.T) {
	s := newStory(t)
	b := s.Join("b", s.host(2, protocol.Plan{}, oldProtocol, game(2, 0)), false, game(2, thirtieth))
	s.wait(6 * second)
	s.is(b.Node.Err(), lockstep.ErrOtherStepTime, "100ms", "33.3")
}

func TestOlderRulesKeepTheirStepTimeUnderANewerHost(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3}, map[string]soak.Option{"a": oldProtocol, "b": game(2, sixtieth), "c": game(2, sixtieth)})
	p[0].Crash()
	s.wait(4 * second)
	s.that(s.stepsIn(2*second, p[1]) == 20, "steps still take 100 ms")
	s.finish(p[1:]...)
}
