package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// A war is drawn when deadlockChecks checks in a row, deadlockSteps apart, have found that nobody can win it.
const deadlockChecks, deadlockSteps = 5, 100

// hunter is a class of ship that a team has or will get, and can send anywhere in one cluster of linked planets.
type hunter struct {
	cluster int
	team    planet.Team
	class   planet.ClassID
}

// deadlocked reports whether two teams each hold something that no enemy can ever destroy, and every mod agrees.
func (g *Galaxy) deadlocked() bool {
	if count, _ := g.teamsStanding(); count < 2 || slices.ContainsFunc(g.mods[1:], func(m playedMod) bool { return m.AllowsDraw == nil }) {
		return false
	}
	g.listHunters()
	safe, found := planet.Team(0), false
	for at := range g.planets {
		for _, f := range g.holdersOf(at) {
			if team := g.team(f); g.factions[f].neutral || !g.standing(f) || found && team == safe || !g.safe(f, at) {
				continue
			} else if !found {
				safe, found = team, true
				continue
			}
			return !slices.ContainsFunc(g.mods[1:], func(m playedMod) bool { return !m.AllowsDraw(g) })
		}
	}
	return false
}

// holdersOf returns the factions that a planet keeps in the war. The list lasts until the next call.
func (g *Galaxy) holdersOf(at int) []planet.Faction {
	g.listed = g.listed[:0]
	for _, f := range g.planets[at].forces {
		g.listed = append(g.listed, f.faction)
	}
	if owner, ok := g.owner(at); ok && g.reinforced(owner) && g.planets[at].find(owner) < 0 {
		g.listed = append(g.listed, owner)
	}
	return g.listed
}

func (g *Galaxy) listHunters() {
	g.hunters = g.hunters[:0]
	add := func(at int, f planet.Faction, c planet.ClassID) {
		h, class := hunter{g.starMap[at].cluster, g.team(f), c}, &g.Classes()[c]
		if fa := &g.factions[f]; fa.control != None && !fa.resigned && class.Speed > 0 && !g.hunted[h] {
			g.hunters, g.hunted[h] = append(g.hunters, h), true
		}
	}
	addWave := func(at int, f planet.Faction) {
		for i := 0; i < len(g.reinforcements.ships) && g.reinforced(f); i++ {
			add(at, f, g.reinforcements.ships[i])
		}
	}
	clear(g.hunted)
	for at := range g.planets {
		for _, s := range g.Inspect(at).Squads() {
			add(at, s.Faction, s.Class)
			if class := &g.Classes()[s.Class]; class.Damage > 0 && class.Speed > 0 && g.planets[at].fighting {
				addWave(at, s.Faction) // it can go and take a planet, which takes a gun of its own
			}
		}
		for t := range g.Inspect(at).Inbound() {
			add(at, t.Ship.Faction, t.Ship.Class)
		}
		if owner, ok := g.owner(at); ok {
			addWave(at, owner)
		}
	}
}

// safe reports whether a faction has something at a planet that no enemy can destroy or take.
func (g *Galaxy) safe(f planet.Faction, at int) bool {
	p, classes := g.planets[at].planet, g.Classes()
	// threatened reports whether an enemy of a class that passes a test can come near, or stands within its reach.
	threatened := func(can func(planet.ClassID) bool, reach func(*planet.Class) fixed.Dist, near func(planet.Ship, fixed.Dist) bool) bool {
		if slices.ContainsFunc(g.hunters, func(h hunter) bool { return h.cluster == g.starMap[at].cluster && h.team != g.team(f) && can(h.class) }) {
			return true
		}
		for _, s := range p.Squads() {
			if class := &classes[s.Class]; g.team(s.Faction) != g.team(f) && can(s.Class) {
				if class.Speed > 0 {
					return true
				}
				within := reach(class)
				for _, ship := range p.OfClass(s.Class) {
					if ship.Faction == s.Faction && near(ship, within) {
						return true
					}
				}
			}
		}
		return false
	}
	fights := func(c planet.ClassID) bool { return canFight(&classes[c]) }
	finds := func(c planet.ClassID) bool { return findingReach(&classes[c]) > 0 }
	for _, own := range p.Squads() {
		if own.Faction != f {
			continue
		}
		near := func(enemy planet.Ship, reach fixed.Dist) bool {
			match := func(s planet.Ship) bool { return s.Faction == f && s.Class == own.Class }
			_, found := p.Nearest(enemy.Pos, reach, planet.Query{Whose: planet.Allies, Of: f, Hidden: true, Match: match})
			return found
		}
		hurts := func(c planet.ClassID) bool { return g.matchups().Hurts(c, own.Class) }
		if !threatened(hurts, g.firingReach, near) || classes[own.Class].Cloaked && !fights(own.Class) && !threatened(finds, findingReach, near) {
			return true
		}
	}
	owner, owned := g.owner(at)
	return (slices.Contains(g.planets[at].holders, f) || owned && owner == f && g.reinforced(f)) &&
		!threatened(fights, g.firingReach, func(enemy planet.Ship, reach fixed.Dist) bool { return inDanger(p, enemy, reach) })
}

// firingReach returns how far off a ship that stands still can do damage.
func (g *Galaxy) firingReach(c *planet.Class) fixed.Dist {
	reach := c.Hangar.Range
	for i := range g.Classes() { // ships that touch are in any gun's range
		reach = max(reach, 6*g.Classes()[i].Radius+16*fixed.Unit)
	}
	for _, w := range c.Weapons() {
		reach = max(reach, w.Range+w.Blast)
	}
	return reach
}

// findingReach returns how far off a ship can uncloak another or catch it in a blast, or 0 if it can't.
func findingReach(c *planet.Class) fixed.Dist {
	reach := c.Detect
	if c.Aura.Effect.Kind == combat.Reveal && !c.Aura.Allies {
		reach = max(reach, c.Aura.Radius)
	}
	for _, w := range c.Weapons() {
		if w.Blast > 0 {
			reach = max(reach, w.Range+w.Blast)
		}
	}
	return reach
}
