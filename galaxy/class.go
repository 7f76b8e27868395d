package galaxy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/planet"
)

// maxDrones is how many drones one carrier can have.
const maxDrones = 1000

// The keys of a class that release 1 had, which no mod can take.
func classKeysV1() []string {
	return append(weaponKeys()[:6:6], "hull", "speed", "radius", "field", "field_strength", "gravity", "gravity_slow")
}

func weaponKeys() []string {
	return []string{"range", "damage", "reload", "shot_speed", "accuracy", "blast", "against", "effect"}
}

// Classes describes a mod's own keys in each [class.NAME] table. Call it in [Mod.Start], on the scenario. The keys must
// be among [Mod.ClassKeys], and are all optional.
func (f *Fields) Classes(describe func(f *Fields, c planet.ClassID)) {
	f.Table("class", func(f *Fields) {
		for id, name := range document.Keys(f.codec().Node()) {
			f.Table(name, func(f *Fields) {
				f.codec().AllOptional()
				f.codec().Allow(document.Keys(f.codec().Node())...) // they have been checked
				describe(f, planet.ClassID(id))
			})
		}
	})
}

// Effect describes a timed effect, which text gives as in { kind = "slow", strength = 0.5, time = 3 }.
func (f *Fields) Effect(name string, e *combat.Effect) {
	f.Table(name, func(f *Fields) { effectFields(f, e) })
}

func effectFields(f *Fields, e *combat.Effect) {
	Choice(f, "kind", &e.Kind, combat.EffectNames()...)
	if most := e.Kind.MaxStrength(); most > 0 || f.Failed() {
		codec.Quantity(f.codec(), "strength", &e.Strength, fixed.Whole, 1, most)
	}
	f.Duration("time", &e.Time, fixed.Step, combat.MaxReload)
}

func (g *Galaxy) readClasses(f *Fields) {
	names := document.Keys(f.codec().Node())
	if len(names) > combat.MaxClasses {
		f.Fail("", "there are %d classes, and the limit is %d", len(names), combat.MaxClasses)
		return
	}
	r := classReader{}
	for _, mod := range g.mods {
		r.taken = append(r.taken, mod.ClassKeys...)
	}
	// Carriers name their drones' class, so the names come first.
	for _, name := range names {
		checkName(f, name, name, false)
		g.rules.Classes = append(g.rules.Classes, planet.Class{Name: name})
	}
	for i, name := range names {
		f.Table(name, func(f *Fields) { r.read(f, &g.rules.Classes[i]) })
	}
	for _, c := range g.rules.Classes {
		if drone := &g.rules.Classes[c.Hangar.Class]; c.Hangar.Drones > 0 && (drone.Hangar.Drones > 0 || drone.Speed == 0) {
			f.Fail(c.Name, "its drones' class %q must have a speed, and no drones of its own", drone.Name)
		}
	}
}

// classReader reads the built-in keys of classes.
type classReader struct {
	taken []string // by mods
}

// has reports whether the match reads an optional key that came with rules 2.
func (r classReader) has(f *Fields, key string) bool {
	f.Optional(key)
	return !slices.Contains(r.taken, key) && f.SinceRules(2, key)
}

func (r classReader) read(f *Fields, c *planet.Class) {
	for _, together := range [][]string{{"field", "field_strength"}, {"gravity", "gravity_slow"}} {
		if !slices.ContainsFunc(together, f.Has) {
			f.Optional(together...)
		}
	}
	f.Amount("hull", &c.Hull, 1, combat.MaxAmount)
	f.Dist("speed", &c.Speed, 0, combat.MaxSpeed)
	f.Dist("radius", &c.Radius, 0, combat.MaxRadius)
	r.readWeapons(f, c)
	f.Dist("field", &c.Field, 0, combat.MaxRange)
	f.Amount("field_strength", &c.FieldStrength, 0, combat.MaxAmount)
	f.Dist("gravity", &c.Gravity, 0, combat.MaxRange)
	f.Fraction("gravity_slow", &c.GravitySlow)
	for _, key := range []struct {
		name string
		read func(name string)
	}{
		{"armour", func(name string) { f.Text(name, &c.Armour) }},
		{"shield", func(name string) { f.Amount(name, &c.Shield, 0, combat.MaxAmount) }},
		{"shield_regen", func(name string) { f.Amount(name, &c.ShieldRegen, 0, combat.MaxAmount) }},
		{"shield_delay", func(name string) { f.Duration(name, &c.ShieldDelay, 0, combat.MaxReload) }},
		{"regen", func(name string) { f.Amount(name, &c.Regen, 0, combat.MaxAmount) }},
		{"cloaked", func(name string) { f.Bool(name, &c.Cloaked) }},
		{"detect", func(name string) { f.Dist(name, &c.Detect, 0, combat.MaxRange) }},
		{"scout", func(name string) { f.Bool(name, &c.Scout) }},
		{"aura", func(name string) { f.Table(name, func(f *Fields) { readAura(f, &c.Aura) }) }},
		{"drones", func(name string) { f.Table(name, func(f *Fields) { readHangar(f, &c.Hangar) }) }},
	} {
		if r.has(f, key.name) {
			key.read(key.name)
		}
	}
	if c.Armour != "" {
		checkName(f, "armour", c.Armour, false)
	}
	f.codec().Allow(r.taken...)
}

