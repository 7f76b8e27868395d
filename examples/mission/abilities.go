package main

import (
	"errors"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// ability is a class's ability table. Its cooldown is 0 if the class has none.
type ability struct {
	kind           int32
	reach          fixed.Dist
	cooldown, time fixed.Duration
}

const blinks, stuns = 0, 1

func (a *ability) fields(f *galaxy.Fields) {
	galaxy.Choice(f, "kind", &a.kind, "blink", "stun")
	f.Dist("range", &a.reach, fixed.Unit, planet.Radius)
	f.Duration("cooldown", &a.cooldown, fixed.Second, 600*fixed.Second)
	if a.kind == stuns {
		f.Duration("time", &a.time, fixed.Step, 60*fixed.Second)
	}
}

// abilities is the system that casts stuns by itself. Its only state is a column: the step at which each ship is ready.
type abilities struct {
	byClass []ability
	ready   int
}

func (abilities) Describe(*state.Visitor) {}

func (all abilities) canUse(p planet.Reader, row int, kind int32) bool {
	a := all.byClass[p.Ship(row).Class]
	return a.cooldown > 0 && a.kind == kind && p.Clock() >= int64(p.Value(all.ready, row))
}

func (all abilities) use(p *planet.Planet, row int) {
	p.SetValue(all.ready, row, int32(p.Clock())+all.byClass[p.Ship(row).Class].cooldown.Steps())
}

// castSteps is how often ships think of casting. The alarm makes that the same steps, whether or not anybody looks.
const castSteps = 5

func (abilities) NextAlarm(p *planet.Planet) int64 {
	mayFight := len(p.Census()) > 1
	for range p.Inbound() {
		mayFight = true
	}
	if !mayFight {
		return 0
	}
	return (p.Clock()/castSteps + 1) * castSteps
}

func (all abilities) Run(p *planet.Planet) {
	for class, a := range all.byClass {
		if a.kind != stuns || p.Clock()%castSteps != 0 {
			continue
		}
		for row, caster := range p.OfClass(planet.ClassID(class)) {
			if !all.canUse(p.Reader(), row, stuns) {
				continue
			}
			by := combat.Party{ID: caster.ID, Faction: caster.Faction, Class: caster.Class}
			for victim := range p.Within(caster.Pos, a.reach, planet.Query{Whose: planet.Enemies, Of: caster.Faction}) {
				p.Affect(victim, combat.Effect{Kind: combat.Stun, Time: a.time})
				p.Strike(victim, planet.Strike{Damage: 5 * fixed.Point, From: caster.Pos, By: by})
				all.use(p, row)
			}
		}
	}
}

// blink is the command by which ships jump toward a place, as far as they can.
type blink struct {
	Planet int
	Ships  galaxy.ShipSet
	To     fixed.Pos
}

func (*blink) Name() string { return "blink" }

func (c *blink) Fields(f *galaxy.Fields) {
	f.Optional("ships")
	f.Planet("planet", &c.Planet)
	f.Ships("ships", &c.Ships)
	f.Pos("to", &c.To)
}

func (c *blink) rows(g *galaxy.Galaxy, by planet.Faction) (rows []int) {
	for row, s := range g.Inspect(c.Planet).Ships() {
		if s.Faction == by && c.Ships.Has(s.ID) && !s.Effects.Has(combat.Stun) && missionOf(g).abilities.canUse(g.Inspect(c.Planet), row, blinks) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (c *blink) Check(g *galaxy.Galaxy, by planet.Faction) error {
	if len(c.rows(g, by)) == 0 {
		return errors.New("none of these ships is ready to blink")
	}
	return nil
}

func (c *blink) Apply(g *galaxy.Galaxy, by planet.Faction) {
	p, all := g.Edit(c.Planet), missionOf(g).abilities
	// Checked after Edit, since a cooldown may end in the time that the planet was owed.
	if g.Refuses(c.Check(g, by)) {
		return
	}
	for _, row := range c.rows(g, by) {
		s := p.Ship(row)
		p.Teleport(row, s.Pos.Toward(c.To, all.byClass[s.Class].reach))
		all.use(p, row)
	}
}
