package bench

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"time"

	"github.com/starstep-engine/starstep/galaxy"
)

// GalaxyOptions choose what [Galaxy] measures. The zero value is every measure at its own size.
type GalaxyOptions struct {
	Only     []string // names from [Measures]
	Planets  int      // in place of each measure's own number, or of the larger of its two
	Ships    int      // on each planet, likewise
	Steps    int
	Rules    int // the version to play; 0 means the newest
	Workers  int // for the measures that use more than one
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
		{"speed", (*galaxyRun).speed}, {"scale", (*galaxyRun).scale}, {"workers", (*galaxyRun).workers},
		{"crowd", (*galaxyRun).crowd}, {"planets", (*galaxyRun).planets}, {"peace", (*galaxyRun).peace},
		{"balance", (*galaxyRun).balance},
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
	o.Steps, o.Workers = cmp.Or(o.Steps, 300), cmp.Or(o.Workers, 2)
	r := &galaxyRun{GalaxyOptions: o, ctx: ctx, report: Report{Floor: floor(), Steps: o.Steps}}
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

func (r *galaxyRun) speed() {
	mixed := r.war(100, 2000)
	unviewed := mixed
	unviewed.Players = 0
	viewed, background, both := r.cost(mixed, 1, "coarse=false"), r.cost(unviewed, 1), r.cost(mixed, 1)
	r.report.Floor = min(r.report.Floor, floor(), floor(), floor())
	floorNS := r.report.Floor
	r.report.add("viewed_floors", viewed/floorNS, "floors", Goal{Most: 20}, "a viewed ship-step (%.1f ns), %v", viewed, mixed)
	r.report.add("background_floors", background/floorNS, "floors", Goal{Most: 3}, "a background ship-step (%.1f ns)", background)
	r.report.add("mixed_floors", both/floorNS, "floors", Goal{Most: 4}, "a ship-step of the mixed galaxy (%.1f ns)", both)
	r.report.add("coarse_gain", viewed/both, "times", Goal{}, "speed of the mixed galaxy against coarse = false")
}

func (r *galaxyRun) scale() {
	war := r.war(5000, 2000)
	t := r.play(war, r.Workers)
	r.report.add("scale_p99_ms", percentile(t.steps, 99).Seconds()*1000, "ms", Goal{Most: 100}, "99th-percentile step, %v, %d workers", war, r.Workers)
	r.report.add("scale_bytes_per_ship", float64(t.peakBytes)/float64(t.ships), "bytes", Goal{Most: 120}, "peak memory for each of those ships")
}

func (r *galaxyRun) workers() {
	war := r.war(500, 2000)
	r.report.add("workers_gain", r.cost(war, 1)/r.cost(war, r.Workers), "times", Goal{Least: 1.7},
		"speed of %d workers against one, %v", r.Workers, war)
}

func (r *galaxyRun) crowd() {
	large := War{Planets: 1, Ships: cmp.Or(r.Ships, 50_000), Players: 1}
	small := War{Planets: 1, Ships: large.Ships / 10, Players: 1}
	alone := r.cost(large, 1)
	r.report.add("crowd_ratio", alone/r.cost(small, 1), "times", Goal{Most: 1.5},
		"cost of a ship-step on one viewed planet, %d ships against %d", large.Ships, small.Ships)
	r.report.add("crowd_workers_gain", alone/r.cost(large, r.Workers), "times", Goal{}, "speed of %d workers against one on the larger", r.Workers)
}

func (r *galaxyRun) planets() {
	many := r.war(10_000, 200)
	few := many
	few.Planets = max(1, many.Planets/10)
	r.report.add("planets_ratio", r.cost(many, 1)/r.cost(few, 1), "times", Goal{Most: 1.3},
		"cost of a ship-step, %v against %d planets", many, few.Planets)
}

func (r *galaxyRun) peace() {
	war := r.war(100, 2000)
	peace := war
	peace.Peace = true
	r.report.add("peace_ratio", r.cost(peace, 1)/r.cost(war, 1), "times", Goal{Most: 0.1}, "cost of planets at peace against at war, %v", war)
}

func (r *galaxyRun) balance() {
	war := r.war(200, 500)
	war.Uneven = true
	spike := func(settings ...string) float64 {
		steps := r.play(war, r.Workers, settings...).steps
		return float64(percentile(steps, 99)) / float64(max(1, percentile(steps, 50)))
	}
	r.report.add("balance_ratio", spike(), "times", Goal{Most: 2}, "99th-percentile step against the median, %v and every tenth 20 times as large", war)
	r.report.add("unbalanced_ratio", spike("balance=false"), "times", Goal{}, "the same with balance = false")
}

// timing is what playing one galaxy took.
type timing struct {
	steps            []time.Duration
	ships, shipSteps int64
	peakBytes        uint64
}

// cost returns the nanoseconds for one ship for one step.
func (t timing) cost() float64 {
	total := time.Duration(1) // a coarse clock may have seen nothing
	for _, step := range t.steps {
		total += step
	}
	return float64(total) / float64(t.shipSteps)
}

// cost returns the least cost of a ship-step in three plays, since other work on the machine only
// ever adds to it.
func (r *galaxyRun) cost(war War, workers int, settings ...string) float64 {
	return min(r.play(war, workers, settings...).cost(), r.play(war, workers, settings...).cost(), r.play(war, workers, settings...).cost())
}

func (r *galaxyRun) play(war War, workers int, settings ...string) (t timing) {
	if r.err != nil {
		return t
	}
	debug.FreeOSMemory() // what the last galaxy held is not this one's
	config := galaxy.Config{Workers: workers, Portable: r.Portable}
	var setup []byte
	if setup, r.err = config.Resolve(scenarioName, war.TOML(), galaxy.Overrides{Set: settings, Rules: r.Rules}); r.err != nil {
		return t
	}
	t.peakBytes = heldBytes()
	var g *galaxy.Galaxy
	if g, r.err = config.New(cmp.Or(r.Rules, galaxy.Rules), setup); r.err != nil {
		return t
	}
	t.ships, r.report.Kernel = g.Totals().Ships, g.Kernel()
	for range r.Steps {
		if r.err = r.ctx.Err(); r.err != nil {
			break
		}
		t.steps = append(t.steps, timeStep(g))
		t.peakBytes = max(t.peakBytes, heldBytes())
	}
	t.shipSteps = g.Totals().ShipSteps
	return t
}

// heldBytes returns the memory that the process has taken from the system and not given back.
func heldBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
