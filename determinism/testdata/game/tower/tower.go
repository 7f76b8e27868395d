// Package tower has a system without importing the galaxy. Its faults are reported here, and not again by its importers.
package tower

import (
	"time"

	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

type Tower struct {
	shots int32 // want: Describe leaves out Tower.shots
}

func (*Tower) Describe(*state.Visitor) {}

func (t *Tower) Run(*planet.Planet) {
	t.shots++
	time.Sleep(1) // want: a clock, reached from Tower.Run
}
