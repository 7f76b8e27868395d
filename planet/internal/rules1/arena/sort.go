package arena

import (
	"math"
	"math/bits"

	"github.com/starstep-engine/starstep/fixed"
)

// cells is the side of the grid that rows are ordered by.
const cells = 256

// curve gives each cell, by y and x as signed bytes, its place along a Hilbert curve. Any run of that curve is a
// compact patch, which keeps the boxes around groups of rows small. Its rows are padded, so
// that cells above one another don't compete for the same sets of the cache.
var curve = func() (places [cells][cells + 32]uint16) {
	for place := range cells * cells {
		x, y := 0, 0
		for side, rest := 1, place; side < cells; side, rest = side*2, rest/4 {
			switch rest % 4 {
			case 0:
				x, y = y, x
			case 1:
				y += side
			case 2:
				x, y = x+side, y+side
			case 3:
				x, y = 2*side-1-y, side-1-x
			}
		}
		places[y^cells/2][x^cells/2] = uint16(place)
	}
	return places
}()

// sorter orders ships by force, then along the curve, then as they were: a radix sort in two passes.
//
// Its loops take four items at a time, and load before they store. Many servers are set not to let a
// load pass a store whose address is unknown, and would otherwise finish each item before the next.
type sorter struct {
	forceOf [256]uint8 // by faction
	// An item is a force, a place on the curve and a row, from its high bits to its low. The lists are
	// padded to whole fours with items that go after all others.
	items, half []uint64
	low         [256]int32
	high        []int32 // the next row for each force and high byte
}

// sort sets source[row] to the ship that belongs in that row. Source has four rows to spare.
func (s *sorter) sort(ships *Ships, forces []Force, source []int32) {
	n := ships.Len()
	s.items, s.half, s.high = Resize(s.items, (n+3)&^3), Resize(s.half, (n+3)&^3), Resize(s.high, len(forces)*256+1)
	s.place(ships)
	for i := n; i < len(s.items); i++ {
		s.items[i] = uint64(len(forces)) << 48
	}

	low, high, half := &s.low, s.high, s.half
	clear(low[:])
	clear(high)
	for items := s.items; len(items) >= 4; items = items[4:] {
		a, b, c, d := items[0], items[1], items[2], items[3]
		low[uint8(a>>32)]++
		low[uint8(b>>32)]++
		low[uint8(c>>32)]++
		low[uint8(d>>32)]++
	}
	starts(low[:], 0)
	for items := s.items; len(items) >= 4; items = items[4:] {
		a, b, c, d := items[0], items[1], items[2], items[3]
		i, j, k, l := take(&low[uint8(a>>32)]), take(&low[uint8(b>>32)]), take(&low[uint8(c>>32)]), take(&low[uint8(d>>32)])
		half[i], half[j], half[k], half[l] = a, b, c, d
	}
	for items := half; len(items) >= 4; items = items[4:] {
		a, b, c, d := items[0], items[1], items[2], items[3]
		high[a>>40]++
		high[b>>40]++
		high[c>>40]++
		high[d>>40]++
	}
	for i, f := range forces {
		starts(high[i*256:(i+1)*256], f.First)
	}
	high[len(high)-1] = int32(len(source) - 4)
	for ; len(half) >= 4; half = half[4:] {
		a, b, c, d := half[0], half[1], half[2], half[3]
		i, j, k, l := take(&high[a>>40]), take(&high[b>>40]), take(&high[c>>40]), take(&high[d>>40])
		source[i], source[j], source[k], source[l] = int32(a), int32(b), int32(c), int32(d)
	}
}

func take(next *int32) uint32 {
	*next++
	return uint32(*next - 1)
}

// place makes the ships' items.
func (s *sorter) place(ships *Ships) {
	items := s.items[:ships.Len()]
	xs, ys, factions := ships.X[:len(items)], ships.Y[:len(items)], ships.Faction[:len(items)]
	// The grid is the finest that covers a sample of the ships. Any others wrap around it.
	extent := 64 * fixed.Unit
	for i := 0; i < len(items); i += 16 {
		extent |= max(xs[i], -xs[i]) | max(ys[i], -ys[i])
	}
	scale := uint32(1) << (31 - bits.Len32(uint32(extent)&math.MaxInt32))
	for i := range items {
		x, y := uint32(xs[i])*scale>>24, uint32(ys[i])*scale>>24
		items[i] = uint64(s.forceOf[factions[i]])<<48 | uint64(curve[y][x])<<32 | uint64(i)
	}
}

// starts turns counts into the place where each bucket starts.
func starts(counts []int32, next int32) {
	for i, n := range counts {
		counts[i] = next
		next += n
	}
}

// grouped reports whether the ships are in the order of their forces.
func (s *sorter) grouped(ships *Ships, forces []Force) bool {
	factions := ships.Faction
	for i, f := range forces {
		for _, faction := range factions[:f.Ships] {
			if s.forceOf[faction] != uint8(i) {
				return false
			}
		}
		factions = factions[f.Ships:]
	}
	return true
}
