package gunnery

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
)

// Leaving knows which ships are about to enter a wormhole. A shot that would not have caught one
// doesn't hit it at once either.
type Leaving interface {
	// Before reports whether a ship will have left before that much of the leg has passed.
	Before(row int32, t fixed.Duration) bool
}

// shoot settles a shot that a ship fires at a time in the leg, and sends it off.
func (g *Guns) shoot(row, target int32, k kind, at, flight fixed.Duration) {
	a, s := g.a, &g.shot
	*s = shot{kind: k, target: target, lands: at + flight, flight: flight, class: a.Class[row], faction: a.Faction[row]}
	var part combat.Part
	var theirs uint8
	if target >= 0 {
		s.to, theirs = a.Rows.Spots[target], g.player[a.Faction[target]]
	} else {
		part = g.siege.part(target)
		s.to, theirs = kernel.SpotAt(part.Pos), g.playerTeam[part.Team]
	}
	if g.flies = g.Flies[g.player[s.faction]&1][theirs&1]; g.flies {
		g.Counters.ShotsSpawned++
		s.from = kernel.SpotAt(a.Pos(row))
	}
	if g.Events != nil {
		g.report(combat.EventShot, row, s.to)
	}
	if target >= 0 {
		g.settle(target)
	} else {
		g.siege.settle(part)
	}

	if blast := g.weapons[s.class].blast; blast > 0 && k == hit {
		s.kind = splash
		force := a.ForceOf(row)
		for _, victim := range a.Within(force.Foes, s.to, blast) {
			if victim != target && a.Rows.Fate[victim] > 0 {
				g.settle(victim)
			}
		}
		if g.Structures != nil {
			g.siege.blast(part.ID, force.Team)
		}
	}
}

// settle works out what the shot under way does to one ship, and sends that.
func (g *Guns) settle(victim int32) {
	a, s := g.a, &g.shot
	s.target, s.part, s.damage = victim, 0, 0
	if s.kind != miss {
		damage := g.weapons[s.class].damage
		if g.fields.covered[victim] {
			damage = g.absorb(a.ForceOf(victim).Team, a.Rows.Spots[victim], damage)
			g.fields.covered[victim] = damage == 0 // or else no field is left over it
		}
		s.damage = min(damage, a.Rows.Fate[victim])
		if a.Rows.Fate[victim] -= s.damage; a.Rows.Fate[victim] == 0 {
			a.Rows.Marks[victim] = kernel.Gone
		}
	}
	g.send()
}

// send puts the shot under way in flight, or strikes with it now.
func (g *Guns) send() {
	s := g.shot
	if g.flies && s.lands >= g.until {
		g.flying = append(g.flying, s)
		return
	}
	if g.Leaving != nil && s.target >= 0 && s.lands >= g.until && g.Leaving.Before(s.target, s.lands-g.now) {
		return
	}
	// A fuse that ran out within this leg would silence only the ships that have yet to fire.
	s.lands = max(s.lands, g.until)
	g.strike(&s)
}

// strike takes a shot's damage off its target's hull.
func (g *Guns) strike(s *shot) {
	if s.kind == miss {
		return
	}
	a, row := g.a, s.target
	found := row >= 0 && a.Present(row)
	if found {
		if damage := min(s.damage, a.Hull[row]); damage > 0 {
			a.Hull[row] -= damage
			a.Fuse[row] = max(a.Fuse[row], s.lands)
			g.Lost[a.Faction[row]] += int64(damage)
			if a.Hull[row] == 0 {
				g.dying = append(g.dying, row)
			}
		}
	} else if s.part != 0 {
		found = g.siege.strike(s)
	}
	if s.kind == splash {
		return
	}
	if found {
		g.hit++
	}
	if blast := g.weapons[s.class].blast > 0; g.Events != nil && (found || blast) {
		e := combat.Event{Kind: combat.EventHit, Pos: s.to.Pos(), Faction: s.faction, Class: s.class}
		if blast {
			e.Kind = combat.EventBlast
		}
		g.emit(e)
	}
}
