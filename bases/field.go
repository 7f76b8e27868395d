package bases

import (
	"errors"
	"iter"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// How many nodes an array holds.
const (
	OreSlots  = 340
	TreeSlots = 500
)

// Node is an ore node or a tree.
type Node struct {
	Pos  fixed.Pos
	Left int32 // how much can still be taken
}

// Scatter places nodes at random in a disc.
type Scatter struct {
	Seed   uint64
	At     fixed.Pos
	Radius fixed.Dist
	Count  int
	Amount int32 // in each node; positive
}

func (s *Scatter) node(i Index) Node {
	dice := rng.Quality(rng.Seed(s.Seed, uint64(i)))
	return Node{Pos: s.At.Add(rng.InDisc(&dice, s.Radius)), Left: s.Amount}
}

// Field is an ore field or a forest. Its [Scatter] is no part of its state: load a snapshot into a
// field made from the same one.
type Field struct {
	nodes   Store[Node]
	scatter Scatter
}

// NewOre returns an ore field, which stores every node.
func NewOre(s Scatter) *Field {
	return newField(s, Layout[Node]{Slots: OreSlots, New: func(_ Index, slots int) Columns[Node] {
		return &oreColumns{make([]fixed.Dist, slots), make([]fixed.Dist, slots), make([]int32, slots)}
	}})
}

// NewForest returns a forest. Its trees are worked out from the seed when asked for, so it stores
// only those that are partly cut, beside the bit that says whether a slot is in use.
func NewForest(s Scatter) *Field {
	return newField(s, Layout[Node]{Slots: TreeSlots, New: func(first Index, _ int) Columns[Node] {
		return &treeColumns{scatter: &s, first: first}
	}})
}

func newField(s Scatter, layout Layout[Node]) *Field {
	f := &Field{nodes: Store[Node]{layout: layout}, scatter: s}
	for i := range Index(s.Count) {
		f.nodes.Add(s.node(i))
	}
	return f
}

// Len returns the number of nodes.
func (f *Field) Len() int { return f.nodes.Len() }

// Arrays returns the number of arrays.
func (f *Field) Arrays() int { return f.nodes.Arrays() }

// Get returns the node at i, and false if it is gone.
func (f *Field) Get(i Index) (Node, bool) { return f.nodes.Get(i) }

// All yields every node in order of index.
func (f *Field) All() iter.Seq2[Index, Node] { return f.nodes.All() }

// Changes is [Store.Changes] for the nodes.
func (f *Field) Changes(since Mark, announce func(Index)) Mark {
	return f.nodes.Changes(since, announce)
}

// Centre returns the middle of the disc that holds the nodes.
func (f *Field) Centre() fixed.Pos { return f.scatter.At }

// Radius returns the radius of that disc.
func (f *Field) Radius() fixed.Dist { return f.scatter.Radius }

// Take takes up to amount from the node at i and returns how much it got. An empty node is removed.
func (f *Field) Take(i Index, amount int32) int32 {
	n, _ := f.Get(i)
	amount = min(max(amount, 0), n.Left)
	if n.Left -= amount; n.Left == 0 {
		f.nodes.Remove(i)
	} else {
		f.nodes.Set(i, n)
	}
	return amount
}

// Nearest returns the nearest node within a distance: of several as near, the first.
func (f *Field) Nearest(from fixed.Pos, within fixed.Dist) (Index, bool) {
	if from.Sub(f.Centre()).Len()-f.Radius() > within {
		return 0, false
	}
	found, best := Index(-1), int64(within)*int64(within)+1
	for i, n := range f.All() {
		if far := n.Pos.Sub(from).LenSq(); far < best {
			found, best = i, far
		}
	}
	return found, found >= 0
}

var errNode = errors.New("a node is not one of the field's")

// Describe lists the field's state, and refuses a snapshot with nodes that were never scattered.
func (f *Field) Describe(v *state.Visitor) {
	f.nodes.Describe(v)
	if !v.Loading() {
		return
	}
	if int(f.nodes.end())-f.nodes.layout.Slots >= f.scatter.Count {
		v.Fail(errArray)
	}
	for i, n := range f.All() {
		if int(i) >= f.scatter.Count || n.Left < 1 || n.Left > f.scatter.Amount || n.Pos != f.scatter.node(i).Pos {
			v.Fail(errNode)
		}
	}
}

type oreColumns struct {
	x, y []fixed.Dist
	left []int32
}

func (c *oreColumns) Get(slot int) Node {
	return Node{Pos: fixed.Pos{X: c.x[slot], Y: c.y[slot]}, Left: c.left[slot]}
}

func (c *oreColumns) Set(slot int, n Node) {
	c.x[slot], c.y[slot], c.left[slot] = n.Pos.X, n.Pos.Y, n.Left
}

func (c *oreColumns) Describe(v *state.Visitor) {
	state.Array(v, "x", c.x)
	state.Array(v, "y", c.y)
	state.Array(v, "left", c.left)
}

// treeColumns has a row for each tree that is partly cut, in order of slot.
type treeColumns struct {
	scatter *Scatter
	first   Index
	slot    []uint16
	left    []int32
}

func (c *treeColumns) Get(slot int) Node {
	n := c.scatter.node(c.first + Index(slot))
	if row, cut := slices.BinarySearch(c.slot, uint16(slot)); cut {
		n.Left = c.left[row]
	}
	return n
}

func (c *treeColumns) Set(slot int, n Node) {
	row, stored := slices.BinarySearch(c.slot, uint16(slot))
	switch cut := n.Left != 0 && n.Left != c.scatter.Amount; {
	case cut && stored:
		c.left[row] = n.Left
	case cut:
		c.slot, c.left = slices.Insert(c.slot, row, uint16(slot)), slices.Insert(c.left, row, n.Left)
	case stored:
		c.slot, c.left = slices.Delete(c.slot, row, row+1), slices.Delete(c.left, row, row+1)
	}
}

func (c *treeColumns) Describe(v *state.Visitor) {
	v.Key("slot")
	state.Column(v, "slot", &c.slot)
	state.Column(v, "left", &c.left)
	if v.Loading() && (len(c.slot) != len(c.left) || !slices.IsSorted(c.slot)) {
		v.Fail(errNode)
	}
}
