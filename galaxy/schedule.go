package galaxy

import (
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

// Step applies a turn's entries, works out the tiers, runs the planets that are due, and commits what
// crosses between them. A step in which no order is given, no planner decides and no array grows
// allocates nothing.
func (g *Galaxy) Step(entries []lockstep.Entry) {
	clear(g.routes.hops)
	g.outcomes = g.outcomes[:0]
	// Until the step is counted, a planet that catches up runs to the end of the last one.
	for i, e := range entries {
		g.outcome = Outcome{Entry: e}
		g.applyEntry(e, g.isOpening(e, entries[i+1:]))
		if g.watchingCommands && (e.Kind == lockstep.Command || e.Kind == lockstep.HostCommand) {
			g.outcomes = append(g.outcomes, g.outcome)
		}
	}
	g.changeTiers()

	g.step++
	cycle := uint8(g.cycle())
	g.due = g.due[:0]
	for i, tier := range g.tiers {
		if g.cycles[i] == cycle || !g.bundled(tier) {
			g.due = append(g.due, int32(i))
		}
	}
	g.advance(g.due)
	for _, i := range g.due {
		g.plan(int(i))
	}
	g.direct()
	g.rebalance()
	g.checkVictory()
	g.sample()
	g.shipSteps += g.shipsOnPlanets
}

// cycle returns the last step's place in its bundle.
func (g *Galaxy) cycle() int { return int(g.step % int64(g.settings.Bundle)) }

// owed returns how many steps a planet has yet to run.
func (g *Galaxy) owed(i int) int64 { return g.step - g.planets[i].planet.Clock() }

// bundled reports whether planets of a tier run once a bundle, and not every step.
func (g *Galaxy) bundled(tier planet.Tier) bool {
	return g.settings.Coarse && (tier == planet.Remote || tier == planet.Held && g.settings.BundleTier2)
}

func (g *Galaxy) mode(i int) planet.Mode {
	if !g.settings.Coarse {
		return planet.Mode{Tier: planet.Viewed}
	}
	return planet.Mode{Tier: g.tiers[i], PlayersShotsFly: g.settings.PlayerShotsBoth}
}

// changeTiers gives each planet its tier for the coming step. One whose tier changes first runs what
// it is owed under the old.
func (g *Galaxy) changeTiers() {
	g.markViewed(true)
	defer g.markViewed(false)
	g.due = g.due[:0]
	for i := range g.planets {
		if g.planets[i].tier() != g.tiers[i] {
			g.due = append(g.due, int32(i))
		}
	}
	g.advance(g.due)
	for _, i := range g.due {
		// Asked again, since a player's last ship may have died in the time that was owed.
		g.tiers[i] = g.planets[i].tier()
	}
}

func (g *Galaxy) markViewed(viewed bool) {
	for _, seat := range g.seats {
		if seat.Status == Taken {
			g.planets[seat.View].viewed = viewed
		}
	}
}

func (entry *planetEntry) tier() planet.Tier {
	switch {
	case entry.viewed:
		return planet.Viewed
	case entry.held:
		return planet.Held
	}
	return planet.Remote
}

// changeSettings puts settings in force, once every planet has run what it is owed under the old.
func (g *Galaxy) changeSettings(settings Settings) {
	if settings == g.settings {
		return
	}
	g.catchUp()
	g.settings = settings
	g.assignCycles()
}

// catchUp has every planet run what it is owed.
func (g *Galaxy) catchUp() {
	g.due = g.due[:0]
	for i := range g.planets {
		g.due = append(g.due, int32(i))
	}
	g.advance(g.due)
}

// advance brings planets up to the galaxy's time, in parallel, and then commits in their order what
// leaves them.
func (g *Galaxy) advance(planets []int32) {
	// A command that edits a second planet may not have finished with the first.
	editing := len(g.dirty)
	for _, i := range g.pool.run(planets) {
		g.markDirty(int(i))
		entry := &g.planets[i]
		for _, traveller := range entry.departures {
			g.forward(int(i), traveller)
		}
		g.launch(int(i), entry.launches)
		g.collect(int(i), entry.reports)
	}
	g.commitChangesAfter(editing)
}

// launch gives an id to each ship that a planet's systems asked for.
func (g *Galaxy) launch(at int, launches []planet.Launch) {
	for _, l := range launches {
		g.spawn(at, l)
	}
}
