package bases

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/state"
)

// plainBase is the model: a map of parts whose integrity is worked out from nothing each time.
type plainBase map[Cell]Part

func (b plainBase) propagateIntegrity() {
	loss := map[Kind][2]int{Pillar: {2, 100}, Wall: {4, 25}, Floor: {5, 12}}
	integrity := map[Cell]int{}
	for again := true; again; {
		again = false
		for c, p := range b {
			best := 0
			if p.Kind == Foundation && c.Z == 0 {
				best = 100
			} else if p.Kind != Foundation && c.Z > 0 {
				best = integrity[Cell{c.X, c.Y, c.Z - 1}] - loss[p.Kind][0]
				for _, way := range [][2]int16{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					best = max(best, integrity[Cell{c.X + way[0], c.Y + way[1], c.Z}]-loss[p.Kind][1])
				}
			}
			if best > integrity[c] {
				integrity[c], again = best, true
			}
		}
	}
	for c, p := range b {
		p.Integrity = uint8(integrity[c])
		if b[c] = p; p.Integrity == 0 {
			delete(b, c)
		}
	}
}

// sorted lists the parts in the order that searches promise.
func (b plainBase) sorted() []Part {
	return slices.SortedFunc(maps.Values(b), func(p, q Part) int {
		return cmp.Or(cmp.Compare(p.Cell.Y, q.Cell.Y), cmp.Compare(p.Cell.X, q.Cell.X), cmp.Compare(q.Cell.Z, p.Cell.Z))
	})
}

// drawPart mostly draws parts that touch the base, so that it grows towers and overhangs.
func drawPart(t *rapid.T, m *Manager) Part {
	p := Part{Health: 100, Rotation: rapid.Uint8Max(3).Draw(t, "rotation")}
	if m.Len() == 0 || rapid.IntRange(0, 5).Draw(t, "apart") == 0 {
		p.Cell = Cell{X: rapid.Int16Range(-4, 4).Draw(t, "x"), Y: rapid.Int16Range(-4, 4).Draw(t, "y")}
		return p
	}
	next, _ := m.Get(drawIndex(t, m))
	sides := next.Cell.beside()
	p.Cell = rapid.SampledFrom(append(sides[:], next.Cell.above(), next.Cell.above())).Draw(t, "cell")
	p.Kind = rapid.SampledFrom([]Kind{Floor, Wall, Pillar, Foundation}).Draw(t, "kind")
	return p
}

func drawIndex(t *rapid.T, m *Manager) Index {
	if m.Len() == 0 {
		t.Skip("the base is empty")
	}
	all := slices.Sorted(maps.Keys(maps.Collect(m.All())))
	slices.Reverse(all) // rapid favours the first, and the newest parts are the highest
	return rapid.SampledFrom(all).Draw(t, "index")
}

func drawPos(t *rapid.T) fixed.Pos {
	// Multiples of half a cell, so that ties are common.
	return fixed.At(10*rapid.Int32Range(-20, 20).Draw(t, "x"), 10*rapid.Int32Range(-20, 20).Draw(t, "y"))
}

func TestManagerAgreesWithAPlainModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const slots = 7
		m, model, serial := NewManager(slots), plainBase{}, uint32(0)
		add := func(t *rapid.T) {
			p := drawPart(t, m)
			_, taken := model[p.Cell]
			want := ErrOverlap
			if !taken {
				p.Serial = serial + 1
				model[p.Cell] = p
				model.propagateIntegrity()
				if _, stands := model[p.Cell]; stands {
					want, serial = nil, serial+1
				} else {
					want = ErrSupport
				}
			}
			arrays, full := m.Arrays(), m.Len() == m.Arrays()*slots
			if _, err := m.Add(p); !errors.Is(err, want) {
				t.Fatalf("Add(%v) = %v, want %v", p, err, want)
			}
			if opened := m.Arrays() > arrays; opened != (full && want == nil) {
				t.Fatalf("opened an array: %v; the others were full: %v", opened, full)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				for range 8 {
					add(t)
				}
			},
			"alter": func(t *rapid.T) {
				i := drawIndex(t, m)
				p, _ := m.Get(i)
				p.Rotation, p.Health = (p.Rotation+1)%4, p.Health-60
				m.Alter(i, p.Rotation, p.Health)
				if model[p.Cell] = p; p.Health <= 0 {
					delete(model, p.Cell)
				}
			},
			"remove": func(t *rapid.T) {
				if len(model) == 0 {
					t.Skip("the base is empty")
				}
				c := rapid.SampledFrom(model.sorted()).Draw(t, "part").Cell
				i, _ := m.At(c)
				m.Remove(i)
				delete(model, c)
			},
			"restore": func(t *rapid.T) {
				want, snapshot := state.Hash(m), state.Save(m)
				m = NewManager(slots)
				if err := state.Load(m, snapshot); err != nil || state.Hash(m) != want {
					t.Fatalf("the restored base has another hash; error: %v", err)
				}
			},
			"search": func(t *rapid.T) { checkSearches(t, m, model) },
			"":       func(t *rapid.T) { model.propagateIntegrity(); checkSame(t, m, model) },
		})
	})
}

