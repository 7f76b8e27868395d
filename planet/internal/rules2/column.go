package rules2

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/state"
)

// column is one value for each row of a table.
type column[T state.Integer] []T

type anyColumn interface {
	length() int
	reserve(n int)
	extend()
	remove(rows *removal)
	reorder(to, scratch []int32)
	describe(v *state.Visitor, name string)
}

type namedColumn struct {
	name   string
	column anyColumn
}

func (c *column[T]) length() int   { return len(*c) }
func (c *column[T]) reserve(n int) { *c = slices.Grow(*c, n) }
func (c *column[T]) extend()       { *c = append(*c, 0) }

// get returns a value of a column that may be empty.
func (c *column[T]) get(row int32) T {
	if len(*c) == 0 {
		return 0
	}
	return (*c)[row]
}

// set changes a value of a column that may be empty, and reports whether it had to be filled to so many rows.
func (c *column[T]) set(row int32, value T, rows int32) (filled bool) {
	if filled = len(*c) == 0 && value != 0; filled {
		*c = append(*c, make([]T, rows)...)
	}
	if len(*c) > 0 {
		(*c)[row] = value
	}
	return filled
}

func (c *column[T]) describe(v *state.Visitor, name string) { state.LongColumn(v, name, (*[]T)(c)) }

func (c *column[T]) remove(r *removal) {
	values, kept := *c, int(r.rows[0])
	if r.scattered {
		moved := values[kept:][:len(r.kept)]
		for i, row := range r.kept {
			moved[i] = values[row]
		}
		*c = values[:kept+len(moved)]
		return
	}
	for i, row := range r.rows {
		end := len(values)
		if i+1 < len(r.rows) {
			end = int(r.rows[i+1])
		}
		kept += copy(values[kept:], values[row+1:end])
	}
	*c = values[:kept]
}

// reorder moves each value to a new row, in a column of up to 32 bits. The scratch space has a place for each.
func (c *column[T]) reorder(to, scratch []int32) {
	values := (*c)[:len(to)]
	for row, value := range values {
		scratch[to[row]] = int32(value)
	}
	for row, value := range scratch[:len(values)] {
		values[row] = T(value)
	}
}

func describeColumns(v *state.Visitor, columns []namedColumn) {
	v.Together(func() {
		for _, c := range columns {
			if c.column.describe(v, c.name); v.Loading() && c.column.length() != columns[0].column.length() {
				v.Fail(unevenColumn(c.name))
			}
		}
	})
}

func unevenColumn(name string) error {
	return fmt.Errorf("the column %s does not have a value for each row", name)
}

// resize returns scratch space of length n, whose contents are unknown.
func resize[T any](s []T, n int32) []T { return slices.Grow(s[:0], int(n))[:n] }

// runOf returns how many values, of at least one, are the same as the first.
func runOf[T state.Integer](values []T) int {
	const stride = 16 // at which arrays are compared several bytes at a time
	n := 1
	for n+stride <= len(values) && [stride]T(values[n:]) == [stride]T(values[n-1:]) {
		n += stride
	}
	for n < len(values) && values[n] == values[0] {
		n++
	}
	return n
}

// push is append, but doubles a slice that is full however long it is.
func push[T any](s []T, value T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, len(s))
	}
	return append(s, value)
}

// fill sets every value, by copying ever longer runs.
func fill[S ~[]T, T any](s S, value T) {
	if len(s) > 0 {
		s[0] = value
	}
	for n := 1; n < len(s); n *= 2 {
		copy(s[n:], s[:n])
	}
}
