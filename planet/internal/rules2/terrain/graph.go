package terrain

import (
	"math"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
)

const (
	// widestLane is how far outside a corner a crowd may pass it.
	widestLane = 400 * fixed.Unit

	// gapCorners bounds the corners in gaps, for each obstacle. Obstacles that don't overlap have at most three gaps apiece
	// and one to the rim, but two heaps of them would have one for every pair.
	gapCorners = 12

	noCorner = -1
	noWay    = math.MaxInt32
)

// ring is a regular polygon round a circle of radius ringRadius.
var ring = [...]fixed.Pos{
	{X: 1061}, {X: 919, Y: 531}, {X: 531, Y: 919}, {Y: 1061}, {X: -531, Y: 919}, {X: -919, Y: 531},
	{X: -1061}, {X: -919, Y: -531}, {X: -531, Y: -919}, {Y: -1061}, {X: 531, Y: -919}, {X: 919, Y: -531},
}

const ringRadius, ringCorner = 1024, 1061

// graph is the visibility graph of the corners.
type graph struct {
	corners []corner
	spare   int // how many more corners gaps may have
}

type corner struct {
	at, out   fixed.Pos  // out is ringCorner long and points away from its obstacle, or is zero in a gap
	disc      *Disc      // nil in a gap
	clearance fixed.Dist // how far out it is free
	region    int32      // the same for all corners that are joined, from 1
	edges     []edge
}

type edge struct {
	to     int32
	length fixed.Dist
}

func (m *Map) survey() *graph {
	g := &graph{spare: gapCorners * len(m.discs)}
	for i, d := range m.discs {
		for _, out := range ring {
			g.add(m, d.At.Add(motion.Scale(out, d.Radius+leeway, ringRadius)), out, &m.discs[i])
		}
		for _, other := range m.discs[:i] {
			way := other.At.Sub(d.At)
			g.addGap(m, d, way, motion.Length(way)-d.Radius-other.Radius, max(d.Radius, other.Radius))
		}
		g.addGap(m, d, d.At, planetRadius-motion.Length(d.At)-d.Radius, d.Radius)
	}
	for i := range g.corners {
		for j := range i {
			a, b := &g.corners[i], &g.corners[j]
			if way := b.at.Sub(a.at); a.grazes(way) && b.grazes(way) && m.clearBy(a.at, b.at, slack) {
				length := motion.Length(way)
				a.edges, b.edges = append(a.edges, edge{int32(j), length}), append(b.edges, edge{int32(i), length})
			}
		}
	}
	for i := range g.corners {
		g.flood(int32(i), int32(i)+1)
	}
	return g
}

func (g *graph) add(m *Map, at, out fixed.Pos, d *Disc) {
	if !m.Free(at) {
		return
	}
	c := corner{at: at, out: out, disc: d, clearance: widestLane}
	for end := c.lane(c.clearance); c.clearance > 0 && !(m.Free(end) && m.Clear(at, end)); end = c.lane(c.clearance) {
		c.clearance -= widestLane / 16
	}
	g.corners = append(g.corners, c)
}

// addGap adds corners along a gap beside a disc, if it is too narrow for the rings: one in its middle and one beyond
// each end, which also lead out of the notch where two discs meet. The radius is that of the larger side.
func (g *graph) addGap(m *Map, d Disc, toward fixed.Pos, width, radius fixed.Dist) {
	length := motion.Length(toward)
	if g.spare <= 0 || length == 0 || width < -d.Radius/2 || width > 3*leeway+radius/8 {
		return
	}
	middle := d.At.Add(motion.Scale(toward, d.Radius+width/2, length))
	if width > 2*slack && m.Near(middle, width/2-slack) {
		return // a third disc divides it into narrower ones
	}
	before := len(g.corners)
	along := motion.Scale(fixed.Pos{X: -toward.Y, Y: toward.X}, d.Radius/2+leeway, length)
	for _, at := range [...]fixed.Pos{middle, middle.Add(along), middle.Sub(along)} {
		g.add(m, at, fixed.Pos{}, nil)
	}
	g.spare -= len(g.corners) - before
}

// lane returns the place that is so far outside the corner.
func (c *corner) lane(far fixed.Dist) fixed.Pos {
	return c.at.Add(motion.Scale(c.out, far, ringCorner))
}

// grazes reports whether a line through the corner is within 45 degrees of its obstacle's tangent. A shortest way takes
// no other.
func (c *corner) grazes(way fixed.Pos) bool {
	outward, onward := dot(way, c.out), cross(way, c.out)
	return max(outward, -outward) <= max(onward, -onward)
}

func (g *graph) flood(i, region int32) {
	if c := &g.corners[i]; c.region == 0 {
		c.region = region
		for _, e := range c.edges {
			g.flood(e.to, region)
		}
	}
}

// best returns the corner in sight of a place for which the way there, plus the length that it has, is least, or
// noCorner. With no lengths it is the nearest.
func (m *Map) best(from fixed.Pos, lengths []fixed.Dist) int32 {
	best, least, corners := int32(noCorner), int64(noWay), m.graph().corners
	for i := range corners {
		var onward int64
		if lengths != nil {
			onward = int64(lengths[i])
		}
		way := corners[i].at.Sub(from)
		if onward+int64(max(way.X, -way.X, way.Y, -way.Y)) >= least {
			continue
		}
		if total := onward + int64(motion.Length(way)); total < least && m.sees(from, corners[i].at) {
			best, least = int32(i), total
		}
	}
	return best
}
