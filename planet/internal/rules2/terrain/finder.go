package terrain

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// Ways are found between the centres of cells, so that a fleet shares them. These are the cells' sides.
const startCell, goalCell = 128 * fixed.Unit, 256 * fixed.Unit

// A Finder that is full forgets all and begins again, with twice the room up to these bounds. The ways take 32 MB then,
// which is enough for a fleet that spreads over the most obstacles that a planet can have.
const mostWays, mostTrips = 1 << 22, 1 << 16

// Finder finds ways on any map, for one goroutine. What it remembers changes no answer.
type Finder struct {
	fields map[trip]field
	firsts map[trip]int32 // the best corner to begin with; with noGoal, the nearest
	shores map[shore]fixed.Pos
	// What the fields are cut from.
	lengths []fixed.Dist
	next    []int32

	// The latest answers, which the next ship of a fleet mostly needs again.
	goal, anchored trip  // a goal as given, and its anchor
	ways           field // to that, or empty
	recent         [1024]firstCorner

	queue  []int32
	queued []bool
}

type trip struct {
	m           *Map
	start, goal fixed.Pos
}

type firstCorner struct {
	trip
	corner int32
}

// shore names the place in a region that is nearest to a goal outside it.
type shore struct {
	m      *Map
	region int32
	goal   fixed.Pos
}

// field is the shortest ways from every corner to a goal.
type field struct {
	lengths []fixed.Dist
	next    []int32 // or noCorner, where the goal is next
}

var noGoal = fixed.Pos{X: noWay}

// anchor returns a place in sight of p that stands for it: its cell's centre, or else the nearest corner.
func (f *Finder) anchor(m *Map, p fixed.Pos, cell fixed.Dist) fixed.Pos {
	if centre := (fixed.Pos{X: p.X&-cell + cell/2, Y: p.Y&-cell + cell/2}); m.Free(centre) && m.clearBy(centre, p, slack/2) {
		return centre
	}
	if i := remember(&f.firsts, trip{m, p, noGoal}, func() int32 { return m.best(p, nil) }); i != noCorner {
		return m.graph().corners[i].at
	}
	return p
}

// field returns the ways to a goal, found by the Bellman-Ford method with a queue.
func (f *Finder) field(m *Map, goal fixed.Pos) field {
	ways, known := f.fields[trip{m: m, goal: goal}]
	if known {
		return ways
	}
	corners := m.graph().corners
	if f.fields == nil {
		f.fields = map[trip]field{}
	}
	if len(f.next)+len(corners) > cap(f.next) || len(f.fields) > mostTrips {
		clear(f.fields)
		if size := min(max(2*cap(f.next), mostWays/16), mostWays); size > cap(f.next) {
			f.lengths, f.next = make([]fixed.Dist, size), make([]int32, size)
		}
		f.lengths, f.next = f.lengths[:0], f.next[:0]
	}
	used := len(f.next)
	f.lengths, f.next = f.lengths[:used+len(corners)], f.next[:used+len(corners)]
	ways = field{f.lengths[used:], f.next[used:]}
	f.fields[trip{m: m, goal: goal}] = ways
	f.queue, f.queued = f.queue[:0], slices.Grow(f.queued[:0], len(corners))[:len(corners)]
	for i := range corners {
		length := fixed.Dist(noWay)
		if f.queued[i] = m.clearBy(corners[i].at, goal, slack); f.queued[i] {
			length, f.queue = distance(corners[i].at, goal), append(f.queue, int32(i))
		}
		ways.lengths[i], ways.next[i] = length, noCorner
	}
	for i := 0; i < len(f.queue); i++ {
		from := f.queue[i]
		f.queued[from] = false
		for _, e := range corners[from].edges {
			if length := ways.lengths[from] + e.length; length < ways.lengths[e.to] {
				if ways.lengths[e.to], ways.next[e.to] = length, from; !f.queued[e.to] {
					f.queue, f.queued[e.to] = append(f.queue, e.to), true
				}
			}
		}
	}
	return ways
}

// first is Map.best from a place's anchor.
func (f *Finder) first(m *Map, from, goal fixed.Pos, lengths []fixed.Dist) int32 {
	t := trip{m, f.anchor(m, from, startCell), goal}
	recent := &f.recent[uint32(t.start.X>>15+t.start.Y>>10+goal.X>>9+goal.Y>>12)%uint32(len(f.recent))]
	if recent.trip != t {
		*recent = firstCorner{t, remember(&f.firsts, t, func() int32 { return m.best(t.start, lengths) })}
	}
	return recent.corner
}

