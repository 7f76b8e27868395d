package rules2

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/state"
)

// ships are a planet's ships. New ones come last, until the rows are next sorted.
type ships struct {
	id      column[combat.ShipID]
	faction column[combat.Faction]
	class   column[combat.ClassID]

	x, y   column[fixed.Dist]
	vx, vy column[fixed.Dist] // how far it flies in a step
	stop   column[uint8]      // the step of the beat at which that flight ends
	course column[course]

	hull  column[fixed.Amount]
	drain column[fixed.Amount]   // what the ship's forcefield has absorbed
	ready column[fixed.Duration] // when its gun has reloaded
	look  column[uint8]          // the step before which its gun looks for no target
	fuse  column[uint16]         // the steps until which it lives, even with no hull

	target column[int32] // the key of what it last chose, or noRow

	order  column[uint32]       // 1 + a place in the table of orders, or 0
	goal   column[spatial.Spot] // where that order takes this ship, or without one its post
	stance column[engine.Stance]
	notes  column[notes]

	// Columns that few planets need. Each is empty until a ship does.
	moreGuns [combat.MaxWeapons - 1]gunColumns
	traits   [traitCount]column[int32]
	// In its fleet: where its goal would be, from the order's, with nothing in the way.
	place   column[spatial.Spot]
	anyRare bool // one of those may have values

	// The game's own columns. Each is empty until a ship has a value in it.
	extra      []column[int32]
	extraNames []string
}

// gunColumns are ready and look for one of the ships' weapons.
type gunColumns struct {
	ready column[fixed.Duration]
	look  column[uint8]
}

// trait is a value that most ships have as 0. Times count in steps of the planet's clock.
type trait int

const (
	shieldLoss  trait = iota
	shieldWait        // when its shield begins to fill
	uncloaked         // 1 while a cloaked ship can be seen
	withdrawn         // 1 for a ship that has no hull because it was removed
	killerID          // who doomed it, if deaths are reported
	killerSide        // that ship's faction, and its class times 256
	firstEffect       // then for each kind of effect, when it ends and its strength

	traitCount = firstEffect + 2*combat.EffectKinds
)

var traitNames = [traitCount]string{
	"shield_loss", "shield_wait", "uncloaked", "withdrawn", "killer", "killer_side",
	"slow_until", "slow", "stun_until", "stun", "boost_until", "boost", "weaken_until", "weaken",
	"expose_until", "expose", "protect_until", "protect", "reveal_until", "reveal",
}

func (s *ships) trait(t trait, row int32) int32 { return s.traits[t].get(row) }

func (s *ships) setTrait(t trait, row, value int32) {
	s.anyRare = s.traits[t].set(row, value, s.len()) || s.anyRare
}

func (s *ships) setPlace(row int32, offset fixed.Pos) {
	s.anyRare = s.place.set(row, spotNear(offset), s.len()) || s.anyRare
}

// gun returns the columns of a weapon, which are empty if no ship has had one in that place.
func (s *ships) gun(slot int) (ready []fixed.Duration, look []uint8) {
	if slot == 0 {
		return s.ready, s.look
	}
	return s.moreGuns[slot-1].ready, s.moreGuns[slot-1].look
}

// moreGunsOf returns how many weapons [combat.Class.Weapons] lists after the first, without making the list.
func moreGunsOf(c *combat.Class) (n int) {
	for i := range c.MoreWeapons {
		n += int(bit(c.Damage > 0 && c.MoreWeapons[i].Damage > 0))
	}
	return n
}

// mountGuns makes sure of the columns for a class's weapons.
func (s *ships) mountGuns(c *combat.Class) {
	for i := range moreGunsOf(c) {
		if g := &s.moreGuns[i]; len(g.ready) == 0 {
			g.ready, g.look, s.anyRare = make([]fixed.Duration, s.len()), make([]uint8, s.len()), true
		}
	}
}

// lookNow has all of a ship's guns look for targets in the next step.
func (s *ships) lookNow(row int32) { s.setLooks(row, 0) }

func (s *ships) setLooks(row int32, step uint8) {
	s.look[row] = step
	for i := 0; i < len(s.moreGuns) && len(s.moreGuns[i].look) > 0; i++ {
		s.moreGuns[i].look[row] = step
	}
}

