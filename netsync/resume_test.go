package netsync

import (
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

func TestAResumedMatchGivesSeatsBackByMachine(t *testing.T) {
	play(t, 1, func(t *table) {
		var machines []string
		for range 5 {
			machines = append(machines, t.TempDir())
		}
		join := func(machine int, name string) *player {
			t.dir = machines[machine]
			return t.join(name, JoinOptions{})
		}
		resume := func(from *player, machine int, lastStep int64) *player {
			saved := &Saved{Marks: t.open(from.replay.Bytes()).Info().Marks}
			from.Read(func(game lockstep.Game, step int64) { saved.Step, saved.Snapshot = step, state.Save(game) })
			saved.Names = []string{"Host", "Player", "Player 2", "Ada", "Ben", ""}
			t.dir = machines[machine]
			return t.host(6, HostOptions{Resume: saved, LastStep: lastStep})
		}
		wantSeats := func(bySeat ...*player) {
			t.Helper()
			for seat, p := range bySeat {
				if p != nil && p.Status().Seat != seat {
					t.Errorf("the player of seat %d is in seat %d", seat, p.Status().Seat)
				}
			}
		}

		t.dir = machines[0]
		first := []*player{t.host(6, HostOptions{Players: 5, LastStep: 20}), join(1, ""), join(2, ""), join(3, "Ada"), join(3, "Ben")}
		t.endAlike(first...)

		// Another machine hosts, and machine 1 stays away.
		host := resume(first[3], 2, 40)
		impostor := join(4, "Ada")
		time.Sleep(time.Second)
		ben, ada, oldHost := join(3, "Ben"), join(3, "Ada"), join(0, "")
		time.Sleep(3 * time.Second)
		t.must(host.Start())
		t.endAlike(host, impostor, ben, ada, oldHost)
		wantSeats(oldHost, nil, host, ada, ben, impostor)
		if !host.peer("Player 2").Self || !ada.peer("Ada").Self || !impostor.peer("Ada 2").Self {
			t.Errorf("the names are %+v", host.Status().Peers)
		}

		host = resume(ben, 0, 200)
		t.must(host.Start())
		wantSeats(host, join(1, "Renamed"), join(2, ""))
	})
}
