package economy

import (
	"errors"
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// deployer puts what a scenario asks for on its planets, within the limits.
type deployer struct {
	game      *galaxy.Galaxy
	catalogue *catalogue
	nodes     int64
	parts     int64
}

// start reads the scenario's keys. It acts on each table as it is read, so that an error gets that
// table's line. Deposits come before bases, which clear the land that they stand on.
func start(game *galaxy.Galaxy, _ int, f *galaxy.Fields) {
	f.Optional(keys()...)
	recordDefaults(game, f)
	all := economyTable{miners: homeMinersV1, tuning: tuningV1()}
	f.Table("economy", all.read)
	s := &deployer{game: game, catalogue: readCatalogue(game, f, all.tuning)}
	var deposits []depositPlan
	for item, key := range []string{Ore: "ore", Wood: "forest"} {
		galaxy.List(f, key, &deposits, maxTables, func(f *galaxy.Fields, d *depositPlan) {
			d.read(f, Item(item))
			attempt(f, "count", func() error { return s.scatter(*d) })
		})
	}
	f.Table("economy", func(f *galaxy.Fields) {
		all.read(f) // again, since its deposits are numbered after those above
		attempt(f, "ore", func() error { return s.scatterEverywhere(Ore, all.ore) })
		attempt(f, "trees", func() error { return s.scatterEverywhere(Wood, all.trees) })
	})
	var plans []basePlan
	galaxy.List(f, "base", &plans, maxTables, func(f *galaxy.Fields, b *basePlan) {
		b.read(f)
		attempt(f, "", func() error { return s.buildBase(*b) })
	})
	if all.homeBases {
		attempt(f, "economy", func() error { return s.buildHomes(all.miners) })
	}
	if every := int64(all.relief.Steps()); all.homeBases && every > 0 && len(s.catalogue.miners) > 0 {
		game.Direct(modName, relief{every, s.catalogue.miners})
	}
}

func attempt(f *galaxy.Fields, key string, act func() error) {
	if f.Failed() {
		return
	}
	if err := act(); err != nil {
		f.Fail(key, "%v", err)
	}
}

func (s *deployer) ground(at int) *Ground {
	p := s.game.Edit(at)
	if On(p) == nil {
		p.Attach(modName, &system{planet: p, catalogue: s.catalogue})
	}
	return On(p)
}

func (s *deployer) scatter(d depositPlan) error {
	g, here := s.ground(d.planet), int(d.count)
	for _, other := range g.deposits {
		here += other.Len()
	}
	s.nodes += int64(d.count)
	switch {
	case len(g.deposits) == maxDeposits:
		return fmt.Errorf("a planet holds at most %d ore fields and forests", maxDeposits)
	case here > maxPlanetNodes || s.nodes > maxNodes:
		return errNodes
	}
	const stream = 0x6465706f736974 // "deposit"
	scatter := bases.Scatter{
		Seed: rng.Seed(s.game.Seed(), stream, uint64(d.planet), uint64(len(g.deposits))),
		At:   d.at, Radius: d.spread, Count: int(d.count), Amount: d.amount,
	}
	newField := bases.NewOre
	if d.item == Wood {
		newField = bases.NewForest
	}
	field := newField(scatter)
	for i, node := range field.All() {
		if g.planet.InObstacle(node.Pos) { // no miner could reach it
			field.Take(i, node.Left)
		}
	}
	g.deposits = append(g.deposits, &Deposit{item: d.item, field: field})
	return nil
}

var errNodes = fmt.Errorf("ore nodes and trees come to at most %d on a planet, and %d in all", maxPlanetNodes, maxNodes)

func (s *deployer) scatterEverywhere(item Item, count int32) error {
	if s.nodes+int64(count)*int64(s.game.Planets()) > maxNodes {
		return errNodes
	}
	for i := 0; count > 0 && i < s.game.Planets(); i++ {
		if err := s.scatter(depositV1(i, item, count)); err != nil {
			return err
		}
	}
	return nil
}

// buildHomes gives each player and AI faction a small working base on its home planet.
func (s *deployer) buildHomes(miners int32) error {
	sites := homeSitesV1()
	for f := range planet.Faction(s.game.Factions()) {
		faction := s.game.Faction(f)
		if faction.Control == galaxy.None {
			continue
		}
		g := s.ground(faction.Home)
		free := slices.IndexFunc(sites, func(at fixed.Pos) bool { return !g.crowded(bases.CellAt(at, 0)) })
		if free < 0 {
			return fmt.Errorf("home_bases: %q has no room left for the base of %q", s.game.Site(faction.Home).Name, faction.Name)
		}
		if err := s.buildBase(homeBaseV1(faction.Home, f, sites[free])); err != nil {
			return err
		}
		for n := int32(0); n < miners && len(s.catalogue.miners) > 0; n++ {
			g.launch(planet.Launch{Faction: f, Class: s.catalogue.miners[0], At: sites[free].Add(homeMinerV1(n))})
		}
	}
	return nil
}

// buildBase builds a [[base]].
func (s *deployer) buildBase(plan basePlan) error {
	g, middle := s.ground(plan.planet), bases.CellAt(plan.at, 0)
	low := bases.Cell{X: middle.X - plan.width/2, Y: middle.Y - plan.depth/2}
	high := bases.Cell{X: low.X + plan.width - 1, Y: low.Y + plan.depth - 1}
	s.parts += int64(plan.width) * int64(plan.depth) * int64(plan.levels+plan.walls)
	switch {
	case slices.ContainsFunc([]bases.Cell{low, high, {X: low.X, Y: high.Y}, {X: high.X, Y: low.Y}}, func(c bases.Cell) bool { return !onPlanet(c) }):
		return fmt.Errorf("the base reaches beyond the planet's radius of %v", planet.Radius)
	case g.crowded(middle):
		return fmt.Errorf("bases must be %v units apart along x or y", maxSide*bases.CellSize)
	case len(g.bases) == maxBases || s.parts > maxParts:
		return fmt.Errorf("a planet holds at most %d bases, and all bases at most %d cells", maxBases, maxParts)
	}
	b := g.found(plan.owner, middle, 0)
	deck := b.buildBlock(plan, low, high)
	for kind, count := range plan.machines {
		for range count {
			if len(deck) == 0 || len(b.machines) == maxMachines {
				return errDeck
			}
			b.add(Kind(kind), deck[0], 0)
			deck = deck[1:]
		}
	}
	b.salvage(plan.stock)
	g.clearUnder(b)
	return nil
}

var errDeck = errors.New("the active parts do not fit: each takes a cell inside the base's rim, and a base holds 64")

// buildBlock builds a plan's passive parts, and returns the free cells on top of them, from the
// middle outward.
func (b *Base) buildBlock(plan basePlan, low, high bases.Cell) (deck []bases.Cell) {
	for z := range plan.levels + plan.walls + 1 {
		for y := low.Y; y <= high.Y; y++ {
			for x := low.X; x <= high.X; x++ {
				c, rim := bases.Cell{X: x, Y: y, Z: z}, x == low.X || x == high.X || y == low.Y || y == high.Y
				switch {
				case z == 0 && c != b.parts.Origin():
					b.add(bases.Foundation, c, 0)
				case z == 0:
				case rim && z < plan.levels+plan.walls && (y == low.Y || y == high.Y):
					b.add(bases.Wall, c, 0)
				case rim && z < plan.levels+plan.walls:
					b.add(bases.Wall, c, 1)
				case !rim && z < plan.levels-1 && (x-low.X)%4 == 2 && (y-low.Y)%4 == 2:
					b.add(bases.Pillar, c, 0)
				case !rim && z < plan.levels:
					b.add(bases.Floor, c, 0)
				case !rim && z == plan.levels:
					deck = append(deck, c)
				}
			}
		}
	}
	slices.SortStableFunc(deck, func(p, q bases.Cell) int {
		return int(p.Pos().Sub(b.Centre()).Len() - q.Pos().Sub(b.Centre()).Len())
	})
	return deck
}

// clearUnder removes the nodes where a base stands.
func (g *Ground) clearUnder(b *Base) {
	for _, d := range g.deposits {
		if !b.parts.Near(d.Centre(), d.Radius()+bases.CellSize) {
			continue
		}
		for i, node := range d.field.All() {
			if _, under := b.parts.At(bases.CellAt(node.Pos, 0)); under {
				d.field.Take(i, node.Left)
			}
		}
	}
}
