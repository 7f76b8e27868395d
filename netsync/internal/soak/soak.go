// Package soak plays matches of the protocol's state machine under seeded faults, and checks what
// the protocol promises. Time and the network are simulated, so a seed always gives the same run.
//
// [Run] plays one schedule. A [World] plays any other story.
package soak

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/starstep-engine/starstep/internal/pool"
)

// Outcome says what happened in a schedule.
type Outcome struct {
	Faults      int
	Steps       int64
	Commands    int // of the survivors
	HostChanges int
	Rewinds     int
	Heals       int
	Forks       int
	Digest      uint64 // of every peer's last hash and traffic
}

func (o *Outcome) add(other Outcome) {
	o.Faults += other.Faults
	o.Steps += other.Steps
	o.Commands += other.Commands
	o.HostChanges += other.HostChanges
	o.Rewinds += other.Rewinds
	o.Heals += other.Heals
	o.Forks += other.Forks
	o.Digest += other.Digest
}

// Run plays the schedule of a seed, and returns an error that names the seed if a promise was
// broken. If log is not nil, it gets every fault and every peer's events.
func Run(seed uint64, log io.Writer) (Outcome, error) { return RunAt(0, seed, log) }

// RunAt is [Run] for a game with a step time of its own.
func RunAt(stepTime time.Duration, seed uint64, log io.Writer) (outcome Outcome, err error) {
	s := &schedule{World: NewWorld(seed)}
	s.Log, s.StepTime = log, stepTime
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
		if outcome = s.Outcome; err != nil {
			err = fmt.Errorf("seed %d: %w", seed, err)
		}
	}()
	if err := s.begin(); err != nil {
		return outcome, err
	}
	if s.storm(); s.lyingPlayer {
		return outcome, s.outlastALiar()
	}
	stuck := s.calm()
	return outcome, cmp.Or(s.failure, stuck, s.verdict())
}

// Options say which schedules [RunMany] plays, and how.
type Options struct {
	FirstSeed uint64
	Schedules int
	Workers   int
	Log       io.Writer // as for [Run]
	Progress  func()    // if set, it is called after each schedule, from any goroutine
}

// RunMany plays schedules with consecutive seeds. It returns the sum of their outcomes, and the
// failures in the order of their seeds.
func RunMany(ctx context.Context, opts Options) (total Outcome, failures []error) {
	var adding sync.Mutex
	errs := make([]error, opts.Schedules)
	pool.New(opts.Workers).Each(opts.Schedules, func(_, i int) {
		if ctx.Err() != nil {
			return
		}
		var outcome Outcome
		outcome, errs[i] = Run(opts.FirstSeed+uint64(i), opts.Log)
		adding.Lock()
		defer adding.Unlock()
		if total.add(outcome); opts.Progress != nil {
			opts.Progress()
		}
	})
	return total, slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}
