package bench

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

// GalaxyOptions choose what [Galaxy] measures. The zero value is every measure at its own size.
type GalaxyOptions struct {
	Only     []string // names from [Measures]
	Planets  int      // in place of each measure's own number, or of the larger of its two
	Ships    int      // on each planet, likewise
	Steps    int      // likewise
	Rules    int      // the version to play; 0 means the newest
	Workers  int      // for the measures that use more than one
	Portable bool
	Began    func(measure string) // may be nil
}

// galaxyRun is one call of [Galaxy]. After an error it does nothing more.
type galaxyRun struct {
	GalaxyOptions
	ctx    context.Context
	report Report
	err    error
}

type measure struct {
	name string
	take func(*galaxyRun)
}

func measures() []measure {
	return []measure{
		{"wars", (*galaxyRun).wars}, {"speed", (*galaxyRun).speed}, {"scale", (*galaxyRun).scale}, {"march", (*galaxyRun).march},
		{"workers", (*galaxyRun).workers}, {"kernels", (*galaxyRun).kernels}, {"crowd", (*galaxyRun).crowd},
		{"planets", (*galaxyRun).planets}, {"peace", (*galaxyRun).peace}, {"balance", (*galaxyRun).balance},
	}
}

// Measures returns the names of the measures, in the order in which they run.
func Measures() (names []string) {
	for _, m := range measures() {
		names = append(names, m.name)
	}
	return names
}

// Galaxy measures the steps of galaxies at war. All times include hashing every step, and leave out loading.
func Galaxy(ctx context.Context, o GalaxyOptions) (Report, error) {
	for _, name := range o.Only {
		if !slices.Contains(Measures(), name) {
			return Report{}, fmt.Errorf("there is no measure %q; the measures are %s", name, strings.Join(Measures(), ", "))
		}
	}
	o.Workers = cmp.Or(o.Workers, 2)
	r := &galaxyRun{GalaxyOptions: o, ctx: ctx, report: Report{Floor: floor()}}
	for _, m := range measures() {
		if r.err == nil && (len(o.Only) == 0 || slices.Contains(o.Only, m.name)) {
			if o.Began != nil {
				o.Began(m.name)
			}
			m.take(r)
		}
	}
	return r.report, r.err
}

// war returns the usual galaxy, at this size unless the options give another.
func (r *galaxyRun) war(planets, ships int) War {
	return War{Planets: cmp.Or(r.Planets, planets), Ships: cmp.Or(r.Ships, ships), Players: 4}
}

// fronts returns a war of two teams, at this size unless the options give another.
func (r *galaxyRun) fronts(classes string, planets, ships int) fronts {
	return fronts{classes: classes, planets: cmp.Or(r.Planets, planets), ships: cmp.Or(r.Ships, ships), teams: 2}
}

func (r *galaxyRun) wars() {
	plain := r.fronts(frail(), 40, 2000)
	marching, fourTeams, siege, rocky := plain, plain, r.fronts(frail(), 20, 2000), r.fronts(deep(), 40, 2000)
	marching.marching, fourTeams.teams, siege.bases, rocky.rocks = true, 4, true, 5
	for _, war := range []struct {
		name string
		play
		allowance float64 // on the goals
	}{
		{"tough", play{scenario: r.fronts(warClasses, 40, 2000)}, 1},
		{"frail", play{scenario: plain, steps: 200}, 1},
		{"marching", play{scenario: marching, steps: 200}, 1},
		{"four teams", play{scenario: fourTeams, steps: 200}, 1},
		{"living", play{scenario: living{cmp.Or(r.Planets, 48), cmp.Or(r.Ships, 1500)}, steps: 3500, bases: true}, 1},
		{"small", play{scenario: r.fronts(frail(), 400, 200), steps: 150}, 1.5},
		{"siege", play{scenario: siege, bases: true}, 1.5},
		{"deep", play{scenario: rocky, steps: 200}, 1.5},
	} {
		if war.name == "deep" && r.Rules == 1 {
			continue // its keys came with rules 2
		}
		key := strings.ReplaceAll(war.name, " ", "_")
		r.report.add(key+"_background_floors", r.floors(war.play), "floors", Goal{Most: 5 * war.allowance}, "%s war in the background, %v", war.name, war.scenario)
		war.setting = "coarse=false"
		r.report.add(key+"_viewed_floors", r.floors(war.play), "floors", Goal{Most: math.Floor(25 * war.allowance)}, "%s war, viewed", war.name)
	}
}

