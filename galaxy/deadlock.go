package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// A war is drawn when so many checks in a row, so many steps apart, have found that nobody can win it.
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
	clear(g.hunted)
	for at := range g.planets {
		for _, s := range g.Inspect(at).Squads() {
			add(at, s.Faction, s.Class)
		}
		for t := range g.Inspect(at).Inbound() {
			add(at, t.Ship.Faction, t.Ship.Class)
		}
		if owner, ok := g.owner(at); ok && g.reinforced(owner) {
			for _, class := range g.reinforcements.ships {
				add(at, owner, class)
			}
		}
	}
}

// safe reports whether a faction has something at a planet that no enemy can destroy or take.
func (g *Galaxy) safe(f planet.Faction, at int) bool {
	p, classes := g.planets[at].planet, g.Classes()
	var touching fixed.Dist // the furthest apart that ships touch, which is in any gun's range
	for i := range classes {
		touching = max(touching, 6*classes[i].Radius+16*fixed.Unit)
	}
	// threatened reports whether any enemy that can come near passes a test.
	threatened := func(can func(planet.ClassID) bool, near func(planet.Ship, fixed.Dist) bool) bool {
		if slices.ContainsFunc(g.hunters, func(h hunter) bool { return h.cluster == g.starMap[at].cluster && h.team != g.team(f) && can(h.class) }) {
			return true
		}
		for _, s := range p.Squads() {
			if class := &classes[s.Class]; g.team(s.Faction) != g.team(f) && can(s.Class) {
				reach := max(class.Hangar.Range, class.Detect, touching)
				for _, w := range class.Weapons() {
					reach = max(reach, w.Range+w.Blast)
				}
				for _, ship := range p.OfClass(s.Class) {
					if ship.Faction == s.Faction && (class.Speed > 0 || near(ship, reach)) {
						return true
					}
				}
			}
		}
		return false
	}
	armed := func(c planet.ClassID) bool { return classes[c].Damage > 0 || classes[c].Hangar.Drones > 0 }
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
		finds := func(c planet.ClassID) bool {
			return classes[c].Detect > 0 || classes[c].Blast > 0 || classes[c].Aura.Radius > 0
		}
		if !threatened(hurts, near) || classes[own.Class].Cloaked && !armed(own.Class) && !threatened(finds, near) {
			return true
		}
	}
	owner, owned := g.owner(at)
	return (slices.Contains(g.planets[at].holders, f) || owned && owner == f && g.reinforced(f)) &&
		!threatened(armed, func(enemy planet.Ship, reach fixed.Dist) bool { return inDanger(p, enemy, reach) })
}
