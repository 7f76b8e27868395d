package bases_test

import (
	"fmt"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/state"
)

func ExampleManager() {
	base := bases.NewManager(bases.PartSlots)
	build := func(kind bases.Kind, x int16, z uint8) bases.Index {
		i, err := base.Add(bases.Part{Kind: kind, Cell: bases.Cell{X: x, Z: z}, Health: 100 * fixed.Point})
		if err != nil {
			fmt.Println(err)
		}
		return i
	}
	build(bases.Foundation, 0, 0)
	pillar := build(bases.Pillar, 0, 1)
	balcony, _ := base.Get(build(bases.Floor, 1, 1))
	fmt.Println("integrity", balcony.Integrity)
	build(bases.Floor, 5, 1)

	base.Remove(pillar)
	fmt.Println(base.Len(), "part stands")
	// Output:
	// integrity 86
	// nothing supports the part there
	// 1 part stands
}

func ExamplePool() {
	forest := bases.NewForest(bases.Scatter{Seed: 1, Radius: 300 * fixed.Unit, Count: 1200, Amount: 10})
	forests := []*bases.Field{forest}

	type sprite struct{ at fixed.Pos }
	pool := bases.NewPool(func(s *sprite, _ *bases.Field, tree bases.Node) { s.at = tree.Pos }, nil)
	pool.Range = 1000 * fixed.Unit

	pool.Update(fixed.At(0, 0), forests)
	fmt.Println(pool.Len())
	forest.Take(7, 10)
	pool.Update(fixed.At(0, 0), forests)
	fmt.Println(pool.Len())
	pool.Update(fixed.At(3000, 0), forests)
	fmt.Println(pool.Len())
	// Output:
	// 1200
	// 1199
	// 0
}

// crops packs a game's own kind of thing: the ripeness of a plant.
type crops []uint8

func (c crops) Get(slot int) uint8           { return c[slot] }
func (c crops) Set(slot int, ripeness uint8) { c[slot] = ripeness }
func (c crops) Describe(v *state.Visitor)    { state.Array(v, "ripeness", c) }

func ExampleStore() {
	farm := bases.NewStore(bases.Layout[uint8]{
		Slots: 100,
		New:   func(_ bases.Index, slots int) bases.Columns[uint8] { return make(crops, slots) },
	})
	for range 250 {
		farm.Add(1)
	}
	fmt.Println(farm.Arrays(), "arrays")

	mark := farm.Changes(bases.Mark{}, func(bases.Index) {})
	farm.Set(142, 9)
	farm.Changes(mark, func(i bases.Index) { fmt.Println("changed:", i) })
	// Output:
	// 3 arrays
	// changed: 142
}
