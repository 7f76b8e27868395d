package spatial

// The kernels of searches. Each function here defines one, and kernels_amd64.s has a twin that gives the same
// results. The twins check no bounds, so every group that a caller names must exist.

// bound sets box g of outer to the union of group g of inner, for g from first up to end.
func bound(inner, outer *boxes, first, end int) {
	for g := first; g < end; g++ {
		lo, hi := (*[lanes]Spot)(inner.lo[g*lanes:]), (*[lanes]Spot)(inner.hi[g*lanes:])
		all := box{absent, absent}
		for lane := range lanes {
			all = all.union(box{lo[lane], hi[lane]})
		}
		outer.lo[g], outer.hi[g] = all.lo, all.hi
	}
}

// filter lists in out the boxes of the groups whose squared distance from the query is at most limit,
// which is at most Anywhere, and returns how many they are. Out has room for every box of the groups.
func filter(b *boxes, groups []int32, query box, limit int32, out []int32) (n int) {
	for _, g := range groups {
		lo, hi := (*[lanes]Spot)(b.lo[g*lanes:]), (*[lanes]Spot)(b.hi[g*lanes:])
		for lane := range int32(lanes) {
			out[n] = g*lanes + lane
			n += int(uint32(query.distSq(box{lo[lane], hi[lane]})-limit-1) >> 31)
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
			best = min(best, matchOf(box{from, from}.distSq(box{lo[lane], hi[lane]}), key[lane]))
		}
	}
	return best
}

// search returns the better of best and the nearest point under some groups of blocks.
func search(x *Index, groups []int32, from Spot, best Match) Match {
	at := box{from, from}
	for _, g := range groups {
		for block := g * lanes; block < (g+1)*lanes; block++ {
			if at.distSq(x.levels[2].at(block)) > best.DistSq() {
				continue
			}
			for group := block * lanes; group < (block+1)*lanes; group++ {
				if at.distSq(x.levels[1].at(group)) <= best.DistSq() {
					best = scan(x.levels[0].lo, x.keys, group, from, best)
				}
			}
		}
	}
	return best
}

func scan(points []Spot, keys []int32, group int32, from Spot, best Match) Match {
	key := (*[lanes]int32)(keys[group*lanes:])
	for lane, at := range (*[lanes]Spot)(points[group*lanes:]) {
		best = min(best, matchOf(from.DistSq(at), key[lane]))
	}
	return best
}

// sweep improves the seekers' matches, whose distances are at most Anywhere, with the points of the groups.
// Bounds has each group's box. It returns their worst distance, and the last group that brought a
// nearer point, or -1.
func sweep(seekers *[lanes]Spot, q *matches, bounds *boxes, points []Spot, keys, groups []int32) (worst, last int32) {
	last = -1
	for _, g := range groups {
		within := bounds.at(g)
		for lane, from := range seekers {
			if from == absent || (box{from, from}).distSq(within) > q.distSq[lane] {
				continue
			}
			best := scan(points, keys, g, from, matchOf(q.distSq[lane], q.key[lane]))
			if best.DistSq() < q.distSq[lane] {
				last = g
			}
			q.distSq[lane], q.key[lane] = best.DistSq(), best.Key()
		}
	}
	for _, distSq := range &q.distSq {
		worst = max(worst, distSq)
	}
	return worst, last
}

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

func (s *Searcher) sweep(seekers *[lanes]Spot, q *matches, bounds *boxes, points []Spot, keys, groups []int32) (worst, last int32) {
	if s.vector {
		return sweepAVX2(seekers, q, bounds, points, keys, groups)
	}
	return sweep(seekers, q, bounds, points, keys, groups)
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
