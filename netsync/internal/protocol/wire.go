package protocol

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"
	"slices"

	"github.com/starstep-engine/starstep/netsync/internal/protocol/reason"
)

var errMalformed = errors.New(reason.Malformed)

// maxCount bounds steps, turns and offsets, so that sums of them cannot overflow.
const maxCount = 1 << 52

// A coder writes values to b or reads them from it, so that one function describes a message in
// both directions. Reading checks each value's limit, and after a failure yields only zeros.
type coder struct {
	b       []byte
	version int // of the protocol
	reading bool
	failed  bool
}

type codable interface{ code(c *coder) }

func encode(b []byte, v codable) []byte { return encodeIn(Version, b, v) }

func encodeIn(version int, b []byte, v codable) []byte {
	c := coder{b: b, version: version}
	v.code(&c)
	return c.b
}

// decode reads v from the whole of b. Byte slices in v point into b.
func decode(b []byte, v codable) error { return decodeIn(Version, b, v) }

func decodeIn(version int, b []byte, v codable) error {
	c := coder{b: b, version: version, reading: true}
	v.code(&c)
	if c.failed || len(c.b) > 0 {
		return errMalformed
	}
	return nil
}

func (c *coder) require(ok bool) {
	if c.reading && !ok {
		c.b, c.failed = nil, true
	}
}

// take returns the next n bytes, or nil if there are too few.
func (c *coder) take(n int) []byte {
	if c.require(n <= len(c.b)); c.failed || n == 0 {
		return nil
	}
	b := c.b[:n:n]
	c.b = c.b[n:]
	return b
}

func number[T ~uint8 | ~int | ~int64 | ~uint64](c *coder, p *T, limit T) {
	if !c.reading {
		c.b = binary.AppendUvarint(c.b, uint64(*p))
		return
	}
	value, n := binary.Uvarint(c.b)
	if c.require(n > 0 && value <= uint64(limit)); !c.failed {
		*p, c.b = T(value), c.b[n:]
	}
}

func (c *coder) count(p *int64) { number(c, p, maxCount) }
func (c *coder) term(p *uint64) { number(c, p, maxCount) }
func (c *coder) id(p *int)      { number(c, p, MaxMembers-1) }
func (c *coder) small(p *int)   { number(c, p, math.MaxInt32) }

func (c *coder) flags(flags ...*bool) {
	var bits int
	for i, p := range flags {
		if *p {
			bits |= 1 << i
		}
	}
	if number(c, &bits, 1<<len(flags)-1); c.reading {
		for i, p := range flags {
			*p = bits&(1<<i) != 0
		}
	}
}

func (c *coder) hash(p *uint64) {
	if !c.reading {
		c.b = binary.LittleEndian.AppendUint64(c.b, *p)
	} else if b := c.take(8); b != nil {
		*p = binary.LittleEndian.Uint64(b)
	}
}

func (c *coder) key(p *Key) {
	if c.reading {
		copy(p[:], c.take(len(p)))
	} else {
		c.b = append(c.b, p[:]...)
	}
}

func (c *coder) bytes(p *[]byte, limit int) {
	size := len(*p)
	if number(c, &size, limit); c.reading {
		*p = c.take(size)
	} else {
		c.b = append(c.b, *p...)
	}
}

// text is the one way for another peer's words to get in, so it cleans them.
func (c *coder) text(p *string, limit int) {
	b := []byte(Clean(*p, limit))
	if c.bytes(&b, limit); c.reading {
		*p = Clean(string(b), limit)
	}
}

// list grows *p only as elements arrive, so a false count costs no memory.
func list[T any](c *coder, p *[]T, limit int, each func(*T)) {
	count := len(*p)
	number(c, &count, limit)
	for i := 0; i < count && !c.failed; i++ {
		if c.reading {
			*p = append(*p, *new(T))
		}
		each(&(*p)[i])
	}
}

// frame appends body to b with its kind and its length before it.
func frame(b []byte, kind byte, body []byte) []byte {
	b = binary.AppendUvarint(append(b, kind), uint64(len(body)))
	return append(b, body...)
}

// unframe reads the first frame of b. Its size is 0 if it has not all arrived, and ok is false if
// its body would be over the limit.
func unframe(b []byte, limit int) (kind byte, body []byte, size int, ok bool) {
	if len(b) == 0 {
		return 0, nil, 0, true
	}
	length, n := binary.Uvarint(b[1:])
	if n < 0 || length > uint64(limit) {
		return 0, nil, 0, false
	}
	size = 1 + n + int(length)
	if n == 0 || size > len(b) {
		return 0, nil, 0, true
	}
	return b[0], b[1+n : size : size], size, true
}

// A kindList numbers the types that can stand in one place on the wire. Their order is part of the
// protocol.
type kindList[T codable] []reflect.Type

func kinds[T codable](examples ...T) (list kindList[T]) {
	for _, example := range examples {
		list = append(list, reflect.TypeOf(example))
	}
	return list
}

func (k kindList[T]) of(v T) byte { return byte(slices.Index(k, reflect.TypeOf(v))) }

func (k kindList[T]) decode(version int, kind byte, body []byte) (v T, err error) {
	if int(kind) >= len(k) {
		return v, errMalformed
	}
	v, _ = reflect.TypeAssert[T](reflect.New(k[kind].Elem()))
	return v, decodeIn(version, body, v)
}
