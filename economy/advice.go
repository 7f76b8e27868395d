package economy

import (
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/rng"
)

// steward decides what an AI faction or a bot does next with its miners and its first base on one
// planet. It keeps nothing between decisions, and gives only commands that a player could.
type steward struct {
	game    *galaxy.Galaxy
	ground  *Ground
	faction planet.Faction
	at      int
	base    *Base // nil before there is one
	miners  []*miner
	stock   Items
}

func advise(game *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command {
	g := On(game.Planet(at))
	if g == nil {
		return nil
	}
	s := steward{game: game, ground: g, faction: f, at: at}
	if i := slices.IndexFunc(g.bases, func(b *Base) bool { return b.owner == f && b.Len() > 0 }); i >= 0 {
		s.base = g.bases[i]
	}
	for i := range g.miners {
		if g.miners[i].faction == f {
			s.miners = append(s.miners, &g.miners[i])
		}
	}
	if s.base == nil && len(s.miners) == 0 {
		return nil
	}
	s.stock = g.Stock(f)
	if c := s.staff(); c != nil {
		return c
	}
	if s.base == nil {
		return s.found()
	}
	for _, decide := range []func() galaxy.Command{s.repair, s.grow, s.craft, s.colonize, s.fortify} {
		if c := decide(); c != nil {
			return c
		}
	}
	return nil
}

// staff keeps one miner cutting wood while that is short, and all on ore otherwise.
func (s *steward) staff() galaxy.Command {
	if slices.ContainsFunc(s.miners, func(m *miner) bool { return !m.working || m.ship == 0 }) {
		return nil
	}
	cutter := slices.IndexFunc(s.miners, func(m *miner) bool { return s.ground.yield(m) == Wood })
	switch {
	case cutter < 0 && len(s.miners) > 0 && s.stock[Wood] < 30:
		return s.send(s.miners[0], Wood)
	case cutter >= 0 && s.stock[Wood] >= 100 && s.base != nil:
		return s.send(s.miners[cutter], Ore)
	}
	return nil
}

func (s *steward) send(m *miner, to Item) galaxy.Command {
	next, ok := s.ground.nearestLode(m.post, to)
	if !ok {
		return nil
	}
	return &galaxy.Move{Planet: s.at, Ships: galaxy.ShipsOf(m.ship), To: next.at}
}

// found lays a first foundation near a miner, on the side of the planet's middle if there is room.
func (s *steward) found() galaxy.Command {
	if !s.stock.covers(blueprint(Storage).Cost) {
		return nil
	}
	post := s.miners[0].post
	if c := s.try(bases.Foundation, bases.CellAt(post.Toward(fixed.Pos{}, pioneerReach*9/10), 0)); c != nil {
		return c
	}
	dice := rng.Quality(s.game.Steps())
	return s.try(bases.Foundation, bases.CellAt(post.Add(rng.InDisc(&dice, pioneerReach)), 0))
}

func (s *steward) try(kind Kind, c bases.Cell) galaxy.Command {
	if build := (&Build{Planet: s.at, Kind: kind, Cell: c}); build.Check(s.game, s.faction) == nil {
		return build
	}
	return nil
}

func (s *steward) repair() galaxy.Command {
	for i := range s.base.machines {
		m := &s.base.machines[i]
		if m.Health < blueprint(m.Kind).Health*3/4 && s.stock.covers(m.piece().repairCost()) {
			return &Repair{Planet: s.at, Cell: m.Cell}
		}
	}
	return nil
}

func (s *steward) count(kind Kind) (n int) {
	for i := range s.base.machines {
		if s.base.machines[i].Kind == kind {
			n++
		}
	}
	return n
}

// lacks returns the first machine of a full-grown base that this one is without.
func (s *steward) lacks() (Kind, bool) {
	var wanted [kindCount]int
	for _, kind := range [...]Kind{Storage, Generator, Furnace, Station, Generator, Furnace, Furnace, Furnace, Generator, Station} {
		if wanted[kind]++; s.count(kind) < wanted[kind] {
			return kind, true
		}
	}
	return 0, false
}

func (s *steward) grow() galaxy.Command {
	kind, ok := s.lacks()
	if !ok {
		return nil
	}
	return s.place(kind, 0, wallRing-1)
}

// wallRing is how many cells from a base's origin a steward puts its wall.
const wallRing = 4

func (s *steward) fortify() galaxy.Command {
	if _, growing := s.lacks(); growing || s.stock[Wood] < 40 {
		return nil
	}
	return s.place(bases.Wall, wallRing, wallRing)
}

// place builds a part in the innermost of some rings round the base's origin, or first the
// foundation for it.
func (s *steward) place(kind Kind, firstRing, lastRing int16) galaxy.Command {
	if !s.stock.covers(price(s.stock, kind)) {
		return nil
	}
	origin := s.base.parts.Origin()
	for ring := firstRing; ring <= lastRing; ring++ {
		for y := -ring; y <= ring; y++ {
			for x := -ring; x <= ring; x++ {
				if max(x, -x, y, -y) != ring {
					continue
				}
				if c := s.placeAt(kind, bases.Cell{X: origin.X + x, Y: origin.Y + y, Z: 1}); c != nil {
					return c
				}
			}
		}
	}
	return nil
}

func (s *steward) placeAt(kind Kind, c bases.Cell) galaxy.Command {
	if _, taken := s.base.at(c); taken {
		return nil
	}
	if _, founded := s.base.at(c.Below()); !founded {
		return s.try(bases.Foundation, c.Below())
	}
	return s.try(kind, c)
}

// craft keeps a miner for each furnace and one over, and otherwise makes each warship in turn.
func (s *steward) craft() galaxy.Command {
	idle := slices.IndexFunc(s.base.machines, func(m machine) bool { return m.Kind == Station && len(m.Queue) == 0 })
	if idle < 0 {
		return nil
	}
	c := s.ground.catalogue
	_, expanding := s.frontier()
	wantMiner := len(s.miners) <= s.count(Furnace) || expanding && len(s.miners) == s.count(Furnace)+1
	wantMiner = wantMiner && s.ground.has(Ore) && len(c.miners) > 0
	if kind, growing := s.lacks(); growing && kind == Station && !wantMiner && s.stock.covers(Items{Wood: blueprint(kind).Cost[Wood]}) {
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
	r := choices[uint64(s.ground.totals.Ships)%uint64(len(choices))]
	if !s.base.stock().covers(r.Cost) {
		return nil
	}
	return &Craft{Planet: s.at, Cell: s.base.machines[idle].Cell, Product: r.Name, Count: 1}
}

func (g *Ground) has(item Item) bool {
	return slices.ContainsFunc(g.Deposits(), func(d *Deposit) bool { return d.item == item && d.Len() > 0 })
}

// colonize sends a spare miner to begin a base next door.
func (s *steward) colonize() galaxy.Command {
	to, ok := s.frontier()
	spare := len(s.miners) - 1
	if !ok || spare < 0 || spare <= s.count(Furnace) && s.ground.has(Ore) || s.miners[spare].ship == 0 ||
		slices.ContainsFunc(s.miners, func(m *miner) bool { return m.away }) {
		return nil
	}
	return &galaxy.Travel{Planet: s.at, Ships: galaxy.ShipsOf(s.miners[spare].ship), To: to}
}

// frontier returns a neighbouring planet that the faction holds in peace, and where nobody works
// the ore and the wood.
func (s *steward) frontier() (int, bool) {
	for _, wormhole := range s.game.Site(s.at).Wormholes {
		site, g := s.game.Site(wormhole.To), On(s.game.Planet(wormhole.To))
		if site.Owned && site.Owner == s.faction && !site.Fighting && g.has(Ore) && g.has(Wood) && len(g.bases)+len(g.miners) == 0 {
			return wormhole.To, true
		}
	}
	return 0, false
}
