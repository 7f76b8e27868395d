package combat

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
)

// MaxWeapons is how many weapons a class can have.
const MaxWeapons = 4

// Weapon is one gun of a class. Each of a ship's weapons reloads and chooses its targets by itself.
type Weapon struct {
	Range     fixed.Dist
	Damage    fixed.Amount // 0 is no weapon
	Reload    fixed.Duration
	ShotSpeed fixed.Dist     // a second; 0 arrives at once
	Accuracy  fixed.Fraction // the chance that a shot hits
	Blast     fixed.Dist     // a hit does its damage to every enemy that was this near the target when it was fired
	Against   *Multipliers   // or nil
	Effect    Effect         // on every ship that it hits
}

// Weapons returns the class's weapons, in a new slice.
func (c *Class) Weapons() []Weapon {
	if c.Damage == 0 {
		return nil
	}
	all := append([]Weapon{{c.Range, c.Damage, c.Reload, c.ShotSpeed, c.Accuracy, c.Blast, c.Against, c.Effect}}, c.MoreWeapons[:]...)
	return slices.DeleteFunc(all, func(w Weapon) bool { return w.Damage == 0 })
}

// SetWeapons gives the class up to [MaxWeapons] weapons, in place of those that it has.
func (c *Class) SetWeapons(weapons ...Weapon) {
	var all [MaxWeapons]Weapon
	copy(all[:], weapons)
	w := all[0]
	c.Range, c.Damage, c.Reload, c.ShotSpeed, c.Accuracy, c.Blast, c.Against, c.Effect = w.Range, w.Damage, w.Reload, w.ShotSpeed, w.Accuracy, w.Blast, w.Against, w.Effect
	c.MoreWeapons = [MaxWeapons - 1]Weapon(all[1:])
}

// Multipliers say what a weapon's damage is multiplied by against some armours. Against any other it is 1, and
// with 0 the weapon leaves that armour alone.
type Multipliers struct {
	Armours []string         // up to MaxArmours
	Factors []fixed.Fraction // one for each armour, up to MaxFactor
}

// MaxArmours is how many armours one weapon can have multipliers for.
const MaxArmours = 64

// MaxFactor is the most that damage is multiplied by at once.
const MaxFactor = 1000 * fixed.Whole

// Of returns the factor for an armour. It may be called on nil.
func (m *Multipliers) Of(armour string) fixed.Fraction {
	if m != nil && armour != "" {
		if i := slices.Index(m.Armours, armour); i >= 0 {
			return m.Factors[i]
		}
	}
	return fixed.Whole
}

// Scale multiplies damage by a factor, to the nearest amount up to [MaxAmount]. Only a factor of 0 leaves nothing.
//
// A hit's damage is the weapon's, scaled by its multiplier for the armour, by [Boost] and [Weaken] on the ship that
// fires, and by the victim's [Modifier.Taken], [Expose] and [Protect]. Forcefields take what they can of that, then the
// victim's shield, and the hull the rest.
func Scale(damage fixed.Amount, factor fixed.Fraction) fixed.Amount {
	if damage <= 0 || factor <= 0 {
		return 0
	}
	return fixed.Amount(min(max((int64(damage)*int64(factor)+int64(fixed.Whole)/2)/int64(fixed.Whole), 1), int64(MaxAmount)))
}
