package state

import "encoding/binary"

// Save returns a snapshot of d, which must come to less than 4 GiB. Equal states give equal bytes
// on every machine. Save changes nothing, not even a cache.
func Save(d Describer) []byte { return Append(nil, d) }

// Append appends a snapshot of d to b. With enough room in b, it saves copying a large one.
func Append(b []byte, d Describer) []byte {
	v := Visitor{task: saving, out: append(b, formatVersion)}
	root := v.open(segment{}, tagGroup)
	d.Describe(&v)
	v.close(root)
	return v.out
}

func (v *Visitor) saveName(name string, t tag) {
	v.out = binary.AppendUvarint(append(v.out, byte(t)), uint64(len(name)))
	v.out = append(v.out, name...)
}

func (v *Visitor) saveInt(name string, t tag, value uint64) {
	if value == 0 {
		return
	}
	v.saveName(name, t)
	if t == tagSigned {
		v.out = binary.AppendVarint(v.out, int64(value))
	} else {
		v.out = binary.AppendUvarint(v.out, value)
	}
}

func (v *Visitor) saveBytes(name string, t tag, body []byte) {
	if len(body) == 0 {
		return
	}
	v.saveName(name, t)
	v.out = append(binary.LittleEndian.AppendUint32(v.out, uint32(len(body))), body...)
}

// saveOpen leaves room for the group's length, and returns where its contents begin.
func (v *Visitor) saveOpen(s segment, t tag) int {
	if s.index < 0 {
		v.saveName(s.name, t)
	}
	v.out = append(v.out, 0, 0, 0, 0)
	return len(v.out)
}

func (v *Visitor) saveClose(f frame) {
	size := len(v.out) - f.body
	if size == 0 && f.segment.index < 0 {
		v.out = v.out[:f.start]
		return
	}
	binary.LittleEndian.PutUint32(v.out[f.body-4:], uint32(size))
}
