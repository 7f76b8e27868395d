package economy

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const (
	longestTask = 3600 * fixed.Second
	maxHealth   = 1_000_000 * fixed.Point
	maxPower    = 1000 // that one part supplies or draws
)

// tuning is the values of the [economy] table that came with rules 2.
type tuning struct {
	blueprints    [kindCount]Blueprint
	smelting      Recipe
	kitShare      fixed.Fraction // of a part's cost, which is what a station's time buys
	kitTime       fixed.Duration
	adviceVersion int            // that AI factions follow
	relief        fixed.Duration // how often a faction with no means gets a miner, if there are home bases; 0 for never
}

// defaultTuning and defaultShipRecipe are recorded in setups, so they are free to change: alter the
// sealed value here, and leave it as it is there.
func defaultTuning() tuning {
	t := tuningV1()
	t.adviceVersion, t.relief = len(advisers()), 60*fixed.Second
	return t
}

// defaultShipRecipe counts a shield as hull, and all weapons as one.
func defaultShipRecipe(id planet.ClassID, c planet.Class) Recipe {
	var rate int64
	for _, w := range c.Weapons() {
		rate += int64(w.Damage) * int64(fixed.Second) / int64(w.Reload)
	}
	c.Hull, c.Damage, c.Reload = c.Hull+c.Shield, fixed.Amount(min(rate, int64(combat.MaxAmount))), fixed.Second
	return shipRecipeV1(id, c)
}

// recordDefaults writes into a setup the defaults of the [economy] and [[recipe]] tables.
func recordDefaults(game *galaxy.Galaxy, f *galaxy.Fields) {
	f.Defaults(func(f *galaxy.Fields) {
		f.Table("economy", new(defaultTuning()).fields)
		var recipes []Recipe
		for id, class := range game.Classes() {
			recipes = append(recipes, defaultShipRecipe(planet.ClassID(id), class))
		}
		galaxy.List(f, "recipe", &recipes, len(recipes), func(f *galaxy.Fields, r *Recipe) {
			f.Class("class", &r.class)
			r.fields(f)
		})
	})
}

func (t *tuning) fields(f *galaxy.Fields) {
	keys := []string{"part", "smelting", "kit_share", "kit_time", "advice_version", "relief"}
	if !f.SinceRules(2, keys...) {
		return
	}
	f.Optional(keys...)
	f.Table("part", func(f *galaxy.Fields) {
		for kind := range kindCount {
			f.Optional(partName(kind))
			f.Table(partName(kind), t.blueprints[kind].fields)
		}
	})
	f.Table("smelting", func(f *galaxy.Fields) {
		f.Optional("ore", "time")
		galaxy.Int(f, "ore", &t.smelting.Cost[Ore], 1, storageRoom)
		f.Duration("time", &t.smelting.Time, fixed.Step, longestTask)
	})
	f.Fraction("kit_share", &t.kitShare)
	f.Duration("kit_time", &t.kitTime, fixed.Step, longestTask)
	f.Duration("relief", &t.relief, 0, longestTask)
	galaxy.Int(f, "advice_version", &t.adviceVersion, 1, len(advisers()))
}

func (t *tuning) kitRecipe(kind Kind) Recipe {
	cost := t.blueprints[kind].Cost.share(int64(t.kitShare), int64(fixed.Whole))
	return Recipe{Name: partName(kind), Cost: cost, Time: t.kitTime, item: Kit(kind)}
}

func (b *Blueprint) fields(f *galaxy.Fields) {
	f.Optional("health", "power")
	f.Amount("health", &b.Health, 1, maxHealth)
	costFields(f, &b.Cost)
	switch b.Kind {
	case Generator:
		galaxy.Int(f, "power", &b.Power, 0, maxPower)
	case Furnace, Station:
		galaxy.Int(f, "power", &b.Power, -maxPower, 0)
	}
}

func (r *Recipe) fields(f *galaxy.Fields) {
	f.Optional("time")
	costFields(f, &r.Cost)
	f.Duration("time", &r.Time, fixed.Step, longestTask)
}

func costFields(f *galaxy.Fields, cost *Items) {
	f.Optional("wood", "metal")
	galaxy.Int(f, "wood", &cost[Wood], 0, storageRoom)
	galaxy.Int(f, "metal", &cost[Metal], 0, storageRoom)
}
