package bases

import (
	"fmt"

	"github.com/starstep-engine/starstep/fixed"
)

// The grid that parts stand on.
const (
	CellSize = 20 * fixed.Unit // the side of a cell
	Levels   = 32              // how many cells lie above each other
	Span     = 15              // how many cells a base reaches each way from its first part

	worldEdge = 30_000 // in cells: far enough inside int16 that a neighbour never wraps
)

// Cell is a place for one part. The cell (0, 0) is centred on the position (0, 0), and Z counts
// levels from the ground.
type Cell struct {
	X, Y int16
	Z    uint8
}

// CellAt returns the cell that holds a position, at level z.
func CellAt(at fixed.Pos, z uint8) Cell { return Cell{nearestCell(at.X), nearestCell(at.Y), z} }

func nearestCell(d fixed.Dist) int16 {
	// Counting from the edge makes the division round down on both sides of zero.
	fromEdge := (int64(d) + int64(CellSize)/2 + worldEdge*int64(CellSize)) / int64(CellSize)
	return int16(min(max(fromEdge, 0), 2*worldEdge) - worldEdge)
}

// Pos returns the middle of the cell, seen from above.
func (c Cell) Pos() fixed.Pos {
	return fixed.Pos{X: fixed.Dist(c.X) * CellSize, Y: fixed.Dist(c.Y) * CellSize}
}

// Below returns the cell under c. Nothing is ever found under the ground.
func (c Cell) Below() Cell { return Cell{c.X, c.Y, c.Z - 1} }

// String gives c as commands write it.
func (c Cell) String() string { return fmt.Sprintf("[%d, %d, %d]", c.X, c.Y, c.Z) }

func (c Cell) above() Cell { return Cell{c.X, c.Y, c.Z + 1} }

func (c Cell) beside() [4]Cell {
	return [4]Cell{{c.X - 1, c.Y, c.Z}, {c.X + 1, c.Y, c.Z}, {c.X, c.Y - 1, c.Z}, {c.X, c.Y + 1, c.Z}}
}

// chebyshev returns how many cells lie from c to d along the longer axis, levels aside.
func (c Cell) chebyshev(d Cell) int {
	x, y := int(c.X)-int(d.X), int(c.Y)-int(d.Y)
	return max(x, -x, y, -y)
}
