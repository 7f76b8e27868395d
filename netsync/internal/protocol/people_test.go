package protocol_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/soak"
)

func named(name string) soak.Option { return func(c *protocol.Config) { c.Name = name } }

func TestNamesAreUniqueAndOutliveTheHost(t *testing.T) {
	s := newStory(t)
	long := strings.Repeat("é", protocol.MaxName/2)
	p := s.matchOf(protocol.Plan{Players: 7}, map[string]soak.Option{
		"a": named(""), "b": named(""), "c": named("Player 2"), "d": named("PLAYER"), "e": named(long), "f": named(long),
	})
	p[0].Crash()
	s.wait(4 * second)
	back := s.Join("a", p[1], false, named(""))
	s.wait(2 * second)
	var names []string
	for _, m := range status(back).Members {
		names = append(names, m.Name)
	}
	want := []string{"Player", "Player 2", "Player 3", "PLAYER 4", long, long[2:] + " 2", "g"}
	s.that(slices.Equal(names, want), "the names are %q: they are %q", want, names)
}

func TestAKickInTheLobbyOutlastsTheSeatAndTheHost(t *testing.T) {
	s := newStory(t)
	a := s.host(2, protocol.Plan{})
	b := s.Join("b", a, false)
	b.Download = 0 // so that the lobby lasts
	s.wait(second)
	s.ok(a.Node.Kick(1))
	s.wait(second)
	c := s.Join("c", a, false)
	s.wait(2 * second)
	s.that(status(c).Seat == 1, "c has the seat")
	for _, host := range []peer{a, c} {
		b = s.Join("b", host, true)
		s.wait(2 * second)
		s.is(b.Node.Err(), protocol.ErrDropped, "kicked")
		a.Node.Quit()
		s.wait(2 * second)
	}
}

func TestAPauseEndsWithItsPlayersBudget(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 4, PauseBudget: 30 * second}, map[string]soak.Option{"d": oldProtocol})
	a, b, c, d := p[0], p[1], p[2], p[3]
	s.ok(c.Node.Pause(true))
	s.wait(10 * second)
	a.Crash()
	s.wait(15 * second)
	s.that(status(b).Paused, "the pause outlives the host")
	s.within(5*second, "it ends", func() bool { return !status(c).Paused })
	s.that(c.Saw(protocol.PauseSpent)[0].Name == "c" && member(b, "b").PauseLeft == 30*second, "c alone has paid")

	c = s.Join("c", b, false)
	s.wait(2 * second)
	s.is(c.Node.Pause(true), protocol.ErrPauseBudget, "30s")
	s.is(c.Node.SetPauseBudget(time.Hour), protocol.ErrNotHost)
	s.is(b.Node.SetPauseBudget(-second), protocol.ErrInvalid)

	// The older peer thinks that it has the default, so it is the host that refuses.
	for range 10 {
		s.ok(d.Node.Pause(true))
		s.ok(d.Node.Pause(false))
	}
	s.wait(4 * second)
	s.that(len(c.Saw(protocol.Paused)) == 6, "six short pauses use up a budget: there were %d", len(c.Saw(protocol.Paused)))

	s.ok(b.Node.SetPauseBudget(time.Minute))
	s.wait(second)
	s.ok(c.Node.Pause(true))
	s.wait(second)
	s.that(status(d).Paused, "c can pause again")
	s.ok(b.Node.SetPauseBudget(0))
	s.finish(b, c, d)
}

func TestAPlayerWhoIsAlonePausesFreely(t *testing.T) {
	s := newStory(t)
	a := s.matchOf(protocol.Plan{Players: 1, PauseBudget: -1}, nil)[0]
	s.ok(a.Node.Pause(true))
	s.wait(second)
	s.that(s.stepsIn(time.Minute, a) == 0, "the match stays paused")
}

func TestNobodyIsListedUnderANameThatAnotherHasTaken(t *testing.T) {
	s := newStory(t)
	a := s.host(3, protocol.Plan{})
	first := s.Join("first", a, false, named("Ann"))
	s.wait(second)
	first.Node.Quit()
	s.wait(second)
	s.Join("second", a, false, named("Ann"))
	s.wait(second)
	s.ok(a.Node.Start())
	s.wait(second)
	members := status(a).Members
	s.that(len(members) == 2 && members[1].Name == "Ann" && members[1].Connected, "only the second is listed: %+v", members)
}
