package replays_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

func TestSeekingGivesTheSameStatesAsPlayingStraightThrough(t *testing.T) {
	r := eventful(t).replay(t)
	p := must(replays.NewPlayer(definition, r))(t)
	var steps []int64
	for err := error(nil); !errors.Is(err, io.EOF); err = p.Next() {
		if err != nil || state.Hash(p.Game()) != state.Hash(truth(p.Step())) {
			t.Fatalf("playing to step %d gave %+v, %v", p.Step(), p.Game(), err)
		}
		steps = append(steps, p.Step())
	}
	if want := 73 - 12 + 91 - 74 + 132 - 104; len(steps) != want {
		t.Fatalf("played %v", steps)
	}

	dice := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		step := r.Info().Nearest(dice.Int64N(150) - 5)
		if err := p.Seek(t.Context(), step); err != nil || p.Step() != step || state.Hash(p.Game()) != state.Hash(truth(step)) {
			t.Fatalf("seeking step %d gave %+v, %v", step, p.Game(), err)
		}
	}
	for _, step := range []int64{-1, 11, 73, 91, 132} {
		if err := p.Seek(t.Context(), step); !errors.Is(err, replays.ErrNoSuchStep) {
			t.Errorf("seeking step %d gave %v", step, err)
		}
	}
}

func TestASeekRunsOnlyTheStepsSinceASnapshot(t *testing.T) {
	ran := 0
	p := must(replays.NewPlayer(tallyWith(func(*tally) { ran++ }), newPeer(t).play(1000).replay(t)))(t)
	for _, seek := range []struct{ to, runs int }{{990, 15}, {993, 3}, {130, 5}, {130, 0}, {7, 7}} {
		ran = 0
		if err := p.Seek(t.Context(), int64(seek.to)); err != nil || ran != seek.runs {
			t.Errorf("seeking step %d ran %d steps, want %d; %v", seek.to, ran, seek.runs, err)
		}
	}
}

func TestAPlayerReportsAWrongHashAndGoesOn(t *testing.T) {
	p := must(replays.NewPlayer(definition, newPeer(t).play(3).corrupt().play(9).replay(t)))(t)
	if err := p.Seek(t.Context(), 9); mismatchOf(t, err).Step != 4 || mismatchOf(t, p.Next()).Step != 5 {
		t.Errorf("got %v", err)
	}
}

func TestLongCallsStopWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := newPeer(t).play(9).replay(t)
	_, verified := replays.Verify(ctx, definition, r, replays.VerifyOptions{})
	_, compared := replays.Diff(ctx, definition, r, r)
	for i, err := range []error{
		verified, compared, must(replays.NewPlayer(definition, r))(t).Seek(ctx, 9),
		replays.Strip(ctx, io.Discard, r), replays.Rebuild(ctx, io.Discard, definition, r, 5, nil),
	} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("call %d gave %v", i, err)
		}
	}
}

func TestMemoryDoesNotGrowWithTheMatch(t *testing.T) {
	p := newPeer(t)
	const steps = 200_000
	for step := range int64(steps) {
		p.game.Step(nil)
		p.Step(step+1, nil, state.Hash(p.game))
	}
	file := p.bytes(t)
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}

	before := live()
	player := must(replays.NewPlayer(definition, must(read(file))(t)))(t)
	err := player.Seek(t.Context(), steps)
	if held := live() - before; err != nil || held > steps {
		t.Errorf("a player holds %d bytes after %d steps; %v", held, player.Step(), err)
	}
	runtime.KeepAlive(player)
	runtime.KeepAlive(p) // or freeing the writer could hide what the player holds
}
