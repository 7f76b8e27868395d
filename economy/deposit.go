package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Deposit is an ore field or a forest. It is a [bases.Source] of its nodes.
type Deposit struct {
	item  Item
	field *bases.Field
	hash  state.Cache
}

// Item returns [Ore] for an ore field and [Wood] for a forest.
func (d *Deposit) Item() Item { return d.item }

// Len returns the number of nodes.
func (d *Deposit) Len() int { return d.field.Len() }

// Get returns the node at i, and false if it is gone.
func (d *Deposit) Get(i bases.Index) (bases.Node, bool) { return d.field.Get(i) }

// Changes is [bases.Store.Changes] for the nodes.
func (d *Deposit) Changes(since bases.Mark, announce func(bases.Index)) bases.Mark {
	return d.field.Changes(since, announce)
}

// Centre returns the middle of the disc that holds the nodes.
func (d *Deposit) Centre() fixed.Pos { return d.field.Centre() }

// Radius returns the radius of that disc.
func (d *Deposit) Radius() fixed.Dist { return d.field.Radius() }

// has reports whether any ore, or any wood, is left.
func (g *Ground) has(item Item) bool {
	return slices.ContainsFunc(g.Deposits(), func(d *Deposit) bool { return d.item == item && d.Len() > 0 })
}

// nodeRef is a node, by its place among a planet's deposits.
type nodeRef struct {
	deposit uint8
	index   bases.Index
	at      fixed.Pos
}

// nearestNode finds the nearest node of the wanted items.
func (g *Ground) nearestNode(from fixed.Pos, wanted ...Item) (best nodeRef, found bool) {
	within := 4 * planet.Radius
	for _, item := range wanted {
		for number, d := range g.deposits {
			if d.item != item {
				continue
			}
			if i, ok := d.field.Nearest(from, within); ok {
				node, _ := d.Get(i)
				best, found, within = nodeRef{uint8(number), i, node.Pos}, true, node.Pos.Sub(from).Len()
			}
		}
	}
	return best, found
}

// nodeSearch is the last answer of nextNode. It is a cache: nodes only ever go, so the nearest
// stays the nearest for as long as it is there.
type nodeSearch struct {
	spent, next nodeRef
	found       bool
}

// nextNode finds the node of the same item that is nearest to a spent one. All the miners that
// shared that one ask at once, and share the search.
func (g *Ground) nextNode(spent nodeRef) (nodeRef, bool) {
	s := &g.search
	if _, there := g.deposits[s.next.deposit].Get(s.next.index); !there || !s.found || s.spent != spent {
		s.spent = spent
		s.next, s.found = g.nearestNode(spent.at, g.deposits[spent.deposit].item)
	}
	return s.next, s.found
}

// hasNodeIn reports whether ore or a tree stands in a cell.
func (g *Ground) hasNodeIn(c bases.Cell) bool {
	for _, d := range g.deposits {
		if !d.Centre().Within(c.Pos(), d.Radius()+bases.CellSize) {
			continue
		}
		for _, node := range d.field.All() {
			if bases.CellAt(node.Pos, 0) == c {
				return true
			}
		}
	}
	return false
}
