package protocol_test

import (
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/soak"
	"github.com/starstep-engine/starstep/state"
)

func TestLobbyWaitsForItsPlayersAndEveryHashIsChecked(t *testing.T) {
	s := newStory(t)
	a := s.host(4, protocol.Plan{Players: 3, LastStep: 50})
	b := s.Join("b", a, false)
	s.wait(5 * second)
	s.phase(protocol.Lobby, a, b)
	s.that(member(b, "a").Host && member(a, "b").Ping.Round(10*ms) == 100*ms, "the lobby shows who is in")

	c := s.Join("c", a, false)
	s.endAlike(a, b, c)
	for _, p := range []peer{a, b, c} {
		s.that(status(p).Step == 50 && status(p).HashesChecked == 50, "%s checked 50 steps: %+v", p.Name, status(p))
		s.that(len(p.Record.Bases) == 0, "the record of %s starts from the setup", p.Name)
	}
	s.that(seating(c, 2) == "join" && seating(c, 3) == "vacant", "the game knows who plays")
}

func TestASeatLeftInTheLobbyGoesToAnother(t *testing.T) {
	s := newStory(t)
	a := s.host(3, protocol.Plan{})
	b := s.Join("b", a, false)
	s.wait(2 * second)
	b.Node.Quit()
	s.wait(second)
	c, d := s.Join("c", a, false), s.Join("d", a, false)
	s.wait(2 * second)
	s.finish(a, c, d)
}

func TestADedicatedHostHasNoSeat(t *testing.T) {
	s := newStory(t)
	a := s.host(1, protocol.Plan{Dedicated: true})
	b := s.Join("b", a, false)
	s.wait(2 * second)
	s.is(a.Command(8), protocol.ErrNoSeat)
	s.that(status(b).Seat == 0, "b has the only seat")
	s.finish(a, b)
}

func TestBadPlansAreRefused(t *testing.T) {
	s := newStory(t)
	for _, plan := range []protocol.Plan{{Players: 3}, {Players: -1}, {Speed: 1}, {Step: 9, LastStep: 5}} {
		_, err := s.Host("a", 2, plan)
		s.is(err, protocol.ErrInvalid)
	}
	_, err := s.Host("a", 2, protocol.Plan{Snapshot: []byte("not a snapshot")})
	s.is(err, state.ErrBadSnapshot)
}

func withRules(newest int) soak.Option { return func(c *protocol.Config) { c.Game.Rules = newest } }

func TestAGuestNeedsOnlyTheRulesOfTheMatchWhoeverHosts(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 3}, map[string]soak.Option{"a": withRules(2), "b": withRules(3), "c": withRules(3)})
	p[0].Crash()
	s.wait(5 * second)
	host := s.hostOf(p[1:]...)
	enough, older := s.Join("enough", host, false, withRules(2)), s.Join("older", host, true)
	s.wait(2 * second)
	s.is(older.Node.Err(), lockstep.ErrOtherRules, "rules 2", "rules 1")
	s.finish(p[1], p[2], enough)
}

func TestOtherVersionsAreRefusedWithBothNamed(t *testing.T) {
	s := newStory(t)
	a := s.host(4, protocol.Plan{}, withRules(3))
	mod := s.Join("mod", a, false, func(c *protocol.Config) { c.Game.Name = "mines" })
	older, oldest := s.Join("older", a, false, withRules(2)), s.Join("oldest", a, false)
	future := s.Join("future", a, false, withRules(3))
	s.Tamper = func(from, to peer, datagram []byte) []byte {
		if from == future || to == future {
			datagram[0] = 7 // each sees the other as speaking protocol 7
		}
		return datagram
	}
	s.wait(2 * second)
	s.is(mod.Node.Err(), lockstep.ErrOtherGame, `"soak"`, `"mines"`)
	s.is(older.Node.Err(), lockstep.ErrOtherRules, "rules 3", "rules 2")
	s.is(oldest.Node.Err(), lockstep.ErrOtherRules, "rules 3", "rules 1")
	s.is(future.Node.Err(), protocol.ErrOtherProtocol, "protocol 7", "protocol 2")
	s.that(len(status(a).Members) == 1, "none got in")
}

