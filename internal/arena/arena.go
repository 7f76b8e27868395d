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
	"github.com/starstep-engine/starstep/internal/kernel"
	"github.com/starstep-engine/starstep/internal/pool"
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
	Version int // of the rules, for one that differs between versions to branch on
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
	// Kinds lists the classes that have ships.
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
	radius  kernel.Spot
	pace    fixed.Dist
	reach   int32
	special fixed.Amount // a ship is Special if it has no more hull than this
}

// New returns an arena. If spread is not nil, its workers share each planet.
func New(kernels kernel.Set, spread *pool.Pool) *Arena {
	if spread == nil {
		spread = pool.New(1)
	}
	a := &Arena{Kernels: kernels, spread: spread, Probes: make([]Probe, spread.Workers())}
	a.gatherJob, a.surveyJob = a.gatherWing, a.surveyWing
	return a
}

// Use sets the classes and sides of the planets to come.
func (a *Arena) Use(classes []combat.Class, sides []combat.Side) {
	a.Classes, a.Sides = classes, sides
	for i, c := range classes {
		radius := kernel.Length(c.Radius)
		t := traits{radius: kernel.Join(radius, radius), reach: -1}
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

// Muster counts a faction's ships for the next Load.
func (a *Arena) Muster(f combat.Faction, ships int32, armed bool) {
	team := a.Sides[f].Team
	i := slices.IndexFunc(a.Forces, func(f Force) bool { return f.Team == team })
	if i < 0 {
		i = len(a.Forces)
		a.Forces = slices.Grow(a.Forces, 1)[:i+1]
		a.Forces[i] = Force{Team: team, Foes: a.Forces[i].Foes[:0]}
	}
	a.Forces[i].Ships += ships
	a.Forces[i].Armed = a.Forces[i].Armed || armed
	a.sorter.forceOf[f], a.Factions = uint8(i), append(a.Factions, f)
}

// Load lays out the ships, all of which have been mustered. Without sort they keep their order, if
// that already has them team by team.
func (a *Arena) Load(ships *Ships, sort bool) {
	rows := a.layOut()
	a.Extra = Resize(a.Extra, len(ships.Extra))
	a.ExtraNames = ships.ExtraNames
	a.apply(&job{kind: mirror, n: rows}, ships)

	r := &a.Rows
	r.X, r.Y, r.Ready = a.X, a.Y, a.Ready
	for _, spots := range [...]*[]kernel.Spot{&r.Radius, &r.Spots, &r.Marks, &r.Bodies.Lo, &r.Bodies.Hi} {
		*spots = Resize(*spots, rows)
	}
	for _, numbers := range [...]*[]int32{&r.Reach, &r.Target, &r.Span} {
		*numbers = Resize(*numbers, rows)
	}
	r.Pace, r.Fate = Resize(r.Pace, rows), Resize(r.Fate, rows)
	r.Due, r.Arriving = Resize(r.Due, rows/GroupRows), Resize(r.Arriving, rows/GroupRows)
	a.source = Resize(a.source, rows+4)
	a.points = kernel.Boxes{Lo: r.Spots, Hi: r.Spots}
	for i := range a.Probes {
		p := &a.Probes[i]
		p.rows, p.groups, p.blocks = Resize(p.rows, rows), Resize(p.groups, rows/GroupRows), Resize(p.blocks, rows/BlockRows)
	}
	Empty(&a.Groups, rows/GroupRows)
	Empty(&a.Blocks, rows/BlockRows)

	if a.sorted = sort || !a.sorter.grouped(ships, a.Forces); a.sorted {
		a.sorter.sort(ships, a.Forces, a.source)
	}
	a.from = ships
	a.Each(a.gatherJob)
	a.Fastest, a.Kinds, a.Special = 0, a.Kinds[:0], a.Special[:0]
	for i := range a.Probes {
		p := &a.Probes[i]
		a.Special, p.special = append(a.Special, p.special...), p.special[:0]
	}
	for class := range a.Classes {
		seen := false
		for i := range a.Probes {
			seen, a.Probes[i].seen[class] = seen || a.Probes[i].seen[class], false
		}
		if seen {
			a.Fastest, a.Kinds = max(a.Fastest, a.traits[class].pace), append(a.Kinds, &a.Classes[class])
		}
	}
	slices.Sort(a.Special)
}

// layOut gives each force its wings, and returns the number of rows.
func (a *Arena) layOut() int {
	a.Wings = a.Wings[:0]
	ships := int32(0)
	for i := range a.Forces {
		f := &a.Forces[i]
		f.First = int32(len(a.Wings)) * WingRows
		for first := f.First; first < f.First+f.Ships; first += WingRows {
			a.Wings = append(a.Wings, Wing{f, first, min(first+WingRows, f.First+f.Ships), ships})
			ships += min(WingRows, f.First+f.Ships-first)
		}
	}
	for len(a.counting) < len(a.Wings)*WingRows {
		a.counting = append(a.counting, int32(len(a.counting)))
	}
	a.allWings = a.counting[:len(a.Wings)]
	for i := range a.Forces {
		f := &a.Forces[i]
		first, end := f.First/WingRows, (f.First+f.Ships+WingRows-1)/WingRows
		f.Wings, f.Foes = a.allWings[first:end], append(append(f.Foes, a.allWings[:first]...), a.allWings[end:]...)
	}
	return len(a.Wings) * WingRows
}

func (a *Arena) gatherWing(worker, wing int) {
	w, p, r := a.Wings[wing], &a.Probes[worker], &a.Rows
	if a.sorted {
		_, groups := w.Groups()
		clear(a.source[w.End : groups*GroupRows])
		a.apply(&job{kind: gather, rows: a.source[w.First : groups*GroupRows], at: w.First}, a.from)
	} else {
		a.apply(&job{kind: transfer, run: run{w.before, w.before + w.End - w.First}, at: w.First}, a.from)
	}
	copy(r.Fate[w.First:w.End], a.Hull[w.First:])
	p.special = append(p.special, p.rows[:a.dress(w, p)]...)
	for row := w.End; row%GroupRows != 0; row++ {
		a.vacate(row)
	}
}

// dress gives a wing's rows the traits of their classes, and notes which classes those are. It lists
// the Special ones in p.rows, and returns how many they are.
func (a *Arena) dress(w Wing, p *Probe) (n uint) {
	hull, radius := (*[WingRows]fixed.Amount)(a.Hull[w.First:]), (*[WingRows]kernel.Spot)(a.Rows.Radius[w.First:])
	pace, reach := (*[WingRows]fixed.Dist)(a.Rows.Pace[w.First:]), (*[WingRows]int32)(a.Rows.Reach[w.First:])
	classes, special, seen := (*[WingRows]combat.ClassID)(a.Class[w.First:]), (*[WingRows]int32)(p.rows), &p.seen
	for i := range min(uint(w.End-w.First), WingRows) {
		t := &a.traits[classes[i]]
		seen[classes[i]] = true
		radius[i], pace[i], reach[i] = t.radius, t.pace, t.reach
		if hull[i] <= t.special {
			special[n%WingRows] = w.First + int32(i)
			n++
		}
	}
	return n
}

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

// Loaded fills in, for each row of the loaded ships, its row here.
func (a *Arena) Loaded(rows []int32) []int32 {
	rows = Resize(rows, a.from.Len())
	for _, w := range a.Wings {
		for i, from := range a.source[w.First:w.End] {
			if !a.sorted {
				from = w.before + int32(i)
			}
			rows[from] = w.First + int32(i)
		}
	}
	return rows
}

// Stored fills in, for each row that Store kept, its row in the stored ships.
func (a *Arena) Stored(rows []int32) []int32 {
	rows = Resize(rows, len(a.source))
	next := int32(0)
	for _, r := range a.runs {
		kept := rows[r.first:r.end]
		for i := range kept {
			kept[i] = next
			next++
		}
	}
	return rows
}

// Store writes the ships that are left back, after that much time. It reports whether any was
// waiting for its weapon or its fuse.
func (a *Arena) Store(elapsed fixed.Duration) (waiting bool) {
	slices.Sort(a.removed)
	a.runs = a.runs[:0]
	removed := a.removed
	for _, f := range a.Forces {
		first, end := f.First, f.First+f.Ships
		for ; len(removed) > 0 && removed[0] < end; removed = removed[1:] {
			a.runs = append(a.runs, run{first, removed[0]})
			first = removed[0] + 1
		}
		a.runs = append(a.runs, run{first, end})
	}
	for _, w := range a.Wings {
		_, groups := w.Groups()
		reloading := a.Kernels.Elapse(a.Ready[w.First:groups*GroupRows], elapsed)
		waiting = a.Kernels.Elapse(a.Fuse[w.First:groups*GroupRows], elapsed) || reloading || waiting
	}
	a.from.apply(&job{kind: collect, runs: a.runs}, &a.Ships)
	a.Factions, a.Forces, a.removed, a.from = a.Factions[:0], a.Forces[:0], a.removed[:0], nil
	return waiting
}

// FoesOf returns the wings of every team but one, which need not have ships here.
func (a *Arena) FoesOf(team combat.Team) []int32 {
	for i := range a.Forces {
		if a.Forces[i].Team == team {
			return a.Forces[i].Foes
		}
	}
	return a.allWings
}
