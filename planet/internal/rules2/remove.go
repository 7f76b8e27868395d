package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// bury removes the ships that have no hull, and that the shots which took it have reached by now.
func (w *worker) bury() {
	slices.Sort(w.dying)
	w.buried = w.buried[:0]
	w.dying = slices.DeleteFunc(w.dying, func(row int32) bool {
		if w.quiet = false; int32(w.ships.fuse[row]) > w.step+1 {
			return false
		}
		if w.ships.trait(withdrawn, row) == 0 {
			w.Counters.Deaths++
			w.Lost = combat.AddSquad(w.Lost, combat.Squad{Faction: w.ships.faction[row], Class: w.ships.class[row], Ships: 1})
			w.show(combat.Event{Kind: combat.EventDeath}, row)
			side := w.ships.trait(killerSide, row)
			killer := combat.Party{ID: combat.ShipID(w.ships.trait(killerID, row)), Faction: combat.Faction(side), Class: combat.ClassID(side >> 8)}
			w.report(combat.Report{Kind: combat.ReportDeath, Step: w.Clock + 1, By: killer}, row)
		}
		w.remove(row)
		w.buried = append(w.buried, w.ships.id[row])
		return true
	})
	slices.Sort(w.buried)
	w.follow(w.buried, engine.Order{})
}

// remove takes a ship off the planet. Its row stays until compact, so that other rows keep their numbers.
func (w *worker) remove(row int32) {
	s := &w.ships
	if c := w.classOf(row); c.emitter != nil {
		w.unindex(&c.fields, group{team: w.teamOf(row)}, row)
		w.unindex(&c.wells, group{team: w.teamOf(row)}, row)
	}
	if w.projected[row] > 0 {
		w.doom(row)
	}
	w.count(row, -1)
	s.setLooks(row, beatSteps)
	s.ready[row], s.order[row], s.notes[row], w.removed = never, 0, 0, append(w.removed, row)
}

func (w *worker) gone(row int32) bool { return w.ships.ready[row] == never }

// settleCensus brings the census up to date.
func (w *worker) settleCensus() {
	for i := range w.census {
		c := &w.census[i]
		c.Hull, w.lost[c.Faction] = c.Hull-w.lost[c.Faction], 0
	}
	w.census = slices.DeleteFunc(w.census, func(c engine.Presence) bool { return c.Ships == 0 })
}

// compact takes the removed rows out of the columns, and reports whether there were any.
func (w *worker) compact() bool {
	if w.settleCensus(); len(w.removed) == 0 {
		return false
	}
	slices.Sort(w.removed)
	renumbered, next := resize(w.renumbered, w.ships.len()+1), int32(0)
	for before, row := range w.removed {
		copy(renumbered[next+1:row+1], w.everyRow()[next-int32(before):])
		renumbered[row+1], next = noRow, row+1
	}
	copy(renumbered[next+1:], w.everyRow()[next-int32(len(w.removed)):])
	renumbered[0] = noRow
	w.renumber(renumbered)
	w.eachColumn(w.removal.add)
	w.removal.remove(w.removed, w.pool)
	w.removed = w.removed[:0]
	return true
}

// renumber changes all that names a row. The table has each row's new number, after one for noRow.
func (w *worker) renumber(renumbered []int32) {
	w.renumbered = renumbered
	for _, keys := range [...][]int32{w.ships.target, w.shots.target, w.strikes.target} {
		for i, key := range keys {
			if key < firstPlace {
				keys[i] = renumbered[key+1]
			}
		}
	}
	for i := range w.orders {
		w.orders[i].quarry = renumbered[w.orders[i].quarry+1]
	}
}

// eachColumn visits all that has a value for each row.
func (w *worker) eachColumn(do func(anyColumn)) {
	w.ships.each(do)
	for i := range w.trail {
		do(&w.trail[i].x)
		do(&w.trail[i].y)
	}
}
