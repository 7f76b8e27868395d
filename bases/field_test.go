package bases

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/state"
)

func scatter(count int) Scatter {
	return Scatter{Seed: 3, At: fixed.At(50, -20), Radius: 100 * fixed.Unit, Count: count, Amount: 5}
}

func TestNodesToAnArray(t *testing.T) {
	if ore, trees := NewOre(scatter(5000)).Arrays(), NewForest(scatter(5000)).Arrays(); ore != 15 || trees != 10 {
		t.Errorf("5,000 nodes are %d arrays of ore and %d of trees, want 15 and 10", ore, trees)
	}
}

func TestOnlyCutTreesAreStored(t *testing.T) {
	forest := NewForest(scatter(5000))
	whole := len(state.Save(forest))
	if whole > 5000/4 {
		t.Errorf("5,000 whole trees take %d bytes", whole)
	}
	if forest.Take(700, 1); len(state.Save(forest)) <= whole {
		t.Error("a cut tree is not stored")
	}
	if forest.Take(700, 9); len(state.Save(forest)) != whole {
		t.Error("a felled tree is still stored")
	}
}

func TestFieldsAgreeWithAPlainModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		newField := rapid.SampledFrom([]func(Scatter) *Field{NewOre, NewForest}).Draw(t, "kind")
		f := newField(scatter(510))
		model := maps.Collect(f.All())
		for range 8 {
			first := Index(rapid.IntRange(-1, 510).Draw(t, "first"))
			amount := rapid.Int32Range(0, 6).Draw(t, "amount")
			for i := range Index(rapid.IntRange(1, 400).Draw(t, "count")) {
				n := model[first+i]
				want := min(amount, n.Left)
				if got := f.Take(first+i, amount); got != want {
					t.Fatalf("took %d, want %d", got, want)
				}
				n.Left -= want
				if model[first+i] = n; n.Left == 0 {
					delete(model, first+i)
				}
			}
			restored := newField(scatter(510))
			if err := state.Load(restored, state.Save(f)); err != nil || state.Hash(restored) != state.Hash(f) {
				t.Fatalf("the restored field has another hash; error: %v", err)
			}
			if !maps.Equal(maps.Collect(restored.All()), model) {
				t.Fatal("the nodes differ from the model's")
			}
		}
		from, want := drawPos(t), Index(-1)
		for _, i := range slices.Sorted(maps.Keys(model)) {
			if at := model[i].Pos; from.Within(at, 90*fixed.Unit) &&
				(want < 0 || at.Sub(from).LenSq() < model[want].Pos.Sub(from).LenSq()) {
				want = i
			}
		}
		if got, ok := f.Nearest(from, 90*fixed.Unit); ok != (want >= 0) || ok && got != want {
			t.Fatalf("nearest is %d (%v), want %d", got, ok, want)
		}
	})
}

func TestLoadRefusesAnotherField(t *testing.T) {
	moved, richer := scatter(10), scatter(10)
	moved.Seed++
	richer.Amount++
	for _, other := range []Scatter{moved, richer, scatter(11), scatter(1000)} {
		if err := state.Load(NewOre(scatter(10)), state.Save(NewOre(other))); !errors.Is(err, state.ErrBadSnapshot) {
			t.Errorf("%+v: %v", other, err)
		}
	}
}

func FuzzLoadForest(f *testing.F) {
	forest := NewForest(scatter(510))
	forest.Take(3, 1)
	forest.Take(505, 2)
	f.Add(state.Save(forest))
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		forest := NewForest(scatter(510))
		if state.Load(forest, snapshot) != nil {
			return
		}
		for i, n := range forest.All() {
			forest.Take(i, n.Left)
		}
		if forest.Len() != 0 {
			t.Errorf("%d trees are left", forest.Len())
		}
	})
}
