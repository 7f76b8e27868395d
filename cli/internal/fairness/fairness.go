// Package fairness stages battles between a scenario's classes, under its mods. [Measure] fights the same ones viewed
// and unviewed, and compares how they end. [Matchups] finds which class beats which at equal cost.
//
// A battle's margin is the share of its hull that the first fleet has left, less the second's, in
// points from -100 to 100.
package fairness

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
)

// Limits of [Options].
const (
	MaxClasses = 16
	MaxBattles = 100_000
)

const (
	// maxOwners is how many of a scenario's own factions get a pairing.
	maxOwners = 16
	// rematches is how many times its battles a pairing gets again, if its bias is in doubt.
	rematches = 3
)

// Options say what to fight.
type Options struct {
	Config   galaxy.Config
	Rules    int
	Setup    []byte                // the scenario's; the battles have its settings, but with coarse on
	Classes  []string              // or none, for all
	Battles  int                   // for each pairing
	Steps    int                   // that a battle lasts
	Flips    []int                 // periods, in steps, at which a player's view is also to come and go
	MaxBias  float64               // a pairing that may have passed it by chance gets more battles
	Progress func(done, total int) // in battles; may be nil
}

// Report is what was measured, and with what.
type Report struct {
	Staging
	Results []Result `json:"results"` // for tier 2, for tier 3, and for each period of flipping the view
}

// Measure fights the battles. It is an error if they leave nothing to compare.
func Measure(ctx context.Context, o Options) (Report, error) {
	s, err := newStage(o)
	if err == nil {
		err = o.check(s)
	}
	if err != nil {
		return Report{}, err
	}
	if len(s.factions) > maxOwners {
		s.leaveOut("the pairings of the scenario's factions after the first %d", maxOwners)
	}
	if !s.hasObstacles() && s.rules >= 2 {
		s.leaveOut("the drills' obstacles, since a mod has that key")
	}
	modes := []viewMode{{name: "tier 2", player: true}, {name: "tier 3"}}
	for _, period := range o.Flips {
		modes = append(modes, viewMode{name: fmt.Sprint("flip ", period), player: true, flip: period})
	}
	pairings := make([][]Pairing, len(modes))
	matches, dice := s.matches(), rand.New(rand.NewPCG(s.seed, 0))
	done, total := 0, len(matches)*o.Battles
	for _, m := range matches {
		samples := make([]sample, len(modes))
		fight := func(battles int) error {
			for ; battles > 0; battles -= s.batchSize() {
				b := newBatch(s, m, min(battles, s.batchSize()), dice)
				if err := b.sample(ctx, o.Steps, modes, samples); err != nil {
					return err
				}
				if done += len(b.places); o.Progress != nil {
					o.Progress(done, total)
				}
			}
			return nil
		}
		err := fight(o.Battles)
		if err == nil && slices.ContainsFunc(samples, func(s sample) bool { return compare(s).inDoubt(o.MaxBias) }) {
			total += rematches * o.Battles
			err = fight(rematches * o.Battles)
		}
		if err != nil {
			return Report{}, err
		}
		for i, margins := range samples {
			if margins[0] != nil {
				p := compare(margins)
				p.A, p.B, p.Orders, p.Faction = m.sides[0].name, m.sides[1].name, m.drill.name, m.owner.Name
				pairings[i] = append(pairings[i], p)
			}
		}
	}
	report := Report{Staging: s.staging()}
	for i, mode := range modes {
		report.Results = append(report.Results, summarize(mode.name, pairings[i]))
	}
	return report, checkComparable(report.Results, o.Steps)
}

// sample fights the batch in each mode, and adds the margins to that mode's sample.
func (b *batch) sample(ctx context.Context, steps int, modes []viewMode, samples []sample) error {
	type run struct {
		mode   viewMode
		reroll int64
	}
	fought := map[run][]float64{}
	for i, mode := range modes {
		if b.owner.Name != "" && b.owner.Control == galaxy.Player && !mode.player {
			continue // a player's ships are never on tier 3
		}
		// Only to a mod can it matter who has the first fleet of a viewed battle.
		viewed := viewMode{viewed: true, player: mode.player || len(b.mods) == 0}
		for j, r := range []run{{viewed, 0}, {viewed, 1}, {mode, 1}} {
			if fought[r] == nil {
				margins, err := b.fight(ctx, steps, r.mode, r.reroll)
				if err != nil {
					return err
				}
				fought[r] = margins
			}
			samples[i][j] = append(samples[i][j], fought[r]...)
		}
	}
	return nil
}

// match is what a [Pairing] is fought with.
type match struct {
	sides [2]fleet
	drill drill
	owner galaxy.Faction // of the second fleet, if that is one of the scenario's
}

// matches sets each fleet against each. The most mixed one also meets itself in each drill, from rules 2 on, and in the
// hands of each faction that the mods know, since they may single one out.
func (s *stage) matches() (all []match) {
	sides := fleets(s.classes)
	for i, a := range sides {
		for _, b := range sides[i:] {
			all = append(all, match{sides: [2]fleet{a, b}})
		}
	}
	mixed := all[len(all)-1].sides
	if s.rules >= 2 {
		for _, d := range drills() {
			all = append(all, match{sides: mixed, drill: d})
		}
	}
	for _, f := range s.factions[:min(len(s.factions), maxOwners)] {
		all = append(all, match{sides: mixed, owner: f})
	}
	return all
}

func (o Options) check(s *stage) error {
	switch {
	case !slices.ContainsFunc(s.classes, class.armed):
		return errors.New("there is no armed class to fight with")
	case len(s.classes) > MaxClasses:
		return fmt.Errorf("there are %d classes, and the limit is %d: choose some with --class", len(s.classes), MaxClasses)
	case o.Battles < 2 || o.Battles > MaxBattles:
		return fmt.Errorf("a pairing needs 2 to %d battles", MaxBattles)
	case o.Steps < 1:
		return errors.New("a battle needs at least 1 step")
	case slices.ContainsFunc(o.Flips, func(period int) bool { return period < 1 }):
		return errors.New("a rhythm must be at least 1 step")
	}
	return nil
}
