package view

import (
	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// Layer is one tab's part of some scenery. If what lies within reach of the camera has changed since the last call, it
// marks all of that anew and says so. If it is unfinished, it is called again without waiting for a step.
//
// After a seek or a reload it is given another galaxy.
type Layer func(g *galaxy.Galaxy, at int, camera fixed.Pos, reach fixed.Dist, mark func(Marker)) (changed, unfinished bool)

// poolBudget is the most markers that one layer makes in a frame, while the game waits.
const poolBudget = 8000

// Pooled makes scenery of packed things, such as the parts of bases. It calls marker only for those that have come near
// the camera or have changed.
func Pooled[S bases.Source[T], T any](
	sources func(g *galaxy.Galaxy, at int) []S,
	marker func(g *galaxy.Galaxy, at int, from S, thing T) Marker,
) func() Layer {
	return func() Layer {
		var game *galaxy.Galaxy
		var shown, made int
		pool := bases.NewPool(func(m *Marker, from S, thing T) {
			*m = marker(game, shown, from, thing)
			made++
		}, nil)
		pool.Budget = poolBudget
		return func(g *galaxy.Galaxy, at int, camera fixed.Pos, reach fixed.Dist, mark func(Marker)) (changed, unfinished bool) {
			game, shown, made, pool.Range = g, at, 0, reach
			if changed = pool.Update(camera, sources(g, at)); changed {
				for m := range pool.All() {
					mark(*m)
				}
			}
			return changed, made >= poolBudget
		}
	}
}

// scenery is one tab's layers for the planet that it shows. Each has a table, from sceneryTable on.
type scenery []layer

type layer struct {
	update Layer
	of     *extension
}

func newScenery(all extensions) (s scenery) {
	for i, e := range all {
		for _, newLayer := range e.Scenery {
			s = append(s, layer{newLayer(), &all[i]})
		}
	}
	return s
}

// addScenery adds the layers that have changed, and reports whether more may be waiting.
func (t *tables) addScenery(g *galaxy.Galaxy, l look, s scenery) (unfinished bool) {
	reach := min(max(fixed.Dist(l.Reach), 0), 4*planet.Radius/fixed.Unit) * fixed.Unit
	for i, layer := range s {
		to := sceneryTable + table(i)
		changed, more := layer.update(g, l.Planet, l.At.pos(), reach, t.marking(to, layer.of))
		t.begun[to], unfinished = changed, unfinished || more
	}
	return unfinished
}
