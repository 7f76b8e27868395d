package fairness

import (
	"fmt"
	"math"
	"slices"
)

const (
	// leastMargin is the mean size of margin, in points, under which nobody wins a pairing's battles.
	leastMargin = 1
	// leastNoise is the fewest points that error is divided by, since a ratio of next to nothing means nothing.
	leastNoise = 0.25
)

// Result is how one way of not watching changes the battles. Its figures leave out the stalemates.
type Result struct {
	Mode       string    `json:"mode"`
	Noise      float64   `json:"noise"`
	Error      float64   `json:"error"`
	Ratio      float64   `json:"ratio"`      // of error to noise
	Bias       float64   `json:"bias"`       // the largest of any pairing
	Comparable bool      `json:"comparable"` // the seed or the view changes some battles
	Pairings   []Pairing `json:"pairings"`
}

// Pairing is the battles between two kinds of fleet. Where there is a player, A is theirs.
type Pairing struct {
	A         string  `json:"a"`
	B         string  `json:"b"`
	Orders    string  `json:"orders,omitempty"`    // what they do among obstacles; none for a battle in the open
	Faction   string  `json:"faction,omitempty"`   // that has B, if it is one of the scenario's
	Stalemate bool    `json:"stalemate,omitempty"` // nobody wins, viewed or not
	Noise     float64 `json:"noise"`               // the mean change of margin with a new seed
	Error     float64 `json:"error"`               // the same with a new seed and the shortcuts
	Shift     float64 `json:"shift"`               // the mean gain of A from the shortcuts
	Bias      float64 `json:"bias"`                // the size of that, less two standard errors, which may be chance
}

// String names the pairing.
func (p Pairing) String() string {
	switch name := p.A + " v " + p.B; {
	case p.Orders != "":
		return name + ": " + p.Orders
	case p.Faction != "":
		return name + " of " + p.Faction
	default:
		return name
	}
}

// inDoubt reports whether the bias is past a limit by less than two more standard errors. Among a hundred pairings, one
// often is by chance.
func (p Pairing) inDoubt(limit float64) bool {
	return p.Bias > limit && p.Bias-limit < math.Abs(p.Shift)-p.Bias
}

// sample is the margins of the same battles: viewed, viewed with a new seed, and unviewed with that seed.
type sample [3][]float64

func compare(s sample) (p Pairing) {
	viewed, reseeded, unviewed := s[0], s[1], s[2]
	n := float64(len(viewed))
	if n == 0 {
		return p
	}
	var squares, viewedSize, unviewedSize float64
	for i, v := range viewed {
		p.Noise += math.Abs(reseeded[i]-v) / n
		p.Error += math.Abs(unviewed[i]-v) / n
		shift := unviewed[i] - (v+reseeded[i])/2
		p.Shift += shift / n
		squares += shift * shift
		viewedSize, unviewedSize = viewedSize+math.Abs(v)/n, unviewedSize+math.Abs(unviewed[i])/n
	}
	variance := max(0, squares-n*p.Shift*p.Shift) / (n - 1)
	p.Bias = max(0, math.Abs(p.Shift)-2*math.Sqrt(variance/n))
	p.Stalemate = max(viewedSize, unviewedSize) < leastMargin
	return p
}

func summarize(mode string, pairings []Pairing) Result {
	r := Result{Mode: mode, Pairings: pairings}
	fought := slices.DeleteFunc(slices.Clone(pairings), func(p Pairing) bool { return p.Stalemate })
	for _, p := range fought {
		r.Noise += p.Noise / float64(len(fought))
		r.Error += p.Error / float64(len(fought))
		r.Bias = max(r.Bias, p.Bias)
	}
	r.Ratio, r.Comparable = r.Error/max(r.Noise, leastNoise), max(r.Noise, r.Error, r.Bias) >= leastNoise
	return r
}

// checkComparable says why, if no result is comparable.
func checkComparable(results []Result, steps int) error {
	switch {
	case slices.ContainsFunc(results, func(r Result) bool { return r.Comparable }):
		return nil
	case slices.ContainsFunc(results[0].Pairings, func(p Pairing) bool { return !p.Stalemate }):
		return fmt.Errorf("in %d steps neither a new seed nor the view changed these battles, so there is nothing to compare", steps)
	}
	return fmt.Errorf("nobody can win these battles in %d steps, so there is nothing to compare: do the fleets reach, see and hurt each other?", steps)
}
