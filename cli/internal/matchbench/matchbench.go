// Package matchbench measures real matches on loopback: what a crowd costs its host, what a guest
// sends, and how long it takes to come back.
package matchbench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/starstep-engine/starstep/cli/internal/bench"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

// Options size the measures.
type Options struct {
	Config  galaxy.Config
	Program string // the command, which is run to host in a process of its own

	Players  int   // in the crowd
	Steps    int64 // that the crowd, and the match of eight, play in real time
	Planets  int   // of 2,000 ships each, in the galaxy that is rejoined
	LateStep int64 // of the second rejoin

	Began func(measure string)
}

type session struct {
	Options
	dir     string
	figures []bench.Figure
}

// Run takes the measures.
func Run(ctx context.Context, o Options) (_ []bench.Figure, err error) {
	s := &session{Options: o}
	if s.dir, err = os.MkdirTemp("", "matchbench-"); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.dir)) }()
	for _, measure := range []struct {
		name string
		take func(context.Context) error
	}{{"a crowd", s.crowd}, {"a match of eight", s.eight}, {"rejoining", s.rejoins}} {
		o.Began(measure.name)
		// A machine that is too busy for a crowd can leave its peers waiting for each other.
		limit := 2*time.Minute + 3*time.Duration(o.Steps+o.LateStep/10)*lockstep.StepTime
		ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it had not finished after %v", limit))
		err := measure.take(ctx)
		if cancel(); err != nil {
			return nil, fmt.Errorf("measuring %s: %w", measure.name, err)
		}
	}
	return s.figures, nil
}

func (s *session) add(key string, value float64, unit string, most float64, what string) {
	s.figures = append(s.figures, bench.Figure{Key: key, What: what, Value: value, Unit: unit, Goal: bench.Goal{Most: most}})
}

func kilobytesASecond(bytes int64, over time.Duration) float64 {
	return float64(bytes) / 1000 / over.Seconds()
}
