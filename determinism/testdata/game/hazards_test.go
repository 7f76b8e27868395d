package game

import (
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

// A test's stand-in may do as it likes.
type slowRace struct{ race }

func (*slowRace) Step([]lockstep.Entry) { time.Sleep(1) }
