package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

// MatchOptions size the measures.
type MatchOptions struct {
	Config  galaxy.Config
	Program string // the command, which is run to host in a process of its own

	Players  int   // in the crowd
	Steps    int64 // that the crowd, and the match of eight, play in real time
	Planets  int   // of 2,000 ships each, in the galaxy that is rejoined
	LateStep int64 // of the second rejoin

	Began func(measure string)
}

type matchRun struct {
	MatchOptions
	dir     string
	figures Figures
}

// Match measures real matches on loopback: what a crowd costs its host, what a guest sends, and how
// long it takes to come back.
func Match(ctx context.Context, o MatchOptions) (_ Figures, err error) {
	r := &matchRun{MatchOptions: o}
	if r.dir, err = os.MkdirTemp("", "bench-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(r.dir)) }()
	for _, measure := range []struct {
		name string
		take func(context.Context) error
	}{{"a crowd", r.crowd}, {"a match of eight", r.eight}, {"rejoining", r.rejoins}} {
		o.Began(measure.name)
		// A machine that is too busy for a crowd can leave its peers waiting for each other.
		limit := 2*time.Minute + 3*time.Duration(o.Steps+o.LateStep/10)*lockstep.StepTime
		ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it had not finished after %v", limit))
		err := measure.take(ctx)
		if cancel(); err != nil {
			return nil, fmt.Errorf("measuring %s: %w", measure.name, err)
		}
	}
	return r.figures, nil
}

func kilobytesASecond(bytes int64, over time.Duration) float64 {
	return float64(bytes) / 1000 / over.Seconds()
}
