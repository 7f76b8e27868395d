package arena

import (
	"math/bits"

	"github.com/starstep-engine/starstep/fixed"
)

// cells is the side of the grid that rows are ordered by.
const cells = 256

// curve gives each cell, by y and x as signed bytes, its place along a Hilbert curve. Any run of that curve is a
// compact patch, which keeps the boxes around groups of rows small.
var curve = func() (places [cells][cells]uint16) {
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
type sorter struct {
	forceOf [256]uint8 // by faction
	keys    []uint32
	half    []uint64 // key and row, ordered by the key's low byte
	high    []int32  // the next row for each force and high byte
}

// sort sets source[row] to the ship that belongs in that row.
func (s *sorter) sort(ships *Ships, forces []Force, source []int32) {
	n := ships.Len()
	s.keys, s.half, s.high = Resize(s.keys, n), Resize(s.half, n), Resize(s.high, len(forces)*256)

	var low [256]int32
	s.count(ships, &low)
	starts(low[:], 0)
	for i, f := range forces {
		starts(s.high[i*256:(i+1)*256], f.First)
	}
	half, high := s.half, s.high
	for row, key := range s.keys {
		at := low[uint8(key)]
		low[uint8(key)]++
		half[at] = uint64(key>>8)<<32 | uint64(row)
	}
	for _, item := range half {
		at := high[item>>32]
		high[item>>32]++
		source[at] = int32(item)
	}
}

// count makes the keys and their histograms.
func (s *sorter) count(ships *Ships, low *[256]int32) {
	clear(s.high)
	keys, high := s.keys, s.high
	xs, ys, factions := ships.X[:len(keys)], ships.Y[:len(keys)], ships.Faction[:len(keys)]
	// The grid is the finest that covers a sample of the ships. Any others wrap around it.
	extent := 64 * fixed.Unit
	for i := 0; i < len(keys); i += 16 {
		extent |= max(xs[i], -xs[i]) | max(ys[i], -ys[i])
	}
	shift := bits.Len32(uint32(extent)) - 7
	for i := range keys {
		x, y := uint8(xs[i]>>(shift&31)), uint8(ys[i]>>(shift&31))
		keys[i] = uint32(s.forceOf[factions[i]])<<16 | uint32(curve[y][x])
	}
	for _, key := range keys {
		low[uint8(key)]++
		high[key>>8]++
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
