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

// Options choose what [Run] measures. The zero value is every measure at its own size.
type Options struct {
	Only     []string // names from [Measures]
	Planets  int      // in place of each measure's own number, or of the larger of its two
	Ships    int      // on each planet, likewise
	Steps    int
	Workers  int // for the measures that use more than one
	Portable bool
	Began    func(measure string) // may be nil
}

// session is one run of the benchmark. After an error it does nothing more.
type session struct {
	Options
	ctx    context.Context
	report Report
	err    error
}

type measure struct {
	name string
	take func(*session)
}

func measures() []measure {
	return []measure{
		{"speed", (*session).speed}, {"scale", (*session).scale}, {"workers", (*session).workers},
		{"crowd", (*session).crowd}, {"planets", (*session).planets}, {"peace", (*session).peace},
		{"balance", (*session).balance},
	}
}

// Measures returns the names of the measures, in the order in which they run.
func Measures() (names []string) {
	for _, m := range measures() {
		names = append(names, m.name)
	}
	return names
}

// Run takes the measures. All times include hashing every step, and leave out loading.
func Run(ctx context.Context, o Options) (Report, error) {
	for _, name := range o.Only {
		if !slices.Contains(Measures(), name) {
			return Report{}, fmt.Errorf("there is no measure %q; the measures are %s", name, strings.Join(Measures(), ", "))
		}
	}
	o.Steps, o.Workers = cmp.Or(o.Steps, 300), cmp.Or(o.Workers, 2)
	s := &session{Options: o, ctx: ctx, report: Report{Hardware: Hardware(), Floor: Floor(), Steps: o.Steps}}
	for _, m := range measures() {
		if s.err == nil && (len(o.Only) == 0 || slices.Contains(o.Only, m.name)) {
			if o.Began != nil {
				o.Began(m.name)
			}
			m.take(s)
		}
	}
	return s.report, s.err
}

// war returns the usual galaxy, at this size unless the options give another.
func (s *session) war(planets, ships int) War {
	return War{Planets: cmp.Or(s.Planets, planets), Ships: cmp.Or(s.Ships, ships), Players: 4}
}

func (s *session) add(key string, value float64, unit string, goal Goal, format string, args ...any) {
	s.report.Figures = append(s.report.Figures, Figure{key, fmt.Sprintf(format, args...), value, unit, goal})
}

func (s *session) speed() {
	mixed := s.war(100, 2000)
	unviewed := mixed
	unviewed.Players = 0
	viewed, background, both := s.cost(mixed, 1, "coarse=false"), s.cost(unviewed, 1), s.cost(mixed, 1)
	s.report.Floor = min(s.report.Floor, Floor(), Floor(), Floor())
	floor := s.report.Floor
	s.add("viewed_floors", viewed/floor, "floors", Goal{Most: 20}, "a viewed ship-step (%.1f ns), %v", viewed, mixed)
	s.add("background_floors", background/floor, "floors", Goal{Most: 3}, "a background ship-step (%.1f ns)", background)
	s.add("mixed_floors", both/floor, "floors", Goal{Most: 4}, "a ship-step of the mixed galaxy (%.1f ns)", both)
	s.add("coarse_gain", viewed/both, "times", Goal{}, "speed of the mixed galaxy against coarse = false")
}

func (s *session) scale() {
	war := s.war(5000, 2000)
	r := s.play(war, s.Workers)
	s.add("scale_p99_ms", percentile(r.steps, 99).Seconds()*1000, "ms", Goal{Most: 100}, "99th-percentile step, %v, %d workers", war, s.Workers)
	s.add("scale_bytes_per_ship", float64(r.peakBytes)/float64(r.ships), "bytes", Goal{Most: 120}, "peak memory for each of those ships")
}

func (s *session) workers() {
	war := s.war(500, 2000)
	s.add("workers_gain", s.cost(war, 1)/s.cost(war, s.Workers), "times", Goal{Least: 1.7},
		"speed of %d workers against one, %v", s.Workers, war)
}

func (s *session) crowd() {
	large := War{Planets: 1, Ships: cmp.Or(s.Ships, 50_000), Players: 1}
	small := War{Planets: 1, Ships: large.Ships / 10, Players: 1}
	alone := s.cost(large, 1)
	s.add("crowd_ratio", alone/s.cost(small, 1), "times", Goal{Most: 1.5},
		"cost of a ship-step on one viewed planet, %d ships against %d", large.Ships, small.Ships)
	s.add("crowd_workers_gain", alone/s.cost(large, s.Workers), "times", Goal{}, "speed of %d workers against one on the larger", s.Workers)
}

func (s *session) planets() {
	many := s.war(10_000, 200)
	few := many
	few.Planets = max(1, many.Planets/10)
	s.add("planets_ratio", s.cost(many, 1)/s.cost(few, 1), "times", Goal{Most: 1.3},
		"cost of a ship-step, %v against %d planets", many, few.Planets)
}

func (s *session) peace() {
	war := s.war(100, 2000)
	peace := war
	peace.Peace = true
	s.add("peace_ratio", s.cost(peace, 1)/s.cost(war, 1), "times", Goal{Most: 0.1}, "cost of planets at peace against at war, %v", war)
}

func (s *session) balance() {
	war := s.war(200, 500)
	war.Uneven = true
	spike := func(settings ...string) float64 {
		steps := s.play(war, s.Workers, settings...).steps
		return float64(percentile(steps, 99)) / float64(max(1, percentile(steps, 50)))
	}
	s.add("balance_ratio", spike(), "times", Goal{Most: 2}, "99th-percentile step against the median, %v and every tenth 20 times as large", war)
	s.add("unbalanced_ratio", spike("balance=false"), "times", Goal{}, "the same with balance = false")
}

// String gives the galaxy's size.
func (w War) String() string { return fmt.Sprintf("%d planets of %d ships", w.Planets, w.Ships) }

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
func (s *session) cost(war War, workers int, settings ...string) float64 {
	return min(s.play(war, workers, settings...).cost(), s.play(war, workers, settings...).cost(), s.play(war, workers, settings...).cost())
}

func (s *session) play(war War, workers int, settings ...string) (t timing) {
	if s.err != nil {
		return t
	}
	debug.FreeOSMemory() // what the last galaxy held is not this one's
	config := galaxy.Config{Workers: workers, Portable: s.Portable}
	var setup []byte
	if setup, s.err = config.Resolve("the benchmark", war.TOML(), galaxy.Overrides{Set: settings}); s.err != nil {
		return t
	}
	t.peakBytes = heldBytes()
	var g *galaxy.Galaxy
	if g, s.err = config.New(galaxy.Rules, setup); s.err != nil {
		return t
	}
	t.ships, s.report.Kernel = g.Totals().Ships, g.Kernel()
	for range s.Steps {
		if s.err = s.ctx.Err(); s.err != nil {
			break
		}
		start := time.Now()
		g.Step(nil)
		g.Hash()
		t.steps = append(t.steps, time.Since(start))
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

// percentile returns the least of the times that p in 100 of them do not exceed.
func percentile(times []time.Duration, p int) time.Duration {
	if len(times) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(times))[max(0, (len(times)*p+99)/100-1)]
}
