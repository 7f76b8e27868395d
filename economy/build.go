package economy

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const (
	maxBases    = 64 // on one planet
	maxOwnBases = 4  // that one faction can begin on one planet
	// foundingRange is how near one of its ships must be for a faction to begin a base.
	foundingRange = 500 * fixed.Unit
)

// Build is the command to build a part, from its kit if one is in stock and else from materials.
// A foundation that no base reaches begins a new one.
type Build struct {
	Planet   int
	Kind     Kind
	Cell     bases.Cell
	Rotation uint8 // quarter turns
}

// Name implements [galaxy.Command].
func (*Build) Name() string { return "build" }

// Fields implements [galaxy.Command].
func (c *Build) Fields(f *galaxy.Fields) {
	f.Optional("rotation")
	f.Planet("planet", &c.Planet)
	galaxy.Choice(f, "part", &c.Kind, partNames()...)
	cellField(f, &c.Cell)
	galaxy.Int(f, "rotation", &c.Rotation, 0, 3)
}

// Check says why the command would be refused now, or returns nil. It changes nothing.
func (c *Build) Check(game *galaxy.Galaxy, by planet.Faction) error {
	g := At(game, c.Planet)
	switch {
	case c.Kind >= kindCount || c.Rotation > 3:
		return bases.ErrPart
	case g == nil:
		return refuse(ErrCost, "this planet has nothing to build with")
	case !onPlanet(c.Cell) || c.Cell.Z >= bases.Levels:
		return refuse(bases.ErrReach, "it is off the planet, or too high")
	}
	var err error
	if b := g.baseAt(c.Cell); b == nil {
		err = c.checkFounding(g, by)
	} else if b.owner != by {
		err = refuse(ErrOwner, "the land is another faction's")
	} else {
		err = b.fits(c.Kind, c.Cell)
	}
	if err != nil {
		return err
	}
	if c.Kind == bases.Foundation && g.hasNodeIn(c.Cell) {
		return refuse(bases.ErrOverlap, "ore or a tree stands there")
	}
	if c.Kind == bases.Foundation && g.planet.InObstacle(c.Cell.Pos()) {
		return refuse(bases.ErrOverlap, "an asteroid is there")
	}
	stock := g.Stock(by)
	return afford(stock, g.price(stock, c.Kind))
}

func (c *Build) checkFounding(g *Ground, by planet.Faction) error {
	own := 0
	for _, b := range g.bases {
		if b.owner == by && b.Len() > 0 {
			own++
		}
	}
	switch {
	case c.Kind != bases.Foundation || c.Cell.Z != 0:
		return refuse(bases.ErrSupport, "a base begins with a foundation on the ground")
	case g.crowded(c.Cell):
		return refuse(bases.ErrReach, "it is too far to join a base, and too near to begin one")
	case own >= maxOwnBases || len(g.bases) >= maxBases || g.founded >= g.mostFounded():
		return refuse(ErrLimit, "a planet takes %d bases of a faction, and %d in all", maxOwnBases, maxBases)
	}
	for _, ship := range g.planet.Ships() {
		if ship.Faction == by && ship.Pos.Within(c.Cell.Pos(), foundingRange) {
			return nil
		}
	}
	return refuse(ErrOwner, "a new base needs a ship of yours within %v units", foundingRange)
}

// mostFounded is how many bases a planet can ever have had. From rules 2 on, parts' IDs leave room for other systems'.
func (g *Ground) mostFounded() uint16 {
	if g.planet.Rules().Version >= 2 {
		return 1<<12 - 1
	}
	return math.MaxUint16
}

func (g *Ground) price(stock Items, kind Kind) (cost Items) {
	if stock[Kit(kind)] == 0 {
		return g.blueprint(kind).Cost
	}
	cost[Kit(kind)] = 1
	return cost
}

// Apply implements [galaxy.Command].
func (c *Build) Apply(game *galaxy.Galaxy, by planet.Faction) {
	g := On(game.Edit(c.Planet))
	if game.Refuses(c.Check(game, by)) {
		return
	}
	g.pay(by, g.price(g.Stock(by), c.Kind))
	if b := g.baseAt(c.Cell); b != nil {
		b.add(c.Kind, c.Cell, c.Rotation)
	} else {
		g.found(by, c.Cell, c.Rotation)
	}
	g.totals.Built++
}

// cellField describes a cell as [x, y, z].
func cellField(f *galaxy.Fields, c *bases.Cell) {
	const edge = int16(planet.Radius / bases.CellSize)
	was := []int16{c.X, c.Y, int16(c.Z)}
	xyz := slices.Clone(was)
	galaxy.List(f, "cell", &xyz, 3, func(f *galaxy.Fields, n *int16) { galaxy.Int(f, "", n, -edge, edge) })
	if len(xyz) != 3 || xyz[2] < 0 || xyz[2] >= bases.Levels {
		f.Fail("cell", "a cell is [x, y, level], with a level from 0 to %d", bases.Levels-1)
	} else if !slices.Equal(xyz, was) {
		*c = bases.Cell{X: xyz[0], Y: xyz[1], Z: uint8(xyz[2])}
	}
}
