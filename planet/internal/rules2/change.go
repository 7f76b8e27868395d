package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// Teleport puts a ship at the free place nearest to another, where it stands until it next decides.
func (e *Engine) Teleport(row int32, to fixed.Pos) {
	s := &e.ships
	if to = onPlanet(to); e.Terrain != nil {
		to = e.Terrain.NearestFree(to)
	}
	if s.x[row], s.y[row] = to.X, to.Y; s.order[row] == 0 {
		e.assign(row, 0)
	}
	e.halt(row)
	e.disturb(row)
}

// Withdraw has a ship leave the game in the next step, without a death, unless it is doomed.
func (e *Engine) Withdraw(row int32) (done bool) {
	if e.doomed(row) {
		return false
	}
	e.ships.setTrait(withdrawn, row, 1)
	e.ships.fuse[row] = 0
	e.Hurt(int(row), e.ships.hull[row])
	return true
}

// Convert gives a ship another faction or class, though a doomed ship keeps its class. With a new class it keeps its share
// of its hull, and gets a full shield and forcefield. It drops its orders if it changes sides or could not obey them all.
func (e *Engine) Convert(row int32, f combat.Faction, c combat.ClassID) {
	s := &e.ships
	e.count(row, -1)
	obeys := s.faction[row] == f
	if old, class := &e.Rules.Classes[s.class[row]], &e.Rules.Classes[c]; old != class && !e.doomed(row) {
		s.hull[row] = fixed.Amount((int64(s.hull[row])*int64(class.Hull) + int64(old.Hull) - 1) / int64(old.Hull))
		s.class[row], s.drain[row] = c, 0
		s.setTrait(shieldLoss, row, 0)
		s.setTrait(uncloaked, row, 0)
		s.mountGuns(class)
		e.halt(row)
	}
	for n := s.order[row]; n != 0; n = e.orders[n-1].next {
		obeys = obeys && e.canObey(row, e.orders[n-1].Order)
	}
	if s.faction[row] = f; !obeys {
		e.command(row, 0)
	}
	e.count(row, 1)
	e.census = slices.DeleteFunc(e.census, func(c engine.Presence) bool { return c.Ships == 0 })
	e.disturb(row)
}

// disturb is Upset for a change to one ship.
func (e *Engine) disturb(row int32) {
	e.upset = true
	e.outdate(row)
	e.wake()
}

// Upset has every gun look afresh. It must be called when the rules' teams or research have changed.
func (e *Engine) Upset() {
	e.upset, e.queries.built = true, false
	e.wake()
}

// OrderShip is Order for one ship.
func (e *Engine) OrderShip(row int32, o engine.Order) bool {
	obeys := e.canObey(row, o)
	if obeys {
		e.command(row, e.enter(order{Order: o, faction: e.ships.faction[row], quarry: noRow}))
	}
	return obeys
}

// paces returns the pace of each class, as a faction has it.
func (e *Engine) paces(f combat.Faction) (paces [256]fixed.Dist) {
	for i := range e.Rules.Classes {
		paces[i] = paceOf(&e.Rules.Classes[i])
	}
	for _, r := range e.Rules.Research {
		if r.Faction == f {
			paces[r.Class] = paceOf(new(e.Rules.Classes[r.Class].Modified(r.Modifier)))
		}
	}
	return paces
}
