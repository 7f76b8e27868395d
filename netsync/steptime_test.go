package netsync

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/internal/linktest"
	"github.com/starstep-engine/starstep/lockstep"
)

func TestSixtyStepsASecondOutlastLossADesyncAndTheHost(t *testing.T) {
	play(t, 1, func(t *table) {
		t.game.StepTime = time.Second / 60
		host := t.host(3, HostOptions{LastStep: 900})
		wrong, other := t.join("wrong", JoinOptions{Options: Options{PlantDesync: 120}}), t.join("other", JoinOptions{})
		t.reach(1, host)
		t.net.Set(lossyLink(0.05))
		began, from := time.Now(), host.Status().Step
		t.order(6*time.Second, wrong, other)
		if ran, due := host.Status().Step-from, int64(time.Since(began)/t.game.StepTime); ran < due-1 || ran > due+1 {
			t.Errorf("%d steps ran, and %d were due", ran, due)
		}
		host.kill()
		t.order(4*time.Second, wrong, other)
		t.endAlike(wrong, other)
		t.wantMark(wrong, lockstep.MarkDiverged)
		t.wantMark(other, lockstep.MarkHostChange)
		if got := t.open(other.replay.Bytes()).Info().Identity.StepTime; got != t.game.StepTime {
			t.Errorf("a guest's replay has steps of %v", got)
		}
	})
}

// QUIC lets little through such a link. If every step repeated all that is unacknowledged, commands would take seconds.
func TestSixtyStepsASecondFitAFarAndLossyLink(t *testing.T) {
	play(t, 1, func(t *table) {
		t.game.StepTime = time.Second / 60
		players := t.gather(3, HostOptions{})
		t.net.Set(linktest.Conditions{Delay: 150 * time.Millisecond, Loss: 0.1})
		t.order(20*time.Second, players...)
		if stats := players[2].Stats(); stats.Commands < 50 || stats.CommandDelay.P50 > 600*time.Millisecond {
			t.Errorf("%d commands ran, with delays of %+v", stats.Commands, stats.CommandDelay)
		}
	})
}

func TestABadStepTimeIsNamed(t *testing.T) {
	play(t, 1, func(t *table) {
		t.host(2, HostOptions{})
		def := diaryGame
		def.StepTime = time.Second / 30
		if _, err := t.try(def, "quick", t.invite, JoinOptions{}); !errors.Is(err, lockstep.ErrOtherStepTime) {
			t.Errorf("another step time gave %v", err)
		}
		def.StepTime = 30 // as if it were a rate
		_, joining := Join(t.Context(), def, t.invite, JoinOptions{})
		_, hosting := Solo(def, def.Identity([]byte{1, 0}), HostOptions{})
		for _, err := range []error{joining, hosting} {
			if err == nil || !strings.Contains(err.Error(), "the step time is 30ns") {
				t.Errorf("got %v", err)
			}
		}
	})
}
