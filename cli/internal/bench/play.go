package bench

import (
	"cmp"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
)

// play is one way to run a scenario: by default for 300 steps, on one worker.
type play struct {
	scenario       scenario
	steps, workers int
	setting        string
	portable       bool
	bases          bool // it needs the economy
}

// timing is what playing one galaxy took.
type timing struct {
	steps            []time.Duration
	ships, shipSteps int64
	peakBytes        uint64
}

// cost returns the nanoseconds for one ship for one step.
func (t timing) cost() float64 {
	var total time.Duration
	for _, step := range t.steps {
		total += step
	}
	return float64(total) / float64(t.shipSteps)
}

// slowStep returns the 99th percentile, in milliseconds.
func (t timing) slowStep() float64 { return percentile(t.steps, 99).Seconds() * 1000 }

func medianOfThree(take func() float64) float64 {
	return percentile([]float64{take(), take(), take()}, 50)
}

// floors returns the cost of a ship-step. Each play has a floor of its own, since a machine's speed drifts.
func (r *galaxyRun) floors(p play) float64 {
	if r.err != nil {
		return 0
	}
	return medianOfThree(func() float64 { return r.time(p).cost() / floor() })
}

// ratio returns the cost of a ship-step in one play over that in another, played in turns.
func (r *galaxyRun) ratio(p, q play) float64 {
	return medianOfThree(func() float64 { return r.time(p).cost() / r.time(q).cost() })
}

func (r *galaxyRun) time(p play) (t timing) {
	if r.err != nil {
		return t
	}
	debug.FreeOSMemory() // what the last galaxy held is not this one's
	config := galaxy.Config{Workers: max(p.workers, 1), Portable: r.Portable || p.portable}
	if p.bases {
		config.Mods = []galaxy.Mod{economy.Mod()}
	}
	var setup []byte
	if setup, r.err = config.Resolve(scenarioName, p.scenario.TOML(), galaxy.Overrides{Set: strings.Fields(p.setting), Rules: r.Rules}); r.err != nil {
		return t
	}
	t.peakBytes = heldBytes()
	var g *galaxy.Galaxy
	if g, r.err = config.New(cmp.Or(r.Rules, galaxy.Rules), setup); r.err != nil {
		return t
	}
	if t.ships = g.Totals().Ships; !p.portable {
		r.report.Kernel = g.Kernel()
	}
	for range cmp.Or(r.Steps, p.steps, 300) {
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
