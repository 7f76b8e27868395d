package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
)

// place is a planet near the one that is deciding.
type place struct {
	planet, first int // first is the next planet on the way there
	hops          int64
	mouth         fixed.Pos // by which that way leaves
	wanted        bool      // it is to be taken, cleared or looked at
	seen          Sighting
}

// survey lists the planets that can be reached without a fight, and those beyond them, nearest first.
func (c *conquest) survey() {
	c.places = append(c.places[:0], place{planet: c.at, first: c.at})
	for i, looks := 0, 0; i < len(c.places); i++ {
		from := c.places[i]
		if from.wanted && (!from.seen.Known || c.hostile(from.seen)) {
			continue
		}
		// A hub has more wormholes than it can consider at once, so they take turns to come first.
		wormholes, first := c.Wormholes(from.planet), 0
		if len(wormholes) > c.horizon {
			first = int(uint64(c.Steps()) / hopSteps * uint64(c.horizon) % uint64(len(wormholes)))
		}
		for j := range wormholes {
			w := wormholes[(first+j)%len(wormholes)]
			if looks++; len(c.places) >= c.horizon && (looks > 16*c.horizon || slices.ContainsFunc(c.places, func(p place) bool { return p.wanted })) {
				return
			} else if slices.ContainsFunc(c.places, func(p place) bool { return p.planet == w.To }) {
				continue
			}
			p := place{planet: w.To, first: from.first, hops: from.hops + 1, mouth: from.mouth, seen: c.Planet(w.To)}
			if i == 0 {
				p.first, p.mouth = w.To, w.Mouth
			}
			p.wanted = !p.seen.Owned || !c.Allied(p.seen.Owner) || c.hostile(p.seen) || c.Steps()-p.seen.Step > staleSteps
			c.places = append(c.places, p)
		}
	}
}

