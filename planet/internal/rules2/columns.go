package rules2

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules2/motion"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
	"github.com/starstep-engine/starstep/state"
)

// ships are a planet's ships, in the order in which they came.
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
	place  column[spatial.Spot] // in its fleet: where its goal would be, from the order's, with nothing in the way
	stance column[engine.Stance]
	notes  column[notes]

	// The game's own columns. Each is empty until a ship has a value in it.
	extra      []column[int32]
	extraNames []string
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

func (s *ships) columns() [20]namedColumn {
	return [...]namedColumn{
		{"id", &s.id}, {"faction", &s.faction}, {"class", &s.class},
		{"x", &s.x}, {"y", &s.y}, {"vx", &s.vx}, {"vy", &s.vy}, {"stop", &s.stop}, {"course", &s.course},
		{"hull", &s.hull}, {"drain", &s.drain}, {"ready", &s.ready}, {"look", &s.look}, {"fuse", &s.fuse},
		{"target", &s.target}, {"order", &s.order}, {"goal", &s.goal}, {"place", &s.place},
		{"stance", &s.stance}, {"notes", &s.notes},
	}
}

func (s *ships) each(do func(anyColumn)) {
	for _, c := range s.columns() {
		do(c.column)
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
	for i := range names {
		for _, c := range s.columns() {
			for s.extraNames[i] == c.name || s.extraNames[i] != names[i] && slices.Contains(names, s.extraNames[i]) {
				s.extraNames[i] += "'"
			}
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
	for i, name := range s.extraNames {
		if s.extra[i].describe(v, name); v.Loading() && len(s.extra[i]) > 0 && len(s.extra[i]) != len(s.id) {
			v.Fail(unevenColumn(name))
		}
	}
}

// column is one value for each row of a table.
type column[T state.Integer] []T

type anyColumn interface {
	length() int
	reserve(n int)
	extend()
	remove(rows []int32)
	describe(v *state.Visitor, name string)
}

type namedColumn struct {
	name   string
	column anyColumn
}

func (c *column[T]) length() int   { return len(*c) }
func (c *column[T]) reserve(n int) { *c = slices.Grow(*c, n) }
func (c *column[T]) extend()       { *c = append(*c, 0) }

func (c *column[T]) describe(v *state.Visitor, name string) { state.Column(v, name, (*[]T)(c)) }

// remove takes out rows, which are in order and at least one, and keeps the order of the rest.
func (c *column[T]) remove(rows []int32) {
	values, kept := *c, int(rows[0])
	for i, row := range rows {
		end := len(values)
		if i+1 < len(rows) {
			end = int(rows[i+1])
		}
		kept += copy(values[kept:], values[row+1:end])
	}
	*c = values[:kept]
}

func describeColumns(v *state.Visitor, columns []namedColumn) {
	for _, c := range columns {
		if c.column.describe(v, c.name); v.Loading() && c.column.length() != columns[0].column.length() {
			v.Fail(unevenColumn(c.name))
		}
	}
}

func unevenColumn(name string) error {
	return fmt.Errorf("the column %s does not have a value for each row", name)
}

// resize returns scratch space of length n, whose contents are unknown.
func resize[T any](s []T, n int32) []T { return slices.Grow(s[:0], int(n))[:n] }

// fill sets every value, by copying ever longer runs.
func fill[S ~[]T, T any](s S, value T) {
	if len(s) > 0 {
		s[0] = value
	}
	for n := 1; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}