func (r *galaxyRun) speed() {
	mixed := r.war(100, 2000)
	viewed, both := r.floors(play{scenario: mixed, setting: "coarse=false"}), r.floors(play{scenario: mixed})
	r.report.add("mixed_floors", both, "floors", Goal{}, "close war on all three tiers, %v", mixed)
	r.report.add("coarse_gain", viewed/both, "times", Goal{}, "speed of that against the same war with every planet run as if viewed")
}

func (r *galaxyRun) scale() {
	war := r.war(5000, 2000)
	t := r.time(play{scenario: war, workers: r.Workers})
	r.report.add("scale_p99_ms", t.slowStep(), "ms", Goal{Most: 100}, "99th-percentile step of the close war, %v, %d workers", war, r.Workers)
	r.report.add("scale_bytes_per_ship", float64(t.peakBytes)/float64(t.ships), "bytes", Goal{Most: 64}, "peak memory for each of those ships")
}

func (r *galaxyRun) march() {
	war := r.fronts(frail(), 2500, 2000)
	war.marching = true
	r.report.add("march_p99_ms", r.time(play{scenario: war, workers: r.Workers}).slowStep(), "ms", Goal{Most: 100},
		"99th-percentile step of the marching war, %v, %d workers", war, r.Workers)
}

func (r *galaxyRun) workers() {
	war := r.war(500, 2000)
	r.report.add("workers_gain", r.ratio(play{scenario: war}, play{scenario: war, workers: r.Workers}), "times", Goal{Least: 1.7},
		"speed of %d workers against one, close war, %v", r.Workers, war)
}

func (r *galaxyRun) kernels() {
	war := r.fronts(warClasses, 40, 2000)
	r.report.add("portable_ratio", r.ratio(play{scenario: war, portable: true}, play{scenario: war}), "times", Goal{Most: 3},
		"cost of the portable kernels against these, tough war in the background")
}

func (r *galaxyRun) crowd() {
	large := fronts{classes: warClasses, planets: 1, ships: cmp.Or(r.Ships, 200_000), teams: 2, viewed: true}
	r.report.add("crowd_workers_gain", r.ratio(play{scenario: large}, play{scenario: large, workers: r.Workers}), "times", Goal{Least: 1.6},
		"speed of %d workers against one, tough war on one viewed planet of %d ships", r.Workers, large.ships)
	many := War{Planets: 1, Ships: cmp.Or(r.Ships, 50_000), Players: 1}
	few := War{Planets: 1, Ships: many.Ships / 10, Players: 1}
	r.report.add("crowd_ratio", r.ratio(play{scenario: many}, play{scenario: few}), "times", Goal{Most: 1.5},
		"cost of a ship-step of the close war on one viewed planet, %d ships against %d", many.Ships, few.Ships)
}

func (r *galaxyRun) planets() {
	many := r.war(10_000, 200)
	few := many
	few.Planets = max(1, many.Planets/10)
	r.report.add("planets_ratio", r.ratio(play{scenario: many}, play{scenario: few}), "times", Goal{Most: 1.3},
		"cost of a ship-step of the close war, %v against %d planets", many, few.Planets)
}

func (r *galaxyRun) peace() {
	war := r.war(100, 2000)
	peace := war
	peace.Peace = true
	r.report.add("peace_ratio", r.ratio(play{scenario: peace}, play{scenario: war}), "times", Goal{Most: 0.1}, "cost of planets at peace against the close war, %v", war)
}

func (r *galaxyRun) balance() {
	war := r.war(200, 500)
	war.Uneven = true
	spike := func(setting string) float64 {
		return medianOfThree(func() float64 {
			steps := r.time(play{scenario: war, workers: r.Workers, setting: setting}).steps
			return float64(percentile(steps, 99)) / float64(percentile(steps, 50))
		})
	}
	r.report.add("balance_ratio", spike(""), "times", Goal{Most: 2}, "99th-percentile step against the median, close war, %v and every tenth 20 times as large", war)
	r.report.add("unbalanced_ratio", spike("balance=false"), "times", Goal{}, "the same when planets' runs are not spread over the steps (balance = false)")
}
