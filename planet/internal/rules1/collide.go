package rules1

import (
	"math/bits"
	"sync/atomic"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
	"github.com/starstep-engine/starstep/rng"
)

const (
	// contactSteps is how often overlapping ships are pushed apart. It is the same on every tier,
	// because how tightly ships crowd decides how many a blast catches and how many get in range.
	contactSteps = 5
	// beats is how often the search for them is thorough. In between, a ship is only compared with
	// those in the rows around its own, which are most of those around it, for a third of the cost.
	beats = 2 * contactSteps
	// crowded is the most ships that one overlaps in a crowd, as against a pile.
	crowded = 8
)

// crowd pushes overlapping ships apart.
type crowd struct {
	arena    *arena.Arena
	thorough bool
	clock    int64
	moved    atomic.Bool
	job      func(worker, wing int) // made once, so that a run allocates nothing
}

func (c *crowd) init(a *arena.Arena) { c.arena, c.job = a, c.collideWing }

// collide resolves contacts, and reports whether any ship was pushed.
func (c *crowd) collide(thorough bool, clock int64) bool {
	c.thorough, c.clock = thorough, clock
	c.arena.Each(c.job)
	return c.moved.Swap(false)
}

func (c *crowd) collideWing(worker, wing int) {
	a, probe := c.arena, &c.arena.Probes[worker]
	first, end := a.Wings[wing].Groups()
	var pushed uint8
	for ; first < end; first += kernel.Lanes {
		var blocks int
		if c.thorough {
			blocks = a.Neighbours(probe, int32(first/kernel.Lanes))
		} else {
			a.RowsAround(probe, int32(first/kernel.Lanes))
		}
		for i, near := range &probe.Near {
			if len(near) == 0 {
				continue
			}
			moved, stacked := a.Kernels.Shove(&a.Rows, first+i, near, a.Squares)
			pushed |= moved | stacked
			for ; stacked != 0; stacked &= stacked - 1 {
				c.unstack(int32((first+i)*kernel.Lanes+bits.TrailingZeros8(stacked)), near, blocks)
			}
		}
	}
	if pushed != 0 {
		c.moved.Store(true)
	}
}

// unstack scatters a ship that pushing won't free, the further the larger its pile is.
func (c *crowd) unstack(row int32, near []int32, blocks int) {
	a, r, pile := c.arena, &c.arena.Rows, int32(0)
	for _, other := range near {
		if apart := r.Radius[row].X() + r.Radius[other].X(); r.Spots[row].DistSq(r.Spots[other]) < apart*apart {
			pile++
		}
	}
	reach := a.Classes[a.Class[row]].Radius
	if pile > arena.MostNeighbours*arena.GroupRows/2 { // there is more of it than was looked at
		pile = max(pile, int32(blocks)*arena.BlockRows)
	}
	if pile > crowded {
		reach = fixed.Dist(min(int64(reach)*int64(2*kernel.Root(pile)), int64(planetRadius)))
	}
	offset := rng.Scatter(rng.Seed(uint64(a.ID[row]), uint64(c.clock)), reach)
	a.Place(row, fixed.Pos{}.Toward(a.Pos(row).Add(offset), planetRadius))
}
