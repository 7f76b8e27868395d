package protocol_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/soak"
	"github.com/starstep-engine/starstep/netsync/internal/wording"
	"github.com/starstep-engine/starstep/state"
)

func plant(step int64, names ...string) map[string]soak.Option {
	options := map[string]soak.Option{}
	for _, name := range names {
		options[name] = func(c *protocol.Config) { c.PlantDesync = step }
	}
	return options
}

// report returns a peer's last word on its only desync.
func (s story) report(p peer, step int64) *protocol.Report {
	s.Helper()
	events := p.Saw(protocol.Desync)
	s.that(len(events) > 0, "%s has a report", p.Name)
	for _, e := range events {
		s.that(e.Report.Step == step, "the report of %s names step %d, not %d", p.Name, step, e.Report.Step)
	}
	return events[len(events)-1].Report
}

func healed(peers []peer) (names string) {
	for _, p := range peers {
		names += strings.Repeat(p.Name, len(p.Saw(protocol.Healed)))
	}
	return names
}

func TestADesyncExplainsItselfAndTheMinorityHeals(t *testing.T) {
	for name, c := range map[string]struct {
		players        int
		planted        []string
		heal, contrast string
	}{
		"a guest":                     {3, []string{"b"}, "b", "399 != 400"},
		"the host":                    {3, []string{"a"}, "a", "399 != 400"},
		"the host and a guest":        {5, []string{"a", "d"}, "ad", "399 != 400"},
		"on a tie the host stands":    {4, []string{"b", "c"}, "bc", "399 != 400"},
		"even if it is the wrong one": {2, []string{"a"}, "b", "400 != 399"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			s.Loss = 5
			p := s.matchOf(protocol.Plan{Players: c.players}, plant(40, c.planted...))
			s.busy(5*second, p...)
			s.finish(p...)
			s.that(healed(p) == c.heal, "%s healed, not %s", c.heal, healed(p))
			for _, peer := range p {
				text := wording.Report(s.report(peer, 40))
				for _, want := range []string{"at step 40:\n  planets/Birch\n\n", "Fields at step 40", "planets/Birch/ships[id=4]/hull: " + c.contrast} {
					s.that(strings.Contains(text, want), "the report of %s has %q:\n%s", peer.Name, want, text)
				}
				mark := lockstep.Mark{Kind: lockstep.MarkDesync, Step: 40}
				if strings.Contains(c.heal, peer.Name) {
					mark.Kind = lockstep.MarkDiverged
				}
				s.that(slices.Contains(peer.Record.Marks, mark) && len(peer.Record.Bases) > 0, "the record of %s marks it", peer.Name)
				s.ranOnce(peer, p[0])
			}
		})
	}
}

// rerun is a recorder that plays what it is told.
type rerun struct {
	lockstep.Recorder
	story
	game    lockstep.Game
	differs int64
}

func (r *rerun) Base(_ int64, _ uint64, snapshot []byte) { r.ok(state.Load(r.game, snapshot)) }

func (r *rerun) Step(step int64, entries []lockstep.Entry, hash uint64) {
	if r.game.Step(entries); state.Hash(r.game) != hash {
		r.differs = step
	}
}

func TestAReportReproducesItsDesync(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3}, plant(40, "b"))
	s.busy(4*second, p...)
	for peer, want := range map[peer]int64{p[0]: 0, p[1]: 40} {
		r := &rerun{story: s}
		s.ok(s.report(peer, 40).Reproduce(func(id lockstep.Identity) (_ lockstep.Recorder, err error) {
			r.game, err = soak.Definition().Open(id)
			return r, err
		}))
		s.that(r.differs == want, "the excerpt of %s parts from a fresh run at step %d, not %d", peer.Name, want, r.differs)
	}
}

// bulky is a game too large for a snapshot of each step to be kept.
type bulky struct {
	*soak.Game
	ballast []uint8
}

func (b *bulky) Describe(v *state.Visitor) {
	b.Game.Describe(v)
	state.Column(v, "ballast", &b.ballast)
}

func TestALargeGameIsComparedAtTheEarliestStepThatBothHave(t *testing.T) {
	s := newStory(t)
	options := map[string]soak.Option{}
	for _, name := range []string{"a", "b"} {
		options[name] = func(c *protocol.Config) {
			c.Game.New = func(rules int, setup []byte) (lockstep.Game, error) {
				game, err := soak.Definition().New(rules, setup)
				return &bulky{game.(*soak.Game), make([]uint8, 2<<20)}, err
			}
			if name == "b" {
				c.PlantDesync = 13
			}
		}
	}
	p := s.matchOf(protocol.Plan{Players: 2, LastStep: 30}, options)
	s.endAlike(p...)
	f := s.report(p[0], 13).Findings[0]
	s.that(slices.Equal(f.Parts, []string{"planets/Birch"}), "the planet is known for step 13: %v", f.Parts)
	s.that(f.ComparedStep <= 16 && len(f.Differences) == 1, "the fields are from step 16 at the latest: %+v", f)
}