func TestJoiningNobodyGivesUp(t *testing.T) {
	s := newStory(t)
	a := s.host(2, protocol.Plan{})
	a.Crash()
	b := s.Join("b", a, false)
	s.wait(16 * second)
	s.is(b.Node.Err(), protocol.ErrUnreachable, "no answer")
}

func TestALatePlayerTakesTheVacantSeatAndThenTheMatchIsFull(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	late := s.Join("late", p[1], false) // a guest points it to the host
	s.wait(3 * second)
	later := s.Join("later", p[0], false)
	s.busy(2*second, late)
	s.is(later.Node.Err(), protocol.ErrRefused, "spectate")
	s.finish(p[0], p[1], late)
	s.that(seating(late, 2) == "vacant join" && len(late.Record.Bases) == 1, "it joined from a snapshot")
	s.ranOnce(late, p[0])
}

func TestASeatIsKeptForItsOwnerAlone(t *testing.T) {
	s := newStory(t)
	a := s.host(2, protocol.Plan{})
	b := s.Join("b", a, false)
	s.wait(2 * second)
	b.Crash()
	s.wait(4 * second)
	impostor := s.Join("impostor", a, false, func(c *protocol.Config) { c.Name = "b" })
	s.wait(second)
	s.is(impostor.Node.Err(), protocol.ErrRefused)

	b = s.Join("b", a, false)
	s.wait(2 * second)
	s.busy(second, b)
	s.finish(a, b)
	s.that(seating(a, 1) == "join leave join", "b came back: %s", seating(a, 1))
	s.ranOnce(b, a)
}

func TestJoiningTwiceEndsTheFirstRun(t *testing.T) {
	s := newStory(t)
	p := s.match(3)
	again := s.Join("b", p[0], false)
	s.wait(2 * second)
	s.is(p[1].Node.Err(), protocol.ErrDropped, "joined again")
	s.finish(p[0], again, p[2])
}

func TestASpectatorChangesNoHashAndCommandsNothing(t *testing.T) {
	s := newStory(t)
	plan := protocol.Plan{Players: 1, LastStep: 60}
	unwatched, err := s.Host("alone", 2, plan)
	s.ok(err)
	a := s.host(2, plan)
	watcher := s.Join("watcher", a, true)
	s.wait(2 * second)
	s.is(watcher.Command(8), protocol.ErrNoSeat)
	s.is(watcher.Node.Pause(true), protocol.ErrNoSeat)
	s.endAlike(a, watcher)
	s.that(status(a).Hash == status(unwatched).Hash, "watching changed nothing")
}

func TestASlowDownloadIsNotTimedOut(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	s.busy(20*second, p...)
	late := s.Join("late", p[0], false)
	late.Download = 2
	s.that(s.stepsIn(time.Minute, p[1]) == 600, "the others play on")
	s.phase(protocol.Loading, late)
	s.within(2*time.Minute, "it catches up", func() bool { return status(late).Step >= status(p[1]).Step-1 })
	s.finish(p[0], p[1], late)
	s.that(len(p[0].Saw(protocol.Left)) == 0 && status(p[1]).LongestStall < 10*ms, "nobody was dropped or held up")
}

func TestJoiningAPausedMatch(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	s.ok(p[1].Node.Pause(true))
	s.wait(second)
	s.ok(p[1].Command(8))
	late := s.Join("late", p[0], false)
	s.that(s.stepsIn(30*second, p[0]) == 0, "the match stays paused")
	s.that(status(late).Paused && status(late).Hash == status(p[0]).Hash, "the joiner has the state")

	s.ok(late.Node.Pause(false))
	s.finish(p[0], p[1], late)
	s.ranOnce(p[1], late)
	s.that(status(p[1]).LongestStall < 10*ms, "a pause is no stall")
}

func TestAPeerThatNeverLoadsIsSeenAndStartedWithout(t *testing.T) {
	s := newStory(t)
	a := s.host(3, protocol.Plan{})
	b, stuck := s.Join("b", a, false), s.Join("stuck", a, false)
	stuck.Download = 0
	s.wait(15 * second)
	s.phase(protocol.Lobby, a, b)
	s.that(member(b, "stuck").Loading && !member(b, "b").Loading, "b sees who it is")
	s.wait(7 * second)
	s.phase(protocol.Playing, a, b)
	s.finish(a, b)
	s.that(seating(b, 2) == "vacant", "the game plays its seat")
	s.is(stuck.Node.Err(), protocol.ErrEnded)
}

