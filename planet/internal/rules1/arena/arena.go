// Package arena is the workbench on which one planet runs. Load lays the planet's ships out team by
// team, with neighbours in neighbouring rows; Survey builds a tree of boxes over those rows; Store
// puts the survivors back. Nothing in an Arena outlives the run, so it is never state and one Arena
// serves any number of planets.
package arena

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/pool"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// The tree has eight children to a node: rows make a group, groups a block, and blocks a wing. A
// wing holds one team only, and is the unit of work that workers share.
const (
	GroupRows = kernel.Lanes
	BlockRows = GroupRows * kernel.Lanes
	WingRows  = BlockRows * kernel.Lanes
)

// Force is one team's ships on the planet.
type Force struct {
	Team  combat.Team
	Ships int32 // as of Load
	Armed bool
	First int32 // its first row, at the start of a wing
	// Its own wings, and those of all other teams.
	Wings, Foes []int32
}

// Wing is a run of rows. Those from End up to the next wing hold nothing.
type Wing struct {
	Force      *Force
	First, End int32
	before     int32 // the number of ships in earlier wings
}

// Groups returns the first of the wing's groups, and the one after its last.
func (w Wing) Groups() (first, end int) {
	return int(w.First / GroupRows), int((w.End + GroupRows - 1) / GroupRows)
}

// Arena holds one planet's ships while it runs. Times in it count from Load.
type Arena struct {
	Ships
	Rows    kernel.Rows
	Kernels kernel.Set
	Classes []combat.Class
	Sides   []combat.Side
	// Squares makes ranges squares rather than circles.
	Squares bool

	Factions []combat.Faction // that have ships here
	Forces   []Force
	Wings    []Wing
	Groups   kernel.Boxes
	Blocks   kernel.Boxes
	// Fastest is the greatest pace of any ship.
	Fastest fixed.Dist
	// Kinds lists the classes that have ships, and any whose IDs are a multiple of 64 from theirs.
	Kinds []*combat.Class
	// Special lists the ships that have a forcefield or gravity, or no hull left, in row order.
	Special []int32
	// Probes has scratch space for each worker of Each. Code outside Each uses the first.
	Probes []Probe

	traits   [256]traits
	sorter   sorter
	points   kernel.Boxes // the spots, as boxes
	counting []int32      // 0, 1, 2 and so on, for every row
	allWings []int32
	sorted   bool
	source   []int32 // if sorted, for each row the one that it came from
	held     []int32
	halted   bool // some are held to a pace of 0
	removed  []int32
	runs     []run
	from     *Ships
	spread   *pool.Pool

	gatherJob, surveyJob func(worker, wing int) // made once, so that a run allocates nothing
}

// traits are the parts of a class that the kernels use.
type traits struct {
	bit     uint64
	radius  kernel.Spot
	pace    fixed.Dist
	reach   int32
	special fixed.Amount // a ship is Special if it has no more hull than this
}

// New returns an arena in which the workers of spread share each planet.
func New(kernels kernel.Set, spread *pool.Pool) *Arena {
	a := &Arena{Kernels: kernels, spread: spread, Probes: make([]Probe, spread.Workers())}
	a.gatherJob, a.surveyJob = a.gatherWing, a.surveyWing
	return a
}

// Use sets the classes and sides of the planets to come.
func (a *Arena) Use(classes []combat.Class, sides []combat.Side) {
	a.Classes, a.Sides = classes, sides
	for i, c := range classes {
		radius := kernel.Length(c.Radius)
		t := traits{bit: 1 << (i % 64), radius: kernel.Join(radius, radius), reach: -1}
		if c.Field > 0 || c.Gravity > 0 {
			t.special = math.MaxInt32
		}
		if c.Speed > 0 {
			t.pace = max(1, c.Speed.Over(fixed.Step))
		}
		if c.Damage > 0 {
			t.reach = kernel.Length(c.Range)
		}
		a.traits[i] = t
	}
}

// Each does a job for every wing, on all workers at once.
func (a *Arena) Each(job func(worker, wing int)) { a.spread.Each(len(a.Wings), job) }

// ForceOf returns the force that a row is in.
func (a *Arena) ForceOf(row int32) *Force { return a.Wings[row/WingRows].Force }

// Present reports whether a row's ship is still on the planet.
func (a *Arena) Present(row int32) bool { return a.Rows.Radius[row] != kernel.Gone }

// Remove takes a ship off the planet. Its columns, timers aside, stay readable until Store.
func (a *Arena) Remove(row int32) {
	a.vacate(row)
	a.removed = append(a.removed, row)
}

func (a *Arena) vacate(row int32) {
	r := &a.Rows
	r.Radius[row], r.Spots[row], r.Marks[row] = kernel.Gone, kernel.Gone, kernel.Gone
	r.Pace[row], r.Reach[row], r.Fate[row], a.Ready[row], a.Fuse[row] = 0, -1, 0, 0, 0
}

// FullPace returns how far a ship moves in a step when nothing holds it back.
func (a *Arena) FullPace(row int32) fixed.Dist { return a.traits[a.Class[row]].pace }

// FullReach returns the range of a ship's weapon, or -1.
func (a *Arena) FullReach(row int32) int32 { return a.traits[a.Class[row]].reach }

// Hold limits a ship's pace until Release. The caller may lower its reach until then as well.
func (a *Arena) Hold(row int32, pace fixed.Dist) {
	if a.Rows.Pace[row] > pace || pace == 0 {
		a.Rows.Pace[row] = pace
		a.held, a.halted = append(a.held, row), a.halted || pace == 0
	}
}

// AnyFixed reports whether an armed ship may be unable to move: a turret, or one that is held.
func (a *Arena) AnyFixed() bool {
	return a.halted || slices.ContainsFunc(a.Kinds, func(c *combat.Class) bool { return c.Speed == 0 && c.Damage > 0 })
}

// Release gives the held ships their pace and reach back.
func (a *Arena) Release() {
	for _, row := range a.held {
		if a.Present(row) {
			a.Rows.Pace[row], a.Rows.Reach[row] = a.FullPace(row), a.FullReach(row)
		}
	}
	a.held, a.halted = a.held[:0], false
}

// Numbers returns the numbers from first up to end, which is no more than the arena has rows.
func (a *Arena) Numbers(first, end int32) []int32 { return a.counting[first:end] }
