package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet"
)

// planetStats is what the galaxy has to know of a planet in every step. It is a cache, taken again
// whenever the planet has changed, so that a planet that is not due costs almost nothing.
type planetStats struct {
	forces   []force
	holders  []planet.Faction // that have structures
	hidden   []combat.Squad   // the ships whose cloaks hold
	cost     int64
	ships    int32
	held     bool // a player has ships or structures there
	fighting bool
}

// force is what one faction has at a planet or on the way there.
type force struct {
	hull       int64
	ships      int32
	armed      int32
	inbound    int32
	faction    planet.Faction
	structures bool
}

// present reports whether any of the force has landed.
func (f force) present() bool { return f.ships > 0 || f.structures }

// find returns the index of a faction's force, or -1.
func (s *planetStats) find(id planet.Faction) int {
	return slices.IndexFunc(s.forces, func(f force) bool { return f.faction == id })
}

func (s *planetStats) forceOf(id planet.Faction) *force {
	i := s.find(id)
	if i < 0 {
		i, s.forces = len(s.forces), append(s.forces, force{faction: id})
	}
	return &s.forces[i]
}

// markDirty notes that a planet's stats are out of date.
func (g *Galaxy) markDirty(i int) {
	if entry := &g.planets[i]; !entry.dirty {
		entry.dirty, g.dirty = true, append(g.dirty, int32(i))
	}
}

// touch returns a planet that is about to be changed.
func (g *Galaxy) touch(i int) *planet.Planet {
	g.markDirty(i)
	g.planets[i].planet.HashCache().Touch() // the planet cannot see a change to one of its systems
	return g.planets[i].planet
}

// commitChanges spawns the ships that the dirty planets asked for, and updates their stats and owners.
func (g *Galaxy) commitChanges() { g.commitChangesAfter(0) }

// commitChangesAfter is commitChanges, but leaves the first few planets dirty.
func (g *Galaxy) commitChangesAfter(few int) {
	for _, i := range g.dirty[few:] {
		g.launch(int(i), g.planets[i].planet.TakeLaunches())
		g.takeToll(int(i))
		g.refreshStats(int(i))
		g.claim(int(i))
		g.planets[i].dirty = false
	}
	for i := few; i < len(g.dirty) && g.terms.fog; i++ {
		g.updateFog(int(g.dirty[i]), true)
	}
	g.dirty = g.dirty[:few]
}

func (g *Galaxy) refreshStats(i int) {
	entry := &g.planets[i]
	g.count(&entry.planetStats, -1)
	entry.planetStats = planetStats{forces: entry.forces[:0], holders: entry.holders[:0], hidden: entry.hidden[:0], cost: entry.planet.Cost(), ships: int32(entry.planet.Len())}
	for _, p := range entry.planet.Census() {
		entry.forces = append(entry.forces, force{faction: p.Faction, ships: p.Ships, armed: p.Armed, hull: p.Hull})
	}
	for m := range g.mods[1:] {
		if holder, ok := entry.planet.System(g.mods[1+m].Name).(Holder); ok {
			for _, f := range holder.Holders() {
				entry.forceOf(f).structures = true
			}
		}
	}
	for _, class := range g.cloaked {
		for _, ship := range entry.planet.OfClass(class) {
			if ship.Hidden {
				entry.hidden = combat.AddSquad(entry.hidden, combat.Squad{Faction: ship.Faction, Class: class, Ships: 1})
			}
		}
	}
	for _, f := range entry.forces {
		if f.structures {
			entry.holders = append(entry.holders, f.faction)
		}
		entry.held = entry.held || g.factions[f.faction].control == Player
		entry.fighting = entry.fighting || g.team(f.faction) != g.team(entry.forces[0].faction)
	}
	for t := range entry.planet.Inbound() {
		entry.forceOf(t.Ship.Faction).inbound++
	}
	g.count(&entry.planetStats, +1)
}

// count adds a planet's stats to the galaxy's sums, or subtracts them.
func (g *Galaxy) count(s *planetStats, sign int) {
	g.shipsOnPlanets += int64(sign) * int64(s.ships)
	for _, f := range s.forces {
		g.factions[f.faction].ships += sign * int(f.ships+f.inbound)
		g.factions[f.faction].footholds += sign
	}
}

// rebuildStats rebuilds the caches after a snapshot is loaded.
func (g *Galaxy) rebuildStats() {
	for i := range g.factions {
		g.factions[i].planets = 0
	}
	for i := range g.planets {
		g.refreshStats(i)
		if owner, ok := g.owner(i); ok {
			g.factions[owner].planets++
		}
	}
	for i := 0; i < len(g.planets) && g.terms.fog; i++ {
		g.updateFog(i, false)
	}
}
