package spatial

import (
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

func searchers() map[string]*Searcher {
	all := map[string]*Searcher{"portable": NewSearcher(false)}
	if runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 {
		all["avx2"] = NewSearcher(true)
	}
	return all
}

// cloud returns clumps of every tightness, from one spot to the whole square of spots.
func cloud(dice *rng.Quality, n int) (points []point) {
	for len(points) < n {
		centre, spread := rng.InDisc(dice, 3000*fixed.Unit), 16000*fixed.Unit>>rng.Below(dice, 24)
		for range min(1+int(rng.Below(dice, uint32(n))), n-len(points)) {
			p := centre.Add(rng.InDisc(dice, spread))
			points = append(points, point{At(fixed.Pos{X: min(max(p.X, -Edge), Edge), Y: min(max(p.Y, -Edge), Edge)}), int32(len(points))})
		}
	}
	return points
}

func fill(s *Searcher, x *Index, points []point) {
	x.Reset()
	for _, p := range slices.Backward(points) {
		x.Add(p.spot, p.key)
	}
	s.Build(x)
}

func TestSearchesAgreeWithAScanOfAllPoints(t *testing.T) {
	for name, s := range searchers() {
		var a, b, seekers Index
		for seed := range uint64(120) {
			dice := rng.Quality(seed)
			size := func() int { return int(rng.Below(&dice, 6000) >> rng.Below(&dice, 12)) }
			points, from := cloud(&dice, size()), cloud(&dice, size()%700)
			half := len(points) / 3
			fill(s, &a, points[:half])
			fill(s, &b, points[half:])
			fill(s, &seekers, from)
			points = slices.DeleteFunc(points, func(p point) bool {
				gone := rng.Below(&dice, 8) <= uint32(seed%9)-1 && seed%9 > 0 && len(points) < 2000
				if gone {
					s.Remove(&a, p.spot, p.key)
					s.Remove(&b, p.spot, p.key)
				}
				return gone
			})
			if seed%3 == 0 {
				moved := make([]Spot, len(a.added)+len(b.added)+1)
				for i, p := range cloud(&dice, len(points)) {
					points[i].spot, moved[points[i].key] = p.spot, p.spot
				}
				s.Move(&a, moved)
				s.Move(&b, moved)
			}
			radius := int32(rng.Below(&dice, longest+1) >> rng.Below(&dice, 12))
			worst, each := []Match{None, Within(radius * radius)}[seed%2], make([]Match, len(from))
			for i := range each {
				each[i] = worst
			}
			for batch := range seekers.Batches() {
				s.NearestEach(&seekers, batch, []*Index{&a, &b}, each)
			}
			for _, seeker := range from {
				nearest, area, inside := worst, Around(seeker.spot, radius, seed%4 < 2), []int32(nil)
				for _, p := range points {
					if nearest = min(nearest, matchOf(seeker.spot.DistSq(p.spot), p.key)); area.Holds(p.spot) {
						inside = append(inside, p.key)
					}
				}
				if one := s.Nearest(&b, seeker.spot, s.Nearest(&a, seeker.spot, worst)); one != nearest || each[seeker.key] != nearest {
					t.Fatalf("%s, seed %d: found %x alone and %x in a batch, want %x", name, seed, one, each[seeker.key], nearest)
				}
				found := s.AppendKeys(s.AppendKeys(nil, &a, area), &b, area)
				if slices.Sort(found); !slices.Equal(found, inside) || (s.Any(&a, area) || s.Any(&b, area)) != (len(inside) > 0) {
					t.Fatalf("%s, seed %d: found %d points in an area, want %d", name, seed, len(found), len(inside))
				}
			}
		}
	}
}

func TestTheCurveVisitsEachCellFromANeighbour(t *testing.T) {
	var cells [len(curve)]Spot
	for cell, place := range curve {
		cells[place] = join(int32(cell%(1<<curveBits)), int32(cell>>curveBits))
	}
	for i := range cells[1:] {
		if cells[i].DistSq(cells[i+1]) != 1 {
			t.Fatalf("it jumps from %x to %x", cells[i], cells[i+1])
		}
	}
}

// Two fleets of 1,000, apart and mingled. Times are for one ship.
func BenchmarkSearch(b *testing.B) {
	for name, s := range searchers() {
		for layout, apart := range map[string]int32{"apart": 800, "mingled": 0} {
			const ships, fleets = 1000, 64 // many fleets, or the CPU would learn every branch
			var all [fleets]Index
			dice := rng.Quality(1)
			for i := range all {
				for key := range int32(ships) {
					all[i].Add(At(fixed.At(apart*int32(i%2*2-1), 0).Add(rng.InDisc(&dice, 630*fixed.Unit))), key)
				}
				s.Build(&all[i])
			}
			results := make([]Match, ships)
			run := func(what string, do func(own, foe *Index)) {
				b.Run(name+"/"+layout+"/"+what, func(b *testing.B) {
					for i := 0; b.Loop(); i++ {
						do(&all[i%fleets], &all[(i+1)%fleets])
					}
					b.ReportMetric(float64(b.Elapsed())/float64(b.N*ships), "ns/ship")
				})
			}
			run("build", func(own, _ *Index) { s.Build(own) })
			run("batch", func(own, foe *Index) {
				for i := range results {
					results[i] = None
				}
				for batch := range own.Batches() {
					s.NearestEach(own, batch, []*Index{foe}, results)
				}
			})
			run("alone", func(own, foe *Index) {
				for _, p := range own.added {
					results[p.key] = s.Nearest(foe, p.spot, None)
				}
			})
		}
	}
}
