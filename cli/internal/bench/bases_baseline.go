package bench

import (
	"encoding/binary"

	"github.com/cespare/xxhash/v2"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
)

// objects is the design that packing replaces: one object for each part, polled and hashed in every
// step. It gets every plain advantage. Its objects lie in the order that they are visited, a poll
// is a few comparisons with no dynamic call, and all are hashed in one call, in the same 16 bytes.
type objects struct {
	all   []*object
	bytes []byte
	hash  uint64
}

type object struct {
	bases.Part
	support *object // the part under it
	changed bool
	proxy   *sprite
}

func newObjects(base *economy.Base) *objects {
	o, in := &objects{}, map[bases.Cell]*object{}
	for i := range bases.Index(base.Len()) {
		part, _ := base.Get(i)
		in[part.Cell] = &object{Part: part, support: in[part.Cell.Below()]}
		o.all = append(o.all, in[part.Cell])
	}
	o.step()
	return o
}

func (o *objects) step() {
	for _, part := range o.all {
		if part.Health > 0 && part.support != nil && part.support.Health <= 0 {
			part.Health, part.changed = 0, true
		}
	}

	b := o.bytes[:0]
	for _, part := range o.all {
		b = binary.LittleEndian.AppendUint16(b, uint16(part.Cell.X))
		b = binary.LittleEndian.AppendUint16(b, uint16(part.Cell.Y))
		b = append(b, part.Cell.Z, part.Rotation, part.Integrity, uint8(part.Kind))
		b = binary.LittleEndian.AppendUint32(b, uint32(part.Health))
		b = binary.LittleEndian.AppendUint32(b, part.Serial)
	}
	o.bytes, o.hash = b, xxhash.Sum64(b)

	for _, part := range o.all {
		if part.Health <= 0 || !part.Cell.Pos().Within(fixed.Pos{}, sight) {
			part.proxy = nil
			continue
		}
		if part.proxy == nil {
			part.proxy, part.changed = &sprite{}, true
		}
		if part.changed {
			part.proxy.show(part.Part)
			part.changed = false
		}
	}
}
