package netsync

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

func TestASeatGoesBackToItsOwnerAlone(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(3, HostOptions{LastStep: 200})
		host, gone := players[0], players[1]
		gone.kill()
		t.within(5*time.Second, "the drop", func() bool { return host.page(1).leftAt > 0 })

		home := t.dir
		t.dir = t.TempDir() // the same name on another machine
		if p, err := t.try(diaryGame, gone.name, t.invite, JoinOptions{}); !errors.Is(err, ErrRefused) {
			t.Fatalf("an impostor got %+v, %v", p.Match, err)
		}
		t.dir = home
		back := t.join(gone.name, JoinOptions{})
		t.reach(host.Status().Step, back)
		t.order(2*time.Second, back)
		t.endAlike(host, back, players[2])
		if seat := back.Status().Seat; seat != 1 {
			t.Errorf("back in seat %d", seat)
		}
	})
}

func TestGuestsWithoutNamesOnOneMachineGetASeatEach(t *testing.T) {
	play(t, 1, func(t *table) {
		host := t.host(3, HostOptions{LastStep: 10})
		first, second := t.join("", JoinOptions{}), t.join("", JoinOptions{})
		if _, err := t.try(diaryGame, "Player 2", t.invite, JoinOptions{}); !errors.Is(err, errNameInUse) {
			t.Errorf("under the name of a running peer: %v", err)
		}
		t.endAlike(host, first, second)
	})
}

func TestOrdersGivenDuringAnOutageArriveInOrder(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(3, HostOptions{LastStep: 500})
		stalled := players[1]
		stalled.socket.Cut(true)
		for range 400 {
			if err := stalled.order(); err != nil && !errors.Is(err, ErrBacklog) {
				t.Fatal(err)
			}
			time.Sleep(50 * time.Millisecond)
		}
		stalled.socket.Cut(false)
		step := players[0].Status().Step
		t.within(5*time.Second, "the guest to catch up", func() bool { return stalled.Status().Step >= step })
		t.endAlike(players...)
		if stats := players[2].Stats(); stats.LongestStall > 300*time.Millisecond || stats.HostChanges > 0 {
			t.Errorf("a bystander: %+v", stats)
		}
	})
}

func TestAGuestWhoseAddressChangesCarriesOn(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(3, HostOptions{LastStep: 120})
		players[1].socket.Move()
		t.order(5*time.Second, players...)
		t.endAlike(players...)
		if stats := players[1].Stats(); stats.LongestStall > 3*time.Second || stats.HostChanges > 0 {
			t.Errorf("%+v", stats)
		}
	})
}

func TestASlowDownloadShowsProgressAndHoldsNobodyUp(t *testing.T) {
	play(t, 1, func(t *table) {
		t.ballast = 30
		players := t.gather(3, HostOptions{Players: 2, LastStep: 2000})
		opts := JoinOptions{}
		slow := t.seat("slow", &opts.Options)
		slow.socket.Throttle(12_000)
		var err error
		slow.Match, err = Join(t.Context(), diaryGame, t.invite, opts)
		t.must(err)
		seen := map[int64]bool{}
		// It takes about 80 s, and more if the two sources crowd out the host's turns for so long that the link drops.
		took := t.within(180*time.Second, "the download", func() bool {
			s := slow.Status()
			seen[s.Loaded] = true
			return s.Step > 0
		})
		if took < 45*time.Second || len(seen) < 4 {
			t.Errorf("the download took %v, with progress at %v", took, seen)
		}
		t.endAlike(players[0], players[1], slow)
		if stall := players[1].Stats().LongestStall; stall > 100*time.Millisecond {
			t.Errorf("a bystander stalled for %v", stall)
		}
	})
}

func TestJoiningAPausedMatchLeavesItPaused(t *testing.T) {
	play(t, 1, func(t *table) {
		host := t.gather(2, HostOptions{Players: 1})[0]
		t.must(host.Pause(true))
		time.Sleep(time.Second)
		late := t.join("late", JoinOptions{})
		time.Sleep(5 * time.Second)
		if got, want := late.Stats(), host.Stats(); !late.Status().Paused || !host.Status().Paused || got.Steps != want.Steps || got.Hash != want.Hash {
			t.Errorf("the joiner has %+v, the host %+v", got, want)
		}
	})
}

