package bases

import (
	"errors"
	"fmt"
	"iter"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/state"
)

// The reasons why a part cannot be added.
var (
	ErrPart    = errors.New("no such part")
	ErrReach   = errors.New("the cell is out of the base's reach")
	ErrOverlap = errors.New("the cell is taken")
	ErrSupport = errors.New("nothing supports the part there")
)

// maxParts is the number of cells within a base's reach.
const maxParts = (2*Span + 1) * (2*Span + 1) * Levels

// Manager holds the passive parts of one base. Every part in it stands: one that loses its support
// is removed in the same call.
type Manager struct {
	grid       grid
	sumX, sumY int32 // of the parts' cells

	origin Cell   // of the first part; it fixes the base's reach
	added  uint32 // the last serial given
	parts  Store[Part]
}

// NewManager returns an empty base with that many parts to an array, from 1 to 4,096.
// [PartSlots] is a good number.
func NewManager(slots int) *Manager {
	if slots < 1 || slots > 4096 {
		panic("bases: an array of parts has from 1 to 4,096 slots")
	}
	return &Manager{parts: Store[Part]{layout: Layout[Part]{Slots: slots, New: newPartColumns}}}
}

// Len returns the number of parts.
func (m *Manager) Len() int { return m.parts.Len() }

// Arrays returns the number of arrays.
func (m *Manager) Arrays() int { return m.parts.Arrays() }

// Get returns the part at i, and false if the slot is not in use.
func (m *Manager) Get(i Index) (Part, bool) {
	if columns, slot := m.columns(i); columns != nil {
		return columns.Get(slot), true
	}
	return Part{}, false
}

// All yields every part in order of index.
func (m *Manager) All() iter.Seq2[Index, Part] { return m.parts.All() }

// Changes is [Store.Changes] for the parts.
func (m *Manager) Changes(since Mark, announce func(Index)) Mark {
	return m.parts.Changes(since, announce)
}

// At returns the index of the part in a cell, and false if the cell is empty.
func (m *Manager) At(c Cell) (Index, bool) { return m.grid.at(c) }

// Centre returns the mean position of the parts, or zero if there are none.
func (m *Manager) Centre() fixed.Pos {
	count := int64(max(m.Len(), 1))
	return fixed.Pos{
		X: fixed.Dist(int64(m.sumX) * int64(CellSize) / count),
		Y: fixed.Dist(int64(m.sumY) * int64(CellSize) / count),
	}
}

// Radius returns zero: the centre alone decides which viewers get a base.
func (m *Manager) Radius() fixed.Dist { return 0 }

// Origin returns the cell of the first part that was added while the base was empty. The base
// reaches [Span] cells each way from there.
func (m *Manager) Origin() Cell { return m.origin }

// Reaches reports whether a cell is within the base's reach. An empty base reaches everywhere.
func (m *Manager) Reaches(c Cell) bool {
	return c.Z < Levels && c.chebyshev(Cell{}) <= worldEdge && (m.Len() == 0 || c.chebyshev(m.origin) <= Span)
}

// Check returns the error that [Manager.Add] would, and changes nothing.
func (m *Manager) Check(p Part) error {
	switch _, taken := m.At(p.Cell); {
	case !p.valid():
		return ErrPart
	case !m.Reaches(p.Cell):
		return ErrReach
	case taken:
		return ErrOverlap
	case m.support(p.Kind, p.Cell) == 0:
		return ErrSupport
	}
	return nil
}

func (p Part) valid() bool { return p.Kind <= Floor && p.Rotation < 4 && p.Health > 0 }

// Add builds a part, and works out its Integrity and Serial. The error is [ErrPart], [ErrReach],
// [ErrOverlap] or [ErrSupport].
func (m *Manager) Add(p Part) (Index, error) {
	if err := m.Check(p); err != nil {
		return 0, err
	}
	if m.Len() == 0 {
		m.origin, m.grid = p.Cell, grid{} //determinism:allow only the ground supports a first part, so Z is 0
	}
	m.added++
	p.Integrity, p.Serial = m.support(p.Kind, p.Cell), m.added
	i := m.parts.Add(p)
	m.enter(i, p.Cell)
	m.propagateIntegrity(change{p.Cell, p.Integrity})
	return i, nil
}

// Alter turns the part at i and sets its health. With no health left, the part is removed.
func (m *Manager) Alter(i Index, rotation uint8, health fixed.Amount) {
	if health <= 0 {
		m.Remove(i)
	} else if columns, slot := m.columns(i); columns != nil {
		columns.rotation[slot], columns.health[slot] = rotation%4, health
		m.parts.changed(i)
	}
}

// Remove takes away the part at i, and every part that cannot stand without it.
func (m *Manager) Remove(i Index) {
	if p, ok := m.Get(i); ok {
		m.drop(i, p.Cell)
		m.propagateIntegrity(change{p.Cell, p.Integrity})
	}
}

func (m *Manager) enter(i Index, c Cell) {
	m.grid.put(c, i)
	m.sumX += int32(c.X)
	m.sumY += int32(c.Y)
}

func (m *Manager) drop(i Index, c Cell) {
	m.parts.Remove(i)
	m.grid.clear(c)
	m.sumX -= int32(c.X)
	m.sumY -= int32(c.Y)
}

// Describe lists the base's state, and refuses a snapshot of a base that could not have been built.
func (m *Manager) Describe(v *state.Visitor) {
	state.Int(v, "origin_x", &m.origin.X)
	state.Int(v, "origin_y", &m.origin.Y)
	state.Int(v, "added", &m.added)
	m.parts.Describe(v)
	if v.Loading() {
		v.Fail(m.rebuild())
	}
}

func (m *Manager) rebuild() error {
	m.grid, m.sumX, m.sumY = grid{}, 0, 0
	if int(m.parts.end()) >= maxParts+m.parts.layout.Slots {
		return errArray
	}
	for i, p := range m.All() {
		if _, taken := m.At(p.Cell); taken || !p.valid() || !m.Reaches(p.Cell) {
			return fmt.Errorf("part %d cannot be at %v", i, p.Cell)
		}
		m.enter(i, p.Cell)
	}
	for i, p := range m.All() {
		if p.Integrity == 0 || p.Integrity != m.support(p.Kind, p.Cell) {
			return fmt.Errorf("part %d has not the integrity that its neighbours give it", i)
		}
	}
	return nil
}
