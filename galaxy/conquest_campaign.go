package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
)

// place is a planet near the one that is deciding.
type place struct {
	planet, before int // the last on the way there
	hops           int64
	mouth          fixed.Pos // by which that way leaves
	wanted         bool      // it is to be taken, cleared or looked at
	seen           Sighting
}

// survey lists the planets that can be reached without a fight, and those beyond them, nearest first.
func (c *conquest) survey() {
	c.places = append(c.places[:0], place{planet: c.at})
	for i, looks := 0, 0; i < len(c.places); i++ {
		from := c.places[i]
		if from.wanted && (!from.seen.Known || c.hostile(from.seen)) {
			continue
		}
		for _, w := range c.Wormholes(from.planet) {
			if looks++; len(c.places) >= c.horizon && (looks > 16*c.horizon || slices.ContainsFunc(c.places, func(p place) bool { return p.wanted })) {
				return
			} else if slices.ContainsFunc(c.places, func(p place) bool { return p.planet == w.To }) {
				continue
			}
			p := place{planet: w.To, before: from.planet, hops: from.hops + 1, mouth: from.mouth, seen: c.Planet(w.To)}
			if i == 0 {
				p.mouth = w.Mouth
			}
			p.wanted = !p.seen.Owned || !c.Allied(p.seen.Owner) || c.hostile(p.seen) || c.Steps()-p.seen.Step > staleSteps
			c.places = append(c.places, p)
		}
	}
}

// odds returns those of a fleet against what it expects on a planet.
func (c *conquest) odds(ours []combat.Squad, p *place) int64 {
	if !p.seen.Known && c.typical == 0 {
		return 2 * comfort
	} else if !p.seen.Known {
		return 100 * c.strength(ours) / c.typical
	}
	theirs := c.watch(p.planet, p.seen)
	odds := c.Matchups().Odds(ours, theirs)
	if len(theirs) > 0 && c.rival(theirs[0].Faction) { // a rival's fleet has probably moved on
		odds += odds * min(c.Steps()-p.seen.Step, 10*staleSteps) / staleSteps
	}
	return min(odds, combat.Overwhelming)
}

// taken reports whether other ships of the team will see to a planet.
func (c *conquest) taken(p *place) bool {
	if cl := c.claimOn(p.planet); cl != nil && (int(cl.from) != c.at || cl.strength > 0) {
		return true
	}
	var allies []combat.Squad
	for _, s := range p.seen.Squads {
		if class := &c.Classes()[s.Class]; p.seen.Visible && c.Allied(s.Faction) && class.Damage > 0 && class.Speed > 0 {
			allies = append(allies, s)
		}
	}
	return len(allies) > 0 && c.odds(allies, p) >= comfort
}

// campaign sends detachments to the best targets, and the rest to where they are needed.
func (c *conquest) campaign() {
	f := &c.fleet
	if slices.ContainsFunc(c.places, func(p place) bool { return p.hops == 1 && p.seen.Owned && c.rival(p.seen.Owner) }) {
		c.detach(pickets, false)
	}
	asked := max(c.attacks-(c.attacks-100)*(c.Steps()-c.struck)/patience, 100)
	for range c.splits {
		target, odds := c.bestTarget(asked)
		if target == nil {
			break
		}
		n := int(int64(len(f.free))*comfort/odds) + 2
		if c.besieges(target.seen) {
			n = max(n, siegeShips)
		}
		if c.splits == 1 && odds < combat.Overwhelming || n > len(f.free)*3/4 {
			n = len(f.free)
		}
		c.attack(target, c.detach(n, odds == combat.Overwhelming))
	}
	if to := c.rallyPoint(); to != c.at {
		c.send(to, f.free)
	}
}

// bestTarget returns the planet that is worth most for the time that it takes, of those that the free ships can beat.
func (c *conquest) bestTarget(asked int64) (best *place, odds int64) {
	var most int64
	for i := range c.places {
		p := &c.places[i]
		if !p.wanted || len(c.fleet.free) == 0 {
			continue
		}
		ours := c.squadsOf(c.ours[:0], c.fleet.free)
		chance := c.odds(ours, p)
		if chance < asked || c.taken(p) {
			continue
		}
		worth := int64(100)
		if p.seen.Owned && (c.rival(p.seen.Owner) || c.hostile(p.seen) && c.Allied(p.seen.Owner)) {
			worth = 150
		}
		if theirs := c.watch(p.planet, p.seen); len(theirs) > 0 && c.rival(theirs[0].Faction) {
			worth += 30_000 / chance // the fleet that it destroys
		}
		way := int64(p.mouth.Sub(c.fleet.centre).Len()/fixed.Unit) + 2500*(p.hops-1) + 1500
		if score := worth << 16 / way; score > most {
			best, odds, most = p, chance, score
		}
	}
	return best, odds
}

// attack sends ships to a neighbour, or toward a further target as far as the planet before it. There they decide again.
func (c *conquest) attack(target *place, ships []recruit) {
	cl := claim{target: int32(target.planet), from: int32(target.before), until: c.Steps() + hopSteps*max(target.hops-1, 1)}
	if target.hops == 1 {
		cl.strength, c.struck = max(c.strength(c.squadsOf(c.ours[:0], ships)), 1), c.Steps()
		c.send(target.planet, ships)
	} else {
		c.send(target.before, ships)
	}
	c.claims = slices.DeleteFunc(c.claims, func(old claim) bool { return old.target == cl.target })
	c.claims = append(c.claims[max(len(c.claims)+1-maxClaims, 0):], cl)
}

// rallyPoint returns where ships with no target gather: with the main army if that is near, or else at the nearest front.
func (c *conquest) rallyPoint() int {
	front := -1
	for _, p := range c.places {
		if p.planet == int(c.army.planet) && p.hops > 0 && (!p.wanted || p.seen.Visible) {
			return p.planet
		} else if p.wanted && front < 0 {
			front = p.before
		}
	}
	if front < 0 {
		return c.places[len(c.places)-1].planet // every planet near is safe, so the war is further off
	}
	return front
}

// postScouts sends each scout that sees nothing new to the nearest front that has none.
func (c *conquest) postScouts() {
	scouts := c.fleet.scouts
	if len(scouts) > 0 && slices.ContainsFunc(c.places, func(p place) bool { return p.hops == 1 && p.wanted }) {
		scouts = scouts[1:]
	}
	for _, p := range c.places {
		if len(scouts) > 0 && p.wanted && !p.seen.Visible && p.hops > 1 {
			c.send(p.before, scouts[:1])
			return
		}
	}
}
