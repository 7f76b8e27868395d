package planet_test

import (
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

func against(light, heavy fixed.Fraction) *combat.Multipliers {
	return &combat.Multipliers{Armours: []string{"light", "heavy"}, Factors: []fixed.Fraction{light, heavy}}
}

func armoured(c planet.Class, armour string) planet.Class {
	return with(c, func(c *planet.Class) { c.Armour = armour })
}

func TestEachWeaponTakesWhatItIsGoodAgainst(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		cruiser := with(turret, func(c *planet.Class) {
			big, small := c.Weapons()[0], c.Weapons()[0]
			big.Against, small.Against, small.Reload = against(fixed.Whole/2, 2*fixed.Whole), against(fixed.Whole*3/2, 0), 500
			c.SetWeapons(big, small)
		})
		f := newField(1, cruiser, armoured(dummy, "light"), armoured(dummy, "heavy"), dummy)
		f.put(red, 0, 0, 0)
		plain, light, heavy := f.put(blue, 3, 30, 0), f.put(blue, 1, 0, 100), f.put(blue, 2, -150, 0)
		if f.run(tier, 100); f.lost(plain) != 0 || f.lost(light) != 20*15*point || f.lost(heavy) != 10*20*point {
			t.Errorf("they lost %v, %v and %v", f.lost(plain), f.lost(light), f.lost(heavy))
		}
	})
}

func TestAShipLeavesAloneWhatItCannotHurt(t *testing.T) {
	f := newField(1, with(quick, func(c *planet.Class) { c.Against, c.Blast = against(fixed.Whole, 0), 50*unit }), armoured(dummy, "heavy"), dummy)
	f.put(red, 0, 0, 0)
	near, beside, far := f.put(blue, 1, 100, 0), f.put(blue, 1, -900, 20), f.put(blue, 2, -900, 0)
	if f.run(planet.Viewed, 150); f.lost(near)+f.lost(beside) != 0 || f.lost(far) == 0 {
		t.Errorf("they lost %v, %v and %v", f.lost(near), f.lost(beside), f.lost(far))
	}
}

func TestAShieldGoesFirstAndFillsAfterItsDelay(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		f := newField(1, with(dummy, func(c *planet.Class) {
			c.Shield, c.ShieldRegen, c.ShieldDelay, c.Regen = 100*point, 10*point, 2900, 2*point
		}))
		id := f.put(red, 0, 0, 0)
		f.Strike(0, planet.Strike{Damage: 130 * point})
		for _, want := range [][3]fixed.Amount{{10, 0, 30}, {30, 0, 24}, {10, 10, 22}, {300, 100, 0}} {
			if f.run(tier, int(want[0])); f.ship(id).Shield != want[1]*point || f.lost(id) != want[2]*point {
				t.Fatalf("at step %d it is %+v, want a shield of %d and %d lost", f.Clock(), f.ship(id), want[1], want[2])
			}
		}
		if f.Cost() > 8 {
			t.Error("the planet is still awake")
		}
	})
}

func TestACloakHoldsUntilItsShipFiresOrIsDetected(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		for _, c := range []struct {
			name          string
			reach, detect fixed.Dist
			seen          bool
		}{{"lying low", 10, 100, false}, {"firing", 200, 100, true}, {"detected", 10, 160, true}} {
			f := newField(1,
				with(turret, func(g *planet.Class) { g.Detect = c.detect * unit }),
				with(turret, func(g *planet.Class) { g.Cloaked, g.Range = true, c.reach*unit }))
			f.put(red, 0, 0, 0)
			spy := f.put(blue, 1, 150, 0)
			f.Order(red, everyShip, planet.Order{Kind: planet.Attack, Target: spy})
			if f.run(tier, 50); (f.lost(spy) > 0) != c.seen || f.ship(spy).Hidden == c.seen {
				t.Errorf("%s, it is %+v", c.name, f.ship(spy))
			}
		}
	})
}

func TestEffectsChangeSpeedAndDamageForTheirTime(t *testing.T) {
	half := func(kind combat.EffectKind) combat.Effect {
		return combat.Effect{Kind: kind, Strength: fixed.Whole / 2, Time: 2 * fixed.Second}
	}
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		for _, c := range []struct {
			kind        combat.EffectKind
			on          int
			flown, lost int32
		}{
			{combat.Reveal, 0, 400, 40}, {combat.Slow, 0, 300, 40}, {combat.Stun, 0, 200, 20}, {combat.Boost, 0, 400, 50},
			{combat.Weaken, 0, 400, 30}, {combat.Expose, 1, 400, 50}, {combat.Protect, 1, 400, 30},
		} {
			f := newField(1, with(turret, func(g *planet.Class) { g.Speed, g.Range, g.ShotSpeed = 100*unit, 900*unit, 0 }), dummy)
			ship, target := f.put(red, 0, 0, 0), f.put(blue, 1, 0, 200)
			f.Order(red, everyShip, moveTo(2000, 0))
			f.Affect(c.on, half(c.kind))
			if f.run(tier, 40); !f.ship(ship).Pos.Within(fixed.At(c.flown, 0), unit) || f.lost(target) != fixed.Amount(c.lost)*point {
				t.Errorf("%+v: it is at %v, and did %v", c, f.ship(ship).Pos, f.lost(target))
			}
		}
	})
}

func TestASlowShotsStunBeginsWhenItLandsOnEveryTier(t *testing.T) {
	onEachTier(t, func(t *testing.T, tier planet.Tier) {
		stunner := with(turret, func(c *planet.Class) {
			c.Reload, c.ShotSpeed, c.Effect = 60_000, 40*unit, combat.Effect{Kind: combat.Stun, Time: 3 * fixed.Second}
		})
		f := newField(1, stunner, with(turret, func(c *planet.Class) { c.ShotSpeed = 0 }))
		id := f.put(red, 0, 0, 0)
		f.put(blue, 1, 100, 0)
		// The victim fires at 0, 1 and 2 s, is stunned from 2.6 to 5.6, and fires at 5.6 and 6.6.
		for _, want := range [][2]int{{50, 30}, {20, 50}} {
			if f.run(tier, want[0]); f.lost(id) != fixed.Amount(want[1])*point {
				t.Errorf("by step %d it did %v, want %d", f.Clock(), f.lost(id), want[1])
			}
		}
	})
}

func TestAnAuraReachesItsSideWithinItsRadius(t *testing.T) {
	banner := with(dummy, func(c *planet.Class) {
		c.Aura = combat.Aura{Radius: 100 * unit, Allies: true, Effect: combat.Effect{Kind: combat.Protect, Strength: fixed.Whole}}
	})
	f := newField(1, banner, dummy)
	for _, id := range []planet.ShipID{f.put(red, 0, 0, 0), f.put(green, 1, 90, 0), f.put(red, 1, 0, 110), f.put(blue, 1, -50, 0)} {
		if f.run(planet.Remote, 20); f.ship(id).Effects.Has(combat.Protect) != (id <= 2) {
			t.Errorf("ship %d is %+v", id, f.ship(id))
		}
	}
}