func TestAMatchStartsWithoutAPeerThatNeverLoads(t *testing.T) {
	play(t, 1, func(t *table) {
		t.ballast = 50
		host := t.host(2, HostOptions{})
		stuck := diaryGame
		stuck.New = func(int, []byte) (lockstep.Game, error) {
			<-t.Context().Done()
			return nil, t.Context().Err()
		}
		_, err := t.try(stuck, "stuck", t.invite, JoinOptions{})
		t.must(err)
		time.Sleep(5 * time.Second)
		if !host.peer("stuck").Loading || host.Status().Step > 0 {
			t.Fatalf("%+v", host.Status())
		}
		t.within(2*time.Minute, "the start", func() bool { return host.Status().Step > 0 })
	})
}

func TestASpectatorThatIsBehindSeesADropOnTheSameStep(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(3, HostOptions{LastStep: 150})
		spectator := t.join("spectator", JoinOptions{Spectate: true})
		t.reach(40, spectator)
		if err := spectator.order(); !errors.Is(err, ErrNoSeat) {
			t.Errorf("a spectator's command: %v", err)
		}
		players[2].kill()
		time.Sleep(2 * time.Second)
		spectator.socket.Cut(true)
		time.Sleep(2 * time.Second)
		spectator.socket.Cut(false)
		t.endAlike(players[0], players[1], spectator)
		if got, want := spectator.page(2).leftAt, players[0].page(2).leftAt; got != want || want == 0 {
			t.Errorf("the spectator saw the drop at step %d, the host at %d", got, want)
		}
	})
}

func TestKilledPlayersRestartAndTheMatchGoesOn(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(5, HostOptions{LastStep: 100})
		for _, p := range players[:4] {
			p.kill()
		}
		host := t.join(hostName, JoinOptions{})
		time.Sleep(30 * time.Second)
		if host.Status().Phase != Stranded || !host.told(EventLink, "or fork") {
			t.Errorf("two of five: %+v", host.Status())
		}
		t.endAlike(host, t.join("guest2", JoinOptions{}), players[4])
	})
}

// fetchTime returns how long a latecomer takes to load 3.3 MB from a match of three.
func (t *table) fetchTime(loss float64, meanwhile func(late *player, players []*player)) (time.Duration, *player) {
	t.Helper()
	t.ballast = 165 // what 200,000 ships at war pack to
	present := t.gather(4, HostOptions{Players: 3, Speed: 0.5})
	t.net.Set(lossyLink(loss))
	began := time.Now()
	late := t.join("late", JoinOptions{})
	meanwhile(late, present)
	t.within(time.Minute, "the download", func() bool { return late.Status().Phase == Playing })
	return time.Since(began), late
}

func TestALargeGameComesFromSeveralPlayersAtOnce(t *testing.T) {
	// One connection would take about three times as long.
	for loss, limit := range map[float64]time.Duration{0.01: 9 * time.Second, 0.05: 20 * time.Second} {
		t.Run(fmt.Sprint("loss ", loss), func(t *testing.T) {
			play(t, 1, func(t *table) {
				took, _ := t.fetchTime(loss, func(*player, []*player) {})
				if t.Logf("3.3 MB came in %v", took); took > limit {
					t.Errorf("the limit is %v", limit)
				}
			})
		})
	}
}

func TestADownloadOutlivesItsLinksAndItsHost(t *testing.T) {
	play(t, 1, func(t *table) {
		_, late := t.fetchTime(0.05, func(late *player, players []*player) {
			t.within(time.Minute, "half of it", func() bool { return late.Status().Loaded > 1.6e6 })
			late.socket.Cut(true)
			players[0].kill()
			time.Sleep(10 * time.Second)
			late.socket.Cut(false)
		})
		if _, received := late.socket.Traffic(); received > 4.5e6 {
			t.Errorf("it took %d bytes", received)
		}
	})
}
