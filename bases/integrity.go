package bases

// FullIntegrity is the integrity of a foundation. Every other part has that of its best support,
// less a loss that depends on its kind.
const FullIntegrity = 100

// losses returns the integrity that a kind loses to the part under it and to one beside it.
func (k Kind) losses() (up, across int) {
	switch k {
	case Pillar:
		return 2, FullIntegrity
	case Wall:
		return 4, 25
	case Floor:
		return 5, 12
	case Foundation:
	}
	return FullIntegrity, FullIntegrity
}

// support returns the integrity that a part in c gets from its neighbours as they are now.
func (m *Manager) support(kind Kind, c Cell) uint8 {
	if onGround := c.Z == 0; onGround != (kind == Foundation) {
		return 0
	} else if onGround {
		return FullIntegrity
	}
	up, across := kind.losses()
	best := m.integrityAt(c.Below()) - up
	for _, side := range c.beside() {
		best = max(best, m.integrityAt(side)-across)
	}
	return uint8(max(best, 0))
}

func (m *Manager) integrityAt(c Cell) int {
	i, ok := m.At(c)
	if !ok {
		return 0
	}
	columns, slot := m.columns(i)
	return int(columns.integrity[slot])
}

// columns returns where a part is, or nil. Reading one column is several times as fast as Get.
func (m *Manager) columns(i Index) (*partColumns, int) {
	a, slot := m.parts.find(i)
	if a == nil {
		return nil, 0
	}
	columns, _ := a.columns.(*partColumns)
	return columns, slot
}

// change is a cell whose integrity has changed, with the greater of the old and the new.
type change struct {
	cell Cell
	most uint8
}

// propagateIntegrity passes on a change in one cell. It looks only at the neighbours of parts whose
// integrity changed. Every loss is positive, so there is one right answer whatever the order, and
// parts that hold only each other wear down to nothing within nine rounds.
func (m *Manager) propagateIntegrity(first change) {
	var room [32]change // enough for most changes, and on the stack
	for queue := append(room[:0], first); len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		sides := from.cell.beside()
		for _, c := range [...]Cell{sides[0], sides[1], sides[2], sides[3], from.cell.above()} {
			if i, ok := m.At(c); ok {
				queue = m.updateIntegrity(queue, i, c, from)
			}
		}
	}
}

// updateIntegrity appends the part at i, in c, to the changes if one beside or under it makes it change or fall.
func (m *Manager) updateIntegrity(changes []change, i Index, c Cell, from change) []change {
	columns, slot := m.columns(i)
	before := columns.integrity[slot]
	up, loss := columns.kind[slot].losses()
	if c.Z > from.cell.Z {
		loss = up
	}
	if int(from.most)-loss < int(before) {
		return changes // it has a better support
	}
	now := m.support(columns.kind[slot], c)
	switch now {
	case before:
		return changes
	case 0:
		m.drop(i, c)
	default:
		columns.integrity[slot] = now
		m.parts.changed(i)
	}
	return append(changes, change{c, max(before, now)})
}
