package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// ownPart returns a faction's part in a cell, and its base.
func (g *Ground) ownPart(by planet.Faction, c bases.Cell) (*Base, partInfo, error) {
	b := g.baseAt(c)
	part, ok := b.at(c)
	if !ok {
		return nil, part, refuse(ErrNoPart, "the cell %v is empty", c)
	}
	if b.owner != by {
		return nil, part, refuse(ErrOwner, "the %s is another faction's", partName(part.kind))
	}
	return b, part, nil
}

// Repair is the command to restore a part's health. It takes that share of the part's cost.
type Repair struct {
	Planet int
	Cell   bases.Cell
}

// Name implements [galaxy.Command].
func (*Repair) Name() string { return "repair" }

// Fields implements [galaxy.Command].
func (c *Repair) Fields(f *galaxy.Fields) {
	f.Planet("planet", &c.Planet)
	cellField(f, &c.Cell)
}

// Check says why the command would be refused now, or returns nil. It changes nothing.
func (c *Repair) Check(game *galaxy.Galaxy, by planet.Faction) error {
	g := At(game, c.Planet)
	_, part, err := g.ownPart(by, c.Cell)
	if err != nil {
		return err
	}
	if plan := g.blueprint(part.kind); part.health >= plan.Health {
		return refuse(ErrNoPart, "the %s is not damaged", plan.Name)
	}
	return afford(g.Stock(by), g.repairCost(part))
}

func (g *Ground) repairCost(p partInfo) Items {
	plan := g.blueprint(p.kind)
	return plan.Cost.share(int64(plan.Health-p.health), int64(plan.Health))
}

// Apply implements [galaxy.Command].
func (c *Repair) Apply(game *galaxy.Galaxy, by planet.Faction) {
	g := On(game.Edit(c.Planet))
	if game.Refuses(c.Check(game, by)) {
		return
	}
	b, part, _ := g.ownPart(by, c.Cell)
	g.pay(by, g.repairCost(part))
	b.setHealth(c.Cell, g.blueprint(part.kind).Health)
}

// Demolish is the command to take a part down, and with it all that it alone held up. What an
// active part held goes to the base's storages, as far as they have room.
type Demolish struct {
	Planet int
	Cell   bases.Cell
}

// Name implements [galaxy.Command].
func (*Demolish) Name() string { return "demolish" }

// Fields implements [galaxy.Command].
func (c *Demolish) Fields(f *galaxy.Fields) {
	f.Planet("planet", &c.Planet)
	cellField(f, &c.Cell)
}

// Check says why the command would be refused now, or returns nil. It changes nothing.
func (c *Demolish) Check(game *galaxy.Galaxy, by planet.Faction) error {
	_, _, err := At(game, c.Planet).ownPart(by, c.Cell)
	return err
}

// Spills returns what is in the storages that the command would bring down, and how much of that would be lost. It changes nothing.
func (c *Demolish) Spills(game *galaxy.Galaxy, by planet.Faction) (held, lost Items) {
	b, _, err := At(game, c.Planet).ownPart(by, c.Cell)
	if err != nil {
		return held, lost
	}
	trial := new(Ground).newBase()
	if trial.machines = slices.Clone(b.machines); state.Load(trial.parts, state.Save(b.parts)) != nil {
		return held, lost
	}
	trial.demolish(c.Cell)
	for _, m := range b.machines {
		if m.Kind == Storage && trial.machineAt(m.Cell) == nil {
			held = held.plus(m.Items)
		}
	}
	before, after := b.stock(), trial.stock()
	for item := range lost {
		lost[item] = max(before[item]-after[item], 0)
	}
	return held, lost
}

// Apply implements [galaxy.Command].
func (c *Demolish) Apply(game *galaxy.Galaxy, by planet.Faction) {
	b, _, err := On(game.Edit(c.Planet)).ownPart(by, c.Cell)
	if !game.Refuses(err) {
		b.demolish(c.Cell)
	}
}

func (b *Base) demolish(c bases.Cell) {
	var held Items
	if m := b.machineAt(c); m != nil {
		held = m.Items
	}
	b.setHealth(c, 0)
	b.salvage(held)
}
