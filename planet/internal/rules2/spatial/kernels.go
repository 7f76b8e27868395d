package spatial

// The kernels of searches. Each function here defines one, and kernels_amd64.s has a twin that gives the same
// results. The twins check no bounds, so every group that a caller names must exist.

// bound sets box g of outer to the union of group g of inner, for g from first up to end.
func bound(inner, outer *boxes, first, end int) {
	for g := first; g < end; g++ {
		lo, hi := (*[lanes]Spot)(inner.lo[g*lanes:]), (*[lanes]Spot)(inner.hi[g*lanes:])
		// The high half of a spot decides a comparison of two.
		left, bottom, right, top := uint16(lo[0]), lo[0], int16(hi[0]), int32(hi[0])
		for lane := 1; lane < lanes; lane++ {
			left, bottom, right, top = min(left, uint16(lo[lane])), min(bottom, lo[lane]), max(right, int16(hi[lane])), max(top, int32(hi[lane]))
		}
		outer.lo[g], outer.hi[g] = join(int32(left), bottom.y()), join(int32(right), top>>16)
	}
}

// filter lists in out the boxes of the groups whose squared distance from the query is at most limit,
// which is at most Anywhere, and returns how many they are. Out has room for every box of the groups.
func filter(b *boxes, groups []int32, query box, limit int32, out []int32) (n int) {
	left, bottom, right, top := query.lo.x(), query.lo.y(), query.hi.x(), query.hi.y()
	for _, g := range groups {
		lo, hi := (*[lanes]Spot)(b.lo[g*lanes:]), (*[lanes]Spot)(b.hi[g*lanes:])
		for lane := range int32(lanes) {
			dx, dy := int64(max(lo[lane].x()-right, left-hi[lane].x(), 0)), int64(max(lo[lane].y()-top, bottom-hi[lane].y(), 0))
			out[n] = g*lanes + lane
			n += int(uint64(dx*dx+dy*dy-int64(limit)-1) >> 63)
		}
	}
	return n
}

// closest returns the best match among the boxes of the groups. It is None if all are empty.
func closest(b *boxes, keys, groups []int32, from Spot) Match {
	best := None
	for _, g := range groups {
		lo, hi, key := (*[lanes]Spot)(b.lo[g*lanes:]), (*[lanes]Spot)(b.hi[g*lanes:]), (*[lanes]int32)(keys[g*lanes:])
		for lane := range lanes {
			best = min(best, Match(min(box{lo[lane], hi[lane]}.gapSq(from.x(), from.y()), far))<<32|Match(key[lane]))
		}
	}
	return best
}

// search returns the better of best and the nearest point under some groups of blocks.
func search(x *Index, groups []int32, from Spot, best Match) Match {
	for _, g := range groups {
		for block := g * lanes; block < (g+1)*lanes; block++ {
			if x.levels[2].at(block).gapSq(from.x(), from.y()) > int64(best.DistSq()) {
				continue
			}
			for group := block * lanes; group < (block+1)*lanes; group++ {
				if x.levels[1].at(group).gapSq(from.x(), from.y()) <= int64(best.DistSq()) {
					best = scan(x.levels[0].lo, x.keys, group, from, best)
				}
			}
		}
	}
	return best
}

func scan(points []Spot, keys []int32, group int32, from Spot, best Match) Match {
	x, y, key := int64(from.x()), int64(from.y()), (*[lanes]int32)(keys[group*lanes:])
	least := uint64(best.DistSq())<<31 | uint64(best.Key())
	for lane, at := range (*[lanes]Spot)(points[group*lanes:]) {
		// From an absent point this is 2^31 or more, and so no better than None.
		dx, dy := x-int64(at.x()), y-int64(at.y())
		least = min(least, uint64(dx*dx+dy*dy)<<31|uint64(key[lane]))
	}
	return matchOf(int32(least>>31), int32(least&NoKey))
}

// sweep improves the seekers' matches, whose distances are at most Anywhere, with the points of the groups. Around holds
// the seekers, and bounds has each group's box. It returns their worst distance, and the last group that brought a
// nearer point, or -1.
func sweep(seekers *[lanes]Spot, around box, q *matches, bounds *boxes, points []Spot, keys, groups []int32) (worst, last int32) {
	last = -1
	middle := join((around.lo.x()+around.hi.x())/2, (around.lo.y()+around.hi.y())/2)
	for _, g := range groups {
		within := bounds.at(g)
		// One test for all spares eight. The twin makes those at once, and has no need of it.
		if q.central != absent && around.prefers(q.central, within) {
			continue
		}
		improved := false
		for lane, from := range seekers {
			if before := q.distSq[lane]; within.gapSq(from.x(), from.y()) <= int64(before) {
				best := scan(points, keys, g, from, matchOf(before, q.key[lane]))
				q.distSq[lane], q.key[lane], improved = best.DistSq(), best.Key(), improved || best.DistSq() < before
			}
		}
		if improved {
			last = g
			if slot := scan(points[g*lanes:], laneNumbers[:], 0, middle, Within(min(middle.DistSq(q.central), Anywhere))).Key(); slot != NoKey {
				q.central = points[g*lanes+slot]
			}
		}
	}
	for _, distSq := range &q.distSq {
		worst = max(worst, distSq)
	}
	return worst, last
}

var laneNumbers = [lanes]int32{0, 1, 2, 3, 4, 5, 6, 7}

// gather replaces each point that is not absent with the spot that its key has.
func gather(points []Spot, keys []int32, spots []Spot) {
	for i, key := range keys[:len(points)] {
		if points[i] != absent {
			points[i] = spots[key]
		}
	}
}

func (s *Searcher) bound(inner, outer *boxes, first, end int) {
	if s.vector {
		boundAVX2(inner, outer, first, end)
	} else {
		bound(inner, outer, first, end)
	}
}

func (s *Searcher) filter(b *boxes, groups []int32, query box, limit int32, out []int32) int {
	if s.vector {
		return filterAVX2(b, groups, query, limit, out)
	}
	return filter(b, groups, query, limit, out)
}

func (s *Searcher) closest(b *boxes, keys, groups []int32, from Spot) Match {
	if s.vector {
		return closestAVX2(b, keys, groups, from)
	}
	return closest(b, keys, groups, from)
}

func (s *Searcher) sweep(seekers *[lanes]Spot, around box, q *matches, bounds *boxes, points []Spot, keys, groups []int32) (worst, last int32) {
	if s.vector {
		return sweepAVX2(seekers, q, bounds, points, keys, groups)
	}
	return sweep(seekers, around, q, bounds, points, keys, groups)
}

func (s *Searcher) gather(points []Spot, keys []int32, spots []Spot) {
	if s.vector {
		gatherAVX2(points, keys, spots)
	} else {
		gather(points, keys, spots)
	}
}

func (s *Searcher) search(x *Index, groups []int32, from Spot, best Match) Match {
	if s.vector {
		return searchAVX2(x, groups, from, best)
	}
	return search(x, groups, from, best)
}
