package soak_test

import (
	"flag"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/soak"
)

var schedules = flag.Int("schedules", 200, "how many schedules to play")

func TestSchedules(t *testing.T) {
	var changes, rewinds, heals, forks int
	for seed := range uint64(*schedules) {
		outcome, err := soak.Run(seed+1, nil)
		if err != nil {
			t.Fatal(err)
		}
		changes, rewinds = changes+outcome.HostChanges, rewinds+outcome.Rewinds
		heals, forks = heals+outcome.Heals, forks+outcome.Forks
	}
	if min(changes, rewinds, heals, forks) < *schedules/10 {
		t.Errorf("the schedules are too tame: %d host changes, %d rewinds, %d heals, %d forks", changes, rewinds, heals, forks)
	}
}

func TestSchedulesAtOtherStepTimes(t *testing.T) {
	for i, stepTime := range []time.Duration{lockstep.MinStepTime, time.Second / 60, time.Second / 30, lockstep.MaxStepTime} {
		var changes, heals int
		for n := range *schedules / 20 {
			outcome, err := soak.RunAt(stepTime, uint64(4*n+i+1), nil)
			if err != nil {
				t.Errorf("with steps of %v: %v", stepTime, err)
			}
			changes, heals = changes+outcome.HostChanges, heals+outcome.Heals
		}
		if changes == 0 || heals == 0 {
			t.Errorf("with steps of %v the schedules are too tame: %d host changes, %d heals", stepTime, changes, heals)
		}
	}
}

func TestASeedGivesTheSameRun(t *testing.T) {
	play := func(workers int) (soak.Outcome, string) {
		var log strings.Builder
		opts := soak.Options{FirstSeed: 7, Schedules: 5, Workers: workers}
		if workers == 1 {
			opts.Log = &log
		}
		outcome, _ := soak.RunMany(t.Context(), opts)
		return outcome, log.String()
	}
	first, firstLog := play(1)
	second, secondLog := play(1)
	parallel, _ := play(3)
	if first != second || first != parallel || firstLog != secondLog || firstLog == "" {
		t.Errorf("the runs differ: %+v, %+v, %+v", first, second, parallel)
	}
}

func TestSeedsThatOnceFailed(t *testing.T) {
	for _, seed := range []uint64{12050, 19253, 27259, 29424, 30600, 33996, 34847, 1003629, 1016335, 1031996, 1065259, 77000956} {
		if _, err := soak.Run(seed, nil); err != nil {
			t.Error(err)
		}
	}
}
