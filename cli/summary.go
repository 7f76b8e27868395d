package cli

import (
	"strings"
	"time"

	"github.com/starstep-engine/starstep/cli/internal/botcmd"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// summary is the result of run, host, join and replay state.
type summary struct {
	galaxy.Summary
	Timing *timing `json:"timing,omitempty"`
	Match  any     `json:"match,omitempty"`

	Bots []botcmd.Report `json:"bots,omitempty"`
}

// timing covers stepping and hashing.
type timing struct {
	Kernel  string        `json:"kernel"`
	Workers int           `json:"workers"`
	P50     time.Duration `json:"p50_ns"`
	P99     time.Duration `json:"p99_ns"`
	Max     time.Duration `json:"max_ns"`
}

func timingOf(g *galaxy.Galaxy, steps netsync.Spread) *timing {
	return &timing{Kernel: g.Kernel(), Workers: g.Workers(), P50: steps.P50, P99: steps.P99, Max: steps.Max}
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
	a.printPrograms(s.Bots)
	if t := s.Timing; t != nil && t.Max > 0 {
		a.printf("a step   median %v, 99th percentile %v, longest %v (kernel %s, workers %d)",
			t.P50.Round(time.Microsecond), t.P99.Round(time.Microsecond), t.Max.Round(time.Microsecond), t.Kernel, t.Workers)
	}
	return nil
}

func gameTime(steps int64) time.Duration { return time.Duration(steps) * lockstep.StepTime }
