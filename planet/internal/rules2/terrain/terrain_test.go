package terrain

import (
	"math"
	"runtime"
	"testing"

	"golang.org/x/sys/cpu"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/rng"
)

func randomDiscs(dice *rng.Quality) []Disc {
	discs, largest := make([]Disc, 1+rng.Below(dice, 100)), 100+rng.Below(dice, 900)
	for i := range discs {
		discs[i] = Disc{rng.InDisc(dice, planetRadius+100*fixed.Unit), fixed.Dist(1+rng.Below(dice, largest)) * fixed.Unit}
	}
	return discs
}

// gap returns how near to the discs a flight comes, in units.
func gap(discs []Disc, from, to fixed.Pos) float64 {
	least, way := math.Inf(1), to.Sub(from)
	for _, d := range discs {
		c := d.At.Sub(from)
		share := min(max(float64(dot(way, c))/float64(max(way.LenSq(), 1)), 0), 1)
		least = min(least, math.Hypot(float64(c.X)-share*float64(way.X), float64(c.Y)-share*float64(way.Y))-float64(d.Radius))
	}
	return least / float64(fixed.Unit)
}

func TestAFlightIsClearIfItKeepsItsBerth(t *testing.T) {
	for seed := range 30 {
		dice := rng.Quality(seed)
		discs := randomDiscs(&dice)
		m := New(discs)
		for range 300 {
			from := m.NearestFree(rng.InDisc(&dice, planetRadius))
			to := from.Add(rng.InDisc(&dice, fixed.Dist(rng.Below(&dice, 3000))*fixed.Unit))
			if g := gap(discs, from, to); math.Abs(g-4) > 0.5 && m.Clear(from, to) != (g > 4) {
				t.Fatalf("seed %d: from %v to %v keeps %v off, and Clear is %v", seed, from, to, g, m.Clear(from, to))
			}
		}
	}
}

// A flood over a grid finds the places that are joined by a way at least 20 units wide.
func TestPlacesThatAreJoinedReachEachOther(t *testing.T) {
	const cell = 40
	var far int
	for seed := range 12 {
		dice := rng.Quality(seed)
		discs := randomDiscs(&dice)
		m, ways := New(discs), new(Finder)
		start := m.NearestFree(fixed.Pos{})
		joined, seen := []fixed.Pos{start}, map[fixed.Pos]bool{start: true}
		for i := 0; i < len(joined); i++ {
			for _, step := range []fixed.Pos{fixed.At(cell, 0), fixed.At(-cell, 0), fixed.At(0, cell), fixed.At(0, -cell)} {
				if next := joined[i].Add(step); !seen[next] && next.Within(fixed.Pos{}, planetRadius-10*fixed.Unit) && gap(discs, joined[i], next) > 10 {
					joined, seen[next] = append(joined, next), true
				}
			}
		}
		for i := 0; i < len(joined); i += 97 {
			if to := joined[i]; !ways.Reaches(m, start, to) || !ways.Within(m, start, to, 20*planetRadius) {
				t.Fatalf("seed %d: there is no way from %v to %v", seed, start, to)
			} else if !m.Clear(start, to) {
				far++
			}
		}
	}
	if far < 1000 {
		t.Errorf("only %d places were out of sight", far)
	}
}

func TestWhatAFinderRemembersChangesNoAnswer(t *testing.T) {
	dice, used := rng.Quality(1), new(Finder)
	maps := []*Map{New(randomDiscs(&dice)), New(randomDiscs(&dice)), New(randomDiscs(&dice))}
	for i := range 3000 {
		m := maps[i%len(maps)]
		c := Course{From: m.NearestFree(rng.InDisc(&dice, planetRadius)), To: rng.InDisc(&dice, planetRadius), Flight: 99 * fixed.Unit}
		aim, turn := used.Steer(m, c)
		if i%20 != 0 {
			continue
		}
		if want, wantTurn := new(Finder).Steer(m, c); aim != want || turn != wantTurn {
			t.Fatalf("%+v: got %v, want %v", c, aim, want)
		}
	}
}

func TestTwoHeapsOfDiscsHaveFewCorners(t *testing.T) {
	discs := make([]Disc, 32)
	for i := range discs {
		discs[i] = Disc{fixed.At(int32(i%2*2-1)*1530, 0), 1500 * fixed.Unit}
	}
	m := New(discs)
	if n := len(m.graph().corners); n > (len(ring)+gapCorners+1)*len(discs) || !new(Finder).Reaches(m, fixed.At(900, 1500), fixed.At(900, -1500)) {
		t.Errorf("there are %d corners, or no way through", n)
	}
}

func TestAFinderRemembersTheWaysOfAWideFleet(t *testing.T) {
	dice, discs, ways := rng.Quality(1), make([]Disc, 100), new(Finder)
	for i := range discs {
		discs[i] = Disc{rng.InDisc(&dice, planetRadius), 50 * fixed.Unit}
	}
	const goals = 300
	m := New(discs)
	for i := range int32(2 * goals) {
		ways.field(m, fixed.At(i%goals, 0))
	}
	if len(ways.fields) != goals {
		t.Errorf("it remembers %d of %d", len(ways.fields), goals)
	}
}

func TestScreeningRulesOutNothingThatCanHappen(t *testing.T) {
	vector, spared := runtime.GOARCH == "amd64" && cpu.X86.HasAVX2, 0
	for seed := range 60 {
		dice := rng.Quality(seed)
		discs := randomDiscs(&dice)
		m, courses := New(discs[:1+seed%len(discs)]), make([]Course, motion.BatchSize-seed%8)
		var b motion.Batch
		var s Screening
		var x, y []fixed.Dist
		upTo := func(units uint32) fixed.Dist { return fixed.Dist(rng.Below(&dice, units<<8>>rng.Below(&dice, 12)+1)) }
		for i := range courses {
			// Many start or end close to a rim, where rounding could tell.
			d := m.discs[i%len(m.discs)]
			rim := d.At.Add(fixed.Pos{}.Toward(rng.InDisc(&dice, 3*planetRadius), d.Radius+upTo(400)))
			c := Course{From: rim, To: rim.Add(rng.InDisc(&dice, upTo(8000))), Reach: upTo(500), Breadth: upTo(900), Lane: fixed.Dist(i)}
			if i%3 == 0 {
				c.From, c.To = c.To, c.From
			}
			c.From, c.To = fixed.Pos{}.Toward(c.From, planetRadius), fixed.Pos{}.Toward(c.To, planetRadius)
			b.WayX[i], b.WayY[i], b.Reach[i], b.Pace[i], s.Lane[i] = c.To.X-c.From.X, c.To.Y-c.From.Y, c.Reach, 1+upTo(100), c.LaneWidth()
			c.Flight = 10 * b.Pace[i]
			courses[i], x, y = c, append(x, c.From.X), append(y, c.From.Y)
		}
		m.Screen(&s, &b, x, y, vector)
		var f Finder
		for i, c := range courses {
			if s.Concerns[i]&MayBeNear == 0 && m.Near(c.From, c.Flight+fixed.Unit) {
				t.Fatalf("seed %d: %+v is near an obstacle", seed, c)
			}
			if s.Concerns[i]&MayTurn == 0 {
				spared++
				if _, turn := f.Steer(m, c); turn != Straight {
					t.Fatalf("seed %d: %+v turns", seed, c)
				}
			}
		}
	}
	if vector && spared < 1000 {
		t.Errorf("only %d courses were found to be straight", spared)
	}
}
