package spatial

import (
	"math"
)

// Match is a point's squared distance and its key. Of two, the lesser is the nearer, or on a tie the one
// with the lower key.
type Match uint64

// NoKey is the key of a match that has no point. It is greater than any other.
const NoKey = math.MaxInt32

// None is worse than the match of any point.
const None = Match(Anywhere)<<32 | NoKey

func matchOf(distSq, key int32) Match { return Match(uint32(distSq))<<32 | Match(uint32(key)) }

// Within returns a match that is worse than that of any point within a squared distance, and has no point.
func Within(distSq int32) Match { return matchOf(distSq, NoKey) }

// DistSq returns the squared distance, in quarters.
func (m Match) DistSq() int32 { return int32(m >> 32) }

// Key returns the point's key, or NoKey.
func (m Match) Key() int32 { return int32(m) }

// Searcher is one goroutine's scratch space.
type Searcher struct {
	vector     bool
	sorting    []*sortScratch
	lists      [2][]int32
	counting   []int32 // 0, 1, 2 and so on
	few        [topGroups * lanes]int32
	one        [1]int32
	candidates []int32
	summit     boxes    // one group, above the top of a tree
	_          [64]byte // keeps searchers off each other's cache lines
}

// NewSearcher returns a searcher. With vector it uses AVX2, which the CPU must have.
func NewSearcher(vector bool) *Searcher {
	s := &Searcher{vector: vector, summit: boxes{make([]Spot, lanes), make([]Spot, lanes)}}
	s.count(topGroups)
	return s
}

func (s *Searcher) count(n int) []int32 {
	for len(s.counting) < n {
		s.counting = append(s.counting, int32(len(s.counting)))
	}
	return s.counting[:n]
}

// descend lists the boxes of a level that reach into an area. The list lasts until the next search.
func (s *Searcher) descend(x *Index, level int, a Area) []int32 {
	if a.core.distSq(x.all) > a.limit {
		return nil
	}
	top := len(x.levels) - 1
	found := s.count(x.levels[top].groups())
	for at := top; at >= level && len(found) > 0; at-- {
		out := &s.lists[at&1]
		*out = resize(*out, len(found)*lanes)
		found = (*out)[:s.filter(&x.levels[at], found, a.core, a.limit, *out)]
	}
	return found
}

// AppendKeys appends the keys of the points in an area, in no particular order.
func (s *Searcher) AppendKeys(keys []int32, x *Index, a Area) []int32 {
	for _, slot := range s.descend(x, 0, a) {
		keys = append(keys, x.keys[slot])
	}
	return keys
}

// Any reports whether an area has a point in it.
func (s *Searcher) Any(x *Index, a Area) bool {
	top := len(x.levels) - 1
	return s.anyUnder(x, top, s.counting[:x.levels[top].groups()], a)
}

func (s *Searcher) anyUnder(x *Index, level int, groups []int32, a Area) bool {
	var found [topGroups * lanes]int32
	n := s.filter(&x.levels[level], groups, a.core, a.limit, found[:])
	for i := range n {
		if level == 0 || s.anyUnder(x, level-1, found[i:i+1], a) {
			return true
		}
	}
	return false
}

// guess returns a group of points that is near a spot, by taking the nearest box on each level, or none if
// the index is empty.
func (s *Searcher) guess(x *Index, from Spot) []int32 {
	top := len(x.levels) - 1
	group := s.count(x.levels[top].groups())
	for level := top; level > 0; level-- {
		nearest := s.closest(&x.levels[level], s.count(len(x.levels[level].lo)), group, from)
		if nearest == None {
			return nil
		}
		s.one[0], group = nearest.Key(), s.one[:]
	}
	return group
}

// Nearest returns the better of best and the nearest point of an index.
func (s *Searcher) Nearest(x *Index, from Spot, best Match) Match {
	if x.all.gapSq(from.x(), from.y()) > int64(best.DistSq()) {
		return best
	}
	if groups := x.levels[0].groups(); groups <= topGroups {
		if s.filter(&x.levels[0], s.counting[:groups], box{from, from}, best.DistSq(), s.few[:]) == 0 {
			return best // which is quicker to find out
		}
		return min(best, s.closest(&x.levels[0], x.keys, s.counting[:groups], from))
	}
	if len(x.levels) == minLevels {
		return s.search(x, s.counting[:x.levels[2].groups()], from, best)
	}
	best = min(best, s.closest(&x.levels[0], x.keys, s.guess(x, from), from))
	return s.search(x, s.descend(x, minLevels, Area{box{from, from}, best.DistSq()}), from, best)
}

// matches are the best that each of a group of seekers has found. An empty place has a negative distance.
type matches struct {
	distSq, key [lanes]int32
	central     Spot // a point that they have all considered, near their middle, or absent
}

