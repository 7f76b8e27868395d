package kernel

import (
	"reflect"
	"testing"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

const groups = 64

func newBoxes(n int) Boxes { return Boxes{make([]Spot, n), make([]Spot, n)} }

// crowd makes packed rows at every scale: a pile of ties, a battle, and the whole planet.
func crowd(seed uint64) *Rows {
	dice := rng.Quality(seed)
	below := func(n int32) int32 { return int32(rng.Below(&dice, uint32(n))) }
	width := []int32{64, 2_000, 30_000, 400_000, 2_400_000}[seed%5]
	size := []int32{1, 30, 2001}[seed%3]
	const n = groups * Lanes
	r := &Rows{
		Spots: make([]Spot, n), Marks: make([]Spot, n), Bodies: newBoxes(n),
		Target: make([]int32, n), Span: make([]int32, n), Due: make([]uint8, groups), Arriving: make([]uint8, groups),
	}
	for range n {
		radius, reach := below(size), min(below(width/100+2)-1, Longest)
		body := Join(radius, radius)
		if below(10) == 0 {
			body, reach = Gone, -1
		}
		r.X = append(r.X, fixed.Dist(below(width)-width/2))
		r.Y = append(r.Y, fixed.Dist(below(width)-width/2))
		r.Radius = append(r.Radius, body)
		r.Pace = append(r.Pace, fixed.Dist(below(int32(MaxStride)/2)>>below(20)))
		r.Reach = append(r.Reach, reach)
		r.Ready = append(r.Ready, fixed.Duration(below(400)))
		r.Fate = append(r.Fate, fixed.Amount(below(12)-2))
	}
	return r
}

func allGroups() (all []int32) {
	for g := range int32(groups) {
		all = append(all, g)
	}
	return all
}

// exercise runs every kernel on one crowd, and returns all that they wrote.
func exercise(k Set, seed uint64) (results []any) {
	r, dice, all := crowd(seed), rng.Quality(^seed), allGroups()
	k.Pack(r, 0, groups)
	outer := newBoxes(groups)
	k.Bound(&r.Bodies, &outer, 0, groups)
	for g := range groups {
		query := outer.At(int32(g))
		some := all[g : g+int(rng.Below(&dice, uint32(groups-g)))]
		limit := int32(rng.Below(&dice, Far) >> rng.Below(&dice, 40))
		near := make([]int32, groups*Lanes)
		near = near[:k.Select(&r.Bodies, some, query, limit, near)]
		moved, stacked := k.Shove(r, g, append(near, all[g:]...), g%2 == 0)

		course := Course{Steps: int32(1 + g%2), Until: 200, Lead: fixed.Dist(g * 100)}
		first := k.Closest(r.Marks, some, query.Lo, &course.Targets)
		if g%3 == 0 {
			facing := fixed.Pos{}.Toward(rng.InDisc(&dice, 1<<28), FacingLength)
			course.Facing = Join(int32(facing.X), int32(facing.Y))
		}
		results = append(results, near, moved, stacked, first, course, k.Steer(r, g, g+1, &course))
	}
	return append(results, k.Elapse(r.Ready, 150), k.Elapse(r.Ready[:Lanes], 400), k.Elapse(r.Ready[:Lanes], 1), outer, r)
}

func TestVectorKernelsGiveThePortableBits(t *testing.T) {
	if _, ok := vectorSet(); !ok {
		t.Skip("this CPU has only the portable kernels")
	}
	for seed := range uint64(150) {
		want, got := exercise(Choose(true), seed), exercise(Choose(false), seed)
		for i := range want {
			if !reflect.DeepEqual(want[i], got[i]) {
				t.Fatalf("seed %d, result %d: portable gives %v, AVX2 %v", seed, i, want[i], got[i])
			}
		}
	}
}

// Rounding in the float root and division could only show next to a perfect square or a whole
// quotient, which random crowds seldom meet.
func TestSteerIsExactAtEveryDistance(t *testing.T) {
	r := crowd(0)
	for dx := int32(0); dx < 32767; dx++ {
		course := Course{Steps: 1}
		for lane := range int32(Lanes) {
			course.Targets.Spots[lane] = Join(0, 0)
			r.Spots[lane] = Join(dx, max(0, Root(2*dx)-3+lane))
			r.Reach[lane], r.Pace[lane] = 0, MaxStride
		}
		var ends [2][Lanes]fixed.Dist
		for i, k := range []Set{Choose(true), Choose(false)} {
			clear(r.X[:Lanes])
			k.Steer(r, 0, 1, &course)
			copy(ends[i][:], r.X)
			for lane, span := range r.Span[:Lanes] {
				if d := r.Spots[lane].DistSq(0); span*span > d || (span+1)*(span+1) <= d {
					t.Fatalf("%s takes %d for the root of %d", k.Name, span, d)
				}
			}
		}
		if ends[0] != ends[1] {
			t.Fatalf("at %d quarters, portable moves by %v and AVX2 by %v", dx, ends[0], ends[1])
		}
	}
}

func TestClosestHoldsTheNearestMark(t *testing.T) {
	for seed := range uint64(30) {
		r, k, from := crowd(seed), Choose(false), SpotAt(fixed.At(int32(seed), -3))
		k.Pack(r, 0, groups)
		var list Shortlist
		nearest := list.Rows[k.Closest(r.Marks, allGroups(), from, &list)]
		for row, mark := range r.Marks {
			if from.DistSq(mark) < from.DistSq(r.Marks[nearest]) {
				t.Fatalf("seed %d: row %d is nearer than row %d", seed, row, nearest)
			}
		}
	}
}

func BenchmarkKernels(b *testing.B) {
	all, out, outer := allGroups(), make([]int32, groups*Lanes), newBoxes(groups)
	for _, k := range []Set{Choose(true), Choose(false)} {
		r, course := crowd(7), Course{Steps: 1}
		k.Pack(r, 0, groups)
		here := SpotAt(fixed.Pos{})
		k.Closest(r.Marks, all, here, &course.Targets)
		near := make([]int32, groups*Lanes)
		near = near[:min(16, k.Select(&r.Bodies, all, Box{here, here}, Far-1, near))]
		shoveAll := func(square bool) {
			for g := range groups {
				k.Shove(r, g, near, square)
			}
		}
		for _, kernel := range []struct {
			name string
			run  func()
		}{
			{"Pack", func() { k.Pack(r, 0, groups) }},
			{"Bound", func() { k.Bound(&r.Bodies, &outer, 0, groups) }},
			{"Select", func() { k.Select(&r.Bodies, all, Box{here, here}, 10_000, out) }},
			{"Closest", func() { k.Closest(r.Marks, all, here, &course.Targets) }},
			{"Steer", func() { k.Steer(r, 0, groups, &course) }},
			{"Elapse", func() { k.Elapse(r.Ready, 1) }},
			{"ShoveCircles", func() { shoveAll(false) }},
			{"ShoveSquares", func() { shoveAll(true) }},
		} {
			b.Run(kernel.name+"/"+k.Name, func(b *testing.B) {
				for b.Loop() {
					kernel.run()
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*groups*Lanes), "ns/row")
			})
		}
	}
}

func TestRootNextToEverySquare(t *testing.T) {
	for root := int32(1); root <= 46340; root++ {
		if below, at := Root(root*root-1), Root(root*root); below != root-1 || at != root {
			t.Fatalf("the roots next to %d squared are %d and %d", root, below, at)
		}
	}
}
