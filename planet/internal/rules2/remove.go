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
	if c := w.classOf(row); c.Field > 0 {
		w.unindex(&c.fields, group{team: w.teamOf(row)}, row)
	}
	w.doom(row)
	w.count(row, -1)
	s.setLooks(row, beatSteps)
	s.ready[row], w.removed = never, append(w.removed, row)
}

func (w *worker) gone(row int32) bool { return w.ships.ready[row] == never }

// compact takes the removed rows out of the columns, and brings the census up to date. It reports whether
// there were any.
func (w *worker) compact() bool {
	for i := range w.census {
		c := &w.census[i]
		c.Hull, w.lost[c.Faction] = c.Hull-w.lost[c.Faction], 0
	}
	if len(w.removed) == 0 {
		return false
	}
	w.census = slices.DeleteFunc(w.census, func(c engine.Presence) bool { return c.Ships == 0 })
	slices.Sort(w.removed)
	// renumbered has each row's new number, after one for noRow.
	renumbered, next := resize(w.renumbered, w.ships.len()+1), int32(0)
	for before, row := range w.removed {
		copy(renumbered[next+1:row+1], w.everyRow()[next-int32(before):])
		renumbered[row+1], next = noRow, row+1
	}
	copy(renumbered[next+1:], w.everyRow()[next-int32(len(w.removed)):])
	renumbered[0], w.renumbered = noRow, renumbered
	for _, keys := range [...][]int32{w.ships.target, w.shots.target} {
		for i, key := range keys {
			if key < firstPlace {
				keys[i] = renumbered[key+1]
			}
		}
	}
	for i := range w.orders {
		w.orders[i].quarry = renumbered[w.orders[i].quarry+1]
	}
	w.ships.each(func(c anyColumn) { c.remove(w.removed) })
	for i := range w.trail {
		w.trail[i].x.remove(w.removed)
		w.trail[i].y.remove(w.removed)
	}
	w.removed = w.removed[:0]
	return true
}
