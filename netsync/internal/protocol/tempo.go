package protocol

import (
	"cmp"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

// A tempo is a game's step time, where 0 is [lockstep.StepTime]. The protocol's counts of steps and its
// bytes for each step are written for that default. A quicker tempo scales them, so that they come to the
// same in real time. A slower one leaves them, as a slower speed does.
type tempo time.Duration

func (t tempo) stepTime() time.Duration { return cmp.Or(time.Duration(t), lockstep.StepTime) }

// usual reports whether protocol 1, which knows only the default, can keep this tempo.
func (t tempo) usual() bool { return t.stepTime() == lockstep.StepTime }

// quick reports whether steps are shorter than the default.
func (t tempo) quick() bool { return t.stepTime() < lockstep.StepTime }

// reportGap is the least time between two reports of hashes and progress. Those of quick steps go
// together, since a lossy link repeats every byte.
func (t tempo) reportGap() time.Duration {
	if t.quick() {
		return lockstep.StepTime / 2
	}
	return 0
}

// steps returns how many steps last as long as n of the default, and at least n.
func (t tempo) steps(n int64) int64 { return max(n, n*int64(lockstep.StepTime)/int64(t.stepTime())) }

// bytes returns how many bytes in each step load a link as n do at the default, and at most n.
func (t tempo) bytes(n int64) int { return int(min(n, n*int64(t.stepTime())/int64(lockstep.StepTime))) }

// codeWith codes a flag and then the tempo. The default takes no bytes, which is how protocol 1 has it.
func (t *tempo) codeWith(c *coder, flag *bool) {
	given := c.version >= 2 && !t.usual()
	if c.flags(flag, &given); given {
		number(c, t, tempo(lockstep.MaxStepTime))
		c.require(c.version >= 2 && lockstep.CheckStepTime(time.Duration(*t)) == nil)
	}
}
