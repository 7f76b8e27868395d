package galaxy

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// The galaxy's random streams, each of which is derived from the seed and one of these.
const (
	planetStream = iota + 1
	fleetStream
	reinforcementStream
)

// fleet is a scenario's ships, before they are placed.
type fleet struct {
	planet  int
	faction planet.Faction
	class   planet.ClassID
	count   int
	at      fixed.Pos
	spread  fixed.Dist
	order   planet.Order
	stance  planet.Stance
}

// deploy makes the planets, and puts the fleets on them. Ids follow the scenario's order, from 1.
func (g *Galaxy) deploy(fleets []fleet) {
	n := len(g.starMap)
	g.planets, g.tiers, g.cycles, g.planned = make([]planetEntry, n), make([]planet.Tier, n), make([]uint8, n), make([]int64, n)
	g.beginHistory()
	type placing struct {
		*fleet
		number uint64
		first  planet.ShipID
	}
	placings := make([][]placing, n)
	for i := range fleets {
		fl := &fleets[i]
		placings[fl.planet] = append(placings[fl.planet], placing{fl, uint64(i), g.lastShip + 1})
		g.lastShip += planet.ShipID(fl.count)
	}
	g.pool.threads.Each(n, func(_, i int) {
		p, ships := planet.New(g.rules, rng.Seed(g.seed, planetStream, uint64(i))), 0
		for _, fl := range placings[i] {
			ships += fl.count
		}
		p.SetObstacles(g.starMap[i].obstacles)
		if g.carriers != nil {
			p.Attach(coreName, g.carriers)
		}
		p.Reserve(ships)
		for _, fl := range placings[i] {
			dice := rng.Quality(rng.Seed(g.seed, fleetStream, fl.number))
			for ship := range planet.ShipID(fl.count) {
				p.SpawnWith(fl.first+ship, planet.Launch{Faction: fl.faction, Class: fl.class, At: fl.at.Add(rng.InDisc(&dice, fl.spread))}, fl.stance, fl.order)
			}
		}
		g.planets[i].planet, g.planets[i].memories.g = p, g
	})
	g.rebuildStats()
}

// begin gives a galaxy that has its ships and mods its owners, tiers and cycles.
func (g *Galaxy) begin() {
	for i := range g.planets {
		g.markDirty(i)
	}
	g.commitChanges()
	g.changeTiers()
	g.assignCycles()
	count, _ := g.teamsStanding()
	g.contested = count >= 2
	g.sample()
	// Hashed now, so that the first step costs no more than the next.
	g.pool.threads.Each(len(g.planets), func(worker, i int) {
		g.pool.workers[worker].hasher.Refresh(g.planets[i].planet.HashCache(), g.planets[i].planet)
	})
}
