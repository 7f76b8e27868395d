package corpus

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
	"github.com/starstep-engine/starstep/state"
)

// Meddler returns a mod that does, at random, all that a mod can. It needs three factions and three planets.
// Released replays use it, so it can change only as any mod can: under a new version.
func Meddler() galaxy.Mod {
	return galaxy.Mod{Name: "meddler", Version: 1, Columns: []string{"mark", "shield"}, Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
		g.Listen(combat.ReportDeath | combat.ReportHit | combat.ReportArrival | combat.ReportDeparture | combat.ReportPaths)
		g.Direct("meddler", new(meddler))
		for at := range g.Planets() {
			g.Edit(at).Attach("meddler", new(meddler))
			if at%3 > 0 {
				g.Edit(at).Attach("tower", &tower{health: 3000 * fixed.Point})
			}
		}
	}}
}

// meddler is a system and a director. Its dice follow from all that it has heard.
type meddler struct{ heard uint64 }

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
		g.SetTeam(f, planet.Team(below(int(g.NewTeam())+2)))
	case 1:
		g.SetModifier(f, planet.ClassID(below(len(g.Classes()))), combat.Modifier{Speed: change(), Range: change(), Reload: change(), Taken: change()})
	case 2:
		g.Send(at, f, func(s planet.Ship) bool { return s.ID%2 == 0 }, below(g.Planets()))
	case 3:
		g.Spawn(at, planet.Launch{Faction: f, Class: planet.ClassID(below(len(g.Classes()))), At: fixed.At(100, 0)})
	case 4, 5, 6:
		m.meddle(g.Edit(at))
	}
}

func (m *meddler) meddle(p *planet.Planet) {
	dice := rng.Quality(rng.Seed(m.heard, uint64(p.Clock())))
	below := func(n int) int { return int(rng.Below(&dice, uint32(n))) }
	for range 4 {
		at, f, class := rng.InDisc(&dice, 400*fixed.Unit), planet.Faction(below(3)), planet.ClassID(below(len(p.Rules().Classes)))
		strike := planet.Strike{Damage: 200 * fixed.Point, From: at, By: combat.Party{Faction: f}}
		row, found := p.Nearest(at, planet.Radius, planet.Query{Whose: planet.Whose(below(3)), Of: f})
		switch n := below(14); {
		case n < 2 || !found:
			outfit := &planet.Outfit{Orders: []planet.Order{{Kind: planet.Travel, Dest: int32(below(3))}, {Kind: planet.Patrol}}}
			p.LaunchWith(planet.Launch{Faction: f, Class: class, At: at, Outfit: outfit.Set(0, 5)})
		case n == 2:
			p.Teleport(row, rng.InDisc(&dice, fixed.Dist(400+4000*below(2))*fixed.Unit))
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
		case n == 8:
			p.Hurt(row, 40*fixed.Point)
		case n == 9:
			p.Repair(row, 40*fixed.Point)
		case n == 10:
			p.StrikePart(p.PartID("tower", towerID), strike)
		case n == 11:
			for row, ship := range p.Within(at, 200*fixed.Unit, planet.Query{Hidden: true}) {
				p.SetValue(below(2), row, int32(ship.Hull))
			}
		default:
			p.Strike(row, strike)
		}
	}
}

// tower is a system with one armed part, which belongs to team 1.
type tower struct{ health fixed.Amount }

const towerID planet.PartID = 1

func (t *tower) Describe(v *state.Visitor) { state.Int(v, "health", &t.health) }
func (*tower) Run(*planet.Planet)          {}

func (t *tower) Hostile(to planet.Team) bool { return t.health > 0 && to != 1 }

func (t *tower) Part(id planet.PartID) (planet.Part, bool) {
	return planet.Part{ID: towerID, Pos: fixed.At(-200, -200), Team: 1, Health: t.health, Armed: true}, id == towerID && t.health > 0
}

func (t *tower) Nearest(from fixed.Pos, within fixed.Dist, enemyOf planet.Team, usable func(planet.Part) bool) (planet.Part, bool) {
	part, _ := t.Part(towerID)
	return part, t.Hostile(enemyOf) && part.Pos.Within(from, within) && usable(part)
}

func (t *tower) Around(at fixed.Pos, reach fixed.Dist, enemyOf planet.Team, visit func(planet.Part)) {
	part, _ := t.Part(towerID)
	if to := part.Pos.Sub(at); t.Hostile(enemyOf) && max(to.X, -to.X, to.Y, -to.Y) <= reach {
		visit(part)
	}
}

func (t *tower) Damage(id planet.PartID, amount fixed.Amount) {
	if id == towerID {
		t.health -= min(amount, t.health)
	}
}
