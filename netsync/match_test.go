package netsync

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

func TestPeersAgreeOverALossyLink(t *testing.T) {
	play(t, 1, func(t *table) {
		t.net.Set(lossyLink(0.05))
		players := t.gather(3, HostOptions{LastStep: 450})
		t.order(40*time.Second, players...)
		t.endAlike(players...)
		for _, p := range players[1:] {
			stats := p.Stats()
			delay := stats.CommandDelay
			t.Logf("%s: command delay %+v, longest stall %v", p.name, delay, stats.LongestStall)
			if delay.P50 < 100*time.Millisecond || delay.P50 > 200*time.Millisecond || delay.P99 > 350*time.Millisecond {
				t.Errorf("%s: command delay %+v", p.name, delay)
			}
			if stats.Commands != int(p.given) || stats.HashesChecked < 440 || len(stats.Desyncs) > 0 {
				t.Errorf("%s gave %d commands: %+v", p.name, p.given, stats)
			}
		}
	})
}

func TestWireBytesInAMatchOfEight(t *testing.T) {
	for name, c := range map[string]struct {
		loss  float64
		limit uint64 // bytes a second, each way
	}{"clean": {0, 3000}, "lossy": {0.05, 8000}, "very lossy": {0.15, 8000}} {
		t.Run(name, func(t *testing.T) {
			play(t, 1, func(t *table) {
				players := t.gather(8, HostOptions{})
				t.net.Set(lossyLink(c.loss))
				t.order(3*time.Second, players...)
				var before [8][2]uint64
				for i, p := range players {
					before[i][0], before[i][1] = p.socket.Traffic()
				}
				const seconds = 10
				t.order(seconds*time.Second, players...)
				var up, down uint64
				for i := 1; i < len(players); i++ {
					sent, received := players[i].socket.Traffic()
					up, down = max(up, (sent-before[i][0])/seconds), max(down, (received-before[i][1])/seconds)
				}
				t.Logf("the busiest guest sends %d and receives %d bytes a second", up, down)
				if max(up, down) > c.limit || min(up, down) == 0 {
					t.Errorf("want at most %d", c.limit)
				}
			})
		})
	}
}

func TestLobbyShowsWhoIsInAndTheHostCanStartEarly(t *testing.T) {
	play(t, 1, func(t *table) {
		host := t.host(3, HostOptions{LastStep: 20})
		guest := t.join("Zoë\x1b[2J\n", JoinOptions{})
		time.Sleep(time.Minute)
		for _, p := range []*player{host, guest} {
			s := p.Status()
			if s.Phase != Lobby || s.Step != 0 || s.Players != 3 || len(s.Peers) != 2 {
				t.Fatalf("%s: %+v", p.name, s)
			}
			if name := s.Peers[1].Name; !strings.HasPrefix(name, "Zoë") || strings.ContainsAny(name, "\x1b\n") {
				t.Errorf("the guest is shown as %q", name)
			}
		}
		if err := guest.Start(); !errors.Is(err, ErrNotHost) {
			t.Errorf("a guest's Start: %v", err)
		}
		t.must(host.Start())
		t.endAlike(host, guest)
		if err := guest.Send([]byte{1}); !errors.Is(err, ErrEnded) {
			t.Errorf("Send after the end: %v", err)
		}
	})
}

func TestPauseSpeedChatAndKick(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(3, HostOptions{})
		host, guest, rude := players[0], players[1], players[2]

		t.must(guest.Pause(true))
		t.must(rude.Chat("<b>hello</b>"))
		time.Sleep(time.Second)
		paused := host.Status().Step
		time.Sleep(10 * time.Second)
		for _, p := range players {
			if s := p.Status(); !s.Paused || s.Step != paused || !p.told(EventChat, "<b>hello</b>") {
				t.Fatalf("%s, paused at %d: %+v", p.name, paused, s)
			}
		}

		t.must(host.SetSpeed(4))
		t.must(host.Pause(false))
		time.Sleep(2 * time.Second)
		if s := guest.Status(); s.Speed != 4 || s.Step < paused+60 || s.Step > paused+84 {
			t.Errorf("2 s at speed 4 from step %d: %+v", paused, s)
		}
		if stall := guest.Stats().LongestStall; stall > time.Second {
			t.Errorf("the pause counted as a stall of %v", stall)
		}

		t.must(host.Kick(host.peer(rude.name).ID))
		t.within(5*time.Second, "the kick", func() bool { return isClosed(rude.Done()) })
		if !errors.Is(rude.Err(), ErrDropped) {
			t.Errorf("kicked: %v", rude.Err())
		}
		if _, err := t.try(diaryGame, rude.name, t.invite, JoinOptions{}); !errors.Is(err, ErrDropped) {
			t.Errorf("coming back after a kick: %v", err)
		}
	})
}

