package planet

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
)

// Presence is what one faction has on a planet.
type Presence struct {
	Faction      Faction
	Ships, Armed int32
	Hull         int64 // a sum of fixed.Amount
}

// Census returns the factions that have ships here, in order. It costs nothing. The list belongs to
// the planet, and is valid until the planet changes.
func (p *Planet) Census() []Presence { return p.census }

func (p *Planet) presence(f Faction) *Presence {
	i, found := slices.BinarySearchFunc(p.census, f, func(c Presence, f Faction) int { return cmp.Compare(c.Faction, f) })
	if !found {
		p.census = slices.Insert(p.census, i, Presence{Faction: f})
	}
	return &p.census[i]
}

// count adds a ship to the census, or with a sign of -1 takes it off.
func (p *Planet) count(s *arena.Ships, row, sign int32) {
	c := p.presence(s.Faction[row])
	c.Ships += sign
	c.Hull += int64(sign) * int64(s.Hull[row])
	if p.rules.Classes[s.Class[row]].Damage > 0 {
		c.Armed += sign
	}
}

// settleCensus takes a run's damage off the census, and drops the factions that have no ships left.
func (p *Planet) settleCensus(lost *[256]int64) {
	for i := range p.census {
		c := &p.census[i]
		c.Hull -= lost[c.Faction]
		lost[c.Faction] = 0
	}
	p.census = slices.DeleteFunc(p.census, func(c Presence) bool { return c.Ships == 0 })
}

// contested reports whether ships of two teams are here.
func (p *Planet) contested() bool {
	team, found := Team(0), false
	for _, c := range p.census {
		if c.Ships > 0 {
			if found && team != p.rules.Factions[c.Faction].Team {
				return true
			}
			team, found = p.rules.Factions[c.Faction].Team, true
		}
	}
	return false
}

// besieged reports whether any armed ship has a part to shoot at.
func (p *Planet) besieged() bool {
	return p.structures != nil && slices.ContainsFunc(p.census, func(c Presence) bool {
		return c.Armed > 0 && p.structures.Hostile(p.rules.Factions[c.Faction].Team)
	})
}
