package gunnery

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/kernel"
)

// book says where damage is entered; see the package's overview.
type book uint8

const (
	realBook book = 1 << iota
	forecastBook
)

// strike enters a shot's damage in the books.
func (g *Guns) strike(s *shot, books book) {
	if !s.hits {
		return
	}
	w, found := &g.weapons[s.class], s.target >= 0
	if s.part != 0 {
		found = g.siege.strike(s, books)
	}
	if w.blast > 0 {
		g.blast(s, books)
	} else if s.target >= 0 {
		g.hurt(s.target, w.damage, s.lands, books)
	}
	if books&realBook == 0 {
		return
	}
	if found {
		g.Counters.ShotsHit++
	}
	if g.Events != nil && (found || w.blast > 0) {
		e := combat.Event{Kind: combat.EventHit, Pos: s.to.Pos(), Faction: s.faction, Class: s.class}
		if w.blast > 0 {
			e.Kind = combat.EventBlast
		}
		g.emit(e)
	}
}

func (g *Guns) blast(s *shot, books book) {
	w, team := &g.weapons[s.class], g.a.Sides[s.faction].Team
	for _, row := range g.a.Within(g.a.FoesOf(team), s.to, w.blast, g.Squares) {
		g.hurt(row, w.damage, s.lands, books)
	}
	if g.Structures != nil {
		g.siege.blast(s, team, books)
	}
}

// hurt enters damage to one ship, which reaches it at the time lands.
func (g *Guns) hurt(row int32, damage fixed.Amount, lands fixed.Duration, books book) {
	a := g.a
	hull, fate := a.Hull[row], a.Rows.Fate[row]
	if hull <= 0 {
		return
	}
	if g.fields.up {
		if damage = g.absorb(a.ForceOf(row).Team, a.Rows.Spots[row], damage, books); damage == 0 {
			return
		}
	}
	if books&forecastBook != 0 {
		fate = max(fate-damage, 0)
	}
	if books&realBook != 0 {
		damage = min(damage, hull)
		hull -= damage
		a.Hull[row], a.Fuse[row] = hull, max(a.Fuse[row], lands)
		g.Lost[a.Faction[row]] += int64(damage)
		if hull == 0 {
			g.dying = append(g.dying, row)
		}
	}
	if a.Rows.Fate[row] = min(fate, hull); a.Rows.Fate[row] == 0 {
		a.Rows.Marks[row] = kernel.Gone
	}
}