func remember[K comparable, V any](memory *map[K]V, key K, find func() V) V {
	value, known := (*memory)[key]
	if !known {
		if value = find(); *memory == nil {
			*memory = map[K]V{}
		} else if len(*memory) > mostTrips {
			clear(*memory)
		}
		(*memory)[key] = value
	}
	return value
}

// region returns that of the corners which a place sees, or 0 if it sees none.
func (f *Finder) region(m *Map, p fixed.Pos) int32 {
	if i := f.first(m, p, noGoal, nil); i != noCorner {
		return m.graph().corners[i].region
	}
	return 0
}

// way is a ship's way to a goal's anchor, from the furthest corner that it sees.
type way struct {
	field
	m      *Map
	goal   fixed.Pos
	corner int32 // or noCorner, if it sees the anchor
}

func (f *Finder) way(m *Map, from, to fixed.Pos) (w way, found bool) {
	if goal := (trip{m: m, goal: to}); goal != f.goal {
		anchored := trip{m: m, goal: f.anchor(m, to, goalCell)}
		if anchored != f.anchored {
			f.ways = field{}
		}
		f.goal, f.anchored = goal, anchored
	}
	if w.m, w.goal, w.corner = m, f.anchored.goal, noCorner; m.sees(from, w.goal) {
		return w, true
	}
	if f.ways.next == nil {
		f.ways = f.field(m, w.goal)
	}
	w.field = f.ways
	if w.corner = f.first(m, from, w.goal, w.lengths); w.corner == noCorner || !m.sees(from, w.at()) {
		w.corner = m.best(from, w.lengths)
	}
	for found = w.corner != noCorner; found && w.onward().corner != noCorner && m.sees(from, w.onward().at()); {
		w = w.onward()
	}
	return w, found
}

func (w way) onward() way { return way{w.field, w.m, w.goal, w.next[w.corner]} }

func (w way) at() fixed.Pos {
	if w.corner == noCorner {
		return w.goal
	}
	return w.m.graph().corners[w.corner].at
}

// Reaches reports whether a ship can fly from one place to another that is free.
func (f *Finder) Reaches(m *Map, from, to fixed.Pos) bool {
	return m.Free(to) && (m.Clear(from, to) || f.region(m, from) != 0 && f.region(m, from) == f.region(m, to))
}

// NearestReachable returns the place nearest to a goal that a ship can fly to.
func (f *Finder) NearestReachable(m *Map, from, goal fixed.Pos) fixed.Pos {
	if f.Reaches(m, from, goal) {
		return goal
	}
	region := f.region(m, from)
	if region == 0 {
		return m.nearest(goal, from, func(*corner) bool { return false }, func(p fixed.Pos) bool { return f.Reaches(m, from, p) })
	}
	return remember(&f.shores, shore{m, region, goal}, func() fixed.Pos {
		return m.nearest(goal, goal, func(c *corner) bool { return c.region == region }, func(p fixed.Pos) bool { return m.Free(p) && f.region(m, p) == region })
	})
}

// Within reports whether the way from one place to another is no longer than most.
func (f *Finder) Within(m *Map, from, to fixed.Pos, most fixed.Dist) bool {
	if m.Clear(from, to) {
		return from.Within(to, most)
	}
	w, found := f.way(m, from, to)
	for ; found && most >= 0; w = w.onward() {
		if from, most = w.at(), most-distance(from, w.at()); w.corner == noCorner || m.Clear(from, to) {
			return distance(from, to) <= most
		}
	}
	return false
}

// Beside returns a ship's place in a fleet that gathers round a goal: the nearest to where it belongs, unless that is
// behind a wall. Then it is nearer to the goal.
func (f *Finder) Beside(m *Map, goal, place fixed.Pos) fixed.Pos {
	for offset := place.Sub(goal); motion.Length(offset) > leeway; offset = motion.Scale(offset, 2, 3) {
		if p := f.NearestReachable(m, goal, goal.Add(offset)); f.Within(m, p, goal, 2*motion.Length(offset)) {
			return p
		}
	}
	return f.NearestReachable(m, goal, goal.Add(motion.Scale(place.Sub(goal), leeway, max(distance(place, goal), leeway))))
}
