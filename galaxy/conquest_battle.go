package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/planet"
)

// siegeShips is how many ships are enough to raze a base that nothing defends.
const siegeShips = 30

// fight decides on a planet where enemies are. It reports whether so few are needed there that the free ships which it
// leaves in the fleet can go elsewhere.
func (c *conquest) fight(here Sighting) (toSpare bool) {
	f, theirs := &c.fleet, c.watch(c.at, here)
	ours := c.friends(here)
	for ship := range c.Inbound(c.at) {
		ours = combat.AddSquad(ours, combat.Squad{Faction: ship.Faction, Class: ship.Class, Ships: 1})
	}
	// Those that were sent here and have yet to come count too.
	odds, present, awaited := c.Matchups().Odds(ours, theirs), max(c.strength(ours), 1), false
	if cl := c.claimOn(c.at); cl != nil && cl.from == noRoute && cl.strength > present {
		odds, awaited = min(odds*min(100*cl.strength/present, 10_000)/100, combat.Overwhelming), cl.strength > present*5/4
	}
	if odds < c.retreats && c.strength(theirs) > 0 {
		if exit, found := c.exit(ours); found {
			astray := slices.DeleteFunc(f.leaving, func(r recruit) bool { return c.claimOn(int(r.dest)) == nil })
			c.send(exit, f.free, astray, f.scouts, f.workers)
			c.claims = slices.DeleteFunc(c.claims, func(cl claim) bool { return int(cl.target) == c.at })
			return false
		}
	}
	needed := len(f.free) + len(f.leaving)
	if odds > comfort {
		needed = int(int64(needed)*comfort/odds) + 1 + siegeShips*int(codec.Bit(c.besieges(here)))
	}
	if odds > c.retreats+40 && len(f.free) < needed && len(f.leaving) > 0 {
		joining := f.leaving[:min(needed-len(f.free), len(f.leaving))]
		c.commands, f.free = append(c.commands, &Stop{Planet: c.at, Ships: c.set(joining)}), append(f.free, joining...)
	}
	c.engage(c.detach(needed, false), theirs, odds, awaited)
	return len(f.free) > 0
}

// engage leads ships against the enemy. Ships that fly at it one by one die one by one, so unless it is weak they first
// gather, and then close in together.
func (c *conquest) engage(ships []recruit, theirs []combat.Squad, odds int64, awaited bool) {
	centre := median(ships)
	if c.regroups && c.RulesVersion() >= 2 && odds < comfort && len(c.fleet.enemies) > 0 {
		body := those(ships, func(r recruit) bool { return r.at.Within(centre, breadth(len(ships))) })
		nearest := slices.MinFunc(c.fleet.enemies, func(a, b fixed.Pos) int { return cmp.Compare(a.Sub(centre).LenSq(), b.Sub(centre).LenSq()) })
		ready := c.Matchups().Odds(append(c.partners(c.Planet(c.at)), c.squadsOf(body)...), theirs)
		switch whole := !awaited && len(body) >= len(ships)*9/10; {
		case ready < c.charges && !(whole && ready >= c.asked()):
			c.gather(ships, centre)
			return
		case !nearest.Within(centre, breadth(len(ships))+500*fixed.Unit):
			if slices.ContainsFunc(body, func(r recruit) bool { return r.order != planet.AttackMove }) {
				to := fixed.Pos{}.Toward(nearest, planet.Radius-fixed.Unit)
				c.commands = append(c.commands, &AttackMove{Planet: c.at, Ships: c.set(body), To: to, Formation: true})
			}
			c.gather(those(ships, func(r recruit) bool { return !r.at.Within(centre, breadth(len(ships))) }), centre)
			return
		}
	}
	c.stand(ships, planet.Pursue)
	if busy := those(ships, func(r recruit) bool { return r.order == planet.Move || r.order == planet.AttackMove }); len(busy) > 0 {
		c.commands = append(c.commands, &Stop{Planet: c.at, Ships: c.set(busy)})
	}
}

// exit returns the neighbour to flee to: the one with the nearest wormhole, of those that are not as bad as here.
func (c *conquest) exit(ours []combat.Squad) (to int, found bool) {
	var least fixed.Dist
	for _, w := range c.Wormholes(c.at)[:min(len(c.Wormholes(c.at)), c.horizon)] {
		seen, far := c.Planet(w.To), w.Mouth.Sub(c.fleet.centre).Len()
		if !seen.Owned || !c.Allied(seen.Owner) {
			far += 1000 * fixed.Unit
		}
		if c.Matchups().Odds(ours, c.watch(w.To, seen)) > 100 && (!found || far < least) {
			to, least, found = w.To, far, true
		}
	}
	return to, found
}
