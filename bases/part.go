package bases

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/state"
)

// Kind is a kind of part.
type Kind uint8

// The passive parts.
const (
	Foundation Kind = iota // stands on the ground, at level 0
	Pillar                 // stands on a part
	Wall                   // stands on a part, or hangs beside one
	Floor                  // the same, and reaches further sideways
)

// PartSlots is how many parts an array holds by default.
const PartSlots = 170

// Part is a passive part of a base.
type Part struct {
	Cell      Cell
	Rotation  uint8 // quarter turns, 0 to 3
	Integrity uint8 // 1 to FullIntegrity
	Kind      Kind
	Health    fixed.Amount
	// Serial is zero in a free slot. It counts the parts that the base has had, which tells this
	// one from a later one in the same slot.
	Serial uint32
}

type partColumns struct {
	x, y                   []int16
	z, rotation, integrity []uint8
	kind                   []Kind
	health                 []fixed.Amount
	serial                 []uint32
}

func newPartColumns(_ Index, slots int) Columns[Part] {
	return &partColumns{
		x: make([]int16, slots), y: make([]int16, slots), z: make([]uint8, slots),
		rotation: make([]uint8, slots), integrity: make([]uint8, slots), kind: make([]Kind, slots),
		health: make([]fixed.Amount, slots), serial: make([]uint32, slots),
	}
}

func (c *partColumns) Get(slot int) Part {
	return Part{
		Cell:     Cell{c.x[slot], c.y[slot], c.z[slot]},
		Rotation: c.rotation[slot], Integrity: c.integrity[slot], Kind: c.kind[slot],
		Health: c.health[slot], Serial: c.serial[slot],
	}
}

func (c *partColumns) Set(slot int, p Part) {
	c.x[slot], c.y[slot], c.z[slot] = p.Cell.X, p.Cell.Y, p.Cell.Z
	c.rotation[slot], c.integrity[slot], c.kind[slot] = p.Rotation, p.Integrity, p.Kind
	c.health[slot], c.serial[slot] = p.Health, p.Serial
}

func (c *partColumns) Describe(v *state.Visitor) {
	state.Array(v, "x", c.x)
	state.Array(v, "y", c.y)
	state.Array(v, "z", c.z)
	state.Array(v, "rotation", c.rotation)
	state.Array(v, "integrity", c.integrity)
	state.Array(v, "kind", c.kind)
	state.Array(v, "health", c.health)
	state.Array(v, "serial", c.serial)
}
