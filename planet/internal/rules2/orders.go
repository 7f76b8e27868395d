package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// noRow stands for a ship that is not on the planet.
const noRow = -1

// order is an entry in the planet's table, shared by the ships that were given it together.
type order struct {
	engine.Order
	faction combat.Faction
	fresh   bool  // its ships have yet to start on it. Fresh entries are the last in the table.
	quarry  int32 // the row of Target

	quarryKey int32 // of the target, while ships decide; not state
}

// orderOf returns a ship's order, or nil.
func (e *Engine) orderOf(row int32) *order {
	if n := e.ships.order[row]; n != 0 {
		return &e.orders[n-1]
	}
	return nil
}

// Order gives an order to those ships of a faction that are chosen and can obey it, and returns how
// many they are. They start on it in the next step, or with an Idle order stop at once.
func (e *Engine) Order(f combat.Faction, chosen func(engine.Ship) bool, o engine.Order) (obeyed int) {
	s, entry := &e.ships, uint32(0)
	for row := range s.len() {
		if s.faction[row] != f || !e.canObey(row, o) || !chosen(e.Ship(int(row))) {
			continue
		}
		if obeyed++; obeyed == 1 && o.Kind != engine.Idle {
			entry = e.enter(f, o)
		}
		// It keeps its velocity until it decides, since its enemies allow for that.
		if s.order[row], s.goal[row], s.course[row], s.look[row] = entry, 0, 0, 0; entry == 0 {
			s.stop[row], s.vx[row], s.vy[row] = 0, 0, 0
		}
		e.wake()
	}
	return obeyed
}

func (e *Engine) canObey(row int32, o engine.Order) bool {
	class := &e.Rules.Classes[e.ships.class[row]]
	switch o.Kind {
	case engine.Move, engine.Travel:
		return class.Speed > 0
	case engine.Attack:
		return class.Damage > 0
	default:
		return o.Kind == engine.Idle
	}
}

// enter returns 1 + a fresh order's place in the table.
func (e *Engine) enter(f combat.Faction, o engine.Order) uint32 {
	entry := order{Order: o, faction: f, fresh: true, quarry: noRow}
	for i := len(e.orders) - 1; i >= 0 && e.orders[i].fresh; i-- {
		if e.orders[i] == entry {
			return uint32(i + 1)
		}
	}
	e.orders = append(e.orders, entry)
	return uint32(len(e.orders))
}

func (e *Engine) endOrder(row int32) {
	e.ships.order[row], e.ships.goal[row] = 0, 0
	e.ships.course[row] &^= arriving
}

// pruneOrders drops the entries that no ship obeys.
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
	kept := w.orders[:0]
	for i := range w.orders {
		if renumbered[i+1] != 0 {
			kept = append(kept, w.orders[i])
			renumbered[i+1] = int32(len(kept))
		}
	}
	if renumbered[0] = 0; len(kept) < len(w.orders) {
		for row, n := range w.ships.order {
			w.ships.order[row] = uint32(renumbered[n])
		}
	}
	w.orders = kept
}

// group is the ships that start on one order.
type group struct {
	ships, x, y, area, distance int64 // sums
	centre                      fixed.Pos
	// radius is that of the disc which they fill now, and crowd that of the one which they need.
	radius, crowd fixed.Dist
}

// startOrders gives goals to the ships that have fresh orders, and returns those ships.
func (w *worker) startOrders() []int32 {
	s, first := &w.ships, len(w.orders)
	for first > 0 && w.orders[first-1].fresh {
		first--
	}
	if w.steering.firstFresh = uint32(first) + 1; first == len(w.orders) {
		return nil
	}
	rows, groups := w.listed[:0], resize(w.steering.groups, int32(len(w.orders)-first))
	clear(groups)
	groupOf := func(row int32) *group { return &groups[int(s.order[row])-1-first] }
	for row := range s.len() {
		if int(s.order[row]) > first {
			g, width := groupOf(row), int64(w.classOf(row).width)
			g.ships, g.x, g.y, g.area = g.ships+1, g.x+int64(s.x[row]), g.y+int64(s.y[row]), g.area+width*width
			rows, s.course[row] = append(rows, row), underWay
		}
	}
	for i := range groups {
		g := &groups[i]
		g.centre = fixed.Pos{X: fixed.Dist(g.x / max(g.ships, 1)), Y: fixed.Dist(g.y / max(g.ships, 1))}
	}
	for _, row := range rows {
		groupOf(row).distance += int64(motion.Length(s.pos(row).Sub(groupOf(row).centre)))
	}
	for i := range groups {
		g, o := &groups[i], &w.orders[first+i]
		// The radius of a disc is 3/2 of the mean distance from its centre.
		g.radius, g.crowd = fixed.Dist(g.distance*3/2/max(g.ships, 1)), fixed.Dist(min(fixed.Sqrt(uint64(g.area*4/5)), uint32(planetRadius)))
		if o.fresh = false; o.Kind == engine.Attack && o.Target != 0 {
			o.quarry = int32(slices.Index(s.id, o.Target))
		}
	}
	for _, row := range rows {
		o, g := w.orderOf(row), groupOf(row)
		goal := onPlanet(o.To)
		if o.Kind == engine.Move {
			// The fleet keeps its shape, shrunk to the room that it needs, and stragglers come to its edge.
			offset := s.pos(row).Sub(g.centre)
			goal = onPlanet(goal.Add(motion.Scale(offset, g.crowd, max(g.crowd, g.radius, motion.Length(offset)))))
		}
		s.goal[row] = spatial.At(goal)
	}
	w.listed, w.steering.groups = rows, groups
	return rows
}

// quarryOf returns the key of an attack's target, or noRow if that has been dealt with, and the part if it is one.
func (w *worker) quarryOf(o *order) (key int32, part combat.Part) {
	if o.quarry != noRow && w.projected[o.quarry] > 0 && w.teamOf(o.quarry) != w.teams[o.faction] {
		return o.quarry, part
	}
	if o.Part != 0 && w.Structures != nil {
		if part, stands := w.Structures.Part(o.Part); stands && part.Team != w.teams[o.faction] && w.gunnery.usable(part) {
			return placeKey(spotOf(part)), part
		}
	}
	return noRow, part
}

// findQuarries ends the attacks of deciding ships whose targets have been dealt with, and notes the keys of
// the other targets.
func (w *worker) findQuarries() {
	ended := false
	for i := range w.orders {
		if o := &w.orders[i]; o.Kind == engine.Attack {
			o.quarryKey, _ = w.quarryOf(o)
			ended = ended || o.quarryKey == noRow
		}
	}
	for row := int32(0); row < w.ships.len() && ended; row++ {
		if o := w.orderOf(row); o != nil && o.Kind == engine.Attack && o.quarryKey == noRow && w.deciding(row) {
			w.endOrder(row)
		}
	}
}

func (w *worker) deciding(row int32) bool {
	return w.step == 0 || w.ships.order[row] >= w.steering.firstFresh
}
