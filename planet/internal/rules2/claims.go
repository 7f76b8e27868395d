package rules2

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// claims is how much of the map has been filled in. A few ships that need room in the middle of a beat meet only the
// claims of those near them, so the rest are left off. That changes no result.
type claims struct {
	rows   int32 // those before this may be missing
	region spatial.Region
}

// nearWidths is how many times its own room a ship may be moved before the claims further off are needed.
const nearWidths = 8

// claimAround claims the destinations of the ships before a row that some others might meet, if those fly for so many steps.
func (w *worker) claimAround(others []int32, steps, end int32) {
	w.steering.claims = claims{rows: end}
	var near spatial.Region
	for i := 0; i < len(others) && end > 0; i++ {
		c := w.classOf(others[i])
		near.Add(w.ships.pos(others[i]), c.pace*fixed.Dist(steps)*9/8+(nearWidths+1)*c.width+w.widest)
	}
	w.claimIn(near)
}

// claimFurther adds to the map for a ship that has to look as far as a radius, and then some.
func (w *worker) claimFurther(row int32, radius fixed.Dist) {
	if radius += w.classOf(row).width + w.widest; !w.steering.claims.region.Covers(w.ships.pos(row), radius) {
		var ample spatial.Region
		ample.Add(w.ships.pos(row), 2*radius)
		w.claimIn(ample)
	}
}

// claimIn adds the destinations in a region. Ships that are starting have none, unless they are turrets.
func (w *worker) claimIn(region spatial.Region) {
	s, c, bodies := &w.ships, &w.steering.claims, w.ships.bodies()
	c.region.Extend(&region)
	w.listed = resize(w.listed, c.rows)
	rows := w.listed[:w.passes.Ending(&region, &bodies, s.stop[:c.rows], w.step, w.listed)]
	if len(w.removed) > 0 || len(w.steering.starting) > 0 {
		kept := 0
		for _, row := range rows {
			rows[kept] = row
			kept += int(bit(!w.gone(row) && (s.notes[row]&starting == 0 || w.classOf(row).pace == 0)))
		}
		rows = rows[:kept]
	}
	w.room.TakeEnds(&bodies, s.stop, w.step, s.class, &w.footprints[w.shape&1], rows)
}
