package rules1

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// order is an entry in the planet's table, shared by the ships that obey it.
type order struct {
	engine.Order
	// A Move hands out places along a sunflower's spiral, which packs any number of ships evenly.
	covered int64     // the square of the spiral's radius so far
	bearing fixed.Pos // of the last place, of length bearingLength
}

const (
	bearingLength = 1 << 28
	// The cosine and sine of the golden angle, times bearingLength.
	goldenCos, goldenSin = -197935951, 181325545
)

// Order gives an order to those ships of a faction that are chosen and can obey it, and returns how
// many they are. Turrets cannot move, and unarmed ships cannot attack.
func (p *Engine) Order(f combat.Faction, chosen func(engine.Ship) bool, o engine.Order) int {
	const pending = ^uint32(0)
	s, obeyed := &p.ships, 0
	for row := range int32(s.Len()) {
		if s.Faction[row] == f && p.canObey(row, o) && chosen(p.read(s, row)) {
			arena.Set(s, &s.Order, row, pending)
			arena.Set(s, &s.Goal, row, kernel.Gone) // the two columns come and go together
			obeyed++
		}
	}
	if obeyed == 0 {
		return 0
	}

	// Keep only the entries that other ships still obey, so that the table cannot grow without end.
	old, renumbered := p.orders, make([]uint32, len(p.orders))
	p.orders = nil
	for row, n := range s.Order {
		if n != 0 && n != pending {
			if renumbered[n-1] == 0 {
				p.orders = append(p.orders, old[n-1])
				renumbered[n-1] = uint32(len(p.orders))
			}
			s.Order[row] = renumbered[n-1]
		}
	}
	entry := p.enter(o)
	for row, n := range s.Order {
		if n == pending {
			p.assign(int32(row), entry)
		}
	}
	p.wake()
	return obeyed
}

func (p *Engine) canObey(row int32, o engine.Order) bool {
	class := &p.Rules.Classes[p.ships.Class[row]]
	switch o.Kind {
	case engine.Move, engine.Travel:
		return class.Speed > 0
	case engine.Attack:
		return class.Damage > 0
	default:
		return o.Kind == engine.Idle
	}
}

// knownFields drops any field that later rules have added to an order, since it would not be saved.
func knownFields(o engine.Order) engine.Order {
	return engine.Order{Kind: o.Kind, To: o.To, Target: o.Target, Part: o.Part, Dest: o.Dest}
}

// enter returns 1 + an order's place in the table, or 0 for Idle.
func (p *Engine) enter(o engine.Order) uint32 {
	if o.Kind == engine.Idle {
		return 0
	}
	o = knownFields(o)
	for i, entry := range slices.Backward(p.orders) {
		if entry.Order == o {
			return uint32(i + 1)
		}
	}
	p.orders = append(p.orders, order{Order: o, bearing: fixed.Pos{X: bearingLength}})
	return uint32(len(p.orders))
}

func (p *Engine) assign(row int32, entry uint32) {
	s, goal := &p.ships, kernel.Spot(0)
	if entry != 0 {
		o := &p.orders[entry-1]
		to := o.To
		if o.Kind == engine.Move {
			to = to.Add(o.nextPlace(p.Rules.Classes[s.Class[row]].Radius))
		}
		goal = kernel.SpotAt(fixed.Pos{}.Toward(to, planetRadius))
	}
	arena.Set(s, &s.Order, row, entry)
	arena.Set(s, &s.Goal, row, goal)
}

// nextPlace returns the offset of the next free place on the spiral. The first is its centre.
func (o *order) nextPlace(radius fixed.Dist) fixed.Pos {
	x, y, far := int64(o.bearing.X), int64(o.bearing.Y), int64(fixed.Sqrt(uint64(o.covered)))
	o.bearing = fixed.Pos{
		X: fixed.Dist((x*goldenCos - y*goldenSin) / bearingLength),
		Y: fixed.Dist((x*goldenSin + y*goldenCos) / bearingLength),
	}
	// Places then lie 2.6 radii apart, which is clear of squares too. The centre needs more room.
	share := int64(radius) * int64(radius) * 11 / 4
	if o.covered == 0 {
		share *= 3
	}
	o.covered = min(o.covered+share, 4*int64(planetRadius)*int64(planetRadius))
	return fixed.Pos{X: fixed.Dist(x * far / bearingLength), Y: fixed.Dist(y * far / bearingLength)}
}
