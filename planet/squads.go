package planet

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/planet/internal/rules2"
)

// Squads returns how many ships each faction has of each class, in order. From rules 2 on it costs nothing. The list is not
// to be changed, and is valid until the planet changes.
func (p *Planet) Squads() (squads []combat.Squad) {
	if e, ok := p.engine.(*rules2.Engine); ok {
		return e.Squads()
	}
	for _, s := range p.Ships() {
		squads = combat.AddSquad(squads, combat.Squad{Faction: s.Faction, Class: s.Class, Ships: 1})
	}
	return squads
}

// Squads returns how many ships each faction has of each class.
func (r Reader) Squads() []combat.Squad { return r.p.Squads() }
