package terrain

import (
	"math/bits"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

// cornerRun is how far a ship may fly on past a corner, so as not to stand there for the rest of the beat.
const cornerRun = 100 * fixed.Unit

// Course is a ship's wish to come within reach of a place.
type Course struct {
	From, To fixed.Pos
	Reach    fixed.Dist
	Flight   fixed.Dist // how far it can fly now
	// On the shortest way a crowd would squeeze into single file. So each ship keeps to a lane: a share, in 256ths, of
	// the crowd's breadth or of the room beside the obstacle, whichever is less.
	Breadth, Lane fixed.Dist
}

// LaneWidth returns how far off the ship would pass an obstacle that has room all round it.
func (c *Course) LaneWidth() fixed.Dist { return min(c.Breadth, widestLane) * c.Lane / 256 }

// Turn is what obstacles do to a course.
type Turn uint8

// The turns.
const (
	Straight Turn = iota // nothing
	Round                // the ship flies to another place first
	Short                // the ship flies to the nearest place that it can reach
)

// Steer returns where a ship flies first.
func (f *Finder) Steer(m *Map, c Course) (aim fixed.Pos, turn Turn) {
	if m.ClearToRange(c.From, c.To, c.Reach) {
		if lane := c.LaneWidth(); lane > 0 && !c.From.Within(c.To, c.Reach+lane+c.Flight) {
			if aim, ok := m.skirt(c, c.To, m.grazed(c.From, c.To, lane+c.Flight), lane); ok {
				return aim, Round
			}
		}
		return c.To, Straight
	}
	w, found := f.way(m, c.From, c.To)
	if !found || !m.Free(c.To) {
		c.To = f.NearestReachable(m, c.From, c.To)
		if w, found = f.way(m, c.From, c.To); !found || m.sees(c.From, c.To) {
			return c.To, Short
		}
	}
	if aim = w.at(); w.corner == noCorner {
		return aim, Round
	}
	corner := &m.graph().corners[w.corner]
	if wide, ok := m.skirt(c, aim, corner.disc, min(c.Breadth, corner.clearance)*c.Lane/256); ok {
		return wide, Round
	}
	if far := max(distance(c.From, aim), 1); far < c.Flight {
		past := c.From.Add(motion.Scale(aim.Sub(c.From), min(far+cornerRun, c.Flight), far))
		if m.Free(past) && m.sees(c.From, past) && m.sees(past, w.onward().at()) {
			aim = past
		}
	}
	return aim, Round
}

// grazed returns the obstacle that a clear way passes most closely, of those near its start, or nil.
func (m *Map) grazed(from, to fixed.Pos, near fixed.Dist) (closest *Disc) {
	way, least := to.Sub(from), int64(0)
	for i := range m.sets {
		for set := m.sets[i].inBox(from.X-near, from.X+near, from.Y-near, from.Y+near); set != 0; set &= set - 1 {
			d := &m.discs[64*i+bits.TrailingZeros64(set)]
			c := d.At.Sub(from)
			if along, aside := dot(way, c), cross(way, c); along > 0 && along < way.LenSq() && from.Within(d.At, d.Radius+near) {
				if gap := max(aside, -aside)/int64(motion.Length(way)) - int64(d.Radius); closest == nil || gap < least {
					closest, least = d, gap
				}
			}
		}
	}
	return closest
}

// skirt returns the end of a flight toward a place that keeps a lane's distance from an obstacle, or if the ship is
// nearer already, comes no nearer. It fails if the straight flight does that, or if the other is blocked or a long way round.
func (m *Map) skirt(c Course, to fixed.Pos, d *Disc, lane fixed.Dist) (aim fixed.Pos, ok bool) {
	if d == nil || lane <= leeway {
		return aim, false
	}
	way, centre := to.Sub(c.From), d.At.Sub(c.From)
	length, far := motion.Length(way), max(motion.Length(centre), 1)
	radius, side := min(d.Radius+lane, far), cross(way, centre)
	if max(side, -side) >= int64(radius)*int64(length) {
		return aim, false
	}
	// The tangent to the circle of that radius, as long as the way to its centre.
	across := fixed.Pos{X: -centre.Y, Y: centre.X}
	if side > 0 {
		across = fixed.Pos{}.Sub(across)
	}
	along := motion.Leg(far, radius)
	tangent := motion.Scale(centre, along, far).Add(motion.Scale(across, radius, far))
	aim = c.From.Add(motion.Scale(tangent, min(c.Flight, max(along, cornerRun)), far))
	return aim, dot(tangent, way) > 0 && m.Free(aim) && m.sees(c.From, aim)
}
