package protocol_test

import (
	"testing"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

var lineup = protocol.Plan{Lineup: true, ManualStart: true}

func TestPlayersPlayTheSeatsThatTheyChoseUnderAnyHost(t *testing.T) {
	s := newStory(t)
	a := s.host(5, lineup)
	b, c := s.Join("b", a, false), s.Join("c", a, false)
	s.wait(2 * second)
	left := status(b).Seat
	s.ok(b.Node.SetOpening(left, []byte("its team")))
	s.ok(a.Node.Sit(4))
	s.ok(b.Node.Sit(3))
	s.ok(c.Node.Sit(3))
	s.wait(second)
	s.that(status(a).Seat == 4 && (status(b).Seat == 3) != (status(c).Seat == 3), "one of the two got the seat")
	s.is(c.Node.Sit(4), protocol.ErrInvalid, "taken")
	s.is(c.Node.CloseSeat(0, true), protocol.ErrNotHost)
	s.is(c.Node.SetOpening(0, nil), protocol.ErrNotHost)
	s.is(a.Node.SetOpening(0, make([]byte, protocol.MaxOpening+1)), protocol.ErrTooLarge)
	s.is(a.Node.CloseSeat(3, true), protocol.ErrInvalid, "taken")

	a.Crash()
	s.wait(4 * second)
	a = s.Join("a", b, false)
	s.wait(30 * second)
	s.phase(protocol.Lobby, a, b, c)
	s.ok(s.hostOf(a, b, c).Node.Start())
	s.busy(2*second, a, b, c)
	s.is(a.Node.Sit(0), protocol.ErrInvalid, "settled")
	s.finish(a, b, c)

	first := a.Game().Journal()[0]
	s.that(status(a).Seat == 4 && first.Step == 1 && first.Kind == lockstep.Command && first.Seat == left, "the opening came first: %+v", first)
	for _, p := range []peer{a, b, c} {
		s.ranOnce(p, a)
	}
}

func TestNobodyTakesAClosedSeat(t *testing.T) {
	s := newStory(t)
	a := s.host(3, lineup)
	b := s.Join("b", a, false)
	s.wait(second)
	b.Node.Quit()
	s.wait(second)
	s.ok(a.Node.CloseSeat(1, true))
	s.wait(second)
	b = s.Join("b", a, false)
	s.wait(second)
	s.that(status(b).Seat == 2 && status(a).Players == 2, "b comes back to another seat: %d", status(b).Seat)
	s.is(b.Node.Sit(1), protocol.ErrInvalid, "taken")
	s.ok(a.Node.Start())
	s.wait(second)
	late := s.Join("c", a, false)
	s.wait(second)
	s.is(late.Node.Err(), protocol.ErrRefused, "every seat")
	s.finish(a, b)
}

func TestProtocol1IsKeptOutOfALineup(t *testing.T) {
	s := newStory(t)
	old := s.Join("b", s.host(2, lineup), false, oldProtocol)
	s.wait(2 * second)
	s.is(old.Node.Err(), protocol.ErrRefused, "newer release")
}