// batchSize is how many points of an index one batch of NearestEach serves.
const batchSize = lanes * lanes * lanes

// Batches returns how many batches the index has.
func (x *Index) Batches() int { return (x.Len() + batchSize - 1) / batchSize }

// NearestEach does what Nearest does for a batch of the points of seekers, over all the targets. Each seeker's best
// match is kept in best, under its key. No seeker may have been removed.
func (s *Searcher) NearestEach(seekers *Index, batch int, targets []*Index, best []Match) {
	const blockSize = lanes * lanes
	var block [lanes]matches
	for first, end := batch*batchSize, min((batch+1)*batchSize, seekers.Len()); first < end; first += blockSize {
		keys, worst, near := seekers.keys[first:min(first+blockSize, end)], Match(0), false
		groups := block[:(len(keys)+lanes-1)/lanes]
		groups[len(groups)-1].distSq = [lanes]int32{-1, -1, -1, -1, -1, -1, -1, -1}
		for i := range groups {
			groups[i].central = absent
		}
		for i, key := range keys {
			m, g := best[key], &block[uint(i)/lanes%lanes]
			g.distSq[uint(i)%lanes], g.key[uint(i)%lanes], worst = m.DistSq(), m.Key(), max(worst, m)
		}
		for _, x := range targets {
			near = s.searchBlock(seekers, first/lanes, x, worst.DistSq(), groups) || near
		}
		for i := 0; near && i < len(keys); i++ {
			g := &block[uint(i)/lanes%lanes]
			best[keys[i]] = matchOf(g.distSq[uint(i)%lanes], g.key[uint(i)%lanes])
		}
	}
}

// searchBlock improves the matches of a block of seekers, with points within a squared distance. It reports whether
// any point may be that near.
func (s *Searcher) searchBlock(seekers *Index, firstGroup int, x *Index, limit int32, best []matches) bool {
	groups, points, bounds := &seekers.levels[1], x.levels[0].lo, seekers.levels[2].at(int32(firstGroup/lanes))
	if bounds.distSq(x.all) > limit || limit < Anywhere && len(s.descend(x, 2, Area{bounds, limit})) == 0 {
		return false
	}
	start := s.guess(x, seekers.levels[0].lo[firstGroup*lanes])
	if start == nil {
		return false
	}
	// No seeker's nearest is further than any one point is from the furthest corner of the block.
	seed := start[0]
	if at := points[seed*lanes]; at != absent {
		limit = min(limit, bounds.furthestSq(at))
	}
	nearby := s.descend(x, 2, Area{bounds, limit})
	s.candidates = resize(s.candidates, max(len(nearby), len(s.few))*lanes)
	for i := range best {
		// The group that served the last seekers best is a good start for these.
		from := (*[lanes]Spot)(seekers.levels[0].lo[(firstGroup+i)*lanes:])
		s.one[0] = seed
		at, blocks := groups.at(int32(firstGroup+i)), nearby
		worst, _ := s.sweep(from, at, &best[i], &x.levels[1], points, x.keys, s.one[:])
		if len(x.levels) == minLevels {
			blocks = s.few[:s.filter(&x.levels[2], s.counting[:x.levels[2].groups()], at, worst, s.few[:])]
		}
		found := s.filter(&x.levels[1], blocks, at, worst, s.candidates)
		if _, last := s.sweep(from, at, &best[i], &x.levels[1], points, x.keys, s.candidates[:found]); last >= 0 {
			seed = last
		}
	}
	return true
}

func (b box) union(c box) box {
	return box{min(b.lo&0xffff, c.lo&0xffff) | min(b.lo, c.lo)&^0xffff, join(max(b.hi.x(), c.hi.x()), max(b.hi.y(), c.hi.y()))}
}

// prefers reports whether every spot in b is nearer to a point than to any in another box.
func (b box) prefers(point Spot, other box) bool {
	// Along each axis, the box's lead over the point is least at one of b's ends.
	lead := func(from, point, lo, hi int32) int64 {
		gap := int64(max(lo-from, from-hi, 0))
		return gap*gap - int64(from-point)*int64(from-point)
	}
	return min(lead(b.lo.x(), point.x(), other.lo.x(), other.hi.x()), lead(b.hi.x(), point.x(), other.lo.x(), other.hi.x()))+
		min(lead(b.lo.y(), point.y(), other.lo.y(), other.hi.y()), lead(b.hi.y(), point.y(), other.lo.y(), other.hi.y())) > 0
}

// furthestSq returns the squared distance from a spot to the furthest corner of b.
func (b box) furthestSq(s Spot) int32 {
	dx, dy := max(s.x()-b.lo.x(), b.hi.x()-s.x()), max(s.y()-b.lo.y(), b.hi.y()-s.y())
	return dx*dx + dy*dy
}
