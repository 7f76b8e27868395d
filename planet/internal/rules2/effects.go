package rules2

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules2/spatial"
)

func stepsIn(t fixed.Duration) int32 { return (t + fixed.Step - 1).Steps() }

func effectTraits(k combat.EffectKind) (until, strength trait) {
	return firstEffect + 2*trait(k), firstEffect + 2*trait(k) + 1
}

// under reports whether an effect of a kind lasts on a ship through the next step.
func (e *Engine) under(k combat.EffectKind, row int32) bool {
	until, _ := effectTraits(k)
	return e.Clock < e.effectsEnd && e.Clock < int64(e.ships.trait(until, row))
}

func (e *Engine) strength(k combat.EffectKind, row int32) fixed.Fraction {
	if _, strength := effectTraits(k); e.under(k, row) {
		return fixed.Fraction(e.ships.trait(strength, row))
	}
	return 0
}

// changed returns damage, raised by one effect on a ship and lowered by another.
func (e *Engine) changed(damage fixed.Amount, row int32, more, less combat.EffectKind) fixed.Amount {
	if e.Clock >= e.effectsEnd {
		return damage
	}
	return combat.Scale(combat.Scale(damage, fixed.Whole+e.strength(more, row)), fixed.Whole-e.strength(less, row))
}

// Affect puts an effect on a ship, from now.
func (e *Engine) Affect(row int32, effect combat.Effect) {
	if effect.Kind < combat.EffectKinds && effect.Time > 0 {
		e.affect(row, effect, e.Clock)
		e.wake()
	}
}

// affect puts an effect on a ship, whose time counts from a step.
func (e *Engine) affect(row int32, effect combat.Effect, from int64) {
	s := &e.ships
	until, strength := effectTraits(effect.Kind)
	end, given := int32(from)+stepsIn(min(effect.Time, longestEffect)), int32(min(max(effect.Strength, 0), effect.Kind.MaxStrength()))
	if from < int64(s.trait(until, row)) && given <= s.trait(strength, row) {
		if given < s.trait(strength, row) {
			return
		}
		end = max(end, s.trait(until, row))
	}
	s.setTrait(until, row, end)
	s.setTrait(strength, row, given)
	if e.effectsEnd = max(e.effectsEnd, int64(end)); effect.Kind == combat.Stun {
		e.halt(row)
	}
}

// hinder lowers the pace of a run's ships that are slowed or stunned.
func (w *worker) hinder(b *batch, r *run) {
	for i := r.first; i < r.end && w.Clock < w.effectsEnd; i++ {
		row := b.first + int32(i)
		if b.Pace[i] = b.Pace[i].Times(fixed.Whole - w.strength(combat.Slow, row)); w.under(combat.Stun, row) {
			b.Pace[i] = 0
		}
	}
}

func (e *Engine) hidden(row int32) bool {
	return e.Rules.Classes[e.ships.class[row]].Cloaked && e.ships.trait(uncloaked, row) == 0
}

// aura is one that a class has.
type aura struct {
	class combat.ClassID
	combat.Aura
}

// aurasOf returns a class's aura, and its detection as another. Each lasts into the next beat, which renews it.
func aurasOf(c *combat.Class) (all []combat.Aura) {
	for _, a := range [...]combat.Aura{c.Aura, {Radius: c.Detect, Effect: combat.Effect{Kind: combat.Reveal}}} {
		if a.Effect.Time = max(a.Effect.Time, beatTime+fixed.Step); a.Radius > 0 {
			all = append(all, a)
		}
	}
	return all
}

// radiate puts the auras' effects on ships, at the start of a beat, and then works out which cloaks hold.
func (w *worker) radiate() {
	s := &w.ships
	if len(w.auras) > 0 && (w.contested() || w.besieged()) {
		for _, a := range w.auras {
			if a.Effect.Kind != combat.Reveal || w.anyCloak {
				w.spread(a)
			}
		}
	}
	for row := int32(0); row < s.len() && w.anyCloak; row++ {
		if seen := int32(bit(w.classOf(row).Cloaked && w.under(combat.Reveal, row))); seen != s.trait(uncloaked, row) {
			s.setTrait(uncloaked, row, seen)
			w.quiet = false
		}
	}
}

func (w *worker) spread(a aura) {
	s, searcher := &w.ships, w.searchers[0]
	w.sources.groups = w.sources.groups[:0]
	for row, class := range s.class {
		if row := int32(row); class == a.class {
			w.sources.index(group{team: w.teamOf(row)}).Add(spatial.At(s.pos(row)), row)
		}
	}
	for _, g := range w.sources.groups {
		searcher.Build(&g.Index)
		for row := range s.len() {
			if (w.teamOf(row) == g.team) == a.Allies && (a.Effect.Kind != combat.Reveal || w.classOf(row).Cloaked) &&
				searcher.Any(&g.Index, spatial.Around(spatial.At(s.pos(row)), spatial.Length(a.Radius), false)) {
				w.affect(row, a.Effect, w.Clock)
				w.quiet = false
			}
		}
	}
}
