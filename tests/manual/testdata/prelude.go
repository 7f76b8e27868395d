// Package block declares what the manual's fragments of Go may use without declaring it.
package block

import (
	"context"
	"fmt"
	"testing"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/replays"
)

type sprite struct{ at fixed.Pos }

var (
	ctx            context.Context
	err            error
	definition     lockstep.Definition
	match          *netsync.Match
	g              *galaxy.Galaxy
	faction        planet.Faction
	at, home, seen int
	camera         fixed.Pos
	frames         chan struct{}
	pressed        bool
	draw           func(any)
	drawEverything func(lockstep.Game)
	botsPlay       func(int64, lockstep.Game) []lockstep.Entry
)