func TestAPeerFarBehindStillLearnsItsFields(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3}, plant(200, "c"))
	p[2].JobTime = 400 * ms
	s.within(90*second, "c heals", func() bool { return healed(p) == "c" })
	s.finish(p...)
	f := s.report(p[1], 200).Findings[0]
	s.that(f.ComparedStep > 264 && len(f.Differences) == 1, "it ran on to a step that the host still had: %+v", f)
}

func TestTheFirstToNoticeADesyncLeavesAtOnce(t *testing.T) {
	// The host has both hashes first.
	for name, leave := range map[string]func(peer){"quits": func(p peer) { p.Node.Quit() }, "crashes": peer.Crash} {
		for _, wrong := range []string{"a", "b"} {
			t.Run(fmt.Sprint(name, " while ", wrong, " is wrong"), func(t *testing.T) {
				s := newStory(t)
				p := s.matchOf(protocol.Plan{Players: 3}, plant(40, wrong))
				s.within(5*second, "a notices", func() bool { return len(p[0].Saw(protocol.Desync)) > 0 })
				if name == "crashes" {
					s.Split(p[0])
				}
				leave(p[0])
				s.wait(8 * second)
				s.finish(p[1:]...)
				s.report(p[1], 40)
				s.report(p[2], 40)
			})
		}
	}
}

func TestADesyncIsReportedEvenIfNoVerdictArrives(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 2}, plant(40, "a"))
	s.within(5*second, "a runs step 38", func() bool { return status(p[0]).Step == 38 })
	s.Cut(p[1], p[0])
	s.wait(second)
	p[0].Crash()
	s.wait(3 * second)
	s.that(strings.Contains(wording.Report(s.report(p[1], 40)), "no vote was held"), "b says what it knows")
}

func TestTheLoserOfADuelGoesOnIfTheWinnerDies(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 2}, plant(40, "b"))
	s.within(5*second, "b loses", func() bool { return status(p[1]).Phase == protocol.Loading })
	p[0].Crash()
	s.wait(10 * second)
	s.finish(p[1])
}

func TestAnOutvotedHostThatIsCutOffIsNotOutvotedAgain(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3}, plant(40, "a"))
	p[0].JobTime = 150 * ms // so that it hears the votes when it is behind, and stops on their step
	s.within(5*second, "a loses", func() bool { return status(p[0]).Phase == protocol.Loading })
	s.Split(p[0])
	s.wait(20 * second)
	p[0].JobTime = ms
	s.Mend()
	s.wait(3 * second)
	s.finish(p...)
}

func TestADesyncInTheLastStepIsHealed(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3, LastStep: 40}, plant(40, "c"))
	s.endAlike(p...)
	s.that(len(s.report(p[1], 40).Findings) == 1, "the end waited for the findings")
}

func TestADesyncThatIsNotHealedFailsThatPeer(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3, LastStep: 50}, plant(40, "c"))
	p[2].Download = 0
	s.endAlike(p[0], p[1])
	s.is(p[2].Node.Err(), protocol.ErrDesync, "step 40")
}

func TestSpectatorsCannotOutvoteAPlayer(t *testing.T) {
	s := newStory(t)
	p := s.match(1)
	for _, name := range []string{"x", "y"} {
		p = append(p, s.Join(name, p[0], true, plant(60, name)[name]))
	}
	s.wait(5 * second)
	s.finish(p...)
	s.that(healed(p) == "xy", "the spectators healed, not %s", healed(p))
}

func TestAPeerThatKeepsDivergingIsDropped(t *testing.T) {
	for name, wrong := range map[string]int{"host": 0, "guest": 2} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t)
			p := s.match(3)
			for range 3 {
				p[wrong].Game().PlantDesync()
				s.wait(3 * second)
			}
			s.is(p[wrong].Node.Err(), protocol.ErrDropped, "differed", "3 times")
			s.is(p[wrong].Node.Err(), protocol.ErrDesync)
			s.finish(slices.Delete(p, wrong, wrong+1)...)
		})
	}
}

func TestAPeerThatMissesItsDropForDivergingLearnsTheSameCause(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	for range 2 {
		p[2].Game().PlantDesync()
		s.wait(3 * second)
	}
	p[2].Game().PlantDesync()
	step := status(p[2]).Step
	s.within(second, "c runs a step", func() bool { return status(p[2]).Step > step })
	s.Cut(p[0], p[2])
	s.within(second, "a drops c", func() bool { return len(p[0].Saw(protocol.Left)) > 0 })
	s.wait(4 * second)
	s.Mend()
	s.wait(4 * second)
	s.is(p[2].Node.Err(), protocol.ErrDesync, "3 times")
}

func TestAStateThatWentWrongInAPauseIsPassedOnWithItsOldHash(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	s.ok(p[0].Node.Pause(true))
	s.wait(second)
	p[0].Game().PlantDesync()
	p[1].Crash()
	b := s.Join("b", p[0], false)
	s.wait(3 * second)
	p[0].Crash()
	s.wait(3 * second)
	late := s.Join("late", s.hostOf(b, p[2]), false)
	s.wait(3 * second)
	s.that(status(b).Hosting && late.Alive && len(late.Saw(protocol.Desync)) == 0, "the latecomer is not blamed for what b gave it")
}