func checkSame(t *rapid.T, m *Manager, model plainBase) {
	got, arrays := plainBase{}, map[int]bool{}
	var x, y int64
	for i, p := range m.All() {
		got[p.Cell], arrays[int(i)/m.parts.layout.Slots] = p, true
		x, y = x+int64(p.Cell.Pos().X), y+int64(p.Cell.Pos().Y)
	}
	if !maps.Equal(got, model) || m.Len() != len(model) || m.Arrays() != len(arrays) {
		t.Fatalf("%d parts in %d arrays:\n%v\nwant %d arrays of\n%v", m.Len(), m.Arrays(), got, len(arrays), model)
	}
	n := int64(max(len(model), 1))
	if want := (fixed.Pos{X: fixed.Dist(x / n), Y: fixed.Dist(y / n)}); m.Centre() != want {
		t.Fatalf("centre %v, want %v", m.Centre(), want)
	}
	if state.Hash(m) != state.HashAfresh(m) {
		t.Fatal("a changed array kept its old hash")
	}
}

func checkSearches(t *rapid.T, m *Manager, model plainBase) {
	from, reach := drawPos(t), 10*fixed.Unit*fixed.Dist(30-rapid.Int32Range(0, 30).Draw(t, "reach"))
	usable := func(_ Index, p Part) bool { return p.Serial%3 != 0 }
	var nearest Part
	var around []Part
	for _, p := range model.sorted() {
		way := p.Cell.Pos().Sub(from)
		if usable(0, p) && from.Within(p.Cell.Pos(), reach) &&
			(nearest == Part{} || way.LenSq() < nearest.Cell.Pos().Sub(from).LenSq()) {
			nearest = p
		}
		if max(way.X, -way.X, way.Y, -way.Y) <= reach {
			around = append(around, p)
		}
	}
	var got Part
	if i, ok := m.Nearest(from, reach, usable); ok {
		got, _ = m.Get(i)
	}
	if got != nearest {
		t.Fatalf("nearest to %v within %v is %v, want %v", from, reach, got, nearest)
	}
	var visited []Part
	m.Around(from, reach, func(_ Index, p Part) { visited = append(visited, p) })
	if !slices.Equal(visited, around) {
		t.Fatalf("around %v within %v are %v, want %v", from, reach, visited, around)
	}
}

func mustAdd(t testing.TB, m *Manager, kind Kind, c Cell) Index {
	t.Helper()
	i, err := m.Add(Part{Kind: kind, Cell: c, Health: 100})
	if err != nil {
		t.Fatalf("adding at %v: %v", c, err)
	}
	return i
}

// block fills a base with foundations under walls.
func block(t testing.TB, m *Manager, corner Cell, width, depth int16, levels uint8) *Manager {
	t.Helper()
	for z := range levels {
		for y := range depth {
			for x := range width {
				mustAdd(t, m, Kind(min(z, 1))*Wall, Cell{corner.X + x, corner.Y + y, z})
			}
		}
	}
	return m
}

