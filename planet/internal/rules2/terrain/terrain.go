// Package terrain finds ways round a planet's obstacles. It is plain enough to be part of the model of rules 2.
//
// Each obstacle has a ring of corners round it. A way that is not straight leads from corner to corner, so a gap that
// is too narrow to hold a corner counts as closed unless it can be seen through.
package terrain

import (
	"math"
	"sync"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

const (
	planetRadius = 4000 * fixed.Unit
	// berth is how far a ship's centre stays from an obstacle.
	berth = 4 * fixed.Unit
	// leeway is how much further off the corners are, and the places that ships are moved to.
	leeway = 12 * fixed.Unit

	noWay = math.MaxInt32
)

// ring is a regular polygon round a circle of radius 1,024.
var ring = [...]fixed.Pos{
	{X: 1061}, {X: 919, Y: 531}, {X: 531, Y: 919}, {Y: 1061}, {X: -531, Y: 919}, {X: -919, Y: 531},
	{X: -1061}, {X: -919, Y: -531}, {X: -531, Y: -919}, {Y: -1061}, {X: 531, Y: -919}, {X: 919, Y: -531},
}

// Disc is an obstacle.
type Disc struct {
	At     fixed.Pos
	Radius fixed.Dist
}

// Map is a planet's obstacles. It never changes, and any number of goroutines may use it.
type Map struct {
	discs   []Disc // each grown by the berth
	corners []fixed.Pos
	// Worked out when first needed: for each corner, the others that it sees, and the length of the way from each.
	sees   func() [][]uint16
	toward []func() []fixed.Dist
}

// New returns the map of some obstacles.
func New(discs []Disc) *Map {
	m := &Map{}
	for _, d := range discs {
		m.discs = append(m.discs, Disc{d.At, d.Radius + berth})
	}
	for _, d := range m.discs {
		for _, way := range &ring {
			if corner := d.At.Add(motion.Scale(way, d.Radius+leeway, 1024)); m.Free(corner) {
				i := len(m.corners)
				m.corners, m.toward = append(m.corners, corner), append(m.toward, sync.OnceValue(func() []fixed.Dist { return m.measure(i) }))
			}
		}
	}
	m.sees = sync.OnceValue(m.survey)
	return m
}

// Free reports whether a ship may be at a place: on the planet, give or take rounding, and in no obstacle.
func (m *Map) Free(p fixed.Pos) bool {
	return p.Within(fixed.Pos{}, planetRadius+fixed.Unit) && !m.Near(p, 0)
}

// Near reports whether an obstacle is within a distance of a place.
func (m *Map) Near(p fixed.Pos, within fixed.Dist) bool {
	for _, d := range m.discs {
		if p.Within(d.At, d.Radius+within-1) {
			return true
		}
	}
	return false
}

// Clear reports whether a straight flight enters no obstacle. One that starts in an obstacle may leave it.
func (m *Map) Clear(from, to fixed.Pos) bool {
	way := to.Sub(from)
	length := int64(motion.Length(way)) + 1
	for _, d := range m.discs {
		// How far along the way the centre is, and how far to the side, both times the length.
		c, radius := d.At.Sub(from), int64(d.Radius)
		along, aside := int64(way.X)*int64(c.X)+int64(way.Y)*int64(c.Y), int64(way.X)*int64(c.Y)-int64(way.Y)*int64(c.X)
		if max(aside, -aside) < radius*length && along > 0 && (along < way.LenSq() || to.Within(d.At, d.Radius-1)) {
			return false
		}
	}
	return true
}

func (m *Map) survey() [][]uint16 {
	sees := make([][]uint16, len(m.corners))
	for i, from := range m.corners {
		for j, to := range m.corners[:i] {
			if m.Clear(from, to) && m.Clear(to, from) {
				sees[i], sees[j] = append(sees[i], uint16(j)), append(sees[j], uint16(i))
			}
		}
	}
	return sees
}

// measure returns the length of the shortest way from each corner to one, by Dijkstra's algorithm.
func (m *Map) measure(to int) []fixed.Dist {
	lengths, done := make([]fixed.Dist, len(m.corners)), make([]bool, len(m.corners))
	for i := range lengths {
		lengths[i] = noWay
	}
	for lengths[to] = 0; to >= 0; {
		done[to] = true
		for _, next := range m.sees()[to] {
			lengths[next] = fixed.Dist(min(int64(lengths[next]), int64(lengths[to])+int64(motion.Length(m.corners[next].Sub(m.corners[to])))))
		}
		to = -1
		for i, length := range lengths {
			if !done[i] && length != noWay && (to < 0 || length < lengths[to]) {
				to = i
			}
		}
	}
	return lengths
}

// best returns the corner in sight of a place for which the way there, plus the length that it has, is least, or -1.
// With no lengths it is the nearest. Otherwise one that is within the leeway is passed over, as reached.
func (m *Map) best(from fixed.Pos, lengths []fixed.Dist) int {
	best, least := -1, int64(noWay)
	for i, corner := range m.corners {
		var onward int64
		if lengths != nil {
			onward = int64(lengths[i])
		}
		way := corner.Sub(from)
		if onward+int64(max(way.X, -way.X, way.Y, -way.Y)) >= least {
			continue
		}
		length := motion.Length(way)
		if total := onward + int64(length); total < least && (onward == 0 || length > leeway) && m.Clear(from, corner) {
			best, least = i, total
		}
	}
	return best
}

// Corner returns the corner to fly to first, on the way to a place that is out of sight, and false if there is no way.
func (m *Map) Corner(from, to fixed.Pos) (fixed.Pos, bool) {
	last := m.best(to, nil)
	if last < 0 {
		return to, false
	}
	first := m.best(from, m.toward[last]())
	if first < 0 {
		return to, false
	}
	return m.corners[first], true
}

// Reaches reports whether a ship can fly from one place to another.
func (m *Map) Reaches(from, to fixed.Pos) bool {
	if !m.Free(to) || m.Clear(from, to) {
		return m.Free(to)
	}
	first, last := m.best(from, nil), m.best(to, nil)
	return first >= 0 && last >= 0 && m.toward[first]()[last] != noWay
}

// NearestReachable returns the place nearest to a goal that a ship can fly to.
func (m *Map) NearestReachable(from, goal fixed.Pos) fixed.Pos {
	return m.nearest(goal, from, func(p fixed.Pos) bool { return m.Reaches(from, p) })
}

// NearestFree returns the free place that is nearest to another, or that itself if the planet has none.
func (m *Map) NearestFree(p fixed.Pos) fixed.Pos { return m.nearest(p, p, m.Free) }

// nearest returns the fitting place that is nearest to p: p itself, the nearest point round an obstacle, a corner, or
// else otherwise.
func (m *Map) nearest(p, otherwise fixed.Pos, fits func(fixed.Pos) bool) fixed.Pos {
	if fits(p) {
		return p
	}
	best, least := otherwise, int64(math.MaxInt64)
	if fits(otherwise) {
		least = otherwise.Sub(p).LenSq()
	}
	consider := func(place fixed.Pos) {
		if far := place.Sub(p).LenSq(); far < least && fits(place) {
			best, least = place, far
		}
	}
	for _, d := range m.discs {
		if out := p.Sub(d.At); out != (fixed.Pos{}) {
			consider(d.At.Add(motion.Scale(out, d.Radius+leeway, motion.Length(out))))
		}
	}
	for _, corner := range m.corners {
		consider(corner)
	}
	return best
}
