package galaxy

import "github.com/starstep-engine/starstep/planet"

// conquestV2 is version 1 for a faction whose ships don't pursue, such as a player's: it sets them loose
// wherever they meet the enemy.
type conquestV2 struct{ conquestV1 }

func (c *conquestV2) Plan(g *Galaxy, f planet.Faction, at int) {
	if stance := g.factions[f].stance; stance != planet.Pursue && g.enemiesAt(at, f) {
		for row, ship := range g.Inspect(at).Ships() {
			if ship.Faction == f && ship.Stance == stance && free(g, ship) {
				g.Edit(at).SetStance(row, planet.Pursue)
			}
		}
	}
	c.conquestV1.Plan(g, f, at)
}
