package rules2

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// planLooks keeps the guns of a batch from looking for a target until one is likely to be in range.
func (w *worker) planLooks(s *spatial.Searcher, b *batch) {
	waits, bodies := b.Steps[:len(b.ships.ID)], w.ships.bodies()
	targets, looks := w.ships.target[b.first:][:len(waits)], w.ships.look[b.first:][:len(waits)]
	for _, r := range b.runs {
		if r.class.armed() {
			fill(waits[r.first:r.end], int32(r.class.guns[0].furthest))
		}
	}
	w.motion.Foresee(&bodies, int(b.first), targets, waits, beatSteps)
	for _, r := range b.runs {
		// The target may be a part, or another may come in range first.
		others := w.targeting.anyRank[harmless] || w.targeting.anyParts || r.class.pace == 0 && r.order != nil
		for i := r.first; i < r.end && others && r.class.armed(); i++ {
			if row := b.first + int32(i); targets[i] != noRow && waits[i] > 0 && !w.hasOneEnemyInMind(row, r.class) {
				waits[i] = w.firstChance(s, row, &r.class.guns[0], waits[i])
			}
		}
	}
	for i, wait := range waits {
		looks[i] = uint8(wait)
	}
	for slot := 1; slot < combat.MaxWeapons && len(w.ships.moreGuns[slot-1].look) > 0; slot++ {
		looks = w.ships.moreGuns[slot-1].look[b.first:][:len(waits)]
		fill(looks, beatSteps)
		for _, r := range b.runs {
			for i := r.first; i < r.end && slot < len(r.class.guns); i++ {
				if row, g := b.first+int32(i), &r.class.guns[slot]; targets[i] != noRow {
					looks[i] = uint8(w.firstChance(s, row, g, w.stepInRange(row, g, targets[i], 0)))
				}
			}
		}
	}
}

// hasOneEnemyInMind reports, if that is quick to tell, that a ship's target is a ship, and no other is nearest of its rank
// and within its horizon.
func (w *worker) hasOneEnemyInMind(row int32, c *class) bool {
	threats, others, target := w.targeting.nearest[threat], w.targeting.nearest[harmless], w.ships.target[row]
	return int(row) < min(len(threats), len(others)) && others[row] >= c.horizon && threats[row].Key() == target && target < firstPlace && w.projected[row] > 0
}

// firstChance returns the earlier of a step and the first in which a gun is likely to have in range its ship's target, or
// the nearest enemy of a rank within its horizon.
func (w *worker) firstChance(s *spatial.Searcher, row int32, g *gun, step int32) int32 {
	target := w.ships.target[row]
	if target >= firstPlace {
		step = w.stepInRange(row, g, target, 0)
	}
	for r := threat; r < ranks && !w.holdsFire(row, g); r++ {
		if other := w.nearest(s, row, r); other < w.classOf(row).horizon && other.Key() != spatial.NoKey && other.Key() != target {
			step = min(step, w.stepInRange(row, g, other.Key(), 0))
		}
	}
	return step
}

// holdsFire reports whether a gun waits for the target of an attack: it is the first gun of a ship that can close on that.
func (w *worker) holdsFire(row int32, g *gun) bool {
	o := w.orderOf(row)
	return o != nil && o.Kind == engine.Attack && g.slot == 0 && w.classOf(row).pace > 0
}

// stepInRange returns the step, from first on, in which a target comes in range if it keeps closing as fast as
// now, or beatSteps if that is not in this beat.
func (w *worker) stepInRange(row int32, g *gun, key, first int32) int32 {
	way, velocity := w.bearing(row, key)
	return first + motion.StepsToClose(way, w.ships.velocity(row).Sub(velocity), g.furthest, beatSteps-first)
}

// nextLook returns the step in which a gun that has nothing in range looks again.
func (w *worker) nextLook(row int32, c *class, g *gun) int32 {
	step := min(w.step+lookSteps, beatSteps)
	if key := w.ships.target[row]; key != noRow && (key >= firstPlace || w.projected[key] > 0) && !w.inRange(row, c, g, key) {
		step = min(step, w.stepInRange(row, g, key, w.step+1))
	}
	return step
}

// forgetTargets has every gun look afresh, since a mod has moved ships or changed their sides.
func (w *worker) forgetTargets() {
	fill(w.ships.target, noRow)
	for slot := range combat.MaxWeapons {
		_, look := w.ships.gun(slot)
		clear(look)
	}
	w.upset = false
}

// alert has guns look at once, since some ships have changed course in the middle of a beat, or are new: their own, and
// those of their enemies that have the box which holds them all within their horizon.
func (w *worker) alert(starting []int32, firstNew int32) {
	s := &w.ships
	var box spatial.Box
	team, mixed := combat.Team(0), false
	for _, rows := range [...][]int32{starting, w.everyRow()[firstNew:]} {
		for _, row := range rows {
			team, mixed = w.teamOf(row), mixed || box != (spatial.Box{}) && w.teamOf(row) != team
			box.Add(spatial.At(s.pos(row)))
			s.lookNow(row)
		}
	}
	if box == (spatial.Box{}) || !w.contested() {
		return
	}
	for row, f := range s.faction {
		if row := int32(row); (mixed || w.teams[f] != team) && box.DistSq(spatial.At(s.pos(row))) <= w.classOf(row).horizon.DistSq() {
			s.lookNow(row)
		}
	}
}
