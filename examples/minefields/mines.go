package main

import (
	"fmt"
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

const maxMines = 200 // on a planet, which bounds the work of a run

// minefield is the system of one planet. Only its mines are state: the rest comes from the setup.
type minefield struct {
	load   int32 // how many mines a warship carries
	reach  fixed.Dist
	damage fixed.Amount
	owners int // how many factions there are
	mines  []mine
}

type mine struct {
	pos   fixed.Pos
	owner planet.Faction
}

// start reads the scenario's [mines] table, and gives every planet a minefield.
func start(g *galaxy.Galaxy, _ int, scenario *galaxy.Fields) {
	field := minefield{load: 2, reach: 120 * fixed.Unit, damage: 100 * fixed.Point, owners: g.Factions()}
	scenario.Table("mines", func(f *galaxy.Fields) {
		f.Optional("load", "reach", "damage")
		galaxy.Int(f, "load", &field.load, 1, 100)
		f.Dist("reach", &field.reach, fixed.Unit, 1000*fixed.Unit)
		f.Amount("damage", &field.damage, 0, 10_000*fixed.Point)
	})
	for at := range g.Planets() {
		g.Edit(at).Attach("mines", new(field))
	}
	g.Listen(combat.ReportPaths)
}

func (f *minefield) Describe(v *state.Visitor) {
	state.List(v, "laid", &f.mines, func(v *state.Visitor, m *mine) {
		state.Int(v, "x", &m.pos.X)
		state.Int(v, "y", &m.pos.Y)
		state.Int(v, "owner", &m.owner)
		if v.Loading() && int(m.owner) >= f.owners { // a snapshot can come from anywhere
			v.Fail(fmt.Errorf("there is no faction %d", m.owner))
		}
	})
}

// Run gives each mine one chance in twenty, in each step, to find an enemy in its reach. A planet
// that nobody views runs many steps at once, so it rolls for each, and looks where the ships were then.
func (f *minefield) Run(p *planet.Planet) {
	sides := p.Rules().Factions
	for ago := int64(p.LocalDeltaTime().Steps()) - 1; ago >= 0; ago-- {
		f.mines = slices.DeleteFunc(f.mines, func(m mine) bool {
			return rng.Chance(p.Dice(sides[m.owner].Player), fixed.Whole/20) && f.strike(p, m, p.Clock()-ago)
		})
	}
}

func (f *minefield) strike(p *planet.Planet, m mine, step int64) bool {
	sides := p.Rules().Factions
	for row, ship := range p.Ships() {
		if sides[ship.Faction].Team != sides[m.owner].Team && ship.Hull > 0 && placeAt(p, row, step).Within(m.pos, f.reach) {
			p.Hurt(row, f.damage)
			return true
		}
	}
	return false
}

// placeAt returns where a ship was in a step of the current run, or where it appeared afterwards.
func placeAt(p *planet.Planet, row int, step int64) fixed.Pos {
	for now, at := range p.Path(row) {
		if now >= step {
			return at
		}
	}
	return p.Ship(row).Pos
}

// lay is the command by which warships drop a mine each.
type lay struct {
	Planet int
	Ships  galaxy.ShipSet
}

func (*lay) Name() string { return "lay" }

func (c *lay) Fields(f *galaxy.Fields) {
	f.Optional("ships")
	f.Planet("planet", &c.Planet)
	f.Ships("ships", &c.Ships)
}

func (c *lay) Apply(g *galaxy.Galaxy, by planet.Faction) {
	p, laid := g.Edit(c.Planet), g.Column("mines_laid")
	field := p.System("mines").(*minefield)
	for row, ship := range p.Ships() {
		chosen := ship.Faction == by && c.Ships.Has(ship.ID) && g.Classes()[ship.Class].Damage > 0
		if chosen && p.Value(laid, row) < field.load && len(field.mines) < maxMines {
			p.SetValue(laid, row, p.Value(laid, row)+1)
			field.mines = append(field.mines, mine{ship.Pos, by})
		}
	}
}

// sapper is a planner that stays at home, and lays mines when enemies come. It keeps its next load
// for ten seconds, in case more follow.
type sapper struct{ nextStep int64 }

func (s *sapper) Describe(v *state.Visitor) { state.Int(v, "next_step", &s.nextStep) }

func (s *sapper) Plan(g *galaxy.Galaxy, f planet.Faction, at int) {
	if g.Site(at).Fighting && g.Steps() >= s.nextStep {
		(&lay{Planet: at, Ships: galaxy.AllShips()}).Apply(g, f)
		s.nextStep = g.Steps() + 100
	}
}
