package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// sortKey is the same for ships that decide alike.
func sortKey(f combat.Faction, c combat.ClassID, s engine.Stance, o *engine.Order) uint64 {
	return uint64(f)<<56 | uint64(c)<<48 | uint64(s)<<40 | uint64(o.Kind)<<32 | uint64(uint32(o.To.X+o.To.Y))
}

func (w *worker) sortKey(b *batch, r *run) uint64 {
	row, order := b.first+int32(r.first), new(engine.Order)
	if r.order != nil {
		order = &r.order.Order
	}
	return sortKey(w.ships.faction[row], w.ships.class[row], r.stance, order)
}

// regroup sorts the rows at the start of a beat, if they have mingled, and reports whether it did. Arrivals and orders cut
// the runs short, and a run of two costs nearly as much as one of twenty.
func (w *worker) regroup() bool {
	st, s := &w.steering, &w.ships
	descents, last := int32(0), uint64(0)
	for b, r := range st.runs {
		key := w.sortKey(b, r)
		descents, last = descents+int32(bit(key < last)), key
	}
	if descents <= fewMingled+s.len()/mingledShare {
		return false
	}
	clear(st.places)
	st.keys = st.keys[:0]
	for b, r := range st.runs {
		key := w.sortKey(b, r)
		if st.places[key] == 0 {
			st.keys = append(st.keys, key)
		}
		st.places[key] += int32(r.end - r.first)
	}
	slices.Sort(st.keys)
	next := int32(0)
	for _, key := range st.keys {
		st.places[key], next = next, next+st.places[key]
	}
	renumbered := append(w.renumbered[:0], noRow)
	for b, r := range st.runs {
		key, n := w.sortKey(b, r), int32(r.end-r.first)
		renumbered = append(renumbered, w.everyRow()[st.places[key]:][:n]...)
		st.places[key] += n
	}
	w.renumber(renumbered)
	w.listed = resize(w.listed, s.len())
	w.eachColumn(func(c anyColumn) { c.reorder(renumbered[1:], w.listed) })
	for i, row := range st.starting {
		st.starting[i] = renumbered[row+1]
	}
	w.recount()
	w.findQuarries()
	return true
}

// runs yields every run, with its batch.
func (st *steering) runs(yield func(*batch, *run) bool) {
	for i := range st.batches {
		for b, j := &st.batches[i], 0; j < len(b.runs); j++ {
			if !yield(b, &b.runs[j]) {
				return
			}
		}
	}
}