// odds returns a fleet's odds against what it expects on a planet.
func (c *conquest) odds(ours []combat.Squad, p *place) int64 {
	if !p.seen.Known && c.typical == 0 {
		return combat.Overwhelming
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

// taken reports whether other ships of the team will see to a planet, so that the free ones need not.
func (c *conquest) taken(p *place, free []combat.Squad) bool {
	cl := c.claimOn(p.planet)
	claimed := cl != nil && int(cl.from) != c.at
	if c.winning() && len(c.fleet.free) >= 2*siegeShips {
		return claimed && cl.strength*3 >= c.strength(free)/2
	}
	if claimed && cl.strength*100 >= comfort/2*c.strength(c.watch(p.planet, p.seen)) {
		return true
	}
	var allies []combat.Squad
	for _, s := range p.seen.Squads {
		if class := &c.Classes()[s.Class]; p.seen.Visible && c.Allied(s.Faction) && canFight(class) && class.Speed > 0 {
			allies = append(allies, s)
		}
	}
	return len(allies) > 0 && c.odds(allies, p) >= comfort
}

// campaign sends detachments to the best targets, and the rest to where they are needed.
func (c *conquest) campaign() {
	f := &c.fleet
	if c.winning() {
		c.detach(garrisonShips, false)
	} else if slices.ContainsFunc(c.places, func(p place) bool { return p.hops == 1 && p.seen.Owned && c.rival(p.seen.Owner) }) {
		c.detach(pickets, false)
	}
	foeNear := func(p place) bool { return p.planet == int(c.foe.planet) && p.hops <= 2 }
	threatened := c.foe.strength > 0 && !c.winning() && slices.ContainsFunc(c.places, foeNear)
	// Only the main army takes risks. Smaller groups join it, unless they have an easy target.
	asked, own := c.asked(), c.strength(c.squadsOf(f.free))
	if own < c.army.strength*6/10 {
		asked = max(asked, comfort*7/10)
	}
	for fleets := 0; fleets < c.splits && len(c.commands) < 8; {
		target, odds := c.bestTarget(asked)
		if target == nil {
			break
		}
		n := int(int64(len(f.free))*comfort/odds) + min(len(c.Wormholes(target.planet)), 4)
		if c.besieges(target.seen) || c.winning() {
			n = max(n, siegeShips, len(f.free)/3*int(codec.Bit(c.winning())))
		}
		if odds < combat.Overwhelming {
			if fleets++; c.splits == 1 || n > len(f.free)*2/3 || threatened && n > len(f.free)/4 {
				n = len(f.free)
			}
		}
		c.attack(target, c.detach(n, odds == combat.Overwhelming))
	}
	if i := slices.IndexFunc(c.places, func(p place) bool { return p.hops == 1 && !p.seen.Known }); i > 0 && c.typical == 0 && len(f.free) > 0 {
		c.attack(&c.places[i], f.free) // it can always come back
	} else if to := c.rallyPoint(); to != c.at {
		c.send(to, f.free)
	} else if gate, found := c.gate(); found && c.regroups && c.RulesVersion() >= 2 {
		c.gather(f.free, fixed.Pos{}.Toward(gate, mouthDistance-breadth(len(f.free))))
	}
}

// winning reports whether its main army is far stronger than any rival's that it has met lately. It then spreads out, so
// that the enemy has nowhere left to go.
func (c *conquest) winning() bool {
	return c.foe.strength > 0 && c.army.strength > 6*c.foe.strength && c.Side(c.Faction()).Ships > 200
}

// asked returns the odds at which it attacks.
func (c *conquest) asked() int64 {
	return max(c.attacks-(c.attacks-90)*(c.Steps()-c.struck)/patience, 90)
}

// bestTarget returns the planet that is worth most for the time that it takes, of those that the free ships can beat.
func (c *conquest) bestTarget(asked int64) (best *place, odds int64) {
	most, ours := int64(0), c.squadsOf(c.fleet.free)
	for i := range c.places {
		p := &c.places[i]
		if !p.wanted || len(ours) == 0 {
			continue
		}
		chance := c.odds(append(c.partners(p.seen), ours...), p)
		if chance < asked || c.taken(p, ours) {
			continue
		}
		worth := int64(100)
		if p.seen.Owned && (c.rival(p.seen.Owner) || c.hostile(p.seen) && c.Allied(p.seen.Owner)) {
			worth = 150
		}
		if p.seen.Owned && int(p.seen.Owner) == c.weakest {
			worth = 300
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

// attack sends ships one planet toward a target. There they decide again.
func (c *conquest) attack(target *place, ships []recruit) {
	ahead := those(c.fleet.leaving, func(r recruit) bool { return int(r.dest) == target.planet })
	cl := claim{int32(target.planet), int32(target.first), c.Steps() + hopSteps, max(c.strength(c.squadsOf(ships, ahead)), 1)}
	if c.send(target.first, ships); target.hops == 1 {
		cl.from, c.struck = noRoute, c.Steps()
	}
	c.claims = slices.DeleteFunc(c.claims, func(old claim) bool { return old.target == cl.target })
	c.claims = append(c.claims[max(len(c.claims)+1-maxClaims, 0):], cl)
}

// gate returns the mouth that leads to the strongest enemies next door. Those that come out of it meet a whole fleet.
func (c *conquest) gate() (mouth fixed.Pos, found bool) {
	most := int64(-1)
	for _, p := range c.places {
		if p.hops == 1 && p.wanted {
			strength := c.strength(c.watch(p.planet, p.seen))
			if p.seen.Owned && c.rival(p.seen.Owner) {
				strength = 4*strength + c.typical
			}
			if strength > most {
				mouth, most = p.mouth, strength
			}
		}
	}
	return mouth, most >= 0
}

// rallyPoint returns the next planet for ships with no target: toward the main army if that is near, or else toward the
// nearest front, unless they are at it.
func (c *conquest) rallyPoint() int {
	if slices.ContainsFunc(c.claims, func(cl claim) bool { return int(cl.from) == c.at }) {
		return c.at // the rest of their fleet is on its way
	}
	if i := slices.IndexFunc(c.places, func(p place) bool { return p.planet == int(c.army.planet) }); i > 0 && !c.hostile(c.places[i].seen) {
		return c.places[i].first
	}
	i := slices.IndexFunc(c.places, func(p place) bool { return p.wanted })
	if i < 0 {
		return c.places[len(c.places)-1].first // every planet near is safe, so the war is further off
	} else if c.places[i].hops == 1 {
		return c.at
	}
	return c.places[i].first
}

// postScouts sends each scout that sees nothing new to the nearest front that has none.
func (c *conquest) postScouts() {
	scouts := c.fleet.scouts
	if len(scouts) > 0 && slices.ContainsFunc(c.places, func(p place) bool { return p.hops == 1 && p.wanted }) {
		scouts = scouts[1:]
	}
	for _, p := range c.places {
		if len(scouts) > 0 && p.wanted && !p.seen.Visible && p.hops > 1 {
			c.send(p.first, scouts[:1])
			return
		}
	}
}
