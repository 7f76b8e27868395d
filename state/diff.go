package state

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

// Difference is one field in which two snapshots differ.
type Difference struct {
	// Path names the field, as in planets/Aster/ships[id=17]/hull.
	Path string `json:"path"`
	// A and B are its values. For a row or an element that only one side has, they are "present"
	// and "absent".
	A string `json:"a"`
	B string `json:"b"`
}

// String returns the path and both values on one line.
func (d Difference) String() string { return d.Path + ": " + d.A + " != " + d.B }

// Diff lists the fields in which two snapshots differ, and needs no game to do so. It stops after
// limit differences, if limit is positive. The error is [ErrBadSnapshot].
func Diff(a, b []byte, limit int) ([]Difference, error) {
	bodyA, errA := rootBody(a)
	bodyB, errB := rootBody(b)
	if err := errors.Join(errA, errB); err != nil {
		return nil, err
	}
	d := differ{limit: limit}
	if err := d.groups("", bodyA, bodyB, 0); err != nil {
		return nil, err
	}
	return d.found, nil
}

type differ struct {
	limit int
	found []Difference
}

func (d *differ) full() bool { return d.limit > 0 && len(d.found) >= d.limit }

func (d *differ) compare(path, a, b string) {
	if a != b && !d.full() {
		d.found = append(d.found, Difference{path, a, b})
	}
}

func presence(present bool) string {
	if present {
		return "present"
	}
	return "absent"
}

// pair is one field as each side has it. A side that left it out has an empty one of the same type.
type pair struct{ a, b field }

// pairUp matches the fields of two groups by name.
func pairUp(a, b []byte) (pairs []pair, key string, err error) {
	fieldsA, key, errA := parseGroup(a)
	fieldsB, keyB, errB := parseGroup(b)
	inA, twiceA := byName(fieldsA)
	inB, twiceB := byName(fieldsB)
	if err := errors.Join(errA, errB, twiceA, twiceB); err != nil {
		return nil, "", err
	}
	for _, f := range fieldsA {
		other, ok := inB[f.name]
		if !ok {
			other = field{tag: f.tag, name: f.name}
		}
		pairs = append(pairs, pair{f, other})
	}
	for _, f := range fieldsB {
		if _, ok := inA[f.name]; !ok {
			pairs = append(pairs, pair{field{tag: f.tag, name: f.name}, f})
		}
	}
	return pairs, max(key, keyB), nil
}

func (d *differ) groups(path string, a, b []byte, depth int) error {
	if d.full() || bytes.Equal(a, b) {
		return nil
	}
	if depth > maxDepth {
		return badSnapshot(path, errDepth)
	}
	pairs, key, err := pairUp(a, b)
	if err != nil {
		return badSnapshot(path, err)
	}
	for _, p := range d.rows(path, pairs, key) {
		if err := d.fields(join(path, p.a.name), p.a, p.b, depth); err != nil {
			return err
		}
	}
	return nil
}

func (d *differ) fields(path string, a, b field, depth int) error {
	if a.tag != b.tag {
		d.compare(path, fmt.Sprint("type ", a.tag), fmt.Sprint("type ", b.tag))
		return nil
	}
	switch a.tag.shape() {
	case tagGroup:
		return d.groups(path, a.body, b.body, depth+1)
	case tagList:
		return d.lists(path, a.body, b.body, depth+1)
	case tagColumn, tagArray:
		d.columns(path, a, b)
	case tagString:
		d.compare(path, strconv.Quote(string(a.body)), strconv.Quote(string(b.body)))
	default:
		d.compare(path, decimal(a.value, a.tag == tagSigned), decimal(b.value, b.tag == tagSigned))
	}
	return nil
}

func (d *differ) lists(path string, a, b []byte, depth int) error {
	elementsA, errA := parseList(a)
	elementsB, errB := parseList(b)
	if err := errors.Join(errA, errB); err != nil {
		return badSnapshot(path, err)
	}
	for i := 0; i < max(len(elementsA), len(elementsB)) && !d.full(); i++ {
		at := segment{index: i}.under(path)
		if i >= len(elementsA) || i >= len(elementsB) {
			d.compare(at, presence(i < len(elementsA)), presence(i < len(elementsB)))
		} else if err := d.groups(at, elementsA[i], elementsB[i], depth); err != nil {
			return err
		}
	}
	return nil
}

func (d *differ) columns(path string, a, b field) {
	for i := 0; i < max(a.len(), b.len()) && !d.full(); i++ {
		if a.at(i) != b.at(i) || a.has(i) != b.has(i) {
			d.compare(segment{index: i}.under(path), a.text(i), b.text(i))
		}
	}
}

// rows compares the columns that are as long as the key column, row by row, and returns the other
// fields.
func (d *differ) rows(path string, pairs []pair, key string) (others []pair) {
	var keys pair
	for _, p := range pairs {
		if p.a.name == key && p.areColumns() {
			keys = p
		}
	}
	if !keys.areColumns() {
		return pairs
	}
	var columns []pair
	for _, p := range pairs {
		if p.areColumns() && p.a.len() == keys.a.len() && p.b.len() == keys.b.len() {
			columns = append(columns, p)
		} else {
			others = append(others, p)
		}
	}

	// Rows that share a key are matched in their order.
	waiting := map[uint64][]int{}
	for row := range keys.b.len() {
		waiting[keys.b.at(row)] = append(waiting[keys.b.at(row)], row)
	}
	rowPath := func(keys field, row int) string { return path + "[" + key + "=" + keys.text(row) + "]" }
	before, matched := len(d.found), make([]bool, keys.b.len())
	for row := 0; row < keys.a.len() && !d.full(); row++ {
		twins := waiting[keys.a.at(row)]
		if len(twins) == 0 {
			d.compare(rowPath(keys.a, row), presence(true), presence(false))
			continue
		}
		waiting[keys.a.at(row)], matched[twins[0]] = twins[1:], true
		for _, c := range columns {
			if c.a.at(row) != c.b.at(twins[0]) {
				d.compare(join(rowPath(keys.a, row), c.a.name), c.a.text(row), c.b.text(twins[0]))
			}
		}
	}
	for row := 0; row < len(matched) && !d.full(); row++ {
		if !matched[row] {
			d.compare(rowPath(keys.b, row), presence(false), presence(true))
		}
	}
	if len(d.found) == before {
		d.columns(join(path, key), keys.a, keys.b) // the rows are the same, but their order may not be
	}
	return others
}

func (p pair) areColumns() bool { return p.a.tag.shape() == tagColumn && p.a.tag == p.b.tag }

func (f field) len() int { return len(f.body) / f.tag.width() }

// has reports whether a column has a value at i. An array goes on with zeros.
func (f field) has(i int) bool { return i < f.len() || f.tag.shape() == tagArray }

// at returns a column's value at i with its sign extended, and 0 beyond its end.
func (f field) at(i int) (value uint64) {
	if i >= f.len() {
		return 0
	}
	for _, b := range f.body[i*f.tag.width():][:f.tag.width()] {
		value = value>>8 | uint64(b)<<56
	}
	unused := 64 - 8*f.tag.width()
	if f.tag&signedBit != 0 {
		return uint64(int64(value) >> unused)
	}
	return value >> unused
}

func (f field) text(i int) string {
	if !f.has(i) {
		return presence(false)
	}
	return decimal(f.at(i), f.tag&signedBit != 0)
}

func decimal(value uint64, signed bool) string {
	if signed {
		return strconv.FormatInt(int64(value), 10)
	}
	return strconv.FormatUint(value, 10)
}
