package galaxy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// run is one run of a planet, as its systems see it.
type run struct {
	steps int32
	tier  planet.Tier
}

// log is a system that notes its planet's runs.
type log struct{ runs []run }

func (*log) Describe(*state.Visitor) {}
func (l *log) Run(p *planet.Planet) {
	l.runs = append(l.runs, run{p.LocalDeltaTime().Steps(), p.Tier()})
}

func logged(t fataler, scenario string, set ...string) (*galaxy.Galaxy, func(at int) []run) {
	mod := galaxy.Mod{Name: "log", Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
		for i := range g.Planets() {
			g.Edit(i).Attach("log", &log{})
		}
	}}
	g := startWith(t, galaxy.Config{Mods: []galaxy.Mod{mod}}, scenario, set...)
	return g, func(at int) []run { return g.Planet(at).System("log").(*log).runs }
}

func TestTiersFollowViewsAndShips(t *testing.T) {
	g := start(t, chain)
	for _, c := range []struct {
		entry string
		want  [3]int
	}{
		{`"seat": 0, "view": "A"`, [3]int{2, 0, 3}},
		{`"seat": 0, "view": "C"`, [3]int{2, 1, 2}},
		{`"seat": 1, "view": "C"`, [3]int{1, 2, 2}},
		{`"seat": 1, "leave": true`, [3]int{1, 2, 2}},
		{`"seat": 0, "vacant": true`, [3]int{0, 2, 3}},
		{`"seat": 1, "view": "A"`, [3]int{0, 2, 3}},
		{`"seat": 1, "join": "Ann"`, [3]int{1, 2, 2}},
		{`"settings": {"coarse": false}`, [3]int{1, 2, 2}},
	} {
		if step(t, g, c.entry); g.Totals().Tiers != c.want {
			t.Errorf("after %s the tiers are %v, want %v", c.entry, g.Totals().Tiers, c.want)
		}
	}
	if got, want := g.Seat(1), (galaxy.Seat{Faction: 1, Player: "Ann", View: 2}); got != want {
		t.Errorf("seat 1 is %+v, want %+v", got, want)
	}
}

func TestOwedTimeRunsUnderTheOldTier(t *testing.T) {
	// After step 1, planet A is on tier 2, and D on tier 3. The entry comes with step 7.
	for _, c := range []struct {
		entry string
		at    int
		want  []run
	}{
		{`"seat": 0, "view": "D"`, 3, []run{{3, planet.Remote}, {3, planet.Remote}, {1, planet.Viewed}}},
		{`"seat": 0, "view": "A"`, 0, []run{{6, planet.Held}, {1, planet.Viewed}}},
		{`"seat": 0, "stop": {"planet": "A"}`, 0, []run{{6, planet.Held}}},
		{`"settings": {"coarse": false}`, 0, []run{{6, planet.Held}, {1, planet.Viewed}}},
		{`"settings": {"bundle_tier2": false}`, 0, []run{{6, planet.Held}, {1, planet.Held}}},
		{`"settings": {"bundle": 10}`, 0, nil},
	} {
		g, runs := logged(t, chain, "balance=false")
		step(t, g, `"seat": 0, "view": "B"`)
		idle(g, 5)
		if step(t, g, c.entry); !slices.Equal(runs(c.at), c.want) {
			t.Errorf("%s: the runs are %v, want %v", c.entry, runs(c.at), c.want)
		}
	}
}

func TestWithoutBalanceAPlanetRunsAtItsIndex(t *testing.T) {
	for bundle := galaxy.MinBundle; bundle <= galaxy.MaxBundle; bundle++ {
		g := start(t, chainWar{Planets: 23, Ships: 8, Uneven: true}.toml(), "balance=false", fmt.Sprint("bundle=", bundle))
		for range 25 {
			g.Step(nil)
			for i := range g.Planets() {
				if ran, due := g.Planet(i).Clock() == g.Steps(), int(g.Steps())%bundle == i%bundle; ran != due {
					t.Fatalf("bundle %d, step %d, planet %d: ran is %t", bundle, g.Steps(), i, ran)
				}
			}
		}
	}
}

// spike returns the cost of the dearest of the next steps over that of the median one.
func spike(g *galaxy.Galaxy, steps int) float64 {
	costs := make([]int64, steps)
	for s := range costs {
		g.Step(nil)
		for i := range g.Planets() {
			if p := g.Planet(i); p.Clock() == g.Steps() {
				costs[s] += p.Cost()
			}
		}
	}
	slices.Sort(costs)
	return float64(costs[steps-1]) / float64(costs[steps/2])
}

func TestBalanceEvensOutTheSteps(t *testing.T) {
	uneven := chainWar{Planets: 100, Ships: 40, Uneven: true}.toml()
	if got := spike(start(t, uneven, "balance=false"), 30); got < 10 {
		t.Errorf("without balance the dearest step is only %.1f times the median", got)
	}
	if got := spike(start(t, uneven), 30); got > 1.3 {
		t.Errorf("with balance the dearest step is %.1f times the median", got)
	}
}

func TestBalanceMovesPlanetsThatGrow(t *testing.T) {
	// The planets of one cycle are given battles after the cycles have been assigned.
	g := startWith(t, galaxy.Config{Mods: []galaxy.Mod{minefields()}}, "mines = []\n"+chainWar{Planets: 101, Ships: 8, Players: 1}.toml())
	idle(g, 10)
	var raids []string
	for i := 1; i < g.Planets(); i++ {
		if g.Planet(i).Clock() == g.Steps() {
			raids = append(raids, fmt.Sprintf(`"seat": 0, "summon": {"planet": "P%d", "count": 200}`, i))
		}
	}
	step(t, g, raids...)
	before := spike(g, 10)
	if after := spike(g, 10); before < 5 || after > 2 {
		t.Errorf("the dearest step is %.1f times the median, and a bundle later %.1f", before, after)
	}
}

