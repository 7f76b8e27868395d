package bases

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
)

// Near reports whether any part could be within a distance of a position. It costs a few
// comparisons. It can give false positives, which may differ between peers, so use it only to skip
// work.
func (m *Manager) Near(at fixed.Pos, within fixed.Dist) bool {
	return m.Len() > 0 && at.Within(m.closest(at), within)
}

// closest returns the point of the grid's box that is nearest to a position.
func (m *Manager) closest(to fixed.Pos) fixed.Pos {
	low, high := m.grid.low.Pos(), m.grid.high.Pos()
	return fixed.Pos{X: min(max(to.X, low.X), high.X), Y: min(max(to.Y, low.Y), high.Y)}
}

// Nearest returns the nearest usable part within a distance, seen from above. Of parts as near, it
// takes the one with the lowest Y, then the lowest X, then the highest level. usable must change
// nothing.
func (m *Manager) Nearest(from fixed.Pos, within fixed.Dist, usable func(Index, Part) bool) (Index, bool) {
	if !m.Near(from, within) {
		return 0, false
	}
	var (
		g       = &m.grid
		closest = m.closest(from)
		start   = CellAt(closest, 0)
		best    = int64(within) * int64(within)
		found   = Index(-1)
		foundAt Cell
	)
	consider := func(x, y int16) {
		c := Cell{X: x, Y: y}
		far := c.Pos().Sub(from).LenSq()
		if far > best || !g.holds(c) || far == best && found >= 0 && (y > foundAt.Y || y == foundAt.Y && x > foundAt.X) {
			return
		}
		if i, ok := m.topmost(c, usable); ok {
			best, found, foundAt = far, i, c
		}
	}
	consider(start.X, start.Y)
	for ring := range int16(max(start.chebyshev(g.low), start.chebyshev(g.high))) {
		// The box is convex, so the way from its closest point to a part adds at least its own
		// square to the square of the distance.
		gap := int64(ring)*int64(CellSize) + int64(CellSize)/2
		if closest.Sub(from).LenSq()+gap*gap > best {
			break
		}
		for r, n := ring+1, -ring-1; n < r; n++ {
			consider(start.X+n, start.Y-r)
			consider(start.X+r, start.Y+n)
			consider(start.X-n, start.Y+r)
			consider(start.X-r, start.Y-n)
		}
	}
	return found, found >= 0
}

func (m *Manager) topmost(c Cell, usable func(Index, Part) bool) (Index, bool) {
	stack := m.grid.stack(c.X, c.Y)
	for z := len(stack) - 1; z >= 0; z-- {
		if i := Index(stack[z]) - 1; i >= 0 {
			if columns, slot := m.columns(i); usable(i, columns.Get(slot)) {
				return i, true
			}
		}
	}
	return 0, false
}

// Tops visits each stack of parts from the top down, until visit returns true. It reads only what a gun must know of a part,
// which is several times as fast as [Manager.Around]. visit must change nothing.
func (m *Manager) Tops(visit func(i Index, serial uint32, at fixed.Pos, health fixed.Amount) bool) {
	for g, y := &m.grid, m.grid.low.Y; y <= g.high.Y && m.Len() > 0; y++ {
		for x := g.low.X; x <= g.high.X; x++ {
			for _, held := range slices.Backward(g.stack(x, y)) {
				if i := Index(held) - 1; i >= 0 {
					if c, slot := m.columns(i); visit(i, c.serial[slot], Cell{X: x, Y: y}.Pos(), c.health[slot]) {
						break
					}
				}
			}
		}
	}
}

// Around visits the parts in the square that reaches that far each way from a position, by Y, then
// X, then from the top down. visit may alter and remove parts; those that fall are not visited.
func (m *Manager) Around(at fixed.Pos, reach fixed.Dist, visit func(Index, Part)) {
	if m.Len() == 0 {
		return
	}
	g, corner := &m.grid, fixed.Pos{X: reach, Y: reach}
	low, high := CellAt(at.Sub(corner), 0), CellAt(at.Add(corner), 0)
	for y := max(low.Y, g.low.Y); y <= min(high.Y, g.high.Y); y++ {
		for x := max(low.X, g.low.X); x <= min(high.X, g.high.X); x++ {
			c := Cell{X: x, Y: y}
			if way := c.Pos().Sub(at); max(way.X, -way.X, way.Y, -way.Y) <= reach {
				m.topmost(c, func(i Index, p Part) bool {
					visit(i, p)
					return false
				})
			}
		}
	}
}
