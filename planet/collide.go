package planet

import (
	"math/bits"
	"sync/atomic"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/arena"
	"github.com/starstep-engine/starstep/internal/kernel"
	"github.com/starstep-engine/starstep/rng"
)

const (
	// contactSteps is how often overlapping ships are pushed apart. It is the same on every tier,
	// because how tightly ships crowd decides how many a blast catches and how many get in range.
	contactSteps = 5
	// mostNeighbours is how many groups of ships one group can collide with at a time.
	mostNeighbours = 32
)

// crowd pushes overlapping ships apart.
type crowd struct {
	arena  *arena.Arena
	square bool
	clock  int64
	moved  atomic.Bool
	job    func(worker, wing int) // made once, so that a run allocates nothing
}

func (c *crowd) init(a *arena.Arena) { c.arena, c.job = a, c.collideWing }

// collide resolves contacts, and reports whether any ship was pushed.
func (c *crowd) collide(square bool, clock int64) bool {
	c.square, c.clock = square, clock
	c.arena.Each(c.job)
	return c.moved.Swap(false)
}

func (c *crowd) collideWing(worker, wing int) {
	a, probe := c.arena, &c.arena.Probes[worker]
	first, end := a.Wings[wing].Groups()
	var blocks []int32
	var pushed uint8
	for group := int32(first); group < int32(end); group++ {
		if group%kernel.Lanes == 0 {
			blocks = a.BlocksAround(probe, group/kernel.Lanes)
		}
		if a.Groups.Lo[group] == kernel.Gone {
			continue
		}
		near := a.Neighbours(probe, blocks, group, mostNeighbours)
		moved, stacked := a.Kernels.Shove(&a.Rows, int(group), near, c.square)
		pushed |= moved | stacked
		for ; stacked != 0; stacked &= stacked - 1 {
			c.unstack(group*kernel.Lanes+int32(bits.TrailingZeros8(stacked)), near)
		}
	}
	if pushed != 0 {
		c.moved.Store(true)
	}
}

// unstack scatters a ship that is on the very spot of others, further the more they are.
func (c *crowd) unstack(row int32, near []int32) {
	a, pile := c.arena, uint64(0)
	for _, other := range near {
		if a.Rows.Spots[other] == a.Rows.Spots[row] {
			pile++
		}
	}
	dice := rng.Quality(rng.Seed(uint64(a.ID[row]), uint64(c.clock)))
	reach := a.Classes[a.Class[row]].Radius * fixed.Dist(fixed.Sqrt(pile))
	a.Place(row, fixed.Pos{}.Toward(a.Pos(row).Add(rng.InDisc(&dice, reach)), Radius))
}
