package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// Product is a place in [Ground.Recipes].
type Product uint16

// Recipe is something that a station can craft: a ship or a part's kit.
type Recipe struct {
	Name string // of the class or the part
	Cost Items
	Time fixed.Duration

	ship  bool
	class planet.ClassID // if a ship
	item  Item           // if not
}

func smelting() Recipe { return Recipe{Cost: Items{Ore: 2}, Time: 2 * fixed.Second, item: Metal} }

// kitRecipe costs half of what building on the spot does, which is what a station's time buys.
func kitRecipe(b Blueprint) Recipe {
	return Recipe{Name: b.Name, Cost: b.Cost.share(1, 2), Time: 2 * fixed.Second, item: Kit(b.Kind)}
}

// shipRecipe prices a class by its worth in battle, which grows as the root of what it can take
// times what it can deal.
func shipRecipe(id planet.ClassID, c planet.Class) Recipe {
	endures := int64(c.Hull/fixed.Point) + int64(c.FieldStrength/fixed.Point)
	deals := 1 + int64(c.Damage/fixed.Point)*int64(fixed.Second)/int64(max(c.Reload, 1))
	metal := int32(min(5+fixed.Sqrt(uint64(endures*deals))/12, storageRoom))
	return Recipe{Name: c.Name, Cost: Items{Metal: metal}, Time: fixed.Duration(metal) * fixed.Second / 2, ship: true, class: id}
}

// catalogue is what a match's planets share. It comes from the scenario and never changes.
type catalogue struct {
	smelting Recipe
	recipes  []Recipe
	classes  []planet.Class
	miners   []planet.ClassID
	digTime  []fixed.Duration // by class: how long it takes to mine one item, or 0 if it cannot
	teams    []planet.Team    // by faction
}

func (c *catalogue) product(name string) (Product, bool) {
	i := slices.IndexFunc(c.recipes, func(r Recipe) bool { return r.Name == name })
	return Product(i), i >= 0
}

func (c *catalogue) mines(class planet.ClassID) bool {
	return int(class) < len(c.digTime) && c.digTime[class] > 0
}
