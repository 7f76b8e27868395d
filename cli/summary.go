package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

// summary is the result of run, host, join and replay state.
type summary struct {
	galaxy.Summary
	Timing *timing `json:"timing,omitempty"`
	Match  any     `json:"match,omitempty"`
}

// timing covers stepping and hashing.
type timing struct {
	Kernel  string        `json:"kernel"`
	Workers int           `json:"workers"`
	P50     time.Duration `json:"p50_ns"`
	P99     time.Duration `json:"p99_ns"`
	Max     time.Duration `json:"max_ns"`
}

// timingOf sums up the times of a galaxy's steps, which it sorts.
func timingOf(g *galaxy.Galaxy, took []time.Duration) *timing {
	t := &timing{Kernel: g.Kernel(), Workers: g.Workers()}
	if slices.Sort(took); len(took) > 0 {
		rank := func(percent int64) time.Duration { return took[(int64(len(took))*percent+99)/100-1] }
		t.P50, t.P99, t.Max = rank(50), rank(99), rank(100)
	}
	return t
}

// printSummary prints all of s as JSON, or else its main figures. Those of s.Match are the caller's.
func (a *app) printSummary(s summary) error {
	if a.json {
		return a.printJSON(s)
	}
	a.printf("step     %d (%v of game time)", s.Steps, gameTime(s.Steps))
	a.printf("hash     %s", s.Hash)
	a.printf("planets  %d viewed, %d held, %d remote", s.Tiers[0], s.Tiers[1], s.Tiers[2])
	a.printf("ships    %d alive, %d dead", s.Ships, s.Deaths)
	a.printf("shots    %d spawned, %d hit", s.ShotsSpawned, s.ShotsHit)
	if len(s.Winner) > 0 {
		a.printf("winner   %s", strings.Join(s.Winner, ", "))
	} else if s.Over {
		a.printf("winner   none: a draw")
	}
	if t := s.Timing; t != nil && t.Max > 0 {
		a.printf("a step   median %v, 99th percentile %v, longest %v (kernel %s, workers %d)",
			t.P50.Round(time.Microsecond), t.P99.Round(time.Microsecond), t.Max.Round(time.Microsecond), t.Kernel, t.Workers)
	}
	return nil
}

func gameTime(steps int64) time.Duration { return time.Duration(steps) * lockstep.StepTime }
