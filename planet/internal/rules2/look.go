package rules2

import (
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// planLooks keeps the guns of a batch from looking for a target until one is likely to be in range.
func (w *worker) planLooks(s *spatial.Searcher, b *batch) {
	waits, bodies := b.Steps[:len(b.ships.ID)], w.ships.bodies()
	targets, looks := w.ships.target[b.first:][:len(waits)], w.ships.look[b.first:][:len(waits)]
	for _, r := range b.runs {
		fill(waits[r.first:r.end], int32(r.class.furthest))
	}
	w.motion.Foresee(&bodies, int(b.first), targets, waits, beatSteps)
	for _, r := range b.runs {
		// The target may be a part, or another may come in range first.
		others := len(w.targeting.targets[harmless].groups) > 0 || w.targeting.anyParts || r.class.pace == 0 && r.order != nil
		for i := r.first; i < r.end && others; i++ {
			if targets[i] != noRow && waits[i] > 0 {
				waits[i] = w.firstChance(s, b.first+int32(i), waits[i])
			}
		}
	}
	for i, wait := range waits {
		looks[i] = uint8(wait)
	}
}

// firstChance returns the earlier of a step and the first in which a ship is likely to have in range its target, or
// the nearest enemy of a rank.
func (w *worker) firstChance(s *spatial.Searcher, row, step int32) int32 {
	c, o, target := w.classOf(row), w.orderOf(row), w.ships.target[row]
	if target >= firstPlace {
		step = w.stepInRange(row, c, target, 0)
	}
	// A ship that attacks fires at nothing else, unless it is a turret.
	for r := threat; r < ranks && (o == nil || o.Kind != engine.Attack || c.pace == 0); r++ {
		if key := w.nearest(s, row, r); key != spatial.NoKey && key != target {
			step = min(step, w.stepInRange(row, c, key, 0))
		}
	}
	return step
}

// stepInRange returns the step, from first on, in which a target comes in range if it keeps closing as fast as
// now, or beatSteps if that is not in this beat.
func (w *worker) stepInRange(row int32, c *class, key, first int32) int32 {
	way, velocity := w.bearing(row, key)
	return first + motion.StepsToClose(way, w.ships.velocity(row).Sub(velocity), c.furthest, beatSteps-first)
}

// nextLook returns the step in which a gun that has nothing in range looks again.
func (w *worker) nextLook(row int32, c *class) int32 {
	step := min(w.step+lookSteps, beatSteps)
	if key := w.ships.target[row]; key != noRow && (key >= firstPlace || w.projected[key] > 0) && !w.inRange(row, c, key) {
		step = min(step, w.stepInRange(row, c, key, w.step+1))
	}
	return step
}

// alert has the guns near some ships look at once, since those have changed course in the middle of a beat, or are new.
// Near is within a gun's horizon of the box that holds them all.
func (w *worker) alert(starting []int32, firstNew int32) {
	s := &w.ships
	var box spatial.Box
	for _, rows := range [...][]int32{starting, w.everyRow()[firstNew:]} {
		for _, row := range rows {
			box.Add(spatial.At(s.pos(row)))
		}
	}
	if box == (spatial.Box{}) || !w.contested() {
		return
	}
	for row := range s.len() {
		if box.DistSq(spatial.At(s.pos(row))) <= w.classOf(row).horizon.DistSq() {
			s.look[row] = 0
		}
	}
}
