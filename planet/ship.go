package planet

import (
	"iter"
	"slices"
	"unsafe"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
)

// Ship is a copy of one ship's row. A run can change its row, so keep its ID.
type Ship struct {
	ID      ShipID
	Faction Faction
	Class   ClassID
	Pos     fixed.Pos
	// Hull is 0 for the last moments of a ship that shots have hit at once: it fights on until they
	// would have reached it.
	Hull    fixed.Amount
	Field   fixed.Amount // what its forcefield can still absorb
	Order   Order
	Stance  Stance
	Shield  fixed.Amount // what is left of its own
	Effects combat.EffectSet
	Hidden  bool // it is cloaked, and its enemies can't see it
}

func shipOf(s engine.Ship) Ship {
	return Ship{s.ID, s.Faction, s.Class, s.Pos, s.Hull, s.Field, orderOf(s.Order), Stance(s.Stance), s.Shield, s.Effects, s.Hidden}
}

func (s Ship) inner() engine.Ship {
	return engine.Ship{ID: s.ID, Faction: s.Faction, Class: s.Class, Pos: s.Pos, Hull: s.Hull, Field: s.Field, Order: s.Order.inner(), Stance: engine.Stance(s.Stance), Shield: s.Shield}
}

// Len returns the number of ships on the planet. Their rows run from 0 to Len-1.
func (p *Planet) Len() int { return len(p.engine.IDs()) }

// Ship returns the ship in a row.
func (p *Planet) Ship(row int) Ship { return shipOf(p.engine.Ship(row)) }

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
		for row, class := range p.engine.Classes() {
			if class == c && !yield(row, p.Ship(row)) {
				return
			}
		}
	}
}

// OfFaction yields the row and the ID of each ship that a faction has. From rules 2 on it is several times as quick as Ships.
func (p *Planet) OfFaction(f Faction) iter.Seq2[int, ShipID] {
	return func(yield func(int, ShipID) bool) {
		e, quick := p.engine.(*rules2.Engine)
		for row, id := range p.engine.IDs() {
			if (quick && e.Factions()[row] == f || !quick && p.Ship(row).Faction == f) && !yield(row, id) {
				return
			}
		}
	}
}

// Find returns a ship's row, by a scan of them all.
func (p *Planet) Find(id ShipID) (row int, ok bool) {
	row = slices.Index(p.engine.IDs(), id)
	return row, row >= 0
}

// Presence is what one faction has on a planet.
type Presence struct {
	Faction      Faction
	Ships, Armed int32
	Hull         int64 // a sum of fixed.Amount
}

// Census returns the factions that have ships here, in order. It costs nothing. The list belongs to
// the planet, and is valid until the planet changes.
func (p *Planet) Census() []Presence {
	census := p.engine.Census()
	return unsafe.Slice((*Presence)(unsafe.SliceData(census)), len(census)) // the compiler checks that the two types are alike
}

// Squads returns how many ships each faction has of each class, in order. From rules 2 on it costs nothing. The list is not
// to be changed, and is valid until the planet changes.
func (p *Planet) Squads() (squads []combat.Squad) {
	if e, ok := p.engine.(*rules2.Engine); ok {
		return e.Squads()
	}
	for _, s := range p.Ships() {
		squads = combat.AddSquad(squads, combat.Squad{Faction: s.Faction, Class: s.Class, Ships: 1})
	}
	return squads
}

// Value returns a ship's value in one of [Rules.Columns]. It starts as 0, and travels with the ship.
func (p *Planet) Value(column, row int) int32 { return p.engine.Value(column, row) }

// Reserve makes room for n more ships.
func (p *Planet) Reserve(n int) { p.engine.Reserve(n) }

// Spawn adds a ship with a full hull. Its ID must be new to the whole galaxy, so a system, which
// cannot know that, calls Launch instead.
func (p *Planet) Spawn(id ShipID, f Faction, c ClassID, at fixed.Pos, o Order) {
	p.edit().Spawn(id, f, c, at, o.inner())
}

// Hurt takes hull from a ship, past any forcefield, shield or armour; see also [Planet.Strike]. One that has none left
// dies in the next run.
func (p *Planet) Hurt(row int, damage fixed.Amount) { p.edit().Hurt(row, damage) }

// Repair gives a ship hull back, up to that of its class. One that has none left is past repair, and from rules 2 on
// so is one that the shots already fired will destroy.
func (p *Planet) Repair(row int, amount fixed.Amount) { p.edit().Repair(row, amount) }

// SetValue changes a ship's value in one of [Rules.Columns].
func (p *Planet) SetValue(column, row int, value int32) { p.edit().SetValue(column, row, value) }
