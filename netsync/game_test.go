package netsync

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/replays"
)

// fragile panics at any command.
type fragile struct{ diary }

func (f *fragile) Step(entries []lockstep.Entry) {
	if slices.ContainsFunc(entries, func(e lockstep.Entry) bool { return e.Kind == lockstep.Command }) {
		panic("bug")
	}
}

func panics(do func()) (value any) {
	defer func() { value = recover() }()
	do()
	return nil
}

func TestTheReplayHoldsTheStepThatPanicked(t *testing.T) {
	play(t, 1, func(t *table) {
		def := lockstep.Definition{Name: "fragile", Rules: 1, New: func(int, []byte) (lockstep.Game, error) {
			return &fragile{diary{seats: make([]page, 1)}}, nil
		}}
		var replay bytes.Buffer
		m, err := newMatch(Options{Record: &replay})
		t.must(err)
		m.node, m.sim, err = protocol.Host(0, m.config(def), protocol.Plan{Identity: def.Identity(nil)})
		t.must(err)
		t.must(m.node.Command(0, []byte("crash")))
		if got := panics(func() { // the match's own goroutine would take the test down with it
			for now := time.Duration(0); now < time.Second; now += time.Millisecond {
				if job := m.node.Poll(now).Job; job != nil {
					result, _ := m.do(job)
					m.node.Finish(now, result)
				}
			}
		}); got != "bug" {
			t.Fatalf("the panic was %v", got)
		}
		t.wantMark(&player{replay: replay}, lockstep.MarkPanic)
		var verified error
		got := panics(func() {
			_, verified = replays.Verify(t.Context(), def, t.open(replay.Bytes()), replays.VerifyOptions{})
		})
		if got != "bug" {
			t.Errorf("the replay does not reproduce it: %v, %v", got, verified)
		}
	})
}
