package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// relief is the director that gives a miner to each faction that has lost all its own and all its stations, so that it can
// begin again.
type relief struct {
	every int64 // steps
	miner planet.ClassID
}

func (relief) Describe(*state.Visitor) {}

func (r relief) Step(game *galaxy.Galaxy) {
	if game.Steps()%r.every != 0 {
		return
	}
	// For each faction: whether it has the means, and 1 + a planet that it holds in peace and that has wood.
	var able [combat.MaxFactions]bool
	var haven [combat.MaxFactions]int
	for at := range game.Planets() {
		g, site := At(game, at), game.Site(at)
		g.workers(func(f planet.Faction) { able[f] = true })
		for t := range game.Inspect(at).Inbound() {
			able[t.Ship.Faction] = able[t.Ship.Faction] || t.Ship.Class == r.miner
		}
		if site.Owned && !site.Fighting && g.has(Wood) && haven[site.Owner] == 0 {
			haven[site.Owner] = 1 + at
		}
	}
	for f := range planet.Faction(game.Factions()) {
		if faction := game.Faction(f); !able[f] && haven[f] > 0 && faction.Standing && faction.Control != galaxy.None {
			game.Spawn(haven[f]-1, planet.Launch{Faction: f, Class: r.miner})
		}
	}
}

// workers visits the factions that have a miner or a station here, some of them several times.
func (g *Ground) workers(visit func(planet.Faction)) {
	if g == nil {
		return
	}
	for i := range g.miners {
		visit(g.miners[i].faction)
	}
	for _, b := range g.bases {
		if slices.ContainsFunc(b.machines, func(m machine) bool { return m.Kind == Station }) {
			visit(b.owner)
		}
	}
}

// allowsDraw reports whether nobody can craft another ship.
func allowsDraw(game *galaxy.Galaxy) bool {
	var miners []planet.ClassID
	for at := range game.Planets() {
		if g := At(game, at); g != nil {
			busy := game.Director(modName) != nil && game.Site(at).Owned && g.has(Wood) // relief may come
			if g.workers(func(planet.Faction) { busy = true }); busy {
				return false
			}
			miners = g.catalogue.miners
		}
	}
	// A miner may be on its way to ore.
	for at := range game.Planets() {
		if slices.ContainsFunc(game.Inspect(at).Squads(), func(s combat.Squad) bool { return slices.Contains(miners, s.Class) }) {
			return false
		}
	}
	return true
}
