package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// What a scenario can ask for.
const (
	maxTables      = 20_000 // of one key
	maxDeposits    = 64     // on one planet
	maxPlanetNodes = 50_000 // ore nodes and trees on one planet
	maxNodes       = 10_000_000
	maxParts       = 2_000_000
	maxNodeAmount  = 1_000_000
	maxSide        = 2*bases.Span + 1
)

// basePlan is a [[base]] table: a block with a wall round its top, and machines inside the wall.
type basePlan struct {
	planet   int
	owner    planet.Faction
	at       fixed.Pos
	width    int16
	depth    int16
	levels   uint8
	walls    uint8
	machines [kindCount]int32
	stock    Items
}

func (b *basePlan) read(f *galaxy.Fields) {
	*b = basePlan{width: baseSideV1, depth: baseSideV1, levels: 1}
	f.Optional("width", "depth", "levels", "walls", "generators", "furnaces", "storages", "stations", "ore", "wood", "metal")
	f.Planet("planet", &b.planet)
	f.Faction("faction", &b.owner)
	f.Pos("at", &b.at)
	galaxy.Int(f, "width", &b.width, 1, maxSide)
	galaxy.Int(f, "depth", &b.depth, 1, maxSide)
	galaxy.Int(f, "levels", &b.levels, 1, 20) // the highest that floors stand
	galaxy.Int(f, "walls", &b.walls, 0, 5)
	for kind := Generator; kind < kindCount; kind++ {
		galaxy.Int(f, partName(kind)+"s", &b.machines[kind], 0, maxMachines)
	}
	for item := range firstKit {
		galaxy.Int(f, item.String(), &b.stock[item], 0, maxMachines*storageRoom)
		if room := b.machines[Storage] * storageRoom; b.stock[item] > room {
			f.Fail(item.String(), "the base's storages hold %d; each holds %d", room, storageRoom)
		}
	}
}

// depositPlan is an [[ore]] or a [[forest]] table.
type depositPlan struct {
	planet int
	item   Item
	at     fixed.Pos
	spread fixed.Dist
	count  int32
	amount int32
}

func (d *depositPlan) read(f *galaxy.Fields, item Item) {
	*d = depositPlan{item: item, amount: nodeAmountV1(item)}
	f.Optional("amount")
	f.Planet("planet", &d.planet)
	f.Pos("at", &d.at)
	f.Dist("spread", &d.spread, 0, planet.Radius)
	galaxy.Int(f, "count", &d.count, 1, maxPlanetNodes)
	galaxy.Int(f, "amount", &d.amount, 1, maxNodeAmount)
	if d.at.Len()+d.spread > planet.Radius {
		f.Fail("spread", "it reaches beyond the planet's radius of %v", planet.Radius)
	}
}

// economyTable is the [economy] table, which needs no names and so suits generated galaxies.
type economyTable struct {
	homeBases bool
	miners    int32 // with each home base
	ore       int32 // nodes on each planet
	trees     int32
	tuning
}

func (e *economyTable) read(f *galaxy.Fields) {
	f.Optional("home_bases", "miners", "ore", "trees")
	f.Bool("home_bases", &e.homeBases)
	galaxy.Int(f, "miners", &e.miners, 0, 100)
	galaxy.Int(f, "ore", &e.ore, 0, maxPlanetNodes)
	galaxy.Int(f, "trees", &e.trees, 0, maxPlanetNodes)
	e.tuning.fields(f)
}

// readCatalogue reads the [[recipe]] and [[miner]] tables.
func readCatalogue(game *galaxy.Galaxy, f *galaxy.Fields, t tuning) *catalogue {
	c := &catalogue{tuning: t, classes: game.Classes(), digTime: make([]fixed.Duration, len(game.Classes()))}
	galaxy.List(f, "recipe", &c.recipes, len(c.classes), c.readRecipe)
	if len(c.recipes) == 0 {
		for id, class := range c.classes {
			c.recipes = append(c.recipes, shipRecipeV1(planet.ClassID(id), class))
		}
	}
	for kind := range kindCount {
		c.recipes = append(c.recipes, c.kitRecipe(kind))
	}
	galaxy.List(f, "miner", &c.miners, len(c.classes), c.readMiner)
	if id, ok := game.FindClass("miner"); ok && len(c.miners) == 0 && canMine(c.classes[id]) {
		c.miners, c.digTime[id] = append(c.miners, id), digTimeV1
	}
	return c
}

func (c *catalogue) readRecipe(f *galaxy.Fields, r *Recipe) {
	var class planet.ClassID
	f.Class("class", &class)
	if slices.ContainsFunc(c.recipes, func(r Recipe) bool { return r.ship && r.class == class }) {
		f.Fail("class", "%q has a recipe already", c.classes[class].Name)
	}
	*r = shipRecipeV1(class, c.classes[class])
	f.Defaults(new(defaultShipRecipe(class, c.classes[class])).fields)
	r.fields(f)
}

func (c *catalogue) readMiner(f *galaxy.Fields, class *planet.ClassID) {
	f.Class("class", class)
	if c.mines(*class) {
		f.Fail("class", "%q is a miner already", c.classes[*class].Name)
	} else if !canMine(c.classes[*class]) {
		f.Fail("class", "%q cannot mine: a miner has a speed and no damage", c.classes[*class].Name)
	}
	c.digTime[*class] = digTimeV1
	f.Optional("time")
	f.Duration("time", &c.digTime[*class], fixed.Step, longestTask)
}

func canMine(c planet.Class) bool { return c.Speed > 0 && c.Damage == 0 }
