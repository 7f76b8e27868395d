package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// noRow stands for a ship that is not on the planet.
const noRow = -1

// order is an entry in the planet's table, shared by the ships that obey it. Entries are numbered from 1.
type order struct {
	engine.Order
	faction combat.Faction
	next    uint32     // the entry that follows it in their queue, which is an earlier one, or 0
	quarry  int32      // the row of Target, once that has been looked for
	pace    fixed.Dist // of a formation's slowest ship, or 0
	home    fixed.Pos  // the other end of a patrol, if hasHome
	hasHome bool
}

// gathers reports whether an order takes each ship to a place of its own around To.
func gathers(k engine.OrderKind) bool {
	return k == engine.Move || k == engine.AttackMove || k == engine.Patrol
}

// hasPlaces reports whether an order gives each ship a place in its fleet. A traveller's is for the orders behind its
// trip: ships land one by one, and would otherwise all make for the same spot.
func hasPlaces(k engine.OrderKind) bool { return gathers(k) || k == engine.Travel }

// engages reports whether ships turn aside from an order to fight.
func engages(k engine.OrderKind) bool {
	return k == engine.AttackMove || k == engine.Patrol || k == engine.Escort
}

// goesOn reports whether a ship that reaches an order's goal will not stay there.
func (o *order) goesOn() bool {
	return o.next != 0 || o.Kind == engine.Patrol || o.Kind == engine.Travel
}

// orderOf returns a ship's order, or nil.
func (e *Engine) orderOf(row int32) *order {
	if n := e.ships.order[row]; n != 0 {
		return &e.orders[n-1]
	}
	return nil
}

func (e *Engine) canObey(row int32, o engine.Order) bool {
	switch class := &e.Rules.Classes[e.ships.class[row]]; o.Kind {
	case engine.Idle:
		return true
	case engine.Attack:
		return class.Damage > 0
	case engine.Escort:
		return class.Speed > 0 && o.Target != e.ships.id[row]
	default:
		return class.Speed > 0 && o.Kind <= engine.Escort
	}
}

// choose lists the ships of a faction that are chosen and can obey an order.
func (e *Engine) choose(f combat.Faction, chosen func(engine.Ship) bool, o engine.Order) (rows []int32) {
	for row := range e.ships.len() {
		if e.ships.faction[row] == f && e.canObey(row, o) && chosen(e.Ship(int(row))) {
			rows = append(rows, row)
		}
	}
	return rows
}

// Order gives an order to those ships of a faction that are chosen and can obey it, and returns how many they are.
// They start on it in the next step, or with an Idle order stop at once.
func (e *Engine) Order(f combat.Faction, chosen func(engine.Ship) bool, o engine.Order) int {
	rows := e.choose(f, chosen, o)
	for _, row := range rows {
		e.OrderShip(row, o)
	}
	return len(rows)
}

// command gives a ship an entry between runs. It keeps its velocity until it decides, since its enemies allow for that.
func (e *Engine) command(row int32, entry uint32) {
	if e.assign(row, entry); entry == 0 {
		e.halt(row)
	}
	e.ships.lookNow(row)
	e.wake()
}

func (e *Engine) halt(row int32) {
	s := &e.ships
	s.stop[row], s.vx[row], s.vy[row], s.course[row] = 0, 0, 0, 0
}

// Enqueue is Order, but puts the order after those that each ship has, unless its queue is full.
func (e *Engine) Enqueue(f combat.Faction, chosen func(engine.Ship) bool, o engine.Order) (obeyed int) {
	if o.Kind == engine.Idle {
		return 0
	}
	rows, last := e.choose(f, chosen, o), order{Order: o, faction: f, quarry: noRow}
	paces := e.paces(f)
	for _, row := range rows {
		if pace := paces[e.ships.class[row]]; o.Formation && (last.pace == 0 || pace < last.pace) {
			last.pace = pace
		}
	}
	// Entries are shared, so each queue is copied, once for all the ships that have it.
	longer := map[uint32]uint32{}
	for _, row := range rows {
		entry := e.ships.order[row]
		if _, known := longer[entry]; !known {
			longer[entry] = e.extend(entry, last, engine.MaxQueue+1)
		}
		switch {
		case longer[entry] == 0:
			continue
		case entry == 0:
			e.command(row, longer[entry])
		default:
			e.ships.order[row] = longer[entry]
			e.wake()
		}
		obeyed++
	}
	return obeyed
}

