// Package engine is the interface between a planet and the version of the rules that runs its ships.
// It holds only declarations, so nothing here decides a hash.
package engine

import (
	"iter"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// Engine holds a planet's ships, orders and shots, and simulates them under one version of the rules.
// Old engines are sealed, so this interface never grows: what only later rules can do is asked of their
// own type.
type Engine interface {
	// Run simulates 1 to 10 steps, and advances the planet's clock by as many.
	Run(steps int32, mode Mode, w *Worker)

	// Describe lists the engine's state, in the planet's own group.
	state.Describer
	Reader
	Writer
}

// Reader is how a planet reads its ships between runs. Rows are numbered from 0.
type Reader interface {
	IDs() []combat.ShipID      // by row
	Classes() []combat.ClassID // by row
	Ship(row int) Ship
	Value(column, row int) int32
	Census() []Presence
	Shots() iter.Seq[combat.Shot]
	Inbound() []Traveller
	Cost() int64
}

// Writer is how a planet changes its ships between runs.
type Writer interface {
	Reserve(ships int)
	Spawn(id combat.ShipID, f combat.Faction, c combat.ClassID, at fixed.Pos, o Order)
	Order(f combat.Faction, chosen func(Ship) bool, o Order) (obeyed int)
	Hurt(row int, damage fixed.Amount)
	Repair(row int, amount fixed.Amount)
	SetValue(column, row int, value int32)
	Expect(t Traveller)
	TakeDepartures() []Traveller
}

// Planet is what a planet shares with its engine.
type Planet struct {
	Rules      *Rules //determinism:allow the galaxy describes what research changes in them
	Clock      int64
	Tier       Tier
	Quality    rng.Quality
	Fast       rng.Fast
	Counters   combat.Counters
	Structures combat.Structures // or nil

	//determinism:allow for renderers, or only for one run
	Watched bool
	Events  []combat.Event
	Reports []combat.Report // of this run

	Lost, Killers []combat.Squad //determinism:allow the galaxy takes them in the step that adds them
}

// Rules is planet.Rules.
type Rules struct {
	Version      int
	Classes      []combat.Class
	Factions     []combat.Side
	Columns      []string
	LaterColumns int
	Listened     combat.ReportKind
	Research     []combat.Research
	Revision     int64
}

// Tier is planet.Tier.
type Tier uint8

// The tiers.
const (
	Viewed Tier = 1 + iota
	Held
	Remote
)

// Mode says how to run.
type Mode struct {
	Tier            Tier
	NewTier         bool // the last run was on another
	PlayersShotsFly bool
}

// Traveller is a ship in a wormhole.
type Traveller struct {
	Ship   Ship
	Step   int64          // when it went in
	Ready  fixed.Duration // how long after it comes out its weapon has reloaded
	Values []int32        // of Rules.Columns; those past its end are 0
	Queue  []Order        // the orders that follow the ship's own
	Place  fixed.Pos      // in its fleet, which it takes up again at its next goal

	MoreReady [combat.MaxWeapons - 1]fixed.Duration // Ready, for its other weapons
	Traits    []int32                               // the engine's own values, such as effects; those past its end are 0
	Launched  bool                                  // it is a new ship, which appears where it is told to

	Hash state.Cache // of the above, while it is expected
}

// Worker is one goroutine's means to run planets.
type Worker struct {
	Pool     *pool.Pool // over which each planet is spread
	Portable bool       // no vector instructions may be used
	Scratch  any        // belongs to the engine that last used it
}
