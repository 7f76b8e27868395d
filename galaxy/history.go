package galaxy

import (
	"errors"
	"iter"
	"math/bits"
	"slices"

	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const (
	// Samples begin this many steps apart. Whenever they are too many, every other one goes.
	firstSampleSteps = 50
	maxSamples       = 128
)

// Toll is what the war has cost and won for one faction's ships of one class.
type Toll struct {
	Lost  int // how many were destroyed
	Kills int // how many ships got their last hit from one
}

// Sample is the war at one step. Its lists are by faction, and are not to be changed.
type Sample struct {
	Step                 int64
	Ships, Planets, Lost []int32
}

// tolls are by faction and then class.
type tolls struct {
	lost, kills []int32
	hash        state.Cache
}

type history struct {
	factions int
	steps    []int64
	figures  []int32 // each sample's three lists
	hash     state.Cache
}

// Toll returns the losses and kills of a faction's class since the match began. Under rules 1 both are 0.
func (g *Galaxy) Toll(f planet.Faction, c planet.ClassID) Toll {
	i := g.tollIndex(f, c)
	return Toll{int(g.tolls.lost[i]), int(g.tolls.kills[i])}
}

// Losses returns how many ships a faction has lost, of all classes.
func (g *Galaxy) Losses(f planet.Faction) (lost int) {
	for _, n := range g.tolls.lost[g.tollIndex(f, 0):][:len(g.Classes())] {
		lost += int(n)
	}
	return lost
}

func (g *Galaxy) tollIndex(f planet.Faction, c planet.ClassID) int {
	return int(f)*len(g.Classes()) + int(c)
}

// History yields up to 128 samples, evenly spread over the match so far, and then the present. Under rules 1 they are no
// part of the state, and so begin where the galaxy was loaded.
func (g *Galaxy) History() iter.Seq[Sample] {
	return func(yield func(Sample) bool) {
		n := len(g.factions)
		sample := func(step int64, figures []int32) Sample {
			return Sample{step, figures[:n], figures[n : 2*n], figures[2*n : 3*n]}
		}
		for i, step := range g.history.steps {
			if step < g.step && !yield(sample(step, g.history.figures[3*n*i:])) {
				return
			}
		}
		yield(sample(g.step, g.appendFigures(nil)))
	}
}

func (g *Galaxy) appendFigures(to []int32) []int32 {
	for i := range g.factions {
		to = append(to, int32(g.factions[i].ships))
	}
	for i := range g.factions {
		to = append(to, int32(g.factions[i].planets))
	}
	for i := range g.factions {
		to = append(to, int32(g.Losses(planet.Faction(i))))
	}
	return to
}

func (g *Galaxy) beginHistory() {
	n := len(g.factions)
	g.tolls = tolls{lost: make([]int32, n*len(g.Classes())), kills: make([]int32, n*len(g.Classes()))}
	g.history = history{factions: n, steps: make([]int64, 0, maxSamples), figures: make([]int32, 0, 3*n*maxSamples)}
}

// takeToll adds a planet's new losses and kills to the tolls.
func (g *Galaxy) takeToll(at int) {
	lost, killers := g.planets[at].planet.TakeToll()
	for _, s := range lost {
		g.tolls.lost[g.tollIndex(s.Faction, s.Class)] += s.Ships
	}
	for _, s := range killers {
		g.tolls.kills[g.tollIndex(s.Faction, s.Class)] += s.Ships
	}
	if len(lost)+len(killers) > 0 {
		g.tolls.hash.Touch()
	}
}

// sample adds the present step to the history, if it is due.
func (g *Galaxy) sample() {
	h, width := &g.history, 3*len(g.factions)
	apart := int64(firstSampleSteps) << bits.Len64(uint64(g.step/(firstSampleSteps*maxSamples)))
	if g.step%apart != 0 {
		return
	}
	for i, step := range slices.Backward(h.steps) {
		if step%apart != 0 {
			h.steps, h.figures = slices.Delete(h.steps, i, i+1), slices.Delete(h.figures, i*width, (i+1)*width)
		}
	}
	h.steps, h.figures = append(h.steps, g.step), g.appendFigures(h.figures)
	h.hash.Touch()
}

func (g *Galaxy) describeHistory(v *state.Visitor) {
	if g.rules.Version >= 2 {
		v.Cached("tolls", &g.tolls.hash, &g.tolls)
		v.Cached("history", &g.history.hash, &g.history)
	} else if v.Loading() {
		g.beginHistory()
	}
}

func (t *tolls) Describe(v *state.Visitor) {
	state.Array(v, "lost", t.lost)
	state.Array(v, "kills", t.kills)
}

func (h *history) Describe(v *state.Visitor) {
	state.Column(v, "steps", &h.steps)
	state.Column(v, "figures", &h.figures)
	if v.Loading() && (len(h.steps) > maxSamples || len(h.figures) != 3*h.factions*len(h.steps)) {
		v.Fail(errors.New("the samples are too many, or do not fit their steps"))
	}
}
