package netsync

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

func (t *table) report(p *player, step int64) (path, text string) {
	t.Helper()
	desyncs := p.Stats().Desyncs
	if len(desyncs) != 1 || desyncs[0].Step != step || !p.told(EventDesync, desyncs[0].Report) {
		t.Fatalf("%s has the desyncs %+v, want one at step %d", p.name, desyncs, step)
	}
	saved, err := os.ReadFile(desyncs[0].Report)
	t.must(err)
	return desyncs[0].Report, string(saved)
}

func TestADesyncIsReportedEverywhereAndHeals(t *testing.T) {
	for wrong, name := range []string{"on the host", "on a guest"} {
		t.Run(name, func(t *testing.T) {
			play(t, 1, func(t *table) {
				var opts [3]Options
				opts[wrong].PlantDesync = 40
				players := []*player{
					t.host(3, HostOptions{Options: opts[0], LastStep: 100}),
					t.join("ann", JoinOptions{Options: opts[1]}), t.join("bob", JoinOptions{}),
				}
				t.reach(1, players...)
				t.order(6*time.Second, players...)
				t.endAlike(players...)
				t.wantMark(players[wrong], lockstep.MarkDiverged)
				for _, p := range players {
					path, text := t.report(p, 40)
					for _, want := range []string{"hull", "400", "401"} {
						if !strings.Contains(text, want) {
							t.Errorf("%s's report lacks %q:\n%s", p.name, want, text)
						}
					}
					excerpt, err := replays.Open(filepath.Join(filepath.Dir(path), "excerpt.replay"))
					t.must(err)
					if info := excerpt.Info(); info.First >= 40 || info.Last < 40 {
						t.Errorf("%s's excerpt runs from step %d to %d", p.name, info.First, info.Last)
					}
					t.must(excerpt.Close())
					p.Read(func(game lockstep.Game, _ int64) {
						if hull := game.(*diary).hull; hull != 400 {
							t.Errorf("%s ends with the minority's hull, %d", p.name, hull)
						}
					})
				}
			})
		})
	}
}

func TestOthersReportADesyncWhoseFirstWitnessQuits(t *testing.T) {
	play(t, 1, func(t *table) {
		host := t.host(3, HostOptions{LastStep: 100})
		wrong, other := t.join("ann", JoinOptions{Options: Options{PlantDesync: 40}}), t.join("bob", JoinOptions{})
		t.reach(40, wrong)
		t.within(5*time.Second, "the alarm", func() bool { return len(wrong.Stats().Desyncs) > 0 })
		wrong.kill()
		t.endAlike(host, other)
		t.report(host, 40)
		t.report(other, 40)
	})
}
