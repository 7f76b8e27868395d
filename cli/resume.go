package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

var errOver = errors.New("the game is over")

// resume returns a replay's match as it stood after a step, or after the last if at is negative.
func (a *app) resume(ctx context.Context, path string, at int64) (lockstep.Identity, *netsync.Saved, error) {
	r, err := replays.Open(path)
	if err != nil {
		return lockstep.Identity{}, nil, err
	}
	defer r.Close()
	for _, mark := range r.Info().Marks {
		if mark.Kind == lockstep.MarkPanic && at < 0 {
			at = mark.Step - 1 // its last step would only panic again
		}
	}
	p, err := a.seekReplay(ctx, r, at)
	if err != nil {
		return lockstep.Identity{}, nil, fmt.Errorf("%s: %w", path, err)
	}
	g := p.Game().(*galaxy.Galaxy)
	if g.Over() {
		return lockstep.Identity{}, nil, fmt.Errorf("%s: %w at step %d; resume it from an earlier step with --at", path, errOver, p.Step())
	}
	saved := savedOf(g)
	saved.Marks = r.Info().Marks
	return r.Info().Identity, saved, nil
}

// savedOf returns what it takes to continue from a galaxy, with its players back in their seats.
func savedOf(g *galaxy.Galaxy) *netsync.Saved {
	saved := &netsync.Saved{Step: g.Steps(), Snapshot: state.Save(g)}
	for seat := range g.Seats() {
		saved.Names = append(saved.Names, g.Seat(seat).Player)
	}
	return saved
}
