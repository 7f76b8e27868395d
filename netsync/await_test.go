package netsync

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestAwaitEndsWithItsConditionItsContextOrTheMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, err := Solo(diaryGame, diaryGame.Identity([]byte{1, 0}), HostOptions{LastStep: 30})
		if err != nil {
			t.Fatal(err)
		}
		defer m.Close()
		step := func(n int64) func(Status) bool { return func(s Status) bool { return s.Step >= n } }
		soon, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for _, c := range []struct {
			ctx  context.Context
			step int64
			want error
		}{{soon, 5, nil}, {soon, 20, context.DeadlineExceeded}, {t.Context(), 30, nil}, {t.Context(), 31, ErrEnded}} {
			if err := m.Await(c.ctx, step(c.step)); !errors.Is(err, c.want) {
				t.Errorf("awaiting step %d: got %v, want %v", c.step, err, c.want)
			}
		}
	})
}
