package rules1

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
)

// IDs returns the ships' IDs, by row.
func (p *Engine) IDs() []combat.ShipID { return p.ships.ID }

// Classes returns the ships' classes, by row.
func (p *Engine) Classes() []combat.ClassID { return p.ships.Class }

// Ship returns the ship in a row.
func (p *Engine) Ship(row int) engine.Ship { return p.read(&p.ships, int32(row)) }

func (p *Engine) read(s *arena.Ships, row int32) engine.Ship {
	ship := engine.Ship{ID: s.ID[row], Faction: s.Faction[row], Class: s.Class[row], Pos: s.Pos(row), Hull: s.Hull[row]}
	ship.Field = p.Rules.Classes[ship.Class].FieldStrength - s.Drain[row]
	if order := arena.Get(s.Order, row); order != 0 {
		ship.Order = p.orders[order-1].Order
	}
	return ship
}

// Reserve makes room for n more ships.
func (p *Engine) Reserve(n int) { p.ships.Reserve(n) }

// Spawn adds a ship with a full hull.
func (p *Engine) Spawn(id combat.ShipID, f combat.Faction, c combat.ClassID, at fixed.Pos, o engine.Order) {
	class := &p.Rules.Classes[c]
	p.add(engine.Ship{ID: id, Faction: f, Class: c, Pos: at, Hull: class.Hull, Field: class.FieldStrength, Order: o})
}

func (p *Engine) add(ship engine.Ship) (row int32) {
	s := &p.ships
	row = s.Append()
	s.ID[row], s.Faction[row], s.Class[row], s.Hull[row] = ship.ID, ship.Faction, ship.Class, ship.Hull
	s.Drain[row] = p.Rules.Classes[ship.Class].FieldStrength - ship.Field
	s.Place(row, ship.Pos)
	if ship.Order.Kind != engine.Idle && p.canObey(row, ship.Order) {
		p.assign(row, p.enter(ship.Order))
	}
	p.count(s, row, 1)
	p.wake()
	return row
}

// Hurt takes hull from a ship, past any forcefield. One that has none left dies in the next run.
func (p *Engine) Hurt(row int, damage fixed.Amount) {
	p.changeHull(row, -min(max(damage, 0), p.ships.Hull[row]))
}

// Repair gives a ship hull back, up to that of its class. One that has none left is past repair.
func (p *Engine) Repair(row int, amount fixed.Amount) {
	hull := p.ships.Hull[row]
	if amount = min(amount, p.Rules.Classes[p.ships.Class[row]].Hull-hull); hull > 0 && amount > 0 {
		p.changeHull(row, amount)
	}
}

func (p *Engine) changeHull(row int, by fixed.Amount) {
	p.ships.Hull[row] += by
	p.presence(p.ships.Faction[row]).Hull += int64(by)
	p.wake()
}

// Value returns a ship's value in one of the game's columns. It starts as 0, and travels with the ship.
func (p *Engine) Value(column, row int) int32 { return arena.Get(p.ships.Extra[column], int32(row)) }

// SetValue changes a ship's value in one of the game's columns.
func (p *Engine) SetValue(column, row int, value int32) {
	arena.Set(&p.ships, &p.ships.Extra[column], int32(row), value)
	p.fleetHash.Touch()
}