func TestRejoiningLateTakesNoLongerThanRejoiningEarly(t *testing.T) {
	s := newStory(t)
	p := s.match(2)
	rejoin := func() (time.Duration, int) {
		p[1].Crash()
		s.wait(5 * second)
		began := s.Now
		p[1] = s.Join("b", p[0], false)
		s.within(5*second, "b plays", func() bool { return status(p[1]).Phase == protocol.Playing })
		return s.Now - began, p[1].Received
	}
	early, earlyBytes := rejoin()
	s.ok(p[0].Node.SetSpeed(protocol.MaxSpeed))
	s.within(time.Minute, "an hour is played", func() bool { return status(p[0]).Step > 36_000 })
	s.ok(p[0].Node.SetSpeed(protocol.NormalSpeed))
	late, lateBytes := rejoin()
	s.that(late <= early+10*ms && lateBytes < 2*earlyBytes, "%v and %d bytes are like %v and %d", late, lateBytes, early, earlyBytes)
}

func TestAResumedMatchGivesSeatsBackByName(t *testing.T) {
	s := newStory(t)
	game, err := soak.Definition().New(1, []byte{4})
	s.ok(err)
	game.Step(nil)

	c, err := s.Host("c", 4, protocol.Plan{Players: 2, Step: 1, Snapshot: state.Save(game), Names: []string{"a", "b", "c"}})
	s.ok(err)
	b := s.Join("b", c, false)
	s.wait(2 * second)
	s.finish(c, b)
	s.that(status(b).Seat == 1 && status(c).Seat == 2, "both have their seats")
	s.that(seating(b, 0) == "leave" && seating(b, 3) == "vacant", "the empty seats are as they were")
	s.that(b.Record.Bases[0] == 1 && c.Record.Bases[0] == 1, "the records start from the saved step")
}

func oldProtocol(c *protocol.Config) { c.Version = 1 }

func TestEachLinkSpeaksTheNewestProtocolThatBothEndsHave(t *testing.T) {
	s := newStory(t)
	p := s.matchOf(protocol.Plan{Players: 4}, map[string]soak.Option{"b": oldProtocol})
	spoken := map[string]byte{}
	s.Tamper = func(from, to peer, datagram []byte) []byte {
		spoken[from.Name+to.Name] = datagram[0]
		return datagram
	}
	s.busy(second, p...)
	s.that(spoken["ab"] == 1 && spoken["ac"] == 2, "the host speaks each guest's: %v", spoken)
	p[0].Crash()
	s.busy(5*second, p[1:]...)
	s.that(s.hostOf(p[1:]...) == p[1] && spoken["cb"] == 1, "the older peer can host the others: %v", spoken)
	s.finish(p[1:]...)
}

func TestAHelperWithAWrongGameCannotSpoilADownload(t *testing.T) {
	s := newStory(t)
	s.Ballast = 20 * protocol.MaxPiece
	p := s.match(3)
	s.ok(p[0].Node.Pause(true))
	s.wait(second)
	p[1].Game().PlantDesync() // which no hash shows while the match is paused
	late := s.Join("late", p[0], false)
	late.Download = 5000
	s.within(time.Minute, "it loads", func() bool { return status(late).Phase == protocol.Playing })
	s.ok(p[0].Node.Pause(false))
	s.wait(3 * second)
	s.finish(p[0], p[2], late)
	s.that(healed(append(p, late)) == "b", "it had the right game")
}

func TestAGuestWithNewerRulesDialsAHostOfProtocol1Once(t *testing.T) {
	s := newStory(t)
	a := s.host(3, protocol.Plan{}, oldProtocol)
	raised, err := s.Host("raised", 2, protocol.Plan{}, oldProtocol, withRules(2))
	s.ok(err)
	b, c, older := s.Join("b", a, false, withRules(2)), s.Join("c", raised, false, withRules(2)), s.Join("older", raised, true)
	s.wait(3 * second)
	s.that(status(b).Phase == protocol.Lobby && b.Dials == 1, "b got in at its first dial: it took %d", b.Dials)
	s.phase(protocol.Playing, c)
	s.is(older.Node.Err(), lockstep.ErrOtherRules, "rules 2", "rules 1")
}
