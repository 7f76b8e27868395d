package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// relief is the director that gives a miner to each faction that has lost all its miners and stations, so that it can
// begin again.
type relief struct {
	every  int64            // steps
	miners []planet.ClassID // it gives one of the first
}

func (relief) Describe(*state.Visitor) {}

func (r relief) Step(game *galaxy.Galaxy) {
	if game.Steps()%r.every != 0 {
		return
	}
	var haven [combat.MaxFactions]int // 1 + a planet that the faction holds in peace and that has wood
	for at := range game.Planets() {
		if site := game.Site(at); site.Owned && !site.Fighting && At(game, at).has(Wood) && haven[site.Owner] == 0 {
			haven[site.Owner] = 1 + at
		}
	}
	able := producers(game, r.miners)
	for f := range planet.Faction(game.Factions()) {
		if faction := game.Faction(f); !able[f] && haven[f] > 0 && faction.Standing && faction.Control != galaxy.None {
			game.Spawn(haven[f]-1, planet.Launch{Faction: f, Class: r.miners[0]})
		}
	}
}

// producers reports for each faction whether it has a station or a miner anywhere, at work or not.
func producers(game *galaxy.Galaxy, miners []planet.ClassID) (able [combat.MaxFactions]bool) {
	for at := range game.Planets() {
		for _, s := range game.Inspect(at).Squads() {
			able[s.Faction] = able[s.Faction] || slices.Contains(miners, s.Class)
		}
		for t := range game.Inspect(at).Inbound() {
			able[t.Ship.Faction] = able[t.Ship.Faction] || slices.Contains(miners, t.Ship.Class)
		}
		for _, b := range At(game, at).Bases() {
			able[b.owner] = able[b.owner] || slices.ContainsFunc(b.machines, func(m machine) bool { return m.Kind == Station })
		}
	}
	return able
}

// allowsDraw reports whether nobody can craft another ship.
func allowsDraw(game *galaxy.Galaxy) bool {
	var miners []planet.ClassID
	for at := range game.Planets() {
		if g := At(game, at); g != nil {
			if game.Director(modName) != nil && game.Site(at).Owned && g.has(Wood) {
				return false // relief may come
			}
			miners = g.catalogue.miners
		}
	}
	return producers(game, miners) == [combat.MaxFactions]bool{}
}
