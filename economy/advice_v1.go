// Sealed: AI factions follow this advice on every peer, so replays depend on every number and on the
// order of the decisions. Better advice is a new version, listed in advice.go.

package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// plannerV1 decides what a faction does next with its miners and its first base on one
// planet. It keeps nothing between decisions, and gives only commands that a player could.
type plannerV1 struct {
	game    *galaxy.Galaxy
	ground  *Ground
	faction planet.Faction
	at      int
	base    *Base // nil before there is one
	miners  []*miner
	stock   Items
}

func adviseV1(game *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command {
	g := At(game, at)
	p := plannerV1{game: game, ground: g, faction: f, at: at}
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

// assignMiners keeps one miner cutting wood while that is short, and all on ore otherwise.
func (p *plannerV1) assignMiners() galaxy.Command {
	if slices.ContainsFunc(p.miners, func(m *miner) bool { return !m.working || m.ship == 0 }) {
		return nil
	}
	cutter := slices.IndexFunc(p.miners, func(m *miner) bool { return p.ground.yield(m) == Wood })
	switch {
	case cutter < 0 && len(p.miners) > 0 && p.stock[Wood] < 30:
		return p.send(p.miners[0], Wood)
	case cutter >= 0 && p.stock[Wood] >= 100 && p.base != nil:
		return p.send(p.miners[cutter], Ore)
	}
	return nil
}

func (p *plannerV1) send(m *miner, to Item) galaxy.Command {
	next, ok := p.ground.nearestNode(m.post, to)
	if !ok {
		return nil
	}
	return &galaxy.Move{Planet: p.at, Ships: galaxy.ShipsOf(m.ship), To: next.at}
}

// found lays a first foundation near a miner, on the side of the planet's middle if there is room.
func (p *plannerV1) found() galaxy.Command {
	if !p.stock.covers(p.ground.blueprint(Storage).Cost) {
		return nil
	}
	post := p.miners[0].post
	if c := p.try(bases.Foundation, bases.CellAt(post.Toward(fixed.Pos{}, foundingRange*9/10), 0)); c != nil {
		return c
	}
	dice := rng.Quality(p.game.Steps())
	return p.try(bases.Foundation, bases.CellAt(post.Add(rng.InDisc(&dice, foundingRange)), 0))
}

func (p *plannerV1) try(kind Kind, c bases.Cell) galaxy.Command {
	if build := (&Build{Planet: p.at, Kind: kind, Cell: c}); build.Check(p.game, p.faction) == nil {
		return build
	}
	return nil
}

func (p *plannerV1) repair() galaxy.Command {
	for i := range p.base.machines {
		m := &p.base.machines[i]
		if m.Health < p.ground.blueprint(m.Kind).Health*3/4 && p.stock.covers(p.ground.repairCost(m.partInfo())) {
			return &Repair{Planet: p.at, Cell: m.Cell}
		}
	}
	return nil
}

func (p *plannerV1) count(kind Kind) (n int) {
	for i := range p.base.machines {
		if p.base.machines[i].Kind == kind {
			n++
		}
	}
	return n
}

// lacks returns the first machine of a full-grown base that this one is without.
func (p *plannerV1) lacks() (Kind, bool) {
	var wanted [kindCount]int
	for _, kind := range [...]Kind{Storage, Generator, Furnace, Station, Generator, Furnace, Furnace, Furnace, Generator, Station} {
		if wanted[kind]++; p.count(kind) < wanted[kind] {
			return kind, true
		}
	}
	return 0, false
}

func (p *plannerV1) grow() galaxy.Command {
	kind, ok := p.lacks()
	if !ok {
		return nil
	}
	return p.place(kind, 0, wallRing-1)
}

// wallRing is how many cells from a base's origin the planner puts its wall.
const wallRing = 4

func (p *plannerV1) fortify() galaxy.Command {
	if _, growing := p.lacks(); growing || p.stock[Wood] < 40 {
		return nil
	}
	return p.place(bases.Wall, wallRing, wallRing)
}

// place builds a part in the innermost of some rings round the base's origin, or first the
// foundation for it.
func (p *plannerV1) place(kind Kind, firstRing, lastRing int16) galaxy.Command {
	if !p.stock.covers(p.ground.price(p.stock, kind)) {
		return nil
	}
	origin := p.base.parts.Origin()
	for ring := firstRing; ring <= lastRing; ring++ {
		for y := -ring; y <= ring; y++ {
			for x := -ring; x <= ring; x++ {
				if max(x, -x, y, -y) != ring {
					continue
				}
				if c := p.placeAt(kind, bases.Cell{X: origin.X + x, Y: origin.Y + y, Z: 1}); c != nil {
					return c
				}
			}
		}
	}
	return nil
}

func (p *plannerV1) placeAt(kind Kind, c bases.Cell) galaxy.Command {
	if _, taken := p.base.at(c); taken {
		return nil
	}
	if _, founded := p.base.at(c.Below()); !founded {
		return p.try(bases.Foundation, c.Below())
	}
	return p.try(kind, c)
}

// craft keeps a miner for each furnace and one over, and otherwise makes each warship in turn.
func (p *plannerV1) craft() galaxy.Command {
	idle := slices.IndexFunc(p.base.machines, func(m machine) bool { return m.Kind == Station && len(m.Queue) == 0 })
	if idle < 0 {
		return nil
	}
	c := p.ground.catalogue
	_, expanding := p.frontier()
	wantMiner := len(p.miners) <= p.count(Furnace) || expanding && len(p.miners) == p.count(Furnace)+1
	wantMiner = wantMiner && p.ground.has(Ore) && len(c.miners) > 0
	if kind, growing := p.lacks(); growing && kind == Station && !wantMiner && p.stock.covers(Items{Wood: p.ground.blueprint(kind).Cost[Wood]}) {
		return nil // saving metal for it
	}
	var choices []Recipe
	for _, r := range c.recipes {
		if class := c.classes[r.class]; r.ship && (wantMiner && c.mines(r.class) || !wantMiner && class.Damage > 0 && class.Speed > 0) {
			choices = append(choices, r)
		}
	}
	if len(choices) == 0 {
		return nil
	}
	r := choices[uint64(p.ground.totals.Ships)%uint64(len(choices))]
	if !p.base.stock().covers(r.Cost) {
		return nil
	}
	return &Craft{Planet: p.at, Cell: p.base.machines[idle].Cell, Product: r.Name, Count: 1}
}

// colonize sends a spare miner to begin a base next door.
func (p *plannerV1) colonize() galaxy.Command {
	to, ok := p.frontier()
	spare := len(p.miners) - 1
	if !ok || spare < 0 || spare <= p.count(Furnace) && p.ground.has(Ore) || p.miners[spare].ship == 0 ||
		slices.ContainsFunc(p.miners, func(m *miner) bool { return m.away }) {
		return nil
	}
	return &galaxy.Travel{Planet: p.at, Ships: galaxy.ShipsOf(p.miners[spare].ship), To: to}
}

// frontier returns a neighbouring planet that the faction holds in peace, and where nobody works
// the ore and the wood.
func (p *plannerV1) frontier() (int, bool) {
	for _, wormhole := range p.game.Site(p.at).Wormholes {
		site, g := p.game.Site(wormhole.To), At(p.game, wormhole.To)
		if site.Owned && site.Owner == p.faction && !site.Fighting && g.has(Ore) && g.has(Wood) && len(g.bases)+len(g.miners) == 0 {
			return wormhole.To, true
		}
	}
	return 0, false
}
