package state

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// ErrBadSnapshot is the error for a snapshot that is malformed, does not fit the description, or
// holds values that the description refuses.
var ErrBadSnapshot = errors.New("bad snapshot")

// formatVersion is a snapshot's first byte. The format is described in docs/replay-format.md.
const formatVersion = 1

// Limits on what is read.
const (
	maxDepth  = 64      // groups within groups
	maxFields = 1 << 16 // named fields in one group
)

// tag is a field's first byte, and says what it holds.
type tag uint8

const (
	tagUnsigned tag = 1
	tagSigned   tag = 2
	tagString   tag = 3
	tagGroup    tag = 4
	tagList     tag = 5
	tagKey      tag = 6
	tagColumn   tag = 0x10
	tagArray    tag = 0x20

	// The low bits of a column's or an array's tag.
	widthBits tag = 3 // log2 of an element's bytes
	signedBit tag = 4
)

func (t tag) shape() tag {
	if t < tagColumn {
		return t
	}
	return t &^ (widthBits | signedBit)
}

func (t tag) width() int { return 1 << (t & widthBits) }

// field is one entry of a group. The zero field stands for one that was left out.
type field struct {
	tag   tag
	name  string
	value uint64 // of an integer, with its sign extended
	body  []byte // of anything else

	second bool // a column whose name has been given secondSuffix
	asked  bool // a description has asked for it as another type
}

var (
	errCut   = errors.New("a field is cut short")
	errType  = errors.New("the field has another type")
	errRange = errors.New("the value is out of range")
	errDepth = fmt.Errorf("groups are nested over %d deep", maxDepth)
)

// rootBody returns the contents of a snapshot's outermost group.
func rootBody(snapshot []byte) ([]byte, error) {
	if len(snapshot) == 0 {
		return nil, fmt.Errorf("%w: it is empty", ErrBadSnapshot)
	}
	if snapshot[0] != formatVersion {
		return nil, fmt.Errorf("%w: it has format %d, and this program reads format %d",
			ErrBadSnapshot, snapshot[0], formatVersion)
	}
	body, rest, err := cutBody(snapshot[1:])
	if err != nil || len(rest) > 0 {
		return nil, fmt.Errorf("%w: its length is wrong", ErrBadSnapshot)
	}
	return body, nil
}

// parseGroup splits a group's contents into its fields, and the name of its key column if any.
func parseGroup(b []byte) (fields []field, key string, err error) {
	for len(b) > 0 {
		var f field
		if f, b, err = cutField(b); err != nil {
			return nil, "", err
		}
		if f.tag == tagKey {
			key = string(f.body)
		} else if fields = append(fields, f); len(fields) > maxFields {
			return nil, "", fmt.Errorf("a group has over %d fields", maxFields)
		}
	}
	return fields, key, nil
}

// secondSuffix is added to the name of a column that shares it with an earlier one in its group.
const secondSuffix = " (2)"

// byName indexes fields, and renames each second column of a name.
func byName(fields []field) (map[string]field, error) {
	index := make(map[string]field, len(fields))
	for i := range fields {
		f := &fields[i]
		if f.tag.shape() == tagColumn && index[f.name].tag.shape() == tagColumn {
			f.name, f.second = f.name+secondSuffix, true
		}
		if _, twice := index[f.name]; twice {
			return nil, fmt.Errorf("two fields are named %q", f.name)
		}
		index[f.name] = *f
	}
	return index, nil
}

func cutField(b []byte) (f field, rest []byte, err error) {
	f.tag, b = tag(b[0]), b[1:]
	size, n := binary.Uvarint(b)
	if n <= 0 || size > uint64(len(b)-n) {
		return f, nil, errCut
	}
	f.name, b = string(b[n:n+int(size)]), b[n+int(size):]

	switch f.tag.shape() {
	case tagUnsigned:
		f.value, n = binary.Uvarint(b)
	case tagSigned:
		var value int64
		value, n = binary.Varint(b)
		f.value = uint64(value)
	case tagString, tagGroup, tagList, tagKey:
		f.body, rest, err = cutBody(b)
		return f, rest, err
	case tagColumn, tagArray:
		if f.body, rest, err = cutBody(b); len(f.body)%f.tag.width() != 0 {
			err = errCut
		}
		return f, rest, err
	default:
		return f, nil, fmt.Errorf("field %q has the unknown tag %d", f.name, f.tag)
	}
	if n <= 0 {
		return f, nil, errCut
	}
	return f, b[n:], nil
}

func cutBody(b []byte) (body, rest []byte, err error) {
	if len(b) < 4 || uint64(binary.LittleEndian.Uint32(b)) > uint64(len(b)-4) {
		return nil, nil, errCut
	}
	end := 4 + int(binary.LittleEndian.Uint32(b))
	return b[4:end], b[end:], nil
}

// parseList splits a list's contents into those of its elements.
func parseList(b []byte) (elements [][]byte, err error) {
	for len(b) > 0 {
		var element []byte
		if element, b, err = cutBody(b); err != nil {
			return nil, err
		}
		elements = append(elements, element)
	}
	return elements, nil
}