// meddle draws entries that change tiers, cycles and settings in the chain.
func meddle(t *rapid.T, seats ...int) []string {
	entry := rapid.Custom(func(t *rapid.T) string {
		seat := rapid.SampledFrom(seats).Draw(t, "seat")
		at := rapid.SampledFrom([]string{"A", "B", "C", "D", "Island"}).Draw(t, "planet")
		return rapid.SampledFrom([]string{
			fmt.Sprintf(`"seat": %d, "view": %q`, seat, at),
			fmt.Sprintf(`"seat": %d, "view": %q`, seat, at),
			fmt.Sprintf(`"seat": %d, "leave": true`, seat),
			fmt.Sprintf(`"seat": %d, "join": "Ann"`, seat),
			fmt.Sprintf(`"seat": %d, "stop": {"planet": "Island"}`, seat),
			fmt.Sprintf(`"settings": {"bundle": %d}`, rapid.IntRange(4, 10).Draw(t, "bundle")),
			fmt.Sprintf(`"settings": {%q: %t}`,
				rapid.SampledFrom([]string{"coarse", "bundle_tier2", "balance"}).Draw(t, "key"), rapid.Bool().Draw(t, "on")),
		}).Draw(t, "entry")
	})
	if rapid.IntRange(0, 3).Draw(t, "quiet") > 0 {
		return nil
	}
	return rapid.SliceOfN(entry, 1, 3).Draw(t, "entries")
}

func TestTimeIsConserved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, runs := logged(t, chain)
		for range 60 {
			step(t, g, meddle(t, 0, 1)...)
			s := g.Settings()
			for i := range g.Planets() {
				var ran int64
				for _, r := range runs(i) {
					ran += int64(r.steps)
				}
				mayOwe, tier := int64(s.Bundle-1), g.Site(i).Tier
				if !s.Coarse || tier == planet.Viewed || tier == planet.Held && !s.BundleTier2 {
					mayOwe = 0
				}
				if owed := g.Steps() - ran; owed < 0 || owed > mayOwe || ran != g.Planet(i).Clock() {
					t.Fatalf("at step %d, planet %d on tier %d has run %d steps and its clock says %d", g.Steps(), i, tier, ran, g.Planet(i).Clock())
				}
			}
		}
	})
}

func TestATripTakesAsLongHoweverThePlanetsRun(t *testing.T) {
	// arrival returns the step in which ship 1 enters the last wormhole on its way from A to D.
	arrival := func(t fataler, entries func() []string, set ...string) int64 {
		g := start(t, strings.ReplaceAll(chain, "count = 10", "count = 1"), set...)
		step(t, g, `"seat": 0, "travel": {"planet": "A", "to": "D"}`)
		for range 300 {
			step(t, g, entries()...)
			if g.Totals().Ships != 2 {
				t.Fatalf("step %d: there are %d ships", g.Steps(), g.Totals().Ships)
			}
			for traveller := range g.Planet(3).Inbound() {
				return traveller.Step
			}
		}
		t.Fatalf("the ship never came")
		return 0
	}
	want := arrival(t, func() []string { return nil }, "coarse=false")
	rapid.Check(t, func(t *rapid.T) {
		if got := arrival(t, func() []string { return meddle(t, 0, 1) }); got != want {
			t.Fatalf("it took %d steps, and %d with every planet viewed", got, want)
		}
	})
}

func TestAShipLandsOnTimeInALongStep(t *testing.T) {
	g := start(t, chain)
	step(t, g, `"seat": 0, "travel": {"planet": "A", "ships": [3], "to": "B"}`)
	var due int64
	for range 80 {
		g.Step(nil)
		for traveller := range g.Planet(1).Inbound() {
			due = traveller.Step + planet.TripSteps
		}
		if landed, want := g.Planet(1).Len() == 1, due > 0 && g.Planet(1).Clock() >= due; landed != want {
			t.Fatalf("due at %d; at the planet's step %d, landed is %t", due, g.Planet(1).Clock(), landed)
		}
	}
	if got := ships(g, 1); len(got) != 1 || got[0].ID != 3 || !got[0].Pos.Within(g.Site(1).Wormholes[0].Mouth, 150*fixed.Unit) {
		t.Errorf("planet B has %+v, want ship 3 by the wormhole from A", got)
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	for _, workers := range []int{1, 2} {
		// With such hulls nobody dies, so the battles stay as they are.
		war := strings.ReplaceAll(chainWar{Planets: 12, Ships: 120, Players: 2}.toml(), "00, speed", "00000, speed")
		g := startWith(t, galaxy.Config{Workers: workers}, war)
		idle(g, 200)
		if allocations := testing.AllocsPerRun(50, func() { g.Step(nil); g.Hash() }); allocations > 0 {
			t.Errorf("with %d workers a step allocates %v times", workers, allocations)
		}
	}
}

func BenchmarkStepOfEmptyPlanets(b *testing.B) {
	g := start(b, "generate = { planets = 10000, fleet = {} }\nfaction = [{ name = 'A', control = 'none' }]")
	for b.Loop() {
		g.Step(nil)
		g.Hash()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(g.Planets()), "ns/planet")
}
