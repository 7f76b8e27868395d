// Package codec reads and writes named values, as text and in binary, from one description of them.
// It is the implementation of galaxy.Fields, whose comments give the contract.
package codec

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/internal/typed"
)

// Fields is a place in one reading or writing: a table, or a single value. The first error is kept,
// and later calls leave their values alone.
type Fields struct {
	*pass
	parent   *Fields
	key      any // in the parent: a name, or an index
	node     any // when reading text
	optional []string
	lenient  bool     // every key is optional
	named    []string // the keys asked for so far
	later    []Later  // keys and words that the match is too old for
}

// pass is what all the nested Fields of one reading or writing share.
type pass struct {
	context Context
	mode    mode
	data    []byte // what is left to read in binary, or all that was written
	failure *Error
}

type mode uint8

const (
	readText mode = iota
	readBinary
	writeText
	writeBinary
)

// Error is what is wrong at one key.
type Error struct {
	Path      document.Path
	Cause     string
	missingIn *Fields // the table that lacks the key, if that is the cause
}

func (e *Error) Error() string {
	if len(e.Path) == 0 {
		return e.Cause
	}
	return e.Path.String() + ": " + e.Cause
}

// ReadText runs describe over a parsed text.
func (c Context) ReadText(node any, describe func(*Fields)) error {
	f := &Fields{pass: &pass{context: c}, node: node}
	f.visit(describe)
	return f.err()
}

// ReadBinary runs describe over the whole of data.
func (c Context) ReadBinary(data []byte, describe func(*Fields)) error {
	f := c.run(readBinary, data, describe)
	if len(f.data) > 0 {
		f.Fail("", "%d bytes are left over", len(f.data))
	}
	return f.err()
}

// AppendText appends what describe lists as JSON.
func (c Context) AppendText(dst []byte, describe func(*Fields)) ([]byte, error) {
	f := c.run(writeText, dst, describe)
	return f.data, f.err()
}

// AppendBinary appends what describe lists in binary.
func (c Context) AppendBinary(dst []byte, describe func(*Fields)) ([]byte, error) {
	f := c.run(writeBinary, dst, describe)
	return f.data, f.err()
}

// table returns what describe lists as a parsed text, or nil if it lists no key.
func (c Context) table(describe func(*Fields)) (document.Table, error) {
	text, err := c.AppendText(nil, describe)
	if err != nil || text[0] != '{' {
		return nil, err
	}
	return document.FromJSON(text)
}

func (c Context) run(m mode, data []byte, describe func(*Fields)) *Fields {
	f := &Fields{pass: &pass{context: c, mode: m, data: data}}
	f.visit(describe)
	return f
}

func (f *Fields) err() error {
	if f.Failed() {
		return f.failure
	}
	return nil
}

// Node returns the text that is being read, as package document parsed it.
func (f *Fields) Node() any { return f.node }

// Allow accepts keys of the table that some other description reads.
func (f *Fields) Allow(names ...string) { f.named = append(f.named, names...) }

// Optional lets a text leave out these keys of the table. Their values then stay as they are.
func (f *Fields) Optional(names ...string) { f.optional = append(f.optional, names...) }

// AllOptional is Optional for every key of the table.
func (f *Fields) AllOptional() { f.lenient = true }

// Has reports whether the text that is being read has the key.
func (f *Fields) Has(name string) bool {
	table, _ := f.node.(document.Table)
	_, ok := table[name]
	return ok
}

// Fail reports an error at a key, unless there already is one.
func (f *Fields) Fail(name, format string, args ...any) {
	if f.Failed() {
		return
	}
	var path document.Path
	for at := (&Fields{parent: f, key: name}); at.parent != nil; at = at.parent {
		if at.key != "" {
			path = append(path, at.key)
		}
	}
	slices.Reverse(path)
	f.failure = &Error{Path: path, Cause: fmt.Sprintf(format, args...)}
}

// Failed reports whether an error has been found. Values can't be trusted then.
func (f *Fields) Failed() bool { return f.failure != nil }

// Table describes a nested table.
func (f *Fields) Table(name string, describe func(*Fields)) {
	if node, ok := f.open(name); ok {
		(&Fields{pass: f.pass, parent: f, key: name, node: node}).visit(describe)
	}
}

