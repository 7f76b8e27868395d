package fairness

import (
	"fmt"
	"maps"
	"slices"

	"github.com/starstep-engine/starstep/economy"
)

// maxCost is that of the dearest recipe. One ship of it buys the largest fleet of the cheapest.
const maxCost = largestFleet

// Price is what one ship of a class counts as.
type Price struct {
	Name string `json:"name"`
	Cost int    `json:"cost"`      // metal and wood together
	From string `json:"cost_from"` // "recipe", "default" for a class that has none, or "given"
}

// prices returns one for each of the stage's classes.
func (s *stage) prices(given map[string]int) ([]Price, error) {
	more := table{"planet": []any{table{"name": away}}}
	if s.uses(economy.Mod()) { // only a planet with something on it knows the recipes
		more["ore"] = []any{table{"planet": away, "at": []int{0, 0}, "spread": 0, "count": 1}}
	}
	g, err := s.open(more, 0)
	if err != nil {
		return nil, err
	}
	costs := map[string]int{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		class, err := className(g, name)
		if costs[class] = given[name]; err != nil {
			return nil, fmt.Errorf("--cost: %w", err)
		} else if given[name] < 1 || given[name] > maxCost {
			return nil, fmt.Errorf("--cost: %q must cost 1 to %d, not %d", name, maxCost, given[name])
		}
	}
	var prices []Price
	for _, c := range s.classes {
		id, _ := g.FindClass(c.Name)
		items, from := economy.DefaultCost(*c.Class), "default"
		if recipe, ok := economy.At(g, s.planets).ShipRecipe(id); ok {
			items, from = recipe.Cost, "recipe"
		}
		price := Price{c.Name, int(items[economy.Metal] + items[economy.Wood]), from}
		if cost, ok := costs[c.Name]; ok {
			price.Cost, price.From = cost, "given"
		}
		prices = append(prices, price)
	}
	return prices, nil
}
