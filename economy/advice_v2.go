package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// plannerV2 is version 1 for a faction that knows only what its team sees. It also crafts what beats the enemies that it
// knows of, keeps scouts in fog, and settles planets that are further off.
type plannerV2 struct {
	plannerV1
	sight galaxy.Sight
}

const (
	// horizon is how many planets the advice considers.
	horizon = 24
	// scoutsNear is how many scouts it keeps among those.
	scoutsNear = 2
)

func adviseV2(game *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command {
	g := At(game, at)
	p := plannerV2{plannerV1{game: game, ground: g, faction: f, at: at}, game.Sight(f)}
	if i := slices.IndexFunc(g.bases, func(b *Base) bool { return b.owner == f && b.Len() > 0 }); i >= 0 {
		p.base = g.bases[i]
	}
	for i := range g.miners {
		if g.miners[i].faction == f {
			p.miners = append(p.miners, &g.miners[i])
		}
	}
	if p.base == nil && len(p.miners) == 0 {
		return nil
	}
	p.stock = g.Stock(f)
	if c := p.assignMiners(); c != nil {
		return c
	}
	if p.base == nil {
		return p.found()
	}
	for _, decide := range []func() galaxy.Command{p.repair, p.grow, p.craft, p.colonize, p.fortify} {
		if c := decide(); c != nil {
			return c
		}
	}
	return nil
}

// around visits the planets near this one, nearest first, until visit returns false. It goes on only beyond those that
// the faction holds in peace.
func (p *plannerV2) around(visit func(at int, seen galaxy.Sighting, safe bool) bool) {
	var room [horizon]int
	listed := append(room[:0], p.at)
	for i := 0; i < len(listed); i++ {
		seen := p.sight.Planet(listed[i])
		safe := seen.Owned && seen.Owner == p.faction && !slices.ContainsFunc(seen.Squads, func(s combat.Squad) bool { return !p.sight.Allied(s.Faction) })
		if !visit(listed[i], seen, safe) {
			return
		}
		for _, w := range p.sight.Wormholes(listed[i]) {
			if len(listed) == horizon || !safe && i > 0 {
				break
			} else if !slices.Contains(listed, w.To) {
				listed = append(listed, w.To)
			}
		}
	}
}

// frontier returns the nearest planet that the faction holds in peace and sees, and where nobody works the ore and the wood.
func (p *plannerV2) frontier() (to int, found bool) {
	p.around(func(at int, seen galaxy.Sighting, safe bool) bool {
		g := At(p.game, at)
		to, found = at, safe && seen.Visible && g.has(Ore) && g.has(Wood) && len(g.bases)+len(g.miners) == 0
		return !found
	})
	return to, found
}

// craft keeps a miner for each furnace and one over, and otherwise makes ships of war.
func (p *plannerV2) craft() galaxy.Command {
	idle := slices.IndexFunc(p.base.machines, func(m machine) bool { return m.Kind == Station && len(m.Queue) == 0 })
	if idle < 0 {
		return nil
	}
	c, miners, furnaces := p.ground.catalogue, len(p.miners), p.count(Furnace)
	wantMiner := miners <= furnaces
	if miners == furnaces+1 {
		_, wantMiner = p.frontier()
	}
	wantMiner = wantMiner && p.ground.has(Ore) && len(c.miners) > 0
	if kind, growing := p.lacks(); growing && kind == Station && !wantMiner && p.stock.covers(Items{Wood: p.ground.blueprint(kind).Cost[Wood]}) {
		return nil // saving metal for it
	}
	i := slices.IndexFunc(c.recipes, func(r Recipe) bool { return r.ship && c.mines(r.class) })
	if !wantMiner || i < 0 {
		i = p.warship()
	}
	if i < 0 || !p.base.stock().covers(c.recipes[i].Cost) {
		return nil
	}
	return &Craft{Planet: p.at, Cell: p.base.machines[idle].Cell, Product: c.recipes[i].Name, Count: 1}
}

// warship returns the place of the recipe to craft, or -1: a scout if too few are near, or else what gives the best odds
// for its cost against the enemies that are. With none known, or on easy, it takes each in turn.
func (p *plannerV2) warship() int {
	var enemies []combat.Squad
	c, scouts := p.ground.catalogue, int32(0)
	p.around(func(_ int, seen galaxy.Sighting, _ bool) bool {
		for _, s := range seen.Squads {
			if class := &c.classes[s.Class]; !p.sight.Allied(s.Faction) && canFight(class) {
				enemies = combat.AddSquad(enemies, combat.Squad{Class: s.Class, Ships: s.Ships})
			} else if class.Scout && s.Faction == p.faction {
				scouts += s.Ships
			}
		}
		return true
	})
	var choices []int
	best, most, made := -1, int64(0), p.ground.totals.Ships
	for i, r := range c.recipes {
		switch class := &c.classes[r.class]; {
		case !r.ship || class.Speed == 0:
		case class.Scout && p.game.Fog() && scouts < scoutsNear && made%8 == 7:
			return i
		case canFight(class):
			choices = append(choices, i)
			fleet := []combat.Squad{{Class: r.class, Ships: 100_000 / max(r.Cost[Metal]+r.Cost[Wood], 1)}}
			if odds := p.sight.Matchups().Strength(fleet, enemies) << 10 / max(p.sight.Matchups().Strength(enemies, fleet), 1); odds > most {
				best, most = i, odds
			}
		}
	}
	// One in four is still taken in turn, so that no single counter beats the whole fleet.
	if len(choices) > 0 && (best < 0 || made%4 == 0 || p.sight.Side(p.faction).Difficulty == galaxy.Easy) {
		return choices[uint64(made+made/4)%uint64(len(choices))]
	}
	return best
}

// canFight reports whether a class has guns or drones.
func canFight(c *planet.Class) bool { return c.Damage > 0 || c.Hangar.Drones > 0 }

// colonize sends a spare miner to begin a base.
func (p *plannerV2) colonize() galaxy.Command {
	spare := len(p.miners) - 1
	if spare < 0 || spare <= p.count(Furnace) && p.ground.has(Ore) || p.miners[spare].ship == 0 ||
		slices.ContainsFunc(p.miners, func(m *miner) bool { return m.away }) {
		return nil
	}
	if to, ok := p.frontier(); ok {
		return &galaxy.Travel{Planet: p.at, Ships: galaxy.ShipsOf(p.miners[spare].ship), To: to}
	}
	return nil
}
