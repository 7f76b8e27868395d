package bases

import (
	"maps"
	"testing"

	"pgregory.net/rapid"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/state"
)

type sprite struct {
	base *Manager
	part Part
}

// spritePool counts the proxies that it fills and those that it had to make.
type spritePool struct {
	*Pool[*Manager, Part, sprite]
	filled int
	made   map[*sprite]bool
}

func newSpritePool(reach fixed.Dist) *spritePool {
	p := &spritePool{made: map[*sprite]bool{}}
	p.Pool = NewPool(func(s *sprite, m *Manager, part Part) {
		*s, p.made[s] = sprite{m, part}, true
		p.filled++
	}, func(s *sprite) { *s = sprite{} })
	p.Range = reach
	return p
}

func (p *spritePool) shown() map[sprite]bool {
	shown := map[sprite]bool{}
	for s := range p.All() {
		shown[*s] = true
	}
	return shown
}

func TestPoolAgreesWithAPlainModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		all := []*Manager{NewManager(3), NewManager(5), NewManager(PartSlots)}
		pool, viewer, listed := newSpritePool(150*fixed.Unit), fixed.Pos{}, all
		pool.Budget = rapid.IntRange(0, 9).Draw(t, "budget")
		base, saved := rapid.IntRange(0, 2), [3][]byte{}
		t.Repeat(map[string]func(*rapid.T){
			"add": func(t *rapid.T) {
				m := all[base.Draw(t, "base")]
				for range 5 {
					_, _ = m.Add(drawPart(t, m)) // a refusal changes nothing
				}
			},
			"remove": func(t *rapid.T) { m := all[base.Draw(t, "base")]; m.Remove(drawIndex(t, m)) },
			"alter": func(t *rapid.T) {
				m := all[base.Draw(t, "base")]
				m.Alter(drawIndex(t, m), 1, 7)
				other := drawIndex(t, m)
				for n := range rapid.IntRange(journalLength-3, journalLength+3).Draw(t, "more") {
					m.Alter(other, 0, fixed.Amount(n+1))
				}
			},
			"rewind": func(t *rapid.T) {
				b := base.Draw(t, "base")
				now := state.Save(all[b])
				if saved[b] != nil && state.Load(all[b], saved[b]) != nil {
					t.Fatal("a snapshot was refused")
				}
				saved[b] = now
			},
			"move": func(t *rapid.T) { viewer, listed = drawPos(t), all[base.Draw(t, "first"):] },
			"look": func(t *rapid.T) {
				want, hash := map[sprite]bool{}, state.HashAfresh(all[2])
				for _, m := range listed {
					for _, p := range m.All() {
						if viewer.Sub(m.Centre()).Len() <= pool.Range {
							want[sprite{m, p}] = true
						}
					}
				}
				for changed := true; changed; {
					before := pool.shown()
					pool.filled = 0
					changed = pool.Update(viewer, listed)
					if pool.Budget > 0 && pool.filled > pool.Budget || !changed && !maps.Equal(before, pool.shown()) {
						t.Fatalf("filled %d proxies on a budget of %d; changed: %v", pool.filled, pool.Budget, changed)
					}
				}
				if got := pool.shown(); !maps.Equal(got, want) || pool.Len() != len(want) {
					t.Fatalf("%d proxies show %v, want %v", pool.Len(), got, want)
				}
				if state.HashAfresh(all[2]) != hash {
					t.Fatal("looking changed the hash")
				}
			},
		})
	})
}

func TestPoolServesTheNearestFirstAndReusesProxies(t *testing.T) {
	west := block(t, NewManager(PartSlots), Cell{X: -20}, 3, 3, 1)
	east := block(t, NewManager(PartSlots), Cell{X: 20}, 3, 3, 1)
	all, pool := []*Manager{west, east}, newSpritePool(500*fixed.Unit)
	pool.Budget = 9
	pool.Update(fixed.At(50, 0), all)
	for s := range pool.All() {
		if s.base != east {
			t.Fatal("the farther base was served first")
		}
	}
	pool.Update(fixed.At(-400, 0), all)
	if pool.Len() != 9 || len(pool.made) != 9 {
		t.Errorf("%d proxies are in use of %d made, want the same 9", pool.Len(), len(pool.made))
	}
}

func TestPoolFillsOnlyWhatChangedAndAllocatesNothing(t *testing.T) {
	all, pool := []*Manager{block(t, NewManager(PartSlots), Cell{}, 10, 10, 4)}, newSpritePool(500*fixed.Unit)
	pool.Update(fixed.Pos{}, all)
	pool.filled = 0
	var hasher state.Hasher
	allocations := testing.AllocsPerRun(9, func() {
		all[0].Alter(200, 0, 50)
		hasher.Sum(all[0])
		pool.Update(fixed.Pos{}, all)
	})
	if pool.filled != 10 || allocations != 0 {
		t.Errorf("10 changes filled %d proxies, with %v allocations each", pool.filled, allocations)
	}
}
