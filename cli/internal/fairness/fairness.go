// Package fairness fights the same battles viewed and unviewed, and compares how they end.
//
// A battle's margin is the share of its hull that the first fleet has left, less the second's, in
// points from -100 to 100.
package fairness

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// Limits of [Options].
const (
	MaxClasses = 16
	MaxBattles = 100_000
)

// Options say what to fight.
type Options struct {
	Classes  []planet.Class
	Settings galaxy.Settings // of the unviewed battles, whatever its Coarse
	Rules    int             // the version to play; 0 means the newest
	Seed     uint64
	Battles  int   // for each pairing
	Steps    int   // that a battle lasts
	Flips    []int // periods, in steps, at which a player's view is also to come and go
	Workers  int
	Portable bool
	Progress func(done, total int) // in battles; may be nil
}

// Use takes the rules, seed and settings from a galaxy, and its classes of these names, or else all.
func (o *Options) Use(g *galaxy.Galaxy, names []string) error {
	for _, name := range names {
		if _, ok := g.FindClass(name); !ok {
			return fmt.Errorf("the scenario has no class named %q", name)
		}
	}
	unnamed := func(c planet.Class) bool { return len(names) > 0 && !slices.Contains(names, c.Name) }
	o.Classes, o.Settings, o.Seed = slices.DeleteFunc(slices.Clone(g.Classes()), unnamed), g.Settings(), g.Seed()
	o.Rules = g.RulesVersion()
	return nil
}

// Result is how one way of not watching changes the battles.
type Result struct {
	Mode     string    `json:"mode"`
	Noise    float64   `json:"noise"`
	Error    float64   `json:"error"`
	Ratio    float64   `json:"ratio"` // of error to noise
	Bias     float64   `json:"bias"`  // the largest of any pairing
	Pairings []Pairing `json:"pairings"`
}

// Pairing is the battles between two kinds of fleet. Where there is a player, A is theirs.
type Pairing struct {
	A      string  `json:"a"`
	B      string  `json:"b"`
	Orders string  `json:"orders,omitempty"` // what they do among obstacles; none for a battle in the open
	Noise  float64 `json:"noise"`            // the mean change of margin with a new seed
	Error  float64 `json:"error"`            // the same with a new seed and the shortcuts
	Shift  float64 `json:"shift"`            // the mean gain of A from the shortcuts
	Bias   float64 `json:"bias"`             // the size of that, less two standard errors, which may be chance
}

// Measure returns a result for tier 2, for tier 3, and for each period of flipping the view.
func Measure(ctx context.Context, o Options) ([]Result, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	modes := []viewMode{{"tier 2", true, true, 0}, {"tier 3", true, false, 0}}
	for _, period := range o.Flips {
		modes = append(modes, viewMode{fmt.Sprint("flip ", period), true, true, period})
	}
	results := make([]Result, len(modes))
	matches, dice, done := o.matches(), newDice(o.Seed), 0
	for _, m := range matches {
		// Viewed, viewed with a new seed, and then each mode with that seed.
		margins := make([][]float64, 2+len(modes))
		for left := o.Battles; left > 0; left -= batchSize {
			batch := newBatch(o, m.a, m.b, m.drill, min(left, batchSize), dice)
			for j, mode := range append([]viewMode{{}, {}}, modes...) {
				fought, err := batch.fight(ctx, mode, int64(min(j, 1)))
				if err != nil {
					return nil, err
				}
				margins[j] = append(margins[j], fought...)
			}
			if done += batch.battles; o.Progress != nil {
				o.Progress(done, len(matches)*o.Battles)
			}
		}
		for j, mode := range modes {
			p := compare(margins[0], margins[1], margins[2+j])
			p.A, p.B, p.Orders = m.a.name, m.b.name, m.drill.name
			r := &results[j]
			r.Mode, r.Pairings, r.Bias = mode.name, append(r.Pairings, p), max(r.Bias, p.Bias)
			r.Noise += p.Noise / float64(len(matches))
			r.Error += p.Error / float64(len(matches))
		}
	}
	for i := range results {
		if results[i].Noise == 0 {
			return nil, fmt.Errorf("in %d steps a new seed changed no battle, so there is nothing to compare with: do the fleets reach each other?", o.Steps)
		}
		results[i].Ratio = results[i].Error / results[i].Noise
	}
	return results, nil
}

// match is what a [Pairing] is fought with.
type match struct {
	a, b  fleet
	drill drill
}

// matches sets each fleet against each, and from rules 2 on the most mixed one against itself in each drill.
func (o Options) matches() (all []match) {
	sides := fleets(o.Classes)
	for i, a := range sides {
		for _, b := range sides[i:] {
			all = append(all, match{a: a, b: b})
		}
	}
	for _, d := range drills() {
		if mixed := sides[len(sides)-1]; o.Rules != 1 {
			all = append(all, match{mixed, mixed, d})
		}
	}
	return all
}

func newDice(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func (o Options) check() error {
	switch {
	case !slices.ContainsFunc(o.Classes, func(c planet.Class) bool { return strength(c) > 0 }):
		return errors.New("there is no armed class to fight with")
	case len(o.Classes) > MaxClasses:
		return fmt.Errorf("there are %d classes, and the limit is %d: choose some with --class", len(o.Classes), MaxClasses)
	case o.Battles < 2 || o.Battles > MaxBattles:
		return fmt.Errorf("a pairing needs 2 to %d battles", MaxBattles)
	case o.Steps < 1:
		return errors.New("a battle needs at least 1 step")
	}
	for _, period := range o.Flips {
		if period < 1 {
			return errors.New("a rhythm must be at least 1 step")
		}
	}
	return nil
}

func compare(viewed, reseeded, unviewed []float64) (p Pairing) {
	n := float64(len(viewed))
	var squares float64
	for i, v := range viewed {
		p.Noise += math.Abs(reseeded[i]-v) / n
		p.Error += math.Abs(unviewed[i]-v) / n
		shift := unviewed[i] - (v+reseeded[i])/2
		p.Shift += shift / n
		squares += shift * shift
	}
	variance := max(0, squares-n*p.Shift*p.Shift) / (n - 1)
	p.Bias = max(0, math.Abs(p.Shift)-2*math.Sqrt(variance/n))
	return p
}