// List describes an array of at most limit items.
func List[T any](f *Fields, name string, list *[]T, limit int, describe func(*Fields, *T)) {
	node, ok := f.open(name)
	if !ok {
		return
	}
	length := uint64(len(*list))
	nodes, isList := node.([]any)
	switch f.mode {
	case readText:
		if length = uint64(len(nodes)); !isList {
			f.Fail(name, "want a list, not %s", document.Show(node))
		}
	case writeText:
		f.data = append(f.data, '[')
		defer func() { f.data = append(f.data, ']') }()
	default:
		f.uvarint(name, &length)
	}
	if length > uint64(limit) {
		f.Fail(name, "there are %d, and the limit is %d", length, limit)
	}
	if f.reading() && !f.Failed() {
		*list = make([]T, length)
	}
	array := &Fields{pass: f.pass, parent: f, key: name}
	for i := 0; i < len(*list) && !f.Failed(); i++ {
		item := &Fields{pass: f.pass, parent: array, key: i}
		if f.mode == readText {
			item.node = nodes[i]
		} else if f.mode == writeText && i > 0 {
			f.data = append(f.data, ',')
		}
		item.visit(func(f *Fields) { describe(f, &(*list)[i]) })
	}
}

func (f *Fields) reading() bool { return f.mode == readText || f.mode == readBinary }

// visit runs describe over f's value, and then closes it.
func (f *Fields) visit(describe func(*Fields)) {
	describe(f)
	switch {
	case slices.Contains(f.named, ""):
	case f.mode == writeText && len(f.named) == 0:
		f.data = append(f.data, "true"...)
	case f.mode == writeText:
		f.data = append(f.data, '}')
	case f.mode == readText && len(f.named) == 0 && f.node == true:
	case f.mode == readText && len(f.named) == 0 && f.node == false:
		f.Fail("", "want true, not false")
	case f.mode == readText:
		f.RefuseUnknown()
	}
}

// RefuseUnknown reports a key that nothing asked for. That outranks a missing key, which is most
// often the same one misspelt.
func (f *Fields) RefuseUnknown() {
	if f.Failed() && f.failure.missingIn != f {
		return
	}
	if _, ok := f.node.(document.Table); !ok {
		f.failure = nil
		f.Fail("", "want a table, not %s", document.Show(f.node))
	}
	known := slices.Sorted(slices.Values(f.named))
	for _, key := range document.Keys(f.node) {
		why, later := Why(f.later, key)
		if _, found := slices.BinarySearch(known, key); found || later && f.context.SkipLater {
			continue
		}
		if f.failure = nil; later {
			f.Fail(key, "this key %s", why)
		} else {
			f.Fail(key, "unknown key; the keys here are %s%s", strings.Join(distinct(f.named), ", "), typed.Hint(key, f.named))
		}
		return
	}
}

func distinct(names []string) (list []string) {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// open begins a field, and reports whether its value is to be read or written. In reading text it
// returns that value.
func (f *Fields) open(name string) (node any, ok bool) {
	first := len(f.named) == 0
	if !slices.Contains(f.named, name) {
		f.named = append(f.named, name)
	}
	switch {
	case f.Failed():
		return nil, false
	case name == "":
		return f.node, true
	case f.mode == writeText:
		separator := byte(',')
		if first {
			separator = '{'
		}
		f.data = append(AppendQuoted(append(f.data, separator), name), ':')
	case f.mode == readText && f.Has(name):
		return f.node.(document.Table)[name], true
	case f.mode == readText:
		if !f.lenient && !slices.Contains(f.optional, name) {
			f.Fail(name, "this key is missing")
			f.failure.missingIn = f
		}
		return nil, false
	}
	return nil, true
}

func (f *Fields) uvarint(name string, value *uint64) {
	if f.mode == writeBinary {
		f.data = binary.AppendUvarint(f.data, *value)
	} else if read, size := binary.Uvarint(f.data); size > 0 {
		*value, f.data = read, f.data[size:]
	} else {
		f.Fail(name, "the data is cut short")
	}
}

func (f *Fields) varint(name string, value *int64) {
	zigzag := uint64(*value<<1 ^ *value>>63)
	f.uvarint(name, &zigzag)
	*value = int64(zigzag>>1) ^ -int64(zigzag&1)
}

// take reads the next n bytes of binary data.
func (f *Fields) take(name string, n uint64) []byte {
	if n > uint64(len(f.data)) {
		f.Fail(name, "the data is cut short")
		return nil
	}
	taken := f.data[:n]
	f.data = f.data[n:]
	return taken
}

// AppendQuoted appends text as a JSON string.
func AppendQuoted(dst []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return append(dst, quoted...)
}
