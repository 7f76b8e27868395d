package rules2

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/engine"
)

// hitShip works out what some damage does to one ship, and sends that on its way.
func (w *worker) hitShip(h *hit, damage fixed.Amount, hasEffect bool, row int32) {
	c, s := w.classOf(row), &w.ships
	h.target, h.part, h.damage = row, 0, 0
	// Where it matters when a hit lands, and not only when its victim dies, it waits on every tier.
	h.waits = hasEffect || c.sensitive && c.Regen > 0 || w.Rules.Listened&combat.ReportHit != 0
	switch projected := &w.projected[row]; {
	case h.kind == miss:
	case !h.seen && !h.waits && s.order[row] != 0 && w.orderOf(row).Kind == engine.Travel && w.escapes(row, h.lands):
		h.target = noRow
	default:
		if c.sensitive {
			damage = combat.Scale(damage, c.taken)
		}
		if damage = w.changed(damage, row, combat.Expose, combat.Protect); w.targeting.anyField {
			damage = w.absorb(w.teamOf(row), w.targeting.spots[row], damage)
		}
		if c.sensitive && c.Shield > 0 && damage > 0 {
			damage = w.shield(row, c, damage, h.lands)
		}
		h.damage = min(damage, *projected)
		if *projected -= h.damage; *projected == 0 && h.damage > 0 {
			if h.by.ID != 0 {
				w.Killers = combat.AddSquad(w.Killers, combat.Squad{Faction: h.by.Faction, Class: h.by.Class, Ships: 1})
			}
			if w.doom(row); w.Rules.Listened&combat.ReportDeath != 0 {
				s.setTrait(killerID, row, int32(h.by.ID))
				s.setTrait(killerSide, row, int32(h.by.Faction)|int32(h.by.Class)<<8)
			}
		}
	}
	w.send(h)
}

// hitPart is hitShip for a part, which has no fuse: a hit on one always waits.
func (w *worker) hitPart(h *hit, damage fixed.Amount, part *target) {
	if h.target, h.part, h.damage, h.waits = noRow, part.ID, 0, true; h.kind != miss {
		if w.targeting.anyField {
			damage = w.absorb(part.Team, spotOf(part.Part), damage)
		}
		h.damage = min(damage, max(w.gunnery.left(part), 0))
		w.gunnery.debts[part.debt].owed += h.damage
	}
	if h.kind == splash {
		w.sendSplash(h, part)
	} else {
		w.send(h)
	}
}

// dealt returns damage as the effects on the ship that deals it change it.
func (w *worker) dealt(row int32, damage fixed.Amount) fixed.Amount {
	return w.changed(damage, row, combat.Boost, combat.Weaken)
}

// shield drains a ship's shield for a hit that lands at a time, and returns the damage that gets through.
func (w *worker) shield(row int32, c *class, damage fixed.Amount, lands fixed.Duration) fixed.Amount {
	s := &w.ships
	loss := fixed.Amount(s.trait(shieldLoss, row))
	taken := min(damage, c.Shield-loss)
	s.setTrait(shieldLoss, row, int32(loss+taken))
	s.setTrait(shieldWait, row, max(s.trait(shieldWait, row), int32(w.Clock)-w.step+lands.Steps()+1+stepsIn(c.ShieldDelay)))
	return damage - taken
}

// regenerate gives ships the hull and shield that they have earned in the last beat.
func (w *worker) regenerate() {
	s := &w.ships
	earned := func(rate fixed.Amount, steps int32) fixed.Amount {
		return fixed.Amount(int64(rate) * int64(steps) / beatSteps)
	}
	for row := range s.len() {
		c := w.classOf(row)
		if !c.sensitive || w.projected[row] == 0 {
			continue
		}
		if lack := c.Hull - s.hull[row]; c.Regen > 0 && lack > 0 {
			gain := min(earned(c.Regen, w.elapsed), lack)
			s.hull[row], w.projected[row], w.quiet = s.hull[row]+gain, w.projected[row]+gain, false
			w.lost[s.faction[row]] -= int64(gain)
		}
		if loss := s.trait(shieldLoss, row); c.ShieldRegen > 0 && loss > 0 {
			steps := min(max(int32(w.Clock)-s.trait(shieldWait, row), 0), w.elapsed)
			s.traits[shieldLoss][row], w.quiet = max(loss-int32(earned(c.ShieldRegen, steps)), 0), false
		}
	}
}

// Strike has damage from a place hit a ship, or with noRow a part, in the next step. It has been scaled for the armour.
func (e *Engine) Strike(row int32, part combat.PartID, damage fixed.Amount, from fixed.Pos, by combat.Party) {
	e.strikes.add(&hit{kind: direct, target: row, part: part, damage: damage, from: spotNear(from), weapon: noWeapon, by: by})
	e.wake()
}

// settleStrikes treats each strike as a shot that hits at once.
func (w *worker) settleStrikes() {
	if w.strikes.len() == 0 {
		return
	}
	w.locate()
	for i := range w.strikes.len() {
		h := w.strikes.at(i)
		if h.lands, w.quiet = fixed.Duration(w.step)*fixed.Step, false; h.target != noRow {
			h.to = w.targeting.spots[h.target]
			w.provoke(noRow, h.target)
			w.hitShip(&h, h.damage, false, h.target)
		} else if w.Structures == nil {
			continue
		} else if part, stands := w.Structures.Part(h.part); stands {
			h.to = spotOf(part)
			w.hitPart(&h, h.damage, new(w.gunnery.targetOf(part)))
		} else {
			continue
		}
		if w.Watched {
			w.Events = append(w.Events, combat.Event{
				Kind: combat.EventStrike, Step: w.Clock + 1, Pos: h.from.Pos(), To: h.to.Pos(), Faction: h.by.Faction, Class: h.by.Class, Ship: h.by.ID,
			})
		}
	}
	w.strikes = shots{}
}
