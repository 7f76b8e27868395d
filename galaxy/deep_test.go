package galaxy_test

import (
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// deepWar has classes with every key, in battles on each tier.
const deepWar = `
faction = [{ name = "Blue", control = "player", view = "A" }, { name = "Red", control = "ai" }, { name = "Green", control = "none" }]
planet = [{ name = "A", links = ["B", "C"] }, { name = "B", links = ["C"] }, { name = "C" }]
obstacle = [{ planet = "A", at = [0, 250], radius = 80 }]
fleet = [
  { planet = "A", faction = "Blue", class = "carrier", count = 2, spread = 99 },
  { planet = "A", faction = "Red", class = "spy", count = 3, spread = 300 },
  { planet = "B", faction = "Blue", class = "spy", count = 3, spread = 300 },
  { planet = "B", faction = "Green", class = "carrier", count = 2, spread = 99 },
  { planet = "C", faction = "Red", class = "carrier", count = 1 },
  { planet = "C", faction = "Green", class = "frigate", count = 3, spread = 300 },
]
class.barge = { hull = 500, speed = 900, radius = 3, field = 90, field_strength = 50, aura = { kind = "protect", strength = 0.5, radius = 300 } }
class.spy = { hull = 300, speed = 900, radius = 3, cloaked = true, regen = 2, range = 90, damage = 9, reload = 3, shot_speed = 99, effect = { kind = "stun", time = 1 } }
[class.carrier]
hull = 400
speed = 700
radius = 9
armour = "heavy"
shield = 50
shield_regen = 5
detect = 100
drones = { class = "fighter", count = 2, range = 500, rebuild = 2 }
weapon = [
  { range = 300, damage = 5, reload = 1, shot_speed = 200, against = { light = 0 } },
  { range = 200, damage = 3, reload = 0.3, shot_speed = 200, blast = 50, effect = { kind = "slow", strength = 0.5, time = 2 } },
]
`

// meddler is a system and a director that do, at random, all that a mod can.
type meddler struct{ heard uint64 }

var meddling = galaxy.Config{Mods: []galaxy.Mod{{Name: "meddler", Columns: []string{"mark"}, Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
	g.Listen(combat.ReportDeath | combat.ReportHit | combat.ReportArrival | combat.ReportDeparture | combat.ReportPaths)
	g.Direct("meddler", new(meddler))
	for at := range g.Planets() {
		g.Edit(at).Attach("meddler", new(meddler))
	}
}}}}

func (m *meddler) Describe(v *state.Visitor)      { state.Int(v, "heard", &m.heard) }
func (*meddler) NextAlarm(p *planet.Planet) int64 { return (p.Clock()/7 + 1) * 7 }

func (m *meddler) hear(r combat.Report) {
	m.heard = rng.Seed(m.heard, uint64(r.Step), uint64(r.Ship.ID), uint64(r.By.ID), uint64(r.Value))
}

func (m *meddler) Run(p *planet.Planet) {
	for _, r := range p.Reports() {
		m.hear(r)
	}
	if p.Clock()%7 == 0 {
		m.meddle(p)
	}
	for row, step := range p.Passing(fixed.At(100, 0), 60*fixed.Unit, planet.Query{Hidden: true}) {
		p.Report(combat.Report{Step: step, Topic: "passed", Value: int64(p.Ship(row).ID)})
	}
}

func (m *meddler) Step(g *galaxy.Galaxy) {
	for _, r := range g.Reports() {
		m.hear(r.Report)
	}
	dice := rng.Quality(rng.Seed(m.heard, uint64(g.Steps())))
	below := func(n int) int { return int(rng.Below(&dice, uint32(n))) }
	change := func() fixed.Fraction { return fixed.Whole / 4 * fixed.Fraction(below(7)-2) }
	switch f, at := planet.Faction(below(g.Factions())), below(g.Planets()); below(20) {
	case 0:
		g.SetTeam(f, planet.Team(below(5)))
	case 1:
		g.SetModifier(f, planet.ClassID(below(len(g.Classes()))), combat.Modifier{Speed: change(), Range: change(), Reload: change(), Taken: change()})
	case 2:
		g.Send(at, f, func(s planet.Ship) bool { return s.ID%2 == 0 }, below(g.Planets()))
	case 3, 4, 5:
		m.meddle(g.Edit(at))
	}
}

func (m *meddler) meddle(p *planet.Planet) {
	dice := rng.Quality(rng.Seed(m.heard, uint64(p.Clock())))
	below := func(n int) int { return int(rng.Below(&dice, uint32(n))) }
	for range 3 {
		at, f, class := rng.InDisc(&dice, 400*fixed.Unit), planet.Faction(below(3)), planet.ClassID(below(len(p.Rules().Classes)))
		row, found := p.Nearest(at, planet.Radius, planet.Query{Whose: planet.Whose(below(3)), Of: f})
		switch n := below(9); {
		case n < 2 || !found:
			outfit := &planet.Outfit{Orders: []planet.Order{{Kind: planet.Travel, Dest: int32(below(3))}, {Kind: planet.Patrol}}}
			p.LaunchWith(planet.Launch{Faction: f, Class: class, At: at, Outfit: outfit.Set(0, 5)})
		case n == 2:
			p.Teleport(row, at)
		case n == 3:
			p.Remove(row)
		case n == 4:
			p.SetClass(row, class)
		case n == 5:
			p.SetOwner(row, f)
		case n == 6:
			p.Affect(row, combat.Effect{Kind: combat.EffectKind(below(combat.EffectKinds)), Strength: fixed.Whole / 2, Time: 4 * fixed.Second})
		case n == 7:
			p.OrderShip(row, planet.Order{Kind: planet.OrderKind(below(7)), To: at, Target: p.Ship(below(p.Len())).ID})
		default:
			p.Strike(row, planet.Strike{Damage: 200 * fixed.Point, From: at, By: combat.Party{Faction: f}})
		}
	}
}

func TestAllThatAModCanDoIsDeterministic(t *testing.T) {
	setup, err := meddling.Resolve("test.toml", []byte(deepWar), galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	locksteptest.Run(t, locksteptest.Match{
		Definition: meddling.Definition(), Setup: setup, Steps: 600,
		Read: func(game lockstep.Game) { game.(*galaxy.Galaxy).Watch(1, true) },
	})
}

// A snapshot can come from anyone. Whatever loads must run.
func FuzzDeepSnapshot(f *testing.F) {
	setup, err := meddling.Resolve("test.toml", []byte(deepWar), galaxy.Overrides{})
	if err != nil {
		f.Fatal(err)
	}
	g, dice := open(f, meddling, setup), rng.Quality(1)
	idle(g, 95)
	snapshot := state.Save(g)
	for range 300 {
		f.Add(rng.Below(&dice, uint32(len(snapshot))), dice.Uint32()>>rng.Below(&dice, 32))
	}
	f.Fuzz(func(t *testing.T, at, damage uint32) {
		damaged := slices.Clone(snapshot)
		for i := range uint32(4) {
			damaged[(at+i)%uint32(len(damaged))] ^= byte(damage >> (8 * i))
		}
		if g := open(t, meddling, setup); state.Load(g, damaged) == nil {
			idle(g, 25)
			g.Summary()
		}
	})
}