// extend returns a copy of a queue with one more order at its end, or 0 if that would hold more than most.
func (e *Engine) extend(entry uint32, last order, most int) uint32 {
	if most == 0 {
		return 0
	}
	if entry == 0 {
		return e.enter(last)
	}
	first := e.orders[entry-1]
	if first.next = e.extend(first.next, last, most-1); first.next == 0 {
		return 0
	}
	return e.enter(first)
}

// Queue yields the orders that wait behind a ship's current one.
func (e *Engine) Queue(row int, yield func(engine.Order) bool) {
	for o := e.orderOf(int32(row)); o != nil && o.next != 0 && yield(e.orders[o.next-1].Order); {
		o = &e.orders[o.next-1]
	}
}

// SetStance changes a ship's stance. An idle ship stops, and takes its place for its post.
func (e *Engine) SetStance(row int, stance engine.Stance) {
	if s := &e.ships; s.stance[row] != stance {
		if s.stance[row] = stance; s.order[row] == 0 {
			e.command(int32(row), 0)
		}
		e.wake()
	}
}

// enter returns the number of an entry, which it adds unless one of the latest is the same. For Idle it is 0.
func (e *Engine) enter(o order) uint32 {
	const latest = 2 * engine.MaxQueue
	if o.Kind == engine.Idle {
		return 0
	}
	for n := len(e.orders); n > max(len(e.orders)-latest, 0); n-- {
		if e.orders[n-1] == o {
			return uint32(n)
		}
	}
	e.orders = append(e.orders, o)
	return uint32(len(e.orders))
}

// assign has a ship start on an entry in the next step. With 0 it is idle, and takes its place for its post.
func (e *Engine) assign(row int32, entry uint32) {
	s := &e.ships
	s.order[row], s.goal[row], s.course[row], s.notes[row] = entry, spatial.At(s.pos(row)), s.course[row]&^arriving, s.notes[row]&starting
	if entry != 0 {
		s.notes[row], e.anyFresh = s.notes[row]|fresh, true
	}
}

// finish ends a ship's order, and moves on to the next. From one goal to another it keeps its place in its fleet.
func (e *Engine) finish(row int32) {
	done := *e.orderOf(row)
	next := done
	switch {
	case done.next != 0:
		next = e.orders[done.next-1]
	case done.Kind == engine.Patrol:
		next.To = done.home
	default:
		e.assign(row, 0)
		return
	}
	if !gathers(done.Kind) || !hasPlaces(next.Kind) {
		e.assign(row, done.next)
		return
	}
	if next.Kind == engine.Patrol {
		next.home, next.hasHome = done.To, true
	}
	e.assign(row, e.enter(next))
	e.ships.notes[row] |= keepsPlace
}

// pruneOrders drops the entries that are in no ship's queue.
func (w *worker) pruneOrders() {
	if len(w.orders) == 0 {
		return
	}
	renumbered := resize(w.renumbered, int32(len(w.orders))+1)
	w.renumbered = renumbered
	clear(renumbered)
	for _, n := range w.ships.order {
		renumbered[n] = 1
	}
	for i, o := range slices.Backward(w.orders) {
		renumbered[o.next] |= renumbered[i+1]
	}
	kept := w.orders[:0]
	renumbered[0] = 0
	for i, o := range w.orders {
		if renumbered[i+1] != 0 {
			o.next = uint32(renumbered[o.next])
			kept = append(kept, o)
			renumbered[i+1] = int32(len(kept))
		}
	}
	if len(kept) < len(w.orders) {
		for row, n := range w.ships.order {
			w.ships.order[row] = uint32(renumbered[n])
		}
	}
	w.orders = kept
}
