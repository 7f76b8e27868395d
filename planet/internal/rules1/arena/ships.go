package arena

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
	"github.com/starstep-engine/starstep/state"
)

// Ships are a planet's ships, as columns. Their names, widths and row order are part of the rules.
type Ships struct {
	ID      []combat.ShipID
	Faction []combat.Faction
	Class   []combat.ClassID
	X, Y    []fixed.Dist
	Hull    []fixed.Amount
	Drain   []fixed.Amount   // what the ship's forcefield has absorbed
	Ready   []fixed.Duration // until its weapon has reloaded
	// Fuse is the time until the shots that hit the ship at once would have reached it. A ship
	// without hull fights on until then, as it would have if they had flown.
	Fuse []fixed.Duration

	// The rest are optional: each is empty until some ship needs it, and reads as 0 till then.
	Order []uint32      // 1 + a place in the planet's table of orders
	Goal  []kernel.Spot // where that order takes this ship
	Extra [][]int32     // the columns that the game registered, named by ExtraNames

	ExtraNames []string
}

// Len returns the number of ships.
func (s *Ships) Len() int { return len(s.ID) }

// Pos returns where a ship is.
func (s *Ships) Pos(row int32) fixed.Pos { return fixed.Pos{X: s.X[row], Y: s.Y[row]} }

// Place puts a ship at p.
func (s *Ships) Place(row int32, p fixed.Pos) { s.X[row], s.Y[row] = p.X, p.Y }

// Get reads an optional column.
func Get[T state.Integer](column []T, row int32) T {
	if len(column) == 0 {
		return 0
	}
	return column[row]
}

// Set writes an optional column of s.
func Set[T state.Integer](s *Ships, column *[]T, row int32, value T) {
	if len(*column) == 0 {
		if value == 0 {
			return
		}
		*column = append(slices.Grow(*column, cap(s.ID)), make([]T, s.Len())...)
	}
	(*column)[row] = value
}

// Reserve makes room for n more ships.
func (s *Ships) Reserve(n int) { s.apply(&job{kind: reserve, n: n}, s) }

// Append adds a row of zeros, and returns it.
func (s *Ships) Append() int32 {
	s.apply(&job{kind: extend}, s)
	return int32(s.Len() - 1)
}

// Describe lists the columns.
func (s *Ships) Describe(v *state.Visitor) {
	v.Key("id")
	s.apply(&job{kind: describe, visitor: v}, s)
	if v.Loading() {
		check := job{kind: measure, n: s.Len()}
		if s.apply(&check, s); check.uneven != "" {
			v.Fail(fmt.Errorf("the column %s does not have a value for each ship", check.uneven))
		}
	}
}

// A job is something to do to every column, so that the columns are listed only once.
type job struct {
	kind    jobKind
	n       int
	rows    []int32
	run     run
	at      int32
	runs    []run
	visitor *state.Visitor
	fetch   bool
	sink    int32
	uneven  string
}

type jobKind uint8

const (
	reserve  jobKind = iota // make room for n more rows
	extend                  // add a row of zeros
	mirror                  // have n rows in each column that from has
	gather                  // copy from's rows to consecutive rows, beginning with at
	transfer                // the same for a run of rows
	collect                 // become the runs of from, end to end
	describe                // tell the visitor
	measure                 // name in uneven a column that has not n rows
)

// A run is the rows from first up to end.
type run struct{ first, end int32 }

func (s *Ships) apply(j *job, from *Ships) {
	const always, optional = false, true
	column(j, "id", always, &s.ID, from.ID)
	column(j, "faction", always, &s.Faction, from.Faction)
	column(j, "class", always, &s.Class, from.Class)
	column(j, "x", always, &s.X, from.X)
	column(j, "y", always, &s.Y, from.Y)
	column(j, "hull", always, &s.Hull, from.Hull)
	column(j, "drain", always, &s.Drain, from.Drain)
	column(j, "ready", always, &s.Ready, from.Ready)
	column(j, "fuse", always, &s.Fuse, from.Fuse)
	column(j, "order", optional, &s.Order, from.Order)
	column(j, "goal", optional, &s.Goal, from.Goal)
	for i, name := range from.ExtraNames {
		column(j, name, optional, &s.Extra[i], from.Extra[i])
	}
}

func column[T state.Integer](j *job, name string, optional bool, to *[]T, from []T) {
	if optional && len(from) == 0 && j.kind != describe {
		if j.kind != gather && j.kind != transfer { // which workers share
			*to = (*to)[:0]
		}
		return
	}
	switch j.kind {
	case reserve:
		*to = slices.Grow(*to, j.n)
	case extend:
		*to = append(*to, 0)
	case mirror:
		*to = Resize(*to, j.n)
		// Reading each cache line in order fetches the column sooner than gathering from it would.
		for i := 0; j.fetch && i < len(from); i += 16 {
			j.sink += int32(from[i])
		}
	case gather:
		gatherRows((*to)[j.at:], from, j.rows)
	case transfer:
		copy((*to)[j.at:], from[j.run.first:j.run.end])
	case collect:
		*to = (*to)[:0]
		for _, r := range j.runs {
			*to = append(*to, from[r.first:r.end]...)
		}
	case describe:
		state.Column(j.visitor, name, to)
	case measure:
		if len(from) != j.n {
			j.uneven = name
		}
	}
}

// gatherRows copies whole groups of rows.
func gatherRows[T state.Integer](to, from []T, rows []int32) {
	for ; len(rows) >= GroupRows && len(to) >= GroupRows; to, rows = to[GroupRows:], rows[GroupRows:] {
		to[0], to[1], to[2], to[3] = from[rows[0]], from[rows[1]], from[rows[2]], from[rows[3]]
		to[4], to[5], to[6], to[7] = from[rows[4]], from[rows[5]], from[rows[6]], from[rows[7]]
	}
}

// Resize returns scratch space of length n, whose contents are unknown.
func Resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