// slowDiary is a diary on a machine that takes three steps' time over each.
type slowDiary struct{ *diary }

func (d slowDiary) Step(entries []lockstep.Entry) {
	time.Sleep(3 * lockstep.StepTime)
	d.diary.Step(entries)
}

func TestASlowMachineIsShownAndThenLeftBehind(t *testing.T) {
	play(t, 1, func(t *table) {
		slowGame := diaryGame
		slowGame.New = func(rules int, setup []byte) (lockstep.Game, error) {
			game, err := diaryGame.New(rules, setup)
			return slowDiary{game.(*diary)}, err
		}
		host, other := t.host(3, HostOptions{}), t.join("other", JoinOptions{})
		_, err := t.try(slowGame, "slow", t.invite, JoinOptions{})
		t.must(err)
		t.within(10*time.Second, "the lag to show", func() bool { return other.peer("slow").Lagging })
		time.Sleep(15 * time.Second)
		before := host.Status().Step
		time.Sleep(5 * time.Second)
		if ran, slow := host.Status().Step-before, other.peer("slow"); ran < 49 || !slow.Connected || !slow.Lagging {
			t.Errorf("%d steps ran in 5 s, beside %+v", ran, slow)
		}
	})
}

func TestSoloIsRecordedAndResumed(t *testing.T) {
	play(t, 1, func(t *table) {
		id := diaryGame.Identity([]byte{2, 0})
		first := &player{name: "first"}
		var err error
		first.Match, err = Solo(diaryGame, id, HostOptions{LastStep: 30, Options: Options{Record: &first.replay}})
		t.must(err)
		t.reach(5, first)
		var watched []int64
		stop := first.Watch(func(_ lockstep.Game, step int64) { watched = append(watched, step) })
		t.reach(8, first)
		stop()
		t.order(time.Second, first)
		t.endAlike(first)
		if !slices.Equal(watched, []int64{6, 7, 8}) {
			t.Errorf("watched steps %v", watched)
		}

		saved := &Saved{Names: []string{"ann", hostName}}
		first.Read(func(game lockstep.Game, step int64) { saved.Step, saved.Snapshot = step, state.Save(game) })
		host := t.host(2, HostOptions{Resume: saved, LastStep: 50})
		ann := t.join("ann", JoinOptions{})
		t.endAlike(host, ann)
		if ann.Status().Seat != 0 || len(ann.page(0).orders) != 3 {
			t.Errorf("resumed in seat %d with %v", ann.Status().Seat, ann.page(0))
		}
	})
}

func TestEventsAreNumberedAndBounded(t *testing.T) {
	m := &Match{changed: make(chan struct{})}
	changed := m.Changed()
	for range keptEvents + 5 {
		m.tell(EventChat, "ann", "hello")
	}
	for after, want := range map[int]int{math.MinInt: keptEvents, 0: keptEvents, 1000: 5, 1005: 0, math.MaxInt: 0} {
		events := m.Events(after)
		if len(events) != want || want > 0 && events[0].Number != keptEvents+6-want {
			t.Errorf("after %d: %d events, want the last %d", after, len(events), want)
		}
	}
	if !isClosed(changed) {
		t.Error("an event is not a change")
	}
}

// badDisk takes its time over each write after the first, and has little room.
type badDisk struct {
	written []byte
	delay   time.Duration
	room    int
}

func (d *badDisk) Write(b []byte) (int, error) {
	if len(d.written) > 0 {
		time.Sleep(d.delay)
	}
	n := min(len(b), d.room-len(d.written))
	if d.written = append(d.written, b[:n]...); n < len(b) {
		return n, io.ErrShortWrite
	}
	return n, nil
}

func TestASlowAndFullDiskCostsOnlyTheReplay(t *testing.T) {
	play(t, 1, func(t *table) {
		disk := &badDisk{delay: 3 * time.Second, room: 500}
		players := t.gather(2, HostOptions{Options: Options{Record: disk}})
		t.within(time.Minute, "a warning", func() bool { return players[0].told(EventWarning, "recording stopped") })
		t.must(players[0].Close())
		if stall := players[0].Stats().LongestStall; stall > 100*time.Millisecond {
			t.Errorf("the match stalled for %v", stall)
		}
		t.verify(disk.written)
		if info := t.open(disk.written).Info(); info.Complete || info.Last == 0 {
			t.Errorf("what was written: %+v", info)
		}
	})
}
