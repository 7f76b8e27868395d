package economy

import "github.com/starstep-engine/starstep/planet"

// ShipRecipe returns a class's recipe, if the match's stations craft it.
func (g *Ground) ShipRecipe(class planet.ClassID) (Recipe, bool) {
	for _, r := range g.Recipes() {
		if r.ship && r.class == class {
			return r, true
		}
	}
	return Recipe{}, false
}

// DefaultCost returns what a class costs under the newest rules, in a scenario that gives no recipes.
func DefaultCost(class planet.Class) Items { return defaultShipRecipe(0, class).Cost }
