package netsync

import (
	"context"
	"io"

	"github.com/starstep-engine/starstep/netsync/internal/soak"
)

// SoakOptions say which schedules [Soak] plays, and how.
type SoakOptions struct {
	FirstSeed uint64 // each later schedule has the next seed
	Schedules int
	Workers   int       // how many schedules are played at once
	Log       io.Writer // if set, it gets every fault and event, and one worker plays them all
	Progress  func()    // if set, it is called after each schedule, from any goroutine
}

// SoakResult sums what happened in the schedules of a [Soak].
type SoakResult struct {
	Faults      int   `json:"faults"`
	Steps       int64 `json:"steps"`
	Commands    int   `json:"commands"` // of the peers that survived
	HostChanges int   `json:"host_changes"`
	Rewinds     int   `json:"rewinds"`
	Heals       int   `json:"heals"`
	Forks       int   `json:"forks"`
}

// Soak tests the match protocol. It plays matches on a simulated clock and network, each under a
// seeded schedule of faults, until all are played or the context ends. Each failure names its seed
// and the promise that was broken. Within one release, a seed always gives the same run.
func Soak(ctx context.Context, opts SoakOptions) (result SoakResult, failures []error) {
	if opts.Log != nil {
		opts.Workers = 1
	}
	o, failures := soak.RunMany(ctx, soak.Options{
		FirstSeed: opts.FirstSeed, Schedules: max(opts.Schedules, 0), Workers: opts.Workers, Log: opts.Log, Progress: opts.Progress,
	})
	return SoakResult{o.Faults, o.Steps, o.Commands, o.HostChanges, o.Rewinds, o.Heals, o.Forks}, failures
}
