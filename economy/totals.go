package economy

import (
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/state"
)

// Totals counts what has been made and lost since a match began.
type Totals struct {
	Ore   int64 `json:"ore_mined"`
	Wood  int64 `json:"wood_cut"`
	Metal int64 `json:"metal_smelted"`
	Ships int64 `json:"ships_crafted"`
	Kits  int64 `json:"kits_crafted"`
	Built int64 `json:"parts_built"`
	Lost  int64 `json:"parts_lost"` // destroyed, demolished or fallen
}

// Totals returns the planet's totals.
func (g *Ground) Totals() Totals {
	if g == nil {
		return Totals{}
	}
	return g.totals
}

// summary is the economy's part of a galaxy's summary.
type summary struct {
	Bases int `json:"bases"`
	Parts int `json:"parts"` // standing, active ones included
	Totals
}

func report(game *galaxy.Galaxy) any {
	var s summary
	for i := range game.Planets() {
		g := At(game, i)
		for _, b := range g.Bases() {
			s.Bases += min(b.Len(), 1)
			s.Parts += b.size()
		}
		t := g.Totals()
		s.Totals = Totals{
			s.Ore + t.Ore, s.Wood + t.Wood, s.Metal + t.Metal, s.Ships + t.Ships, s.Kits + t.Kits,
			s.Built + t.Built, s.Lost + t.Lost,
		}
	}
	return s
}

func (t *Totals) describe(v *state.Visitor) {
	state.Int(v, "ore_mined", &t.Ore)
	state.Int(v, "wood_cut", &t.Wood)
	state.Int(v, "metal_smelted", &t.Metal)
	state.Int(v, "ships_crafted", &t.Ships)
	state.Int(v, "kits_crafted", &t.Kits)
	state.Int(v, "parts_built", &t.Built)
	state.Int(v, "parts_lost", &t.Lost)
}