// course says what kind of flight a ship is on.
type course uint8

const (
	underWay course = 1 << iota // it flies to the end of the beat, as it wished
	arriving                    // its order is done when it stops
	provokes                    // it has fired on an idle guard since it set out
)

// notes are what a ship remembers of its orders.
type notes uint8

const (
	fresh      notes = 1 << iota // it has yet to start on its order
	keepsPlace                   // it takes its place in its fleet on to that order
	provoked                     // it is a guard that has been fired on, or has seen another be
	starting                     // it starts on an order in the decision that is being made
)

func (s *ships) columns() [19]namedColumn {
	return [...]namedColumn{
		{"id", &s.id}, {"faction", &s.faction}, {"class", &s.class},
		{"x", &s.x}, {"y", &s.y}, {"vx", &s.vx}, {"vy", &s.vy}, {"stop", &s.stop}, {"course", &s.course},
		{"hull", &s.hull}, {"drain", &s.drain}, {"ready", &s.ready}, {"look", &s.look}, {"fuse", &s.fuse},
		{"target", &s.target}, {"order", &s.order}, {"goal", &s.goal},
		{"stance", &s.stance}, {"notes", &s.notes},
	}
}

func (s *ships) rareColumns() (all [2*(combat.MaxWeapons-1) + traitCount + 1]namedColumn) {
	all[len(all)-1] = namedColumn{"place", &s.place}
	for i, names := range [...][2]string{{"ready_2", "look_2"}, {"ready_3", "look_3"}, {"ready_4", "look_4"}} {
		all[2*i], all[2*i+1] = namedColumn{names[0], &s.moreGuns[i].ready}, namedColumn{names[1], &s.moreGuns[i].look}
	}
	for t := range s.traits {
		all[2*len(s.moreGuns)+t] = namedColumn{traitNames[t], &s.traits[t]}
	}
	return all
}

// each visits the columns that have a value for each row.
func (s *ships) each(do func(anyColumn)) {
	for _, c := range s.columns() {
		do(c.column)
	}
	if s.anyRare {
		for _, c := range s.rareColumns() {
			if c.column.length() > 0 {
				do(c.column)
			}
		}
	}
	for i := range s.extra {
		if len(s.extra[i]) > 0 {
			do(&s.extra[i])
		}
	}
}

// nameExtra sets the game's columns. One that has the name of a built-in column is saved under another.
func (s *ships) nameExtra(names []string) {
	s.extra, s.extraNames = make([]column[int32], len(names)), slices.Clone(names)
	all, rare := s.columns(), s.rareColumns()
	builtIn := slices.Concat(all[:], rare[:])
	for i := range names {
		for name := &s.extraNames[i]; *name != names[i] && slices.Contains(names, *name) ||
			slices.ContainsFunc(builtIn, func(c namedColumn) bool { return c.name == *name }); {
			*name += "'"
		}
	}
}

func (s *ships) len() int32 { return int32(len(s.id)) }

func (s *ships) pos(row int32) fixed.Pos { return fixed.Pos{X: s.x[row], Y: s.y[row]} }

func (s *ships) velocity(row int32) fixed.Pos { return fixed.Pos{X: s.vx[row], Y: s.vy[row]} }

func (s *ships) bodies() motion.Bodies { return motion.Bodies{X: s.x, Y: s.y, VX: s.vx, VY: s.vy} }

// destination returns where a ship's flight ends, given how many steps of the beat have been run.
func (s *ships) destination(row, elapsed int32) fixed.Pos {
	return motion.Flight{Velocity: s.velocity(row), Steps: max(int32(s.stop[row])-elapsed, 0)}.From(s.pos(row))
}

func (s *ships) Describe(v *state.Visitor) {
	v.Key("id")
	all := s.columns()
	describeColumns(v, all[:])
	optional := func(c namedColumn) {
		if c.column.describe(v, c.name); v.Loading() && c.column.length() > 0 && c.column.length() != len(s.id) {
			v.Fail(unevenColumn(c.name))
		}
	}
	if v.Loading() {
		s.anyRare = true
	}
	if s.anyRare {
		for _, c := range s.rareColumns() {
			optional(c)
		}
	}
	for i, name := range s.extraNames {
		optional(namedColumn{name, &s.extra[i]})
	}
}
