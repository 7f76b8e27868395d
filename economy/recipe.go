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

// catalogue is what a match's planets share. It comes from the scenario and never changes.
type catalogue struct {
	tuning
	recipes []Recipe
	classes []planet.Class
	miners  []planet.ClassID
	digTime []fixed.Duration // by class: how long it takes to mine one item, or 0 if it cannot
}

func (c *catalogue) product(name string) (Product, bool) {
	i := slices.IndexFunc(c.recipes, func(r Recipe) bool { return r.Name == name })
	return Product(i), i >= 0
}

func (c *catalogue) mines(class planet.ClassID) bool {
	return int(class) < len(c.digTime) && c.digTime[class] > 0
}
