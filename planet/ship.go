package planet

import (
	"iter"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
)

// Ship is a copy of one ship's row. Rows change places in every run, so keep its ID, not its row.
type Ship struct {
	ID      ShipID
	Faction Faction
	Class   ClassID
	Pos     fixed.Pos
	// Hull is 0 for the last moments of a ship that shots have hit at once: it fights on until they
	// would have reached it.
	Hull  fixed.Amount
	Field fixed.Amount // what its forcefield can still absorb
	Order Order
}

// Len returns the number of ships on the planet. Their rows run from 0 to Len-1.
func (p *Planet) Len() int { return p.ships.Len() }

// Ship returns the ship in a row.
func (p *Planet) Ship(row int) Ship { return p.read(&p.ships, int32(row)) }

func (p *Planet) read(s *arena.Ships, row int32) Ship {
	ship := Ship{ID: s.ID[row], Faction: s.Faction[row], Class: s.Class[row], Pos: s.Pos(row), Hull: s.Hull[row]}
	ship.Field = p.rules.Classes[ship.Class].FieldStrength - s.Drain[row]
	if order := arena.Get(s.Order, row); order != 0 {
		ship.Order = p.orders[order-1].Order
	}
	return ship
}

// Ships yields each row and its ship.
func (p *Planet) Ships() iter.Seq2[int, Ship] {
	return func(yield func(int, Ship) bool) {
		for row := range p.Len() {
			if !yield(row, p.Ship(row)) {
				return
			}
		}
	}
}

// OfClass is Ships for one class, and is quick to pass over the others.
func (p *Planet) OfClass(c ClassID) iter.Seq2[int, Ship] {
	return func(yield func(int, Ship) bool) {
		for row, class := range p.ships.Class {
			if class == c && !yield(row, p.Ship(row)) {
				return
			}
		}
	}
}

// Find returns a ship's row, by a scan of them all.
func (p *Planet) Find(id ShipID) (row int, ok bool) {
	row = slices.Index(p.ships.ID, id)
	return row, row >= 0
}

// Reserve makes room for n more ships.
func (p *Planet) Reserve(n int) { p.ships.Reserve(n) }

// Spawn adds a ship with a full hull. Its ID must be new to the whole galaxy, so a system, which
// cannot know that, calls Launch instead.
func (p *Planet) Spawn(id ShipID, f Faction, c ClassID, at fixed.Pos, o Order) {
	class := &p.rules.Classes[c]
	p.add(Ship{ID: id, Faction: f, Class: c, Pos: at, Hull: class.Hull, Field: class.FieldStrength, Order: o})
}

func (p *Planet) add(ship Ship) (row int32) {
	s := &p.ships
	row = s.Append()
	s.ID[row], s.Faction[row], s.Class[row], s.Hull[row] = ship.ID, ship.Faction, ship.Class, ship.Hull
	s.Drain[row] = p.rules.Classes[ship.Class].FieldStrength - ship.Field
	s.Place(row, ship.Pos)
	if ship.Order.Kind != Idle && p.canObey(row, ship.Order) {
		p.assign(row, p.enter(ship.Order))
	}
	p.count(s, row, 1)
	p.wake()
	return row
}

// Hurt takes hull from a ship, past any forcefield. One that has none left dies in the next run.
func (p *Planet) Hurt(row int, damage fixed.Amount) {
	p.changeHull(row, -min(max(damage, 0), p.ships.Hull[row]))
}

// Repair gives a ship hull back, up to that of its class. One that has none left is past repair.
func (p *Planet) Repair(row int, amount fixed.Amount) {
	hull := p.ships.Hull[row]
	if amount = min(amount, p.rules.Classes[p.ships.Class[row]].Hull-hull); hull > 0 && amount > 0 {
		p.changeHull(row, amount)
	}
}

func (p *Planet) changeHull(row int, by fixed.Amount) {
	p.ships.Hull[row] += by
	p.presence(p.ships.Faction[row]).Hull += int64(by)
	p.wake()
}

// Value returns a ship's value in one of [Rules.Columns]. It starts as 0, and travels with the ship.
func (p *Planet) Value(column, row int) int32 { return arena.Get(p.ships.Extra[column], int32(row)) }

// SetValue changes a ship's value in one of [Rules.Columns].
func (p *Planet) SetValue(column, row int, value int32) {
	arena.Set(&p.ships, &p.ships.Extra[column], int32(row), value)
	p.fleetHash.Touch()
}
