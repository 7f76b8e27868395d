package planet

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
)

// What a mod can do to a ship. Rows keep their numbers until the next run. Under rules 1 all of it does nothing.

// newest returns the engine for a change, unless the planet plays rules 1.
func (p *Planet) newest() (*rules2.Engine, bool) {
	e, ok := p.edit().(*rules2.Engine)
	return e, ok
}

// Strike is damage that a mod deals as a weapon would: through armour, forcefields and shields.
type Strike struct {
	Damage  fixed.Amount
	Against *combat.Multipliers // or nil
	From    fixed.Pos           // where it is drawn from
	By      combat.Party        // who gets the credit; the ID and Class may be 0
}

// Strike hits a ship in the next step, on every tier.
func (p *Planet) Strike(row int, s Strike) {
	damage := combat.Scale(s.Damage, s.Against.Of(p.Rules().Classes[p.engine.Classes()[row]].Armour))
	if e, ok := p.newest(); ok && damage > 0 {
		e.Strike(int32(row), 0, damage, s.From, s.By)
	}
}

// StrikePart is [Planet.Strike] for a part, which has no armour.
func (p *Planet) StrikePart(id PartID, s Strike) {
	if e, ok := p.newest(); ok && s.Damage > 0 && id != 0 {
		e.Strike(-1, id, min(s.Damage, combat.MaxAmount), s.From, s.By)
	}
}

// Affect puts an effect on a ship, from now.
func (p *Planet) Affect(row int, effect combat.Effect) {
	if e, ok := p.newest(); ok {
		e.Affect(int32(row), effect)
	}
}

// Teleport puts a ship at a place, or at the nearest that is on the planet and in no obstacle. It keeps its orders. With
// none, that place is its post.
func (p *Planet) Teleport(row int, to fixed.Pos) {
	if e, ok := p.newest(); ok {
		e.Teleport(int32(row), to)
	}
}

// Remove takes a ship out of the game in the next step, with no death or explosion. Until then it has no hull. It is too
// late for a ship that the shots already fired will destroy, on every tier.
func (p *Planet) Remove(row int) (removed bool) {
	e, ok := p.newest()
	return ok && e.Withdraw(int32(row))
}

// SetClass makes a ship one of another class. It keeps its ID, its values and its share of its hull, and its orders if
// it can still obey them all. Its shield and forcefield are full. Like [Planet.Remove], it can't save a ship from the
// shots already fired.
func (p *Planet) SetClass(row int, c ClassID) {
	if e, ok := p.newest(); ok {
		e.Convert(int32(row), p.Ship(row).Faction, c)
	}
}

// SetOwner gives a ship to another faction. It drops its orders.
func (p *Planet) SetOwner(row int, f Faction) {
	if e, ok := p.newest(); ok {
		e.Convert(int32(row), f, p.engine.Classes()[row])
	}
}

// OrderShip is [Planet.Order] for one ship, whose cost doesn't grow with the number of others.
func (p *Planet) OrderShip(row int, o Order) (obeyed bool) {
	e, ok := p.newest()
	return ok && e.OrderShip(int32(row), o.inner())
}

// RulesChanged must be called when the teams or the research in its [Rules] have changed, if the planet has ships of a
// faction that they concern.
func (p *Planet) RulesChanged() {
	if e, ok := p.newest(); ok {
		e.Upset()
	}
}
