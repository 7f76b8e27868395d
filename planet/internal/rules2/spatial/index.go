package spatial

import (
	"math/bits"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
)

const (
	// lanes is how many points or boxes make a group, which one vector holds.
	lanes     = 8
	minLevels = 3
	// topGroups is the most groups that the top level of a tree has.
	topGroups = 8
)

// boxes is one level of a tree, padded with empty boxes to whole groups.
type boxes struct{ lo, hi []Spot }

func (b *boxes) at(i int32) box { return box{b.lo[i], b.hi[i]} }
func (b *boxes) groups() int    { return len(b.lo) / lanes }

// Index is a set of points, each with a key from 0 to below NoKey. Fill it with Add, and have a
// [Searcher] build it before searching it.
type Index struct {
	added   []point
	removed int
	// Level 0 is the points in the order of a Hilbert curve, as boxes with no size. Box i of each
	// further level bounds group i of the one below. Those of level 2 are called blocks.
	levels []boxes
	keys   []int32 // of level 0
	all    box     // holds every point
}

type point struct {
	spot Spot
	key  int32
}

// Reset empties the index.
func (x *Index) Reset() { x.added, x.removed = x.added[:0], 0 }

// Add puts a point in.
func (x *Index) Add(at Spot, key int32) { x.added = append(x.added, point{at, key}) }

// AddRun puts in the points whose keys run from first up to end, at their spots, but for those whose worth is 0.
func (x *Index) AddRun(spots []Spot, first, end int32, worth []fixed.Amount) {
	n := len(x.added)
	added := slices.Grow(x.added, int(end-first))[:n+int(end-first)]
	for key := first; key < end; key++ {
		added[n] = point{spots[key], key}
		n += int(uint32(-worth[key]) >> 31)
	}
	x.added = added[:n]
}

// Keys yields the keys of the points that were added.
func (x *Index) Keys(yield func(int32) bool) {
	for _, p := range x.added {
		if !yield(p.key) {
			return
		}
	}
}

// Len returns how many points were added and have not been removed.
func (x *Index) Len() int { return len(x.added) - x.removed }

// Build makes an index ready to search.
func (s *Searcher) Build(x *Index) {
	n := len(x.added)
	x.levels = x.levels[:0]
	points := x.addLevel(n)
	x.keys = resize(x.keys, len(points.lo))
	points.hi = points.lo
	clear(x.keys[n:])
	s.sort(x.added, points.lo[:n], x.keys[:n], 0)
	for len(x.levels) < minLevels || x.levels[len(x.levels)-1].groups() > topGroups {
		groups := x.levels[len(x.levels)-1].groups()
		outer := x.addLevel(groups)
		outer.hi = padded(outer.hi, groups)
		s.bound(&x.levels[len(x.levels)-2], outer, 0, groups)
	}
	s.boundAll(x)
}

func (s *Searcher) boundAll(x *Index) {
	top := &x.levels[len(x.levels)-1]
	if s.bound(top, &s.summit, 0, top.groups()); top.groups() > 1 {
		for lane := top.groups(); lane < lanes; lane++ {
			s.summit.lo[lane], s.summit.hi[lane] = absent, absent
		}
		s.bound(&s.summit, &s.summit, 0, 1)
	}
	x.all = s.summit.at(0)
}

func (x *Index) addLevel(n int) *boxes {
	x.levels = slices.Grow(x.levels, 1)[:len(x.levels)+1]
	level := &x.levels[len(x.levels)-1]
	level.lo = padded(level.lo, n)
	return level
}

