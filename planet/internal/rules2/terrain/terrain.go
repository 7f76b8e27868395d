// Package terrain finds ways round a planet's obstacles. The model of rules 2 and the engine both use it.
//
// Each obstacle has a ring of corners round it, and each narrow gap a few of its own. A way that is not straight
// leads from corner to corner.
package terrain

import (
	"math/bits"
	"sync"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

const (
	planetRadius = 4000 * fixed.Unit
	// berth is how far a ship's centre stays from an obstacle.
	berth = 4 * fixed.Unit
	// slack is how much further off goals and ways between corners are, so that rounding can't close them.
	slack = fixed.Unit
	// leeway is how much further off the corners are, and the places that ships are moved to.
	leeway = 12 * fixed.Unit

	// The planet is cut into bands along each axis, to pass over the obstacles that are far from a flight.
	bands, bandShift = 32, 16
)

// Disc is an obstacle.
type Disc struct {
	At     fixed.Pos
	Radius fixed.Dist
}

// Map is a planet's obstacles. It never changes, and any number of goroutines may use it.
type Map struct {
	discs []Disc // each grown by the berth
	sets  []bandSets
	graph func() *graph // made when first needed
}

// bandSets has a bit for each of 64 discs, by axis and band: whether the disc begins in or before that band, and
// whether it ends in or after it.
type bandSets struct{ begun, unfinished [2][bands]uint64 }

func band(d fixed.Dist) int { return min(max(int(d>>bandShift)+bands/2, 0), bands-1) }

// New returns the map of some obstacles.
func New(discs []Disc) *Map {
	m := &Map{sets: make([]bandSets, (len(discs)+63)/64)}
	for i, d := range discs {
		m.discs = append(m.discs, Disc{d.At, d.Radius + berth})
		set, reach := &m.sets[i/64], d.Radius+berth+slack
		for axis, centre := range [...]fixed.Dist{d.At.X, d.At.Y} {
			for b := range bands {
				if b >= band(centre-reach) {
					set.begun[axis][b] |= 1 << (i % 64)
				}
				if b <= band(centre+reach) {
					set.unfinished[axis][b] |= 1 << (i % 64)
				}
			}
		}
	}
	m.graph = sync.OnceValue(m.survey)
	return m
}

// inBox returns the discs that may touch a box.
func (s *bandSets) inBox(left, right, bottom, top fixed.Dist) uint64 {
	return s.unfinished[0][band(left)] & s.begun[0][band(right)] & s.unfinished[1][band(bottom)] & s.begun[1][band(top)]
}

// Near reports whether an obstacle is within a distance of a place.
func (m *Map) Near(p fixed.Pos, within fixed.Dist) bool {
	for i := range m.sets {
		for set := m.sets[i].inBox(p.X-within, p.X+within, p.Y-within, p.Y+within); set != 0; set &= set - 1 {
			if d := &m.discs[64*i+bits.TrailingZeros64(set)]; p.Within(d.At, d.Radius+within-1) {
				return true
			}
		}
	}
	return false
}

// Free reports whether a place is on the planet, give or take rounding, and clear of obstacles by the slack.
func (m *Map) Free(p fixed.Pos) bool {
	return p.Within(fixed.Pos{}, planetRadius+fixed.Unit/4) && !m.Near(p, slack)
}

// Clear reports whether a straight flight enters no obstacle. One that starts in an obstacle may leave it.
func (m *Map) Clear(from, to fixed.Pos) bool { return m.clearBy(from, to, 0) }

// sees is Clear with a little to spare, so that a flight along the way is clear however its velocity is rounded.
func (m *Map) sees(from, to fixed.Pos) bool { return m.clearBy(from, to, slack/4) }

func (m *Map) clearBy(from, to fixed.Pos, margin fixed.Dist) bool {
	way := to.Sub(from)
	// No way is longer than this, which spares most of them a root.
	most := int64(max(way.X, -way.X)) + int64(max(way.Y, -way.Y)) + 1
	for i := range m.sets {
		for set := m.sets[i].inBox(min(from.X, to.X), max(from.X, to.X), min(from.Y, to.Y), max(from.Y, to.Y)); set != 0; set &= set - 1 {
			// How far to the side the centre is, and how far along the way, both times the length.
			d := &m.discs[64*i+bits.TrailingZeros64(set)]
			c, radius := d.At.Sub(from), d.Radius+margin
			aside := max(cross(way, c), -cross(way, c))
			if aside >= int64(radius)*most {
				continue
			}
			if along := dot(way, c); along > 0 && (along < way.LenSq() || to.Within(d.At, radius-1)) && aside < int64(radius)*(int64(motion.Length(way))+1) {
				return false
			}
		}
	}
	return true
}

// ClearToRange reports whether a straight flight comes within reach of a place. Shots fly over obstacles, so the rest
// of the way need not be clear.
func (m *Map) ClearToRange(from, to fixed.Pos, reach fixed.Dist) bool {
	if way := to.Sub(from); reach > 0 {
		distance := motion.Length(way)
		return distance <= reach || m.sees(from, from.Add(motion.Scale(way, distance-reach, distance)))
	}
	return m.sees(from, to)
}

// NearestFree returns the free place that is nearest to another, or that itself if the planet has none.
func (m *Map) NearestFree(p fixed.Pos) fixed.Pos {
	if m.Free(p) {
		return p
	}
	return m.nearest(p, p, func(*corner) bool { return true }, m.Free)
}

// nearest returns the nearest to p of the fitting corners and the fitting points round each obstacle. If there are
// none, it returns otherwise.
func (m *Map) nearest(p, otherwise fixed.Pos, cornerFits func(*corner) bool, fits func(fixed.Pos) bool) fixed.Pos {
	best, least, corners := otherwise, int64(1<<62), m.graph().corners
	for i := range corners {
		if far := corners[i].at.Sub(p).LenSq(); far < least && cornerFits(&corners[i]) {
			best, least = corners[i].at, far
		}
	}
	for _, d := range m.discs {
		if out := p.Sub(d.At); out != (fixed.Pos{}) {
			place := d.At.Add(motion.Scale(out, d.Radius+leeway, motion.Length(out)))
			if far := place.Sub(p).LenSq(); far < least && fits(place) {
				best, least = place, far
			}
		}
	}
	return best
}

func dot(p, q fixed.Pos) int64 { return int64(p.X)*int64(q.X) + int64(p.Y)*int64(q.Y) }

func cross(p, q fixed.Pos) int64 { return int64(p.X)*int64(q.Y) - int64(p.Y)*int64(q.X) }

func distance(p, q fixed.Pos) fixed.Dist { return motion.Length(p.Sub(q)) }