func TestAnArrayHolds170Parts(t *testing.T) {
	m := block(t, NewManager(PartSlots), Cell{}, 10, 1, 17)
	if m.Len() != 170 || m.Arrays() != 1 {
		t.Fatalf("%d parts in %d arrays", m.Len(), m.Arrays())
	}
	i := mustAdd(t, m, Foundation, Cell{Y: 1})
	if m.Arrays() != 2 {
		t.Errorf("171 parts are in %d arrays", m.Arrays())
	}
	if m.Remove(i); m.Arrays() != 1 {
		t.Error("the empty array was kept")
	}
}

func TestAddRefuses(t *testing.T) {
	m := block(t, NewManager(PartSlots), Cell{}, 1, 1, 25)
	for _, c := range []struct {
		part Part
		want error
	}{
		{Part{Kind: Floor + 1, Cell: Cell{X: 1}, Health: 1}, ErrPart},
		{Part{Cell: Cell{X: 1}}, ErrPart},
		{Part{Cell: Cell{X: 1}, Health: 1, Rotation: 4}, ErrPart},
		{Part{Cell: Cell{X: Span + 1}, Health: 1}, ErrReach},
		{Part{Kind: Pillar, Cell: Cell{Z: Levels}, Health: 1}, ErrReach},
		{Part{Kind: Wall, Cell: Cell{Z: 25}, Health: 1}, ErrSupport},
		{Part{Kind: Pillar, Cell: Cell{X: 1, Z: 1}, Health: 1}, ErrSupport},
	} {
		if _, err := m.Add(c.part); !errors.Is(err, c.want) {
			t.Errorf("Add(%v) = %v, want %v", c.part, err, c.want)
		}
	}
}

func TestOnlyAffectedPartsAreLookedAt(t *testing.T) {
	m := block(t, NewManager(PartSlots), Cell{}, 13, 13, 10)
	// A part that is looked at again would have this wrong integrity put right.
	const wrong = 7
	far := func(p Part) bool { return p.Cell.chebyshev(Cell{X: 6, Y: 6}) > 1 }
	for i, p := range m.All() {
		if far(p) {
			p.Integrity = wrong
			m.parts.Set(i, p)
		}
	}
	i, _ := m.At(Cell{6, 6, 0})
	m.Remove(i)
	if got := m.integrityAt(Cell{6, 6, 1}); got != 96-25 {
		t.Errorf("the wall above hangs on its neighbours with integrity %d", got)
	}
	for _, p := range m.All() {
		if far(p) && p.Integrity != wrong {
			t.Fatalf("the part at %v was looked at", p.Cell)
		}
	}
}

func TestPartsThatHoldOnlyEachOtherFall(t *testing.T) {
	m := NewManager(PartSlots)
	foundation := mustAdd(t, m, Foundation, Cell{})
	for _, c := range []Cell{{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}, {1, 1, 2}} {
		mustAdd(t, m, Floor, c)
	}
	if m.Remove(foundation); m.Len() != 0 || m.Arrays() != 0 {
		t.Errorf("%d parts float in %d arrays", m.Len(), m.Arrays())
	}
}

func TestLoadRefusesABaseThatCannotStand(t *testing.T) {
	for name, spoil := range map[string]func(*Part){
		"floating":     func(p *Part) { p.Cell.Z += 2 },
		"overlapping":  func(p *Part) { p.Cell.X-- },
		"out of reach": func(p *Part) { p.Cell.X = 32767 },
		"unknown kind": func(p *Part) { p.Kind = 200 },
		"dead":         func(p *Part) { p.Health = 0 },
		"too strong":   func(p *Part) { p.Integrity++ },
	} {
		m := block(t, NewManager(PartSlots), Cell{}, 2, 1, 2)
		p, _ := m.Get(3)
		spoil(&p)
		m.parts.Set(3, p)
		if err := state.Load(NewManager(PartSlots), state.Save(m)); !errors.Is(err, state.ErrBadSnapshot) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func FuzzLoadManager(f *testing.F) {
	f.Add(state.Save(block(f, NewManager(5), Cell{}, 2, 2, 3)))
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		m := NewManager(5)
		if state.Load(m, snapshot) != nil {
			return
		}
		for i := range m.All() {
			m.Nearest(fixed.Pos{}, 1000*fixed.Unit, func(Index, Part) bool { return false })
			m.Remove(i)
		}
		if m.Len() != 0 {
			t.Errorf("%d parts are left", m.Len())
		}
	})
}
