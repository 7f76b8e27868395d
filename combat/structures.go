package combat

import "github.com/starstep-engine/starstep/fixed"

// PartID is the name that a [Structures] gives one of its parts. It is not 0, and never passes to
// another part.
type PartID uint64

// Part is something that stands still and can be shot, but is not a ship.
type Part struct {
	ID     PartID
	Pos    fixed.Pos
	Team   Team
	Health fixed.Amount
	// Armed says that the part can hurt ships. From rules 2 on, they then prefer it to harmless targets.
	Armed bool
}

// Structures holds a planet's parts. Ships shoot and blast them, and forcefields cover them, on
// every tier. The methods are called from one goroutine at a time, and only Damage may change state.
type Structures interface {
	// Hostile reports whether anything stands that the team would shoot. It is asked in every step.
	Hostile(to Team) bool
	// Nearest returns the nearest usable part that the team would shoot, if it is within that distance.
	Nearest(from fixed.Pos, within fixed.Dist, enemyOf Team, usable func(Part) bool) (Part, bool)
	// Part returns a part, if it still stands.
	Part(id PartID) (Part, bool)
	// Around visits each part that the team would shoot and that is at most reach from at along
	// both axes. The visit may call Damage.
	Around(at fixed.Pos, reach fixed.Dist, enemyOf Team, visit func(Part))
	// Damage takes health from a part, if it still stands.
	Damage(id PartID, amount fixed.Amount)
}

// Stacks is Structures in which many parts stand on each other. Implementing it changes no result, and makes a siege cheaper.
type Stacks interface {
	Structures
	// Tops is Around for the whole planet. Once visit has returned true for a part, it may pass over those at the same
	// position that have the same Team and Armed. The visit changes nothing.
	Tops(enemyOf Team, visit func(Part) bool)
}
