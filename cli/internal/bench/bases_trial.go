package bench

import (
	"errors"
	"time"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

const (
	sight       = 1000 * fixed.Unit // the viewer's, who stands in the cube's middle
	hitsPerStep = (cubeParts + 99) / 100
)

// sprite is the proxy that both designs fill.
type sprite struct {
	at     fixed.Pos
	level  uint8
	kind   bases.Kind
	health fixed.Amount
}

func (s *sprite) show(p bases.Part) { *s = sprite{p.Cell.Pos(), p.Cell.Z, p.Kind, p.Health} }

// trial is some steps of the cube, timed without the galaxy around it.
type trial struct {
	steps    int
	damage   fixed.Amount // of each hit, or 0 at rest
	baseline bool
}

func (t trial) run(game *galaxy.Galaxy) (time.Duration, error) {
	game.Step(nil) // which gives the planet its LocalDeltaTime
	p := game.Planet(0)
	ground, system := economy.On(p), p.System(economy.Mod().Name)
	if t.baseline {
		return timeCalls(t.steps, newObjects(ground.Bases()[0]).step), nil
	}

	structures, _ := system.(planet.Structures)
	hits := t.aim(structures)
	pool := bases.NewPool(func(s *sprite, _ *economy.Base, p bases.Part) { s.show(p) }, nil)
	pool.Range = sight
	var hasher state.Hasher
	step := func() {
		system.Run(p)
		hasher.Sum(system)
		pool.Update(fixed.Pos{}, ground.Bases())
	}
	step()
	took := timeCalls(t.steps, func() {
		if t.damage > 0 {
			for _, id := range hits[:hitsPerStep] {
				structures.Damage(id, t.damage)
			}
			hits = hits[hitsPerStep:]
		}
		step()
	})
	if pool.Len() != ground.Bases()[0].Len() || t.damage == 0 && (pool.Len() != cubeParts || ground.Stock(0)[economy.Ore] == 0) {
		return 0, errors.New("the cube was not all shown, or it froze")
	}
	return took, nil
}

// aim lists the parts to hit: all in a random order, and again as often as it takes.
func (t trial) aim(structures planet.Structures) (hits []planet.PartID) {
	dice := rng.Quality(1)
	for t.damage > 0 && len(hits) < t.steps*hitsPerStep {
		first := len(hits)
		structures.Around(fixed.Pos{}, sight, ^planet.Team(0), func(p planet.Part) {
			hits = append(hits, p.ID)
			other := first + int(rng.Below(&dice, uint32(len(hits)-first)))
			hits[other], hits[len(hits)-1] = p.ID, hits[other]
		})
	}
	return hits
}
