package bases

// grid finds the part in a cell. It is a cache: its box is larger in a base that has lost parts
// than in the same base freshly loaded, so no result may depend on the box.
type grid struct {
	low, high Cell     // corners of the box, both inside it; low.Z is 0
	slots     []uint16 // index plus one, or 0; levels are adjacent
}

func (g *grid) holds(c Cell) bool {
	return g.slots != nil && c.X >= g.low.X && c.X <= g.high.X && c.Y >= g.low.Y && c.Y <= g.high.Y && c.Z <= g.high.Z
}

// stack returns the levels at x and y, which must be inside the box.
func (g *grid) stack(x, y int16) []uint16 {
	levels := int(g.high.Z) + 1
	start := (int(y-g.low.Y)*int(g.high.X-g.low.X+1) + int(x-g.low.X)) * levels
	return g.slots[start : start+levels]
}

func (g *grid) at(c Cell) (Index, bool) {
	if !g.holds(c) {
		return 0, false
	}
	slot := g.stack(c.X, c.Y)[c.Z]
	return Index(slot) - 1, slot != 0
}

func (g *grid) put(c Cell, i Index) {
	if !g.holds(c) {
		g.grow(c)
	}
	g.stack(c.X, c.Y)[c.Z] = uint16(i + 1)
}

func (g *grid) clear(c Cell) { g.stack(c.X, c.Y)[c.Z] = 0 }

// grow makes the box just large enough for c: spare room would cost every base memory for good,
// and a box can grow only a hundred times or so.
func (g *grid) grow(c Cell) {
	old := *g
	if old.slots == nil {
		g.low, g.high = c, c
	}
	g.low = Cell{min(g.low.X, c.X), min(g.low.Y, c.Y), 0}
	g.high = Cell{max(g.high.X, c.X), max(g.high.Y, c.Y), max(g.high.Z, c.Z)}
	g.slots = make([]uint16, int(g.high.X-g.low.X+1)*int(g.high.Y-g.low.Y+1)*int(g.high.Z+1))
	if old.slots == nil {
		return
	}
	for y := old.low.Y; y <= old.high.Y; y++ {
		for x := old.low.X; x <= old.high.X; x++ {
			copy(g.stack(x, y), old.stack(x, y))
		}
	}
}
