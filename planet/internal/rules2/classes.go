package rules2

import (
	"math/bits"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// class is a class of ship as one faction has it, with what is worked out from it once.
type class struct {
	*combat.Class
	pace  fixed.Dist // how far it flies in a step
	width fixed.Dist // of its footprint
	// touch, added to that of another class, is the range at which their ships touch, even corner to corner.
	touch    fixed.Dist
	furthest fixed.Dist // of its guns
	// horizon is worse than any target that it and the fastest class could bring in range in a beat.
	horizon    spatial.Match
	footprints [2]*room.Footprint // a disc and a square

	guns      []gun
	oneRange  bool // it stops at its first gun's range from any target
	kind      kind
	ranks     []uint8        // of each kind, as its target
	taken     fixed.Fraction // the factor of its faction's modifier
	sensitive bool           // it has such a factor, a shield or regeneration

	*emitter // or nil
}

// emitter is what a class with a forcefield or gravity needs, for all factions.
type emitter struct {
	// fieldLimit is worse than any ship of this class whose forcefield covers another.
	fieldLimit spatial.Match

	// Scratch space.
	fields, wells layer
	// inWell has, by row, whether a ship is in the gravity of an enemy of this class. It may be empty.
	inWell []bool
}

// tables are what a worker keeps of a match's rules.
type tables struct {
	rules    *engine.Rules
	revision int64
	classes  [256]*[256]*class // by faction
	kinds    kinds

	fieldClasses, wellClasses     []*class
	auras                         []aura
	anyRegen, anyCloak, anyEffect bool

	footprints [2][256]*room.Footprint // those of each class
	widest     fixed.Dist              // of the footprints
	cellShift  uint8                   // the side of a cell of the room map, as a power of two
	teams      [256]combat.Team        // by faction
	player     [256]uint8              // 1 for a faction that a player has
	playerTeam [256]uint8              // 1 for a team that has a player
}

func (t *tables) load(rules *engine.Rules) {
	*t = tables{rules: rules, revision: rules.Revision, kinds: newKinds(rules.Classes)}
	plain, smallest := new([256]*class), combat.MaxRadius
	for f, side := range rules.Factions {
		if t.classes[f], t.teams[f] = plain, side.Team; side.Player {
			t.player[f], t.playerTeam[side.Team] = 1, 1
		}
	}
	for i := range rules.Classes {
		smallest = min(smallest, rules.Classes[i].Radius)
	}
	t.cellShift = uint8(max(room.SmallestCell, bits.Len32(uint32(smallest))-1))
	for i := range rules.Classes {
		plain[i] = t.newClass(combat.ClassID(i))
	}
	all := slices.Clone(plain[:len(rules.Classes)])
	for _, r := range rules.Research {
		c := new(*plain[r.Class])
		c.Class, c.taken = new(c.Modified(r.Modifier)), combat.Factor(r.Taken)
		if t.classes[r.Faction] == plain {
			t.classes[r.Faction] = new(*plain)
		}
		t.classes[r.Faction][r.Class], all = c, append(all, c)
	}
	var widest, fastest fixed.Dist
	for _, c := range all {
		c.pace = paceOf(c.Class)
		widest, fastest, t.widest = max(widest, c.touch), max(fastest, c.pace), max(t.widest, c.width)
	}
	for _, c := range all {
		c.arm(&t.kinds, widest)
		c.horizon = spatial.Within(squared(c.furthest + (c.pace+fastest)*beatSteps))
		t.anyEffect = t.anyEffect || slices.ContainsFunc(c.guns, func(g gun) bool { return g.Effect.Time > 0 })
		c.sensitive = c.taken != fixed.Whole || c.Shield > 0 || c.Regen > 0
	}
}

func (t *tables) newClass(id combat.ClassID) *class {
	given, cell := &t.rules.Classes[id], fixed.Dist(1)<<t.cellShift
	side := int((5*given.Radius/2+cell-1)/cell) + 1
	c := &class{Class: given, width: fixed.Dist(side) * cell, kind: t.kinds.ofClass[id], taken: fixed.Whole}
	c.touch = c.width*3/4 + cell/2
	c.footprints[0], c.footprints[1] = footprints(t.cellShift, side)
	t.footprints[0][id], t.footprints[1][id] = c.footprints[0], c.footprints[1]
	if c.Field > 0 || c.Gravity > 0 {
		c.emitter = &emitter{fieldLimit: spatial.Within(squared(c.Field))}
	}
	if c.Field > 0 {
		t.fieldClasses = append(t.fieldClasses, c)
	}
	if c.Gravity > 0 {
		t.wellClasses = append(t.wellClasses, c)
	}
	for _, a := range aurasOf(given) {
		t.auras = append(t.auras, aura{id, a})
	}
	t.anyRegen, t.anyCloak = t.anyRegen || c.Regen > 0 || c.ShieldRegen > 0, t.anyCloak || c.Cloaked
	return c
}

// footprints returns a square of cells, and a disc of about its area.
func footprints(shift uint8, side int) (disc, square *room.Footprint) {
	square = room.NewFootprint(shift, side, func(_, _ int) bool { return true })
	if side <= smallFootprint {
		return square, square
	}
	covers := func(x, y int) bool { return 25*(x*x+y*y) <= 32*side*side } // in half cells from the centre
	across := side
	for covers(across+1, (side+1)%2) {
		across += 2
	}
	return room.NewFootprint(shift, across, func(x, y int) bool { return covers(2*x+1-across, 2*y+1-across) }), square
}

// notice returns a match that is worse than any enemy that a ship takes notice of. Its order may be nil.
func (c *class) notice(o *order, stance engine.Stance) spatial.Match {
	if c.pace > 0 && (o == nil && stance != engine.Hold || o != nil && engages(o.Kind)) {
		return spatial.None
	}
	return c.horizon
}

// paceOf returns how far a class flies in a step.
func paceOf(c *combat.Class) fixed.Dist { return max(c.Speed.Over(fixed.Step), min(c.Speed, 1)) }

// squared returns the square of a range, in quarters.
func squared(d fixed.Dist) int32 { return spatial.Length(d) * spatial.Length(d) }
