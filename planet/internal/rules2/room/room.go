// Package room keeps the map of the places that ships have claimed: one bit for each cell of a grid.
package room

import (
	"bytes"
	"encoding/binary"

	"github.com/starstep-engine/starstep/fixed"
)

// The map is stored in strips, each eight cells wide with a byte for each row. So eight rows of a strip
// are one word, and a footprint of up to 8 by 8 cells lies in two words.
const (
	// SmallestCell is the side of the finest grid, as a power of two of fixed.Dist: 4 units.
	SmallestCell = 10
	// centre is the cell of the planet's centre. It leaves room for the largest ship at the edge.
	centre      = 1200
	stripLength = 2*centre + 32
	mapBytes    = 1 << 20
	lineShift   = 7
	lineBytes   = 1 << lineShift

	// rim is how far from the centre a flight may end, in quarters of a unit: the planet's radius, and a unit to
	// allow for rounding.
	rim = 4001 * 4
)

// Cell is a byte of the map times 8, plus a bit.
type Cell uint32

// Outside stands for a place beyond the rim. It lies past the last strip, where every bit is set.
const Outside Cell = (mapBytes - 2*stripLength) * 8

// Footprint is the cells that a ship covers.
type Footprint struct {
	Offset fixed.Dist // from a ship's position to the first cell, before the shift
	shift  uint8
	first  tile
	rest   []tile // only for a ship over eight cells wide
}

// tile is 8 by 8 cells of a footprint.
type tile struct {
	offset Cell         // from the first tile
	words  [8][2]uint64 // as they fall in two strips, by the first cell's bit
}

// NewFootprint returns a square of width by width cells, of which a ship covers those that covers accepts.
// A cell's side is 1<<shift. The square is placed on the grid with its centre nearest to the ship's.
func NewFootprint(shift uint8, width int, covers func(x, y int) bool) *Footprint {
	var tiles []tile
	for left := 0; left < width; left += 8 {
		for top := 0; top < width; top += 8 {
			t := tile{offset: Cell(left/8*stripLength+top) * 8}
			for i := range 64 {
				if x, y := i%8, i/8; left+x < width && top+y < width && covers(left+x, top+y) {
					for by := range 8 {
						t.words[by][(x+by)/8] |= 1 << (8*y + (x+by)%8)
					}
				}
			}
			tiles = append(tiles, t)
		}
	}
	return &Footprint{fixed.Dist(2*centre+1-width) << shift / 2, shift, tiles[0], tiles[1:]}
}

// At returns the footprint's first cell for a ship at a position, which is within 4,096 units along both axes.
func (f *Footprint) At(p fixed.Pos) Cell { return cellAt(p, f.Offset, f.shift) }

// Toward is At for the end of a flight, which may be Outside.
func (f *Footprint) Toward(p fixed.Pos) Cell {
	if !OnPlanet(p) {
		return Outside
	}
	return f.At(p)
}

func cellAt(p fixed.Pos, offset fixed.Dist, shift uint8) Cell {
	x, y := Cell(p.X+offset)>>(shift&31), Cell(p.Y+offset)>>(shift&31)
	return (x/8*stripLength+y)*8 + x%8
}

// OnPlanet reports whether a flight may end at p.
func OnPlanet(p fixed.Pos) bool { return fixed.Pos{X: p.X >> 6, Y: p.Y >> 6}.LenSq() <= rim*rim }

// Map is the claimed cells.
type Map struct {
	vector  bool
	touched [mapBytes / lineBytes]byte // 1 where a claim may have begun
	bits    [mapBytes + stripLength + 8]byte
}

// NewMap returns a map on which nothing is claimed. With vector it uses AVX2, which the CPU must have.
func NewMap(vector bool) *Map {
	m := &Map{vector: vector}
	m.store(Outside, ^uint64(0), ^uint64(0))
	return m
}

func (m *Map) load(c Cell) (left, right uint64) {
	words := (*[stripLength + 8]byte)(m.bits[c/8%mapBytes:])
	return binary.LittleEndian.Uint64(words[:]), binary.LittleEndian.Uint64(words[stripLength:])
}

func (m *Map) store(c Cell, left, right uint64) {
	words := (*[stripLength + 8]byte)(m.bits[c/8%mapBytes:])
	binary.LittleEndian.PutUint64(words[:], left)
	binary.LittleEndian.PutUint64(words[stripLength:], right)
}

func (m *Map) touch(c Cell) { m.touched[c/8%mapBytes/lineBytes] = 1 }

// Clear frees every cell.
func (m *Map) Clear() {
	for line := 0; ; line++ {
		skipped := bytes.IndexByte(m.touched[line:], 1)
		if skipped < 0 {
			return
		}
		line += skipped
		m.touched[line] = 0
		*(*[lineBytes + 8]byte)(m.bits[line*lineBytes:]) = [lineBytes + 8]byte{}
		*(*[lineBytes + 8]byte)(m.bits[line*lineBytes+stripLength:]) = [lineBytes + 8]byte{}
	}
}

// Claim takes a ship's cells if they are all free, and reports whether they were.
func (m *Map) Claim(f *Footprint, c Cell) bool {
	if c == Outside || m.taken(&f.first, c) != 0 {
		return false
	}
	for i := range f.rest {
		if m.taken(&f.rest[i], c+f.rest[i].offset) != 0 {
			return false
		}
	}
	m.Take(f, c)
	return true
}

func (m *Map) taken(t *tile, c Cell) uint64 {
	left, right := m.load(c)
	return left&t.words[c%8][0] | right&t.words[c%8][1]
}

// Take takes a ship's cells, free or not. It reports whether any was free.
func (m *Map) Take(f *Footprint, c Cell) (anyFree bool) {
	free := m.take(&f.first, c)
	for i := range f.rest {
		free |= m.take(&f.rest[i], c+f.rest[i].offset)
	}
	return free != 0
}

func (m *Map) take(t *tile, c Cell) (free uint64) {
	left, right := m.load(c)
	m.store(c, left|t.words[c%8][0], right|t.words[c%8][1])
	m.touch(c)
	return t.words[c%8][0]&^left | t.words[c%8][1]&^right
}

func (m *Map) release(f *Footprint, c Cell) {
	left, right := m.load(c)
	m.store(c, left&^f.first.words[c%8][0], right&^f.first.words[c%8][1])
	for i := range f.rest {
		left, right := m.load(c + f.rest[i].offset)
		m.store(c+f.rest[i].offset, left&^f.rest[i].words[c%8][0], right&^f.rest[i].words[c%8][1])
	}
}
