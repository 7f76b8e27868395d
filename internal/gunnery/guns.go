// Package gunnery fights the battle in an arena: it picks targets, fires, flies shots, and shares
// out their damage among forcefields, ships and parts.
//
// Every tier goes through the same code, and keeps two books. The real one holds each ship's hull.
// The forecast holds the hull that it will have when all shots in flight have landed, and is what
// ships choose their targets by. A shot that flies enters the forecast when it is fired and the real
// book when it lands. One that hits at once enters both, and sets its target's fuse to the time
// that it would have landed. So the same shots are fired, and ships die at the same times.
package gunnery

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/internal/arena"
	"github.com/starstep-engine/starstep/internal/kernel"
	"github.com/starstep-engine/starstep/rng"
)

// Battle is a planet's part in a run, and the shortcuts of its tier.
type Battle struct {
	Shots      *Shots
	Counters   *combat.Counters
	Structures combat.Structures // or nil
	Events     *[]combat.Event   // or nil
	Leaving    Leaving           // or nil
	Clock      int64             // the planet's, at the start

	// A shot flies if Flies[from a player][at a player], and otherwise hits at once.
	Flies [2][2]bool
	// Quality says, by whether it is a player's, if a ship rolls the quality dice or the fast ones.
	Quality     [2]bool
	QualityDice *rng.Quality
	FastDice    *rng.Fast
	Squares     bool
}

// Guns runs the battles of one arena.
type Guns struct {
	Battle
	// Lost is the hull that each faction has lost. The caller clears it.
	Lost [256]int64

	a          *arena.Arena
	now, until fixed.Duration // the leg
	weapons    [256]weapon    // by class
	player     [256]uint8     // 1 for a faction that a player has
	playerTeam [256]uint8     // 1 for a team that has a player

	scouts   []scout
	fields   fields
	siege    siege
	dying    []int32
	rows     []int32
	forecast bool // whether the shots in flight are in the forecast yet
	aimJob   func(worker, wing int)
}

// weapon is the part of a class that firing uses, with lengths in quarters.
type weapon struct {
	damage       fixed.Amount
	reload       fixed.Duration
	accuracy     fixed.Fraction
	reach, blast int32
	slowness     int64 // the time that a shot takes to fly 65,536 quarters
}

// New returns the guns of an arena.
func New(a *arena.Arena) *Guns {
	g := &Guns{a: a, scouts: make([]scout, len(a.Probes))}
	for i := range g.scouts {
		g.scouts[i] = scout{g: g, probe: &a.Probes[i]}
	}
	g.aimJob = g.aimWing
	g.siege.init(g)
	return g
}

// Use takes in the arena's classes and sides, when they have changed.
func (g *Guns) Use() {
	for i, c := range g.a.Classes {
		w := weapon{
			damage: c.Damage, reload: max(c.Reload, combat.MinReload), accuracy: c.Accuracy,
			reach: kernel.Length(c.Range), blast: kernel.Length(c.Blast),
		}
		if c.ShotSpeed > 0 {
			w.slowness = int64(kernel.Quarter) * int64(fixed.Second) << 16 / int64(c.ShotSpeed)
		}
		g.weapons[i] = w
	}
	g.player, g.playerTeam = [256]uint8{}, [256]uint8{}
	for f, side := range g.a.Sides {
		if side.Player {
			g.player[f], g.playerTeam[side.Team] = 1, 1
		}
	}
}

// Begin starts a battle among the ships that the arena has just loaded.
func (g *Guns) Begin(b Battle) {
	g.Battle, g.forecast, g.dying = b, false, g.dying[:0]
	for _, row := range g.a.Special {
		if g.a.Hull[row] <= 0 {
			g.dying = append(g.dying, row)
		}
	}
	g.fields.find(g.a)
	g.siege.begin()
	if g.Shots.Len() > 0 {
		g.rows = g.a.Loaded(g.rows)
		for i, row := range g.Shots.Target {
			if row >= 0 {
				g.Shots.Target[i] = g.rows[row]
			}
		}
	}
}

// Open starts the leg from now to until, once the arena is surveyed, and lands the shots that are
// due in it.
func (g *Guns) Open(now, until fixed.Duration) {
	g.now, g.until = now, until
	g.fields.place(g.a)
	g.siege.parts = g.siege.parts[:0]
	g.land()
}

// Bury ends a leg by removing the ships that died in it, which it returns. All ships have fired by
// now, so no side's losses count before another's.
func (g *Guns) Bury(dead []int32) []int32 {
	g.dying = slices.DeleteFunc(g.dying, func(row int32) bool {
		if g.a.Fuse[row] > g.until {
			return false
		}
		g.Counters.Deaths++
		g.report(combat.EventDeath, row, kernel.Gone)
		g.a.Remove(row)
		dead = append(dead, row)
		return true
	})
	return dead
}

// End finishes the battle, once the arena has stored its ships.
func (g *Guns) End(elapsed fixed.Duration) {
	if s := g.Shots; s.Len() > 0 {
		g.rows = g.a.Stored(g.rows)
		for i, row := range s.Target {
			s.Left[i] -= elapsed
			if row >= 0 {
				s.To[i], s.Target[i] = kernel.SpotAt(g.a.Pos(row)), kernel.NoTarget
				if g.a.Present(row) {
					s.Target[i] = g.rows[row]
				}
			}
		}
	}
	g.Battle = Battle{}
}

// report tells a watcher what a ship did.
func (g *Guns) report(kind combat.EventKind, row int32, to kernel.Spot) {
	if g.Events == nil {
		return
	}
	e := combat.Event{Kind: kind, Pos: g.a.Pos(row), Faction: g.a.Faction[row], Class: g.a.Class[row], Ship: g.a.ID[row]}
	if to != kernel.Gone {
		e.To = to.Pos()
	}
	g.emit(e)
}

func (g *Guns) emit(e combat.Event) {
	e.Step = g.Clock + int64(g.until.Steps())
	*g.Events = append(*g.Events, e)
}
