// Package gunnery fights the battle in an arena: it picks targets, fires, flies shots, and shares
// out their damage among forcefields, ships and parts.
//
// What a shot will do is settled when it is fired, by the same code on every tier: whether it hits,
// whom its blast catches, what forcefields absorb, and when it lands. That damage comes off each
// victim's fate at once, and ships choose their targets by fate, so no shot is wasted on a ship that
// others will finish. The tiers differ only in when the hull follows. A shot that flies takes it on
// landing. One that hits at once takes it now, and sets the victim's fuse to the time that it would
// have landed. Either way the same shots are fired, and the same ships die at the same times.
package gunnery

import (
	"math"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet/internal/rules1/arena"
	"github.com/starstep-engine/starstep/planet/internal/rules1/kernel"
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

	// Copies for the length of a battle, to be near at hand.
	quality      rng.Quality
	fast         rng.Fast
	hit          int64 // shots
	qualityForce bool  // whether the force that is firing plain shots rolls the quality dice

	// The shot under way, from shoot to send.
	shot  shot
	flies bool

	scouts            []scout
	fields            fields
	siege             siege
	flying            []shot
	dying             []int32
	rows              []int32
	arriveJob, aimJob func(worker, wing int)
}

// weapon is the part of a class that firing uses, with lengths in quarters.
type weapon struct {
	damage       fixed.Amount
	plainAbove   fixed.Amount // a shot can be plain if its target's fate is more than this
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
	g.aimJob, g.arriveJob = g.aimWing, g.arriveWing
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
		if w.plainAbove = w.damage; w.blast > 0 {
			w.plainAbove = math.MaxInt32
		}
		if c.ShotSpeed > 0 {
			w.slowness = min(int64(kernel.Quarter)*int64(fixed.Second)<<16/int64(c.ShotSpeed), int64(longestFlight)<<16/int64(w.reach+1))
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
	g.Battle, g.dying = b, g.dying[:0]
	for _, row := range g.a.Special {
		if g.a.Hull[row] <= 0 {
			g.dying = append(g.dying, row)
		}
	}
	g.fields.find(g.a)
	g.siege.begin()
	g.quality, g.fast, g.hit = *b.QualityDice, *b.FastDice, 0
	g.unpack()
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
