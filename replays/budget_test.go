package replays_test

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

const stepsPerHour = 36_000

// offerSeeks records steps, and offers a snapshot that does not compress as often as a match does.
func offerSeeks(r lockstep.Recorder, steps int64, size int, offered func(step int64)) {
	snapshot := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(snapshot) // it cannot fail
	for step := int64(1); step <= steps; step++ {
		if r.Step(step, nil, 0); step%lockstep.SeekInterval == 0 {
			r.SeekPoint(step, snapshot)
			offered(step)
		}
	}
}

func TestSeekSnapshotsUseTheirBudgetAndNoMore(t *testing.T) {
	const size = 2000
	for _, budget := range []int64{0, 30_000, 100_000, 350_000} {
		var file bytes.Buffer
		w := must(replays.NewWriter(&file, identity))(t)
		w.SetSeekBudget(budget)
		offerSeeks(w, stepsPerHour/4, size, func(step int64) {
			spent, allowed := must(read(file.Bytes()))(t).Info().SeekSize, budget*step/stepsPerHour
			if spent > allowed || spent < allowed-size*11/10 {
				t.Fatalf("by step %d, %d bytes are spent of %d", step, spent, allowed)
			}
		})
	}
}

func TestARecorderHasABudgetUnlessToldAnother(t *testing.T) {
	// Every 200 steps, 1 MB would be 180 MB an hour.
	for budget, want := range map[int64]int{0: 2, 200e6: 4} {
		synctest.Test(t, func(t *testing.T) {
			var file bytes.Buffer
			r := must(replays.NewRecorder(&file, identity, func(err error) { t.Error(err) }))(t)
			if budget > 0 {
				r.SetSeekBudget(budget)
			}
			offerSeeks(r, 800, 1e6, func(int64) { synctest.Wait() })
			err := r.Close()
			if got := must(read(file.Bytes()))(t).Info().SeekSnapshots; got != want || err != nil {
				t.Errorf("with the budget %d: %d snapshots, want %d; %v", budget, got, want, err)
			}
		})
	}
}

func TestNoBudgetCostsABaseOrTheStateOfADesync(t *testing.T) {
	p := newPeer(t)
	p.Recorder.(*replays.Writer).SetSeekBudget(0)
	p.play(25).mark(lockstep.MarkHostChange, 25).play(45).corrupt().play(50).mark(lockstep.MarkDiverged, 46).reload(50)
	p.play(76).mark(lockstep.MarkDiverged, 76).reload(76) // the snapshot of step 75 is not of this step
	r := p.replay(t)
	must(replays.Verify(t.Context(), definition, r, replays.VerifyOptions{}))(t)
	d := must(replays.Diff(t.Context(), definition, newPeer(t).play(60).replay(t), r))(t)
	if info := r.Info(); info.SeekSnapshots != 1 || len(info.Bases) != 2 || d.FieldsStep != 50 || len(d.Fields) != 1 {
		t.Errorf("got %+v, which differs in %+v", info, d)
	}
}
