package galaxy

import (
	"cmp"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

const (
	secondSteps = int64(fixed.Second / fixed.Step)
	// spawnRadius is how near a planet's centre reinforcements appear.
	spawnRadius = 300 * fixed.Unit
)

// reinforcements are the ships that owned planets give.
type reinforcements struct {
	every   fixed.Duration
	ships   []planet.ClassID // one wave
	limit   int              // no more come to a faction that has this many for each of its planets
	players bool             // players get them, as well as AI factions
}

func (g *Galaxy) owner(i int) (planet.Faction, bool) {
	if g.owners[i] == 0 {
		return 0, false
	}
	return planet.Faction(g.owners[i] - 1), true
}

// setOwner takes the new owner plus 1, or 0 for nobody.
func (g *Galaxy) setOwner(i int, owner uint8) {
	if old, ok := g.owner(i); ok {
		g.factions[old].planets--
	}
	if g.owners[i] = owner; owner > 0 {
		g.factions[owner-1].planets++
	}
}

// claim gives a planet to the team that is alone there with armed ships or structures, unless it is
// theirs already. Of allies, the one with most hull gets it.
func (g *Galaxy) claim(i int) {
	entry := &g.planets[i]
	if entry.fighting {
		return
	}
	best := force{hull: -1}
	for _, f := range entry.forces {
		if (f.armed > 0 || f.structures) && !g.factions[f.faction].resigned && f.hull > best.hull {
			best = f
		}
	}
	if best.hull >= 0 && !g.ownedByTeam(i, best.faction) {
		g.setOwner(i, uint8(best.faction)+1)
	}
}

func (g *Galaxy) ownedByTeam(i int, f planet.Faction) bool {
	owner, ok := g.owner(i)
	return ok && g.team(owner) == g.team(f)
}

// resign takes a faction out of the war. Its ships stay, and fight where they are.
func (g *Galaxy) resign(id planet.Faction) {
	g.factions[id].resigned = true
	for i := range g.owners {
		if owner, ok := g.owner(i); ok && owner == id {
			g.setOwner(i, 0)
			g.claim(i)
		}
	}
}

// plan does the reinforcing and planning of a planet that has just run, once a second on every tier.
func (g *Galaxy) plan(at int) {
	last := g.planned[at]
	if g.step/secondSteps == last/secondSteps {
		return
	}
	g.planned[at] = g.step
	g.guideEscorts(at)
	g.reinforce(at, last)
	entry := &g.planets[at]
	// Planning can change the planet's stats, so the factions are listed first.
	var room [8]planet.Faction
	planners := room[:0]
	for _, f := range entry.forces {
		planners = append(planners, f.faction)
	}
	if owner, ok := g.owner(at); ok && entry.find(owner) < 0 {
		planners = append(planners, owner)
	}
	for _, f := range planners {
		if !g.plans(f) {
			continue
		}
		g.factions[f].planner.Plan(g, f, at)
		g.commitChanges()
		if command := g.advice(f, at, false); command != nil {
			command.Apply(g, f)
			g.commitChanges()
		}
	}
}

// advice returns the first command that a mod has for a faction's planner or bot at a planet, or nil.
func (g *Galaxy) advice(f planet.Faction, at int, bot bool) Command {
	for i := range g.mods {
		advise := g.mods[i].Advise
		//determinism:allow bots ask between steps, and only their commands reach the game
		if forBots := g.mods[i].AdviseBot; bot && forBots != nil {
			advise = forBots //determinism:allow as above
		}
		if advise != nil {
			if command := advise(g, f, at); command != nil {
				return command
			}
		}
	}
	return nil
}

func (g *Galaxy) reinforced(id planet.Faction) bool {
	control := g.factions[id].control
	return len(g.reinforcements.ships) > 0 && (control == AI || control == Player && g.reinforcements.players)
}

// reinforce brings a planet's owner a wave, if one fell due since the step last. None comes into a
// battle, where a viewed planet would have it up to a bundle sooner.
func (g *Galaxy) reinforce(at int, last int64) {
	r := &g.reinforcements
	id, owned := g.owner(at)
	if !owned || !g.reinforced(id) {
		return
	}
	every, f := int64(r.every.Steps()), &g.factions[id]
	if g.step/every == last/every || g.enemiesAt(at, id) || int64(f.ships) >= int64(f.planets)*int64(r.limit) {
		return
	}
	g.dice = rng.Quality(rng.Seed(g.seed, reinforcementStream, uint64(at), uint64(g.step/every)))
	for _, class := range r.ships {
		g.spawn(at, planet.Launch{Faction: id, Class: class, At: rng.InDisc(&g.dice, spawnRadius)})
	}
	g.commitChanges()
}

// enemiesAt reports whether a faction's enemies have ships or structures at a planet.
func (g *Galaxy) enemiesAt(at int, id planet.Faction) bool {
	for _, f := range g.planets[at].forces {
		if f.present() && g.team(f.faction) != g.team(id) {
			return true
		}
	}
	return false
}

// spawn puts a new ship on a planet that is owed no time. Ids are never reused, so when they run out
// no more ships come.
func (g *Galaxy) spawn(at int, l planet.Launch) planet.ShipID {
	if g.lastShip >= codec.LastShipID {
		return 0
	}
	outfit := *cmp.Or(l.Outfit, new(planet.Outfit))
	if point, ok := g.RallyPoint(l.Faction, at); ok && len(outfit.Orders) == 0 && canFight(&g.Classes()[l.Class]) {
		outfit.Orders = point.Outfit().Orders
	}
	g.lastShip++
	usual := g.factions[l.Faction].stance
	g.touch(at).SpawnWith(g.lastShip, l, *cmp.Or(outfit.Stance, &usual), g.routed(l.Faction, at, outfit.Orders)...)
	return g.lastShip
}
