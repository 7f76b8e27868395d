package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// Craft is the command to add to a station's queue. The base must have the materials for one when
// the command is given, and each is paid for when work on it begins. A Count of 0 empties the queue
// instead, and puts the materials in hand back.
type Craft struct {
	Planet  int
	Cell    bases.Cell // of the station
	Product string     // a [Recipe]'s name
	Count   int32
}

// Name implements [galaxy.Command].
func (*Craft) Name() string { return "craft" }

// Fields implements [galaxy.Command].
func (c *Craft) Fields(f *galaxy.Fields) {
	f.Optional("product")
	f.Planet("planet", &c.Planet)
	cellField(f, &c.Cell)
	f.Text("product", &c.Product)
	galaxy.Int(f, "count", &c.Count, 0, maxQueue)
}

// Check says why the command would be refused now, or returns nil. It changes nothing.
func (c *Craft) Check(game *galaxy.Galaxy, by planet.Faction) error {
	g := At(game, c.Planet)
	b, part, err := g.ownPart(by, c.Cell)
	switch {
	case err != nil:
		return err
	case part.kind != Station:
		return refuse(ErrNoPart, "a %s is no station", partName(part.kind))
	case c.Count == 0:
		return nil
	case c.Count < 0 || int(c.Count) > maxQueue-len(b.machineAt(c.Cell).Queue):
		return refuse(ErrLimit, "a station's queue holds %d", maxQueue)
	}
	product, ok := g.catalogue.product(c.Product)
	if !ok {
		var known []string
		for _, r := range g.catalogue.recipes {
			known = append(known, r.Name)
		}
		return refuse(ErrProduct, "there is no recipe for %q, only for %q", c.Product, known)
	}
	return afford(b.stock(), g.catalogue.recipes[product].Cost)
}

// Apply implements [galaxy.Command].
func (c *Craft) Apply(game *galaxy.Galaxy, by planet.Faction) {
	g := On(game.Edit(c.Planet))
	if game.Refuses(c.Check(game, by)) {
		return
	}
	b := g.baseAt(c.Cell)
	station := b.machineAt(c.Cell)
	if c.Count == 0 {
		b.salvage(station.Items)
		station.Items, station.Queue = Items{}, nil
		station.loaded, station.left, station.due = false, 0, 0
	} else {
		product, _ := g.catalogue.product(c.Product)
		station.Queue = append(station.Queue, slices.Repeat([]Product{product}, int(c.Count))...)
	}
	b.touchMachine(station)
}
