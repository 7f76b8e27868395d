package netsync

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/internal/linktest"
	"github.com/starstep-engine/starstep/lockstep"
)

func TestAnotherPlayerTakesOverWithinThreeSecondsTwice(t *testing.T) {
	for _, loss := range []float64{0, 0.05} {
		t.Run(fmt.Sprint("loss ", loss), func(t *testing.T) {
			play(t, 1, func(t *table) {
				players := t.gather(5, HostOptions{LastStep: 200})
				t.net.Set(lossyLink(loss))
				for range 2 {
					t.order(3*time.Second, players...)
					dead := hostAmong(players)
					step := players[dead].Status().Step
					players[dead].kill()
					players = slices.Delete(players, dead, dead+1)
					for _, p := range players {
						t.must(p.order())
					}
					took := t.within(time.Minute, "everyone to play on", func() bool {
						return !slices.ContainsFunc(players, func(p *player) bool { return p.Status().Step <= step+1 })
					})
					t.Logf("everyone played on after %v", took)
					// Enough lost packets in a row can make it take any time, so only the clean link has a bound.
					if loss == 0 && took > 3*time.Second {
						t.Error("that is over 3 s")
					}
				}
				t.endAlike(players...)
				for _, p := range players {
					t.wantMark(p, lockstep.MarkHostChange)
					if changes := p.Stats().HostChanges; changes != 2 {
						t.Errorf("%s saw %d changes of host", p.name, changes)
					}
				}
			})
		})
	}
}

func TestOldAndNewInvitesWorkAfterAChangeOfHost(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(5, HostOptions{Players: 4, LastStep: 300})
		players[0].kill()
		players = players[1:]
		t.within(3*time.Second, "a new host", func() bool { return hostAmong(players) >= 0 })
		time.Sleep(2 * time.Second)
		host := hostAmong(players)
		guest := (host + 1) % len(players)
		invite := players[guest].Status().Invite
		if invite == t.invite || invite != players[host].Status().Invite {
			t.Fatal("a guest does not show the new host's invite")
		}

		players[guest].kill()
		players[guest] = t.join(players[guest].name, JoinOptions{})
		oldHost := t.join("", JoinOptions{})
		newcomer, err := t.try(diaryGame, "newcomer", invite, JoinOptions{})
		t.must(err)
		t.endAlike(append(players, oldHost, newcomer)...)
		if oldHost.Status().Seat != 0 || newcomer.Status().Seat != 4 {
			t.Errorf("the old host has seat %d, the newcomer %d", oldHost.Status().Seat, newcomer.Status().Seat)
		}
	})
}

func TestAHostThatQuitsHandsOver(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(3, HostOptions{LastStep: 80})
		t.order(time.Second, players...)
		t.must(players[0].Close())
		t.order(time.Second, players[1:]...)
		t.endAlike(players[1:]...)
		for _, p := range players[1:] {
			if stats := p.Stats(); stats.HostChanges != 1 || stats.LongestStall > time.Second {
				t.Errorf("%s: %+v", p.name, stats)
			}
		}
	})
}

func TestTheSurvivorOfADuelGoesOn(t *testing.T) {
	play(t, 1, func(t *table) {
		players := t.gather(2, HostOptions{LastStep: 60})
		players[0].kill()
		t.within(3*time.Second, "the survivor to host", func() bool { return players[1].Status().Hosting })
		t.endAlike(players[1])
	})
}

func TestTheSmallerSideOfASplitWaitsOrForks(t *testing.T) {
	split := func(t *table) (small, large []*player) {
		players := t.gather(5, HostOptions{LastStep: 400})
		t.net.Split(players[0].socket, players[1].socket)
		t.within(30*time.Second, "the host's side to stop", func() bool {
			return players[0].Status().Phase == Stranded && hostAmong(players[2:]) >= 0
		})
		return players[:2], players[2:]
	}
	t.Run("waits", func(t *testing.T) {
		play(t, 1, func(t *table) {
			small, large := split(t)
			t.net.Heal()
			t.endAlike(append(small, large...)...)
		})
	})
	t.Run("forks", func(t *testing.T) {
		play(t, 1, func(t *table) {
			small, large := split(t)
			t.must(small[0].Fork())
			time.Sleep(5 * time.Second)
			t.net.Heal()
			t.endAlike(large...)
			t.endAlike(small...)
			t.wantMark(small[1], lockstep.MarkFork)
			if small[0].Stats().Hash == large[0].Stats().Hash {
				t.Error("the fork is not a match of its own")
			}
		})
	})
}

func TestSeededFaults(t *testing.T) { seededFaults(t, 0, 2) }

// seededFaults plays a match for each seed while the network misbehaves and one player crashes.
// The seed fixes the schedule, but QUIC's own goroutines make each run differ a little.
func seededFaults(t *testing.T, from, to uint64) {
	for seed := from; seed < to; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			play(t, seed, func(t *table) {
				dice := rand.New(rand.NewPCG(seed, 0))
				players := t.gather(5, HostOptions{LastStep: 500})
				crashAt := dice.IntN(6)
				for round := range 6 {
					t.net.Set(linktest.Conditions{
						Delay:  time.Duration(10+dice.IntN(100)) * time.Millisecond,
						Jitter: time.Duration(dice.IntN(60)) * time.Millisecond,
						Loss:   dice.Float64() * 0.15, Duplicate: dice.Float64() * 0.05,
					})
					victim := dice.IntN(len(players))
					if host := hostAmong(players); host >= 0 && dice.IntN(2) == 0 {
						victim = host
					}
					switch {
					case round == crashAt:
						players[victim].kill()
						players = slices.Delete(players, victim, victim+1)
					case dice.IntN(2) == 0:
						t.net.Split(players[victim].socket)
					}
					t.order(time.Duration(500+dice.IntN(4000))*time.Millisecond, players...)
					t.net.Heal()
				}
				t.net.Set(cleanLink)
				t.endAlike(players...)
			})
		})
	}
}
