package codec

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/internal/typed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Integer is any type that [Int] and [Choice] can describe.
type Integer interface{ state.Integer | ~int }

// Int describes a whole number from lo to hi.
func Int[T Integer](f *Fields, name string, p *T, lo, hi T) {
	node, ok := f.open(name)
	if !ok {
		return
	}
	// The two forms of a value of T: its bits as 64, and its sign, since T may be uint64.
	bits, negative := uint64(*p), *p < 0
	switch {
	case f.mode == readText:
		number, _ := node.(document.Number)
		digits, minus := strings.CutPrefix(string(number), "-")
		var err error
		if bits, err = strconv.ParseUint(digits, 10, 64); minus {
			bits = -bits
		}
		negative, ok = minus && bits != 0, err == nil
	case f.mode == writeText:
		f.data = fmt.Appendf(f.data, "%d", *p)
	case lo < 0:
		signed := int64(bits)
		f.varint(name, &signed)
		bits, negative = uint64(signed), signed < 0
	default:
		f.uvarint(name, &bits)
		negative = false
	}
	value := T(bits)
	if !ok || uint64(value) != bits || value < 0 != negative || value < lo || value > hi {
		f.Fail(name, "want a whole number from %d to %d%s", lo, hi, f.got(node))
	}
	store(f, p, value)
}

// Choice describes one of a few words, by its place among them.
func Choice[T Integer](f *Fields, name string, p *T, words ...string) {
	word := func(i int) string { return words[i] }
	named(f, name, p, len(words), word, func(got string) (T, error) {
		if i := slices.Index(words, got); i >= 0 {
			return T(i), nil
		}
		if why, later := Why(f.later, got); later {
			return 0, fmt.Errorf("%q %s", got, why)
		}
		return 0, fmt.Errorf(`want one of "%s", not %s%s`, strings.Join(words, `", "`), document.Show(got), typed.Hint(got, words))
	})
}

// Bool describes true or false.
func (f *Fields) Bool(name string, p *bool) {
	if f.mode == readBinary || f.mode == writeBinary {
		bit := Bit(*p)
		Int(f, name, &bit, 0, 1)
		store(f, p, bit == 1)
	} else if node, ok := f.open(name); ok && f.mode == writeText {
		f.data = strconv.AppendBool(f.data, *p)
	} else if ok {
		value, isBool := node.(bool)
		if !isBool {
			f.Fail(name, "want true or false%s", f.got(node))
		}
		store(f, p, value)
	}
}

// Flag describes a Bool that is false by default, and that text leaves out then.
func (f *Fields) Flag(name string, p *bool) {
	if f.Optional(name); *p || f.mode != writeText {
		f.Bool(name, p)
	}
}

// Text describes a string. Bytes that are not UTF-8 are replaced, so that its two forms agree.
func (f *Fields) Text(name string, p *string) {
	node, ok := f.open(name)
	if !ok {
		return
	}
	text, length := *p, uint64(len(*p))
	switch f.mode {
	case readText:
		if text, ok = node.(string); !ok {
			f.Fail(name, "want text in quotes%s", f.got(node))
		}
	case readBinary:
		f.uvarint(name, &length)
		text = ValidText(f.take(name, length))
	case writeText:
		f.data = AppendQuoted(f.data, text)
	case writeBinary:
		f.uvarint(name, &length)
		f.data = append(f.data, text...)
	}
	store(f, p, text)
}

// Pos describes a place on a planet, which text gives as [x, y].
func (f *Fields) Pos(name string, p *fixed.Pos) {
	at := *p
	if f.Point(name, &at); !at.Within(fixed.Pos{}, planet.Radius) {
		f.Fail(name, "%v is beyond the planet, a disc of radius %v", at, planet.Radius)
	}
	store(f, p, at)
}

// Point describes a place on a planet or on the map.
func (f *Fields) Point(name string, p *fixed.Pos) {
	const farthest = 1_000_000 * fixed.Unit
	coordinate := func(f *Fields, d *fixed.Dist) { Quantity(f, "", d, fixed.Unit, -farthest, farthest) }
	pair := []fixed.Dist{p.X, p.Y}
	if f.mode == readBinary || f.mode == writeBinary {
		coordinate(f, &pair[0])
		coordinate(f, &pair[1])
	} else if List(f, name, &pair, 2, coordinate); len(pair) != 2 {
		f.Fail(name, "want two numbers, as in [0, 0]")
		return
	}
	store(f, p, fixed.Pos{X: pair[0], Y: pair[1]})
}

// Member describes one of the match's planets, factions or classes.
func Member[T Integer](f *Fields, name string, p *T, kind Kind) {
	names := f.context.Names
	nameOf := func(i int) string { return names.Name(kind, i) }
	named(f, name, p, names.Count(kind), nameOf, func(got string) (T, error) {
		i, ok := names.Find(kind, got)
		if !ok {
			return 0, fmt.Errorf("there is no %s named %s%s", kind, document.Show(got), names.Hint(kind, got))
		}
		return T(i), nil
	})
}

// named describes one of count things: an index in binary, and a name in text.
func named[T Integer](f *Fields, name string, p *T, count int, nameOf func(int) string, find func(string) (T, error)) {
	if f.mode == readText {
		given := name == "" || f.Has(name)
		var text string
		if f.Text(name, &text); given && !f.Failed() {
			found, err := find(text)
			if err != nil {
				f.Fail(name, "%v", err)
			}
			store(f, p, found)
		}
		return
	}
	index := int64(*p)
	if f.mode == writeText && index >= 0 && index < int64(count) {
		text := nameOf(int(index))
		f.Text(name, &text)
		return
	}
	Int(f, name, &index, 0, int64(count)-1)
	store(f, p, T(index))
}

// Quantity describes a fixed-point value, of which unit is written as 1.
func Quantity[T ~int32](f *Fields, name string, p *T, unit, lo, hi T) {
	node, ok := f.open(name)
	if !ok {
		return
	}
	show := func(value T) string { return fixed.Decimal(int64(value), int64(unit)) }
	value := int64(*p)
	switch f.mode {
	case readText:
		number, _ := node.(document.Number)
		var zero bool
		value, zero, ok = document.Scale(number, int64(unit))
		if ok && value == 0 && !zero && lo == 0 {
			f.Fail(name, "want 0, or else at least %s%s", show(1), f.got(node))
		}
	case writeText:
		f.data = append(f.data, show(*p)...)
	default:
		f.varint(name, &value)
	}
	if !ok || value < int64(lo) || value > int64(hi) {
		f.Fail(name, "want a number from %s to %s%s", show(lo), show(hi), f.got(node))
	}
	store(f, p, T(value))
}

// store keeps a value that was read. Writing changes nothing, so a command can be shared.
func store[T any](f *Fields, p *T, value T) {
	if f.reading() && !f.Failed() {
		*p = value
	}
}

// got ends a message with what the text said.
func (f *Fields) got(node any) string {
	if f.mode != readText {
		return ""
	}
	return ", not " + document.Show(node)
}

// ValidText replaces the bytes that are not UTF-8.
func ValidText(data []byte) string { return strings.ToValidUTF8(string(data), "\uFFFD") }

// Bit returns 1 for true and 0 for false.
func Bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