func (r classReader) readWeapons(f *Fields, c *planet.Class) {
	weapons := make([]combat.Weapon, 1)
	// Rules 1 play a newer setup's class with its first weapon.
	if listed := r.has(f, "weapon") || f.codec().Context().SkipLater; !listed || !f.Has("weapon") || slices.Contains(r.taken, "weapon") {
		r.readWeapon(f, &weapons[0], 0)
	} else {
		List(f, "weapon", &weapons, combat.MaxWeapons, func(f *Fields, w *combat.Weapon) { classReader{}.readWeapon(f, w, 1) })
		for _, key := range weaponKeys() {
			if f.Has(key) && !slices.Contains(r.taken, key) {
				f.codec().Allow(key)
				f.Fail(key, "a class with a weapon list has this key inside each weapon")
			}
		}
	}
	if f.RulesVersion() < 2 {
		weapons = weapons[:min(len(weapons), 1)]
	} else if !slices.Contains(r.taken, "weapon") {
		f.codec().Allow("weapon")
	}
	c.SetWeapons(weapons...)
}

func (r classReader) readWeapon(f *Fields, w *combat.Weapon, leastDamage fixed.Amount) {
	if w.Accuracy = fixed.Whole; leastDamage == 0 && !f.Has("damage") && !f.Has("range") {
		f.Optional("damage")
	}
	f.Optional("accuracy", "blast")
	f.Amount("damage", &w.Damage, leastDamage, combat.MaxAmount)
	leastReload, leastShotSpeed := combat.MinReload, fixed.Dist(1)
	if w.Damage == 0 {
		f.Optional("range", "reload", "shot_speed")
		leastReload, leastShotSpeed = 0, 0
	}
	f.Dist("range", &w.Range, 0, combat.MaxRange)
	f.Duration("reload", &w.Reload, leastReload, combat.MaxReload)
	f.Dist("shot_speed", &w.ShotSpeed, leastShotSpeed, combat.MaxShotSpeed)
	f.Fraction("accuracy", &w.Accuracy)
	f.Dist("blast", &w.Blast, 0, combat.MaxRange)
	if r.has(f, "against") {
		f.Table("against", func(f *Fields) { w.Against = readMultipliers(f) })
	}
	if r.has(f, "effect") {
		if f.Effect("effect", &w.Effect); w.Effect.Time > 0 && w.Damage == 0 {
			f.Fail("effect", "a weapon with an effect needs some damage, if only 0.01")
		}
	}
}

func readMultipliers(f *Fields) *combat.Multipliers {
	m := &combat.Multipliers{Armours: document.Keys(f.codec().Node())}
	if len(m.Armours) > combat.MaxArmours {
		f.Fail("", "there are %d armours, and the limit is %d", len(m.Armours), combat.MaxArmours)
		return nil
	}
	m.Factors = make([]fixed.Fraction, len(m.Armours))
	for i, armour := range m.Armours {
		checkName(f, armour, armour, false)
		codec.Quantity(f.codec(), armour, &m.Factors[i], fixed.Whole, 0, combat.MaxFactor)
	}
	return m
}

func readAura(f *Fields, a *combat.Aura) {
	f.Optional("time", "on")
	effectFields(f, &a.Effect)
	f.Dist("radius", &a.Radius, 1, combat.MaxRange)
	on := codec.Bit(a.Effect.Kind == combat.Boost || a.Effect.Kind == combat.Protect)
	Choice(f, "on", &on, "enemies", "allies")
	a.Allies = on == 1
}

func readHangar(f *Fields, h *combat.Hangar) {
	f.Class("class", &h.Class)
	Int(f, "count", &h.Drones, 1, maxDrones)
	f.Dist("range", &h.Range, fixed.Unit, combat.MaxRange)
	f.Duration("rebuild", &h.Rebuild, 0, combat.MaxReload)
}
