package combat

import "github.com/starstep-engine/starstep/fixed"

// EffectKind says what an [Effect] does to a ship.
type EffectKind uint8

// The kinds of effect.
const (
	Slow    EffectKind = iota // it loses the share Strength of its speed, from its next decision on
	Stun                      // it neither flies nor fires
	Boost                     // it deals the share Strength more damage
	Weaken                    // it deals that much less
	Expose                    // it takes that much more
	Protect                   // it takes that much less
	Reveal                    // its cloak fails, from the next beat on

	EffectKinds = iota // how many there are
)

// EffectNames returns the kinds' names in scenarios, in order.
func EffectNames() []string {
	return []string{"slow", "stun", "boost", "weaken", "expose", "protect", "reveal"}
}

// Effect changes a ship for a time. Effects of one kind don't add up: a stronger one replaces a weaker, and an equal
// one prolongs it. The zero Effect is none.
type Effect struct {
	Kind     EffectKind
	Strength fixed.Fraction // Stun and Reveal have none
	Time     fixed.Duration // in whole steps, rounded up
}

// MaxStrength returns the greatest strength of an effect of this kind.
func (k EffectKind) MaxStrength() fixed.Fraction {
	switch k {
	case Boost, Expose:
		return MaxFactor - fixed.Whole
	case Slow, Weaken, Protect:
		return fixed.Whole
	default:
		return 0
	}
}

// EffectSet has a bit for each kind of effect that a ship is under.
type EffectSet uint8

// Has reports whether the set holds a kind.
func (s EffectSet) Has(k EffectKind) bool { return s>>k&1 != 0 }

// Aura puts an effect on the ships near its own, once a second while enemies are on the planet. The effect lasts at
// least that second.
type Aura struct {
	Radius fixed.Dist // 0 is no aura
	Allies bool       // it reaches allies, its own ship included, and not enemies
	Effect Effect
}

// Hangar makes a class a carrier. It launches its drones when an enemy is in range, recalls them when none is, and
// replaces those that are lost.
type Hangar struct {
	Drones  int32 // 0 is no hangar
	Class   ClassID
	Range   fixed.Dist     // from the carrier, within which its drones and other escorts fight
	Rebuild fixed.Duration // for one drone, in whole seconds, rounded up
}

// Modifier changes a class for one faction, as research does. Each field is a share that is added to 1 and multiplies
// the class's value, so Damage: fixed.Whole/4 is a quarter more. The zero Modifier changes nothing.
type Modifier struct {
	Speed, Range, Damage, Reload fixed.Fraction
	Taken                        fixed.Fraction // the damage that its ships take, which stands in for more hull
}

// Factor returns 1 plus a change, within what [Scale] takes.
func Factor(change fixed.Fraction) fixed.Fraction {
	return fixed.Whole + min(max(change, -fixed.Whole), MaxFactor-fixed.Whole)
}

// Modified returns the class with a modifier's speed and weapons. No value that was above 0 becomes 0.
func (c Class) Modified(m Modifier) Class {
	change := func(value int32, by fixed.Fraction, most int32) int32 {
		return min(max(int32(Scale(fixed.Amount(value), Factor(by))), min(value, 1)), most)
	}
	c.Speed = fixed.Dist(change(int32(c.Speed), m.Speed, int32(MaxSpeed)))
	weapons := c.Weapons()
	for i := range weapons {
		w := &weapons[i]
		w.Range = fixed.Dist(change(int32(w.Range), m.Range, int32(MaxRange)))
		w.Damage = fixed.Amount(change(int32(w.Damage), m.Damage, int32(MaxAmount)))
		w.Reload = fixed.Duration(change(int32(w.Reload), m.Reload, int32(MaxReload)))
	}
	if len(weapons) > 0 {
		c.SetWeapons(weapons...)
	}
	return c
}

// Research is the modifier that one faction has for one class.
type Research struct {
	Faction Faction
	Class   ClassID
	Modifier
}