// padded returns room for n spots, followed by absent ones up to a whole group, of which there is at least one.
func padded(spots []Spot, n int) []Spot {
	spots = resize(spots, max(lanes, (n+lanes-1)&^(lanes-1)))
	for i := n; i < len(spots); i++ {
		spots[i] = absent
	}
	return spots
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// Move puts each point of a built index at the spot that its key has. The points keep their order, so searches
// slow down as they mingle.
func (s *Searcher) Move(x *Index, spots []Spot) {
	s.gather(x.levels[0].lo, x.keys, spots)
	for level := 1; level < len(x.levels); level++ {
		s.bound(&x.levels[level-1], &x.levels[level], 0, x.levels[level-1].groups())
	}
	s.boundAll(x)
}

// Remove takes out of a built index the points that have this spot and key.
func (s *Searcher) Remove(x *Index, at Spot, key int32) {
	for _, slot := range s.descend(x, 0, Area{core: box{at, at}}) {
		if x.keys[slot] == key {
			x.levels[0].lo[slot] = absent
			x.removed++
			for level, group := 1, int(slot)/lanes; level < len(x.levels); level, group = level+1, group/lanes {
				s.bound(&x.levels[level-1], &x.levels[level], group, group+1)
			}
		}
	}
}

const (
	curveBits = 6
	// crowdedCell is how many points in one cell make it worth sorting them on a finer grid.
	crowdedCell = 40
)

// curve gives each cell of a grid, by y and x, its place along a Hilbert curve. Any run of that curve is
// a compact patch, which keeps the boxes small.
var curve = func() (places [1 << (2 * curveBits)]uint16) {
	for place := range places {
		x, y := 0, 0
		for side, rest := 1, place; side < 1<<curveBits; side, rest = side*2, rest/4 {
			right, up := rest>>1&1, (rest^rest>>1)&1
			if up == 0 {
				x, y = y, x
				if right == 1 {
					x, y = side-1-x, side-1-y
				}
			}
			x, y = x+right*side, y+up*side
		}
		places[y<<curveBits|x] = uint16(place)
	}
	return places
}()

// sortScratch is what one depth of the sort needs.
type sortScratch struct {
	cells  []uint16
	next   [len(curve)]int32
	points []point
}

// sort writes points to spots and keys in the order of the curve: a counting sort, on a grid that just
// covers them and has about a cell for each.
func (s *Searcher) sort(points []point, spots []Spot, keys []int32, depth int) {
	if depth == len(s.sorting) {
		s.sorting = append(s.sorting, new(sortScratch))
	}
	scratch := s.sorting[depth]
	lo, side := extent(points)
	coarser := 2 * uint(curveBits-min(bits.Len(uint(len(points)))/2, curveBits)) & 15
	scratch.cells = resize(scratch.cells, len(points))
	cells, next, scale := scratch.cells, &scratch.next, uint32(1<<(16+curveBits)-1)/uint32(side+1)
	used := next[:len(next)>>coarser]
	clear(used)
	for i, p := range points {
		offset := uint32(p.spot - lo)
		cells[i] = curve[(offset>>16*scale>>16<<curveBits|offset&0xffff*scale>>16)%uint32(len(curve))] >> coarser
	}
	for _, cell := range cells {
		next[cell%uint16(len(next))]++
	}
	var start, most int32
	for cell, n := range used {
		used[cell], start, most = start, start+n, max(most, n)
	}
	for i, cell := range cells {
		slot := next[cell%uint16(len(next))]
		next[cell%uint16(len(next))]++
		spots[slot], keys[slot] = points[i].spot, points[i].key
	}
	if most <= crowdedCell || side == 0 {
		return
	}
	start = 0
	for _, end := range used {
		if end-start > crowdedCell {
			scratch.points = scratch.points[:0]
			for slot := start; slot < end; slot++ {
				scratch.points = append(scratch.points, point{spots[slot], keys[slot]})
			}
			s.sort(scratch.points, spots[start:end], keys[start:end], depth+1)
		}
		start = end
	}
}

// extent returns the corner and the side of a square that covers the points.
func extent(points []point) (corner Spot, side int32) {
	left, bottom, right, top := uint16(32767), Spot(32767<<16), uint16(0), Spot(0)
	for _, p := range points {
		left, bottom, right, top = min(left, uint16(p.spot)), min(bottom, p.spot), max(right, uint16(p.spot)), max(top, p.spot)
	}
	return join(int32(left), bottom.y()), max(int32(right)-int32(left), top.y()-bottom.y(), 0)
}
