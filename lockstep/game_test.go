package lockstep_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

func TestOpenChecksTheStepTime(t *testing.T) {
	const quick = time.Second / 50
	for _, c := range []struct {
		ours, theirs time.Duration
		rules        int
		want         string
	}{
		{0, lockstep.StepTime, 2, "<nil>"},
		{lockstep.StepTime, 0, 2, "<nil>"},
		{lockstep.MinStepTime, lockstep.MinStepTime, 2, "<nil>"},
		{lockstep.MaxStepTime, lockstep.MaxStepTime, 2, "<nil>"},
		{quick, 0, 1, "<nil>"}, // older rules keep their own
		{quick, 0, 2, "another step time: it has steps of 100ms, and this program steps of 20ms"},
		{0, quick, 2, "another step time: it has steps of 20ms, and this program steps of 100ms"},
		{lockstep.MinStepTime - 1, 0, 1, "the step time is 8.333332ms, and must be from 8.333333ms to 1s"},
		{0, lockstep.MaxStepTime + 1, 1, "the step time is 1.000000001s"},
		{-quick, -quick, 2, "the step time is -20ms"},
	} {
		def := tugOfWar
		def.Rules, def.StepTime = 2, c.ours
		_, err := def.Open(lockstep.Identity{Game: def.Name, Rules: c.rules, StepTime: c.theirs})
		if !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
