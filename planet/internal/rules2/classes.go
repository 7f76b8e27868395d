package rules2

import (
	"math/bits"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/room"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// class is a class of ship, with what is worked out from it once.
type class struct {
	combat.Class
	pace  fixed.Dist // how far it flies in a step
	width fixed.Dist // of its footprint
	// touch, added to that of another class, is the range at which their ships touch, even corner to corner.
	touch fixed.Dist
	// furthest is the range of its gun against the widest class.
	furthest fixed.Dist
	// sight is worse than any target that its gun reaches.
	sight spatial.Match
	// fieldLimit is worse than any ship of this class whose forcefield covers another.
	fieldLimit spatial.Match
	// horizon is worse than any target that it and the fastest class could bring in range in a beat.
	horizon    spatial.Match
	footprints [2]*room.Footprint // a disc and a square
	rank       rank
	emits      bool  // it has a forcefield or gravity
	slowness   int64 // the time that its shots take to fly 65,536 quarters
	rangeSq    int32 // in quarters

	// Scratch space.
	fields, wells layer
	// inWell has, by row, whether a ship is in the gravity of an enemy of this class. It may be empty.
	inWell []bool
}

// tables are what a worker keeps of a match's rules.
type tables struct {
	rules        *engine.Rules
	classes      [256]*class
	fieldClasses []*class
	wellClasses  []*class
	cellShift    uint8            // the side of a cell of the room map, as a power of two
	teams        [256]combat.Team // by faction
	player       [256]uint8       // 1 for a faction that a player has
	playerTeam   [256]uint8       // 1 for a team that has a player
}

func (t *tables) load(rules *engine.Rules) {
	*t = tables{rules: rules}
	for f, side := range rules.Factions {
		if t.teams[f] = side.Team; side.Player {
			t.player[f], t.playerTeam[side.Team] = 1, 1
		}
	}
	smallest := combat.MaxRadius
	for _, c := range rules.Classes {
		smallest = min(smallest, c.Radius)
	}
	t.cellShift = uint8(max(room.SmallestCell, bits.Len32(uint32(smallest))-1))
	var widest, fastest fixed.Dist
	for i, given := range rules.Classes {
		c := newClass(given, t.cellShift)
		t.classes[i], widest, fastest = c, max(widest, c.touch), max(fastest, c.pace)
		if c.Field > 0 {
			t.fieldClasses = append(t.fieldClasses, c)
		}
		if c.Gravity > 0 {
			t.wellClasses = append(t.wellClasses, c)
		}
	}
	for _, c := range t.classes[:len(rules.Classes)] {
		c.furthest = max(c.Range, c.touch+widest)
		c.sight = spatial.Within(squared(c.furthest + fixed.Unit))
		c.fieldLimit = spatial.Within(squared(c.Field))
		c.horizon = spatial.Within(squared(c.furthest + (c.pace+fastest)*beatSteps))
	}
}

func newClass(given combat.Class, shift uint8) *class {
	cell := fixed.Dist(1) << shift
	side := int((5*given.Radius/2+cell-1)/cell) + 1
	c := &class{Class: given, width: fixed.Dist(side) * cell, rank: harmless, emits: given.Field > 0 || given.Gravity > 0}
	c.touch, c.Reload = c.width*3/4+cell/2, max(c.Reload, combat.MinReload)
	c.footprints[0], c.footprints[1] = footprints(shift, side)
	c.pace = paceOf(&given)
	if c.Damage > 0 {
		c.rank = threat
	}
	if c.rangeSq = squared(c.Range); c.ShotSpeed > 0 {
		c.slowness = int64(spatial.Quarter) * int64(fixed.Second) << 16 / int64(c.ShotSpeed)
	}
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

// reach returns the range of c's gun against a ship of another class.
func (c *class) reach(target *class) fixed.Dist { return max(c.Range, c.touch+target.touch) }

// squared returns the square of a range, in quarters.
func squared(d fixed.Dist) int32 { return spatial.Length(d) * spatial.Length(d) }
