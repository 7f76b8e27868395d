package arena

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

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
	a.sorted = sort || !a.sorter.grouped(ships, a.Forces)
	a.Extra = Resize(a.Extra, len(ships.Extra))
	a.ExtraNames = ships.ExtraNames
	a.apply(&job{kind: mirror, n: rows, fetch: a.sorted}, ships)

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

	if a.sorted {
		a.sorter.sort(ships, a.Forces, a.source)
	}
	a.from = ships
	a.Each(a.gatherJob)
	a.Fastest, a.Kinds, a.Special = 0, a.Kinds[:0], a.Special[:0]
	var seen uint64
	for i := range a.Probes {
		p := &a.Probes[i]
		a.Special, seen = append(a.Special, p.special...), seen|p.seen
		p.special, p.seen = p.special[:0], 0
	}
	for class := range a.Classes {
		if t := &a.traits[class]; seen&t.bit != 0 {
			a.Fastest, a.Kinds = max(a.Fastest, t.pace), append(a.Kinds, &a.Classes[class])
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
	classes, special, seen := (*[WingRows]combat.ClassID)(a.Class[w.First:]), (*[WingRows]int32)(p.rows), p.seen
	for i := range min(uint(w.End-w.First), WingRows) {
		t := &a.traits[classes[i]]
		seen |= t.bit
		radius[i], pace[i], reach[i] = t.radius, t.pace, t.reach
		if hull[i] <= t.special {
			special[n%WingRows] = w.First + int32(i)
			n++
		}
	}
	p.seen = seen
	return n
}

// Loaded fills in, for each row of the loaded ships, its row here.
func (a *Arena) Loaded(rows []int32) []int32 {
	rows = Resize(rows, a.from.Len())
	for _, w := range a.Wings {
		if !a.sorted {
			copy(rows[w.before:], a.counting[w.First:w.End])
			continue
		}
		for i, from := range a.source[w.First:w.End] {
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
		next += int32(copy(rows[r.first:r.end], a.counting[next:]))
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
