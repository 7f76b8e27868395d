package rules1

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet/internal/engine"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
)

// Census returns the factions that have ships here, in order. It costs nothing. The list belongs to
// the planet, and is valid until the planet changes.
func (p *Engine) Census() []engine.Presence { return p.census }

func (p *Engine) presence(f combat.Faction) *engine.Presence {
	i, found := slices.BinarySearchFunc(p.census, f, func(c engine.Presence, f combat.Faction) int { return cmp.Compare(c.Faction, f) })
	if !found {
		p.census = slices.Insert(p.census, i, engine.Presence{Faction: f})
	}
	return &p.census[i]
}

// count adds a ship to the census, or with a sign of -1 takes it off.
func (p *Engine) count(s *arena.Ships, row, sign int32) {
	c := p.presence(s.Faction[row])
	c.Ships += sign
	c.Hull += int64(sign) * int64(s.Hull[row])
	if p.Rules.Classes[s.Class[row]].Damage > 0 {
		c.Armed += sign
	}
}

// settleCensus takes a run's damage off the census, and drops the factions that have no ships left.
func (p *Engine) settleCensus(lost *[256]int64) {
	for i := range p.census {
		c := &p.census[i]
		c.Hull -= lost[c.Faction]
		lost[c.Faction] = 0
	}
	p.census = slices.DeleteFunc(p.census, func(c engine.Presence) bool { return c.Ships == 0 })
}

// contested reports whether ships of two teams are here.
func (p *Engine) contested() bool {
	team, found := combat.Team(0), false
	for _, c := range p.census {
		if c.Ships > 0 {
			if found && team != p.Rules.Factions[c.Faction].Team {
				return true
			}
			team, found = p.Rules.Factions[c.Faction].Team, true
		}
	}
	return false
}

// besieged reports whether any armed ship has a part to shoot at.
func (p *Engine) besieged() bool {
	return p.Structures != nil && slices.ContainsFunc(p.census, func(c engine.Presence) bool {
		return c.Armed > 0 && p.Structures.Hostile(p.Rules.Factions[c.Faction].Team)
	})
}
