package rules2

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

// rank is how much ships prefer a target. Any threat, which is what can hurt them, comes before anything harmless.
type rank = uint8

const (
	threat rank = iota
	harmless
	ranks

	// spared is the rank, and a gun's preference, of what can't be hurt.
	spared = math.MaxUint8
)

// kind is targets that every gun treats alike: they have one armour, and can hurt the same armours.
type kind uint16

// The kinds of parts, and of all ships in a match with no multipliers.
const (
	armedKind kind = iota
	unarmedKind
)

type kinds struct {
	armours []string // by kind; none for an armour that no weapon names
	hurts   [][]bool // by kind and kind
	// mayRank has, by kind and rank, whether it has that rank for any armed kind.
	mayRank [][ranks]bool
	ofClass []kind
}

func newKinds(classes []combat.Class) (k kinds) {
	named := []string{""}
	for i := range classes {
		for _, w := range classes[i].Weapons() {
			if w.Against != nil {
				named = append(named, w.Against.Armours...)
			}
		}
	}
	named = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(named))), func(armour string) bool {
		return armour != "" && !slices.ContainsFunc(classes, func(c combat.Class) bool { return c.Armour == armour })
	})
	k.armours = []string{armedKind: "", unarmedKind: ""}
	hurts := [][]bool{armedKind: slices.Repeat([]bool{true}, len(named)), unarmedKind: make([]bool, len(named))} // by armour
	for i := range classes {
		armour, can := named[max(slices.Index(named, classes[i].Armour), 0)], make([]bool, len(named))
		for _, w := range classes[i].Weapons() {
			for j := range named {
				can[j] = can[j] || w.Against.Of(named[j]) > 0
			}
		}
		n := 0
		for n < len(hurts) && (k.armours[n] != armour || !slices.Equal(hurts[n], can)) {
			n++
		}
		if k.ofClass = append(k.ofClass, kind(n)); n == len(hurts) {
			k.armours, hurts = append(k.armours, armour), append(hurts, can)
		}
	}
	k.hurts, k.mayRank = make([][]bool, len(hurts)), make([][ranks]bool, len(hurts))
	for n := range hurts {
		for _, armour := range k.armours {
			k.hurts[n] = append(k.hurts[n], hurts[n][slices.Index(named, armour)])
		}
	}
	for _, seeker := range k.ofClass {
		for target := range kind(len(hurts)) {
			if r := k.rank(seeker, target); r != spared {
				k.mayRank[target][r] = true
			}
		}
	}
	return k
}

func (k *kinds) rank(seeker, target kind) rank {
	switch {
	case !k.hurts[seeker][target]:
		return spared
	case k.hurts[target][seeker]:
		return threat
	}
	return harmless
}

// gun is one of a class's weapons.
type gun struct {
	combat.Weapon
	slot     uint8
	furthest fixed.Dist    // its range against the widest class
	sight    spatial.Match // worse than any target that it reaches
	slowness int64         // the time that its shots take to fly 65,536 quarters
	rangeSq  int32         // in quarters

	// By kind of target.
	damage     []fixed.Amount
	preference []uint8 // from 0, the best
	// ranks has the rank of each preference.
	ranks []rank
}

// arm works out a class's guns, given the touch of the widest class.
func (c *class) arm(k *kinds, widest fixed.Dist) {
	c.guns, c.ranks, c.furthest, c.oneRange = nil, nil, c.touch+widest, c.touch+widest <= c.Range
	for target := range kind(len(k.armours)) {
		c.ranks = append(c.ranks, k.rank(c.kind, target))
	}
	for slot, w := range c.Weapons() {
		g := gun{Weapon: w, slot: uint8(slot), furthest: max(w.Range, c.touch+widest), rangeSq: squared(w.Range)}
		if g.Reload, g.sight = max(w.Reload, combat.MinReload), spatial.Within(squared(g.furthest+fixed.Unit)); w.ShotSpeed > 0 {
			g.slowness = int64(spatial.Quarter) * int64(fixed.Second) << 16 / int64(w.ShotSpeed)
		}
		// The better targets have the lesser scores: by rank, and then by multiplier.
		var scores []int64
		for target, armour := range k.armours {
			g.damage = append(g.damage, combat.Scale(w.Damage, w.Against.Of(armour)))
			scores = append(scores, int64(c.ranks[target])<<32+int64(combat.MaxFactor-w.Against.Of(armour)))
		}
		var levels []int64
		for target, score := range scores {
			if g.damage[target] > 0 {
				levels = append(levels, score)
			}
		}
		levels = slices.Compact(slices.Sorted(slices.Values(levels)))
		for _, score := range scores {
			g.preference = append(g.preference, uint8(slices.Index(levels, score))) // spared for none
		}
		for _, score := range levels {
			g.ranks = append(g.ranks, rank(score>>32))
		}
		c.guns, c.furthest = append(c.guns, g), max(c.furthest, g.furthest)
	}
	c.oneRange = c.oneRange && c.armed() && !slices.Contains(c.guns[0].damage, 0)
}

func (c *class) armed() bool { return len(c.guns) > 0 }

// reach returns the range of one of c's guns against a ship of another class.
func (c *class) reach(g *gun, target *class) fixed.Dist { return max(g.Range, c.touch+target.touch) }

// mainGun returns the first of an armed class's guns that can hurt another, or else its first.
func (c *class) mainGun(target *class) *gun {
	for i := range c.guns {
		if c.guns[i].damage[target.kind] > 0 {
			return &c.guns[i]
		}
	}
	return &c.guns[0]
}
