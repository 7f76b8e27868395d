package economy

import (
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// Ground is what stands on one planet: bases, ore and forests. Its methods only read, and all work
// on the nil Ground of a bare planet. The slices that they return must not be changed.
type Ground struct {
	bases    []*Base // in order of id
	founded  uint16  // the last id given
	deposits []*Deposit
	miners   []miner // in the order that they set to work
	totals   Totals

	planet      *planet.Planet
	catalogue   *catalogue
	holders     []planet.Faction
	minerCounts [256]uint8 // how many miners each faction has
	search      nodeSearch
	seen        []minerShip //determinism:allow scratch for one run
	hash        state.Cache
}

// At returns what stands on a galaxy's planet, or nil if the scenario put nothing there or there is
// no such planet.
func At(game *galaxy.Galaxy, at int) *Ground {
	if at < 0 || at >= game.Planets() {
		return nil
	}
	s, _ := game.Inspect(at).System(modName).(*system)
	return (*Ground)(s)
}

// On is [At] for code that holds the planet itself, as a system does.
func On(p *planet.Planet) *Ground {
	s, _ := p.System(modName).(*system)
	return (*Ground)(s)
}

// Bases returns the bases, oldest first.
func (g *Ground) Bases() []*Base {
	if g == nil {
		return nil
	}
	return g.bases
}

// Deposits returns the ore fields and the forests.
func (g *Ground) Deposits() []*Deposit {
	if g == nil {
		return nil
	}
	return g.deposits
}

// Recipes returns what a station can craft, by [Product].
func (g *Ground) Recipes() []Recipe {
	if g == nil {
		return nil
	}
	return g.catalogue.recipes
}

// Stock returns what a faction can build with here: all in its storages and its miners' holds.
func (g *Ground) Stock(f planet.Faction) (all Items) {
	if g == nil {
		return all
	}
	for _, b := range g.bases {
		if b.owner == f {
			all = all.plus(b.stock())
		}
	}
	for i := range g.miners {
		if m := &g.miners[i]; m.faction == f {
			all = all.plus(m.hold)
		}
	}
	return all
}

// pay takes a cost that Stock covers.
func (g *Ground) pay(f planet.Faction, cost Items) {
	for i := range g.miners {
		if m := &g.miners[i]; m.faction == f {
			cost = m.hold.pay(cost)
		}
	}
	for _, b := range g.bases {
		if b.owner == f {
			cost = b.pay(cost)
		}
	}
	g.hash.Touch()
}

// Top returns the highest cell at x and y that has a part in it, and false if none has.
func (g *Ground) Top(x, y int16) (bases.Cell, bool) {
	for c := (bases.Cell{X: x, Y: y, Z: bases.Levels - 1}); c.Z < bases.Levels; c = c.Below() {
		if _, ok := g.PartAt(c); ok {
			return c, true
		}
	}
	return bases.Cell{}, false
}

// PartAt returns the part in a cell, as an order to attack names it, and false if there is none.
func (g *Ground) PartAt(c bases.Cell) (planet.PartID, bool) {
	part, ok := g.baseAt(c).at(c)
	if !ok {
		return 0, false
	}
	return g.planet.PartID(modName, part.id), true
}

// baseAt returns the base that reaches a cell, or nil. No two reach the same.
func (g *Ground) baseAt(c bases.Cell) *Base {
	for _, b := range g.Bases() {
		if b.Len() > 0 && b.parts.Reaches(c) {
			return b
		}
	}
	return nil
}

// crowded reports whether a base begun in a cell would reach into another.
func (g *Ground) crowded(c bases.Cell) bool {
	return slices.ContainsFunc(g.bases, func(b *Base) bool {
		x, y := int(b.parts.Origin().X)-int(c.X), int(b.parts.Origin().Y)-int(c.Y)
		return b.Len() > 0 && max(x, -x, y, -y) <= 2*bases.Span
	})
}

func onPlanet(c bases.Cell) bool { return c.Pos().Within(fixed.Pos{}, planet.Radius) }

// found begins a base with a foundation.
func (g *Ground) found(owner planet.Faction, c bases.Cell, rotation uint8) *Base {
	b := g.newBase()
	g.founded++
	b.id, b.owner = g.founded, owner
	b.add(bases.Foundation, c, rotation)
	g.bases = append(g.bases, b)
	g.countHolders()
	return b
}

func (g *Ground) newBase() *Base {
	return &Base{parts: bases.NewManager(bases.PartSlots), ground: g}
}

func (g *Ground) countHolders() {
	g.holders = g.holders[:0]
	for _, b := range g.bases {
		if b.Len() > 0 && !slices.Contains(g.holders, b.owner) {
			g.holders = append(g.holders, b.owner)
		}
	}
}

// system is a Ground as its planet sees it. The methods that change it stay out of Ground's.
type system Ground

// Run takes the planet's LocalDeltaTime a step at a time, so that it makes no difference how that
// time was bundled.
func (s *system) Run(p *planet.Planet) {
	g := (*Ground)(s)
	// Bases that were razed go only now, since combat destroys parts while it walks the list.
	before := len(g.bases)
	if g.bases = slices.DeleteFunc(g.bases, func(b *Base) bool { return b.Len() == 0 }); len(g.bases) != before {
		g.hash.Touch()
	}
	g.syncMiners()
	for ago := int64(p.LocalDeltaTime().Steps()) - 1; ago >= 0; ago-- {
		for i := range g.miners {
			g.mine(&g.miners[i])
		}
		for _, b := range g.bases {
			b.work(p.Clock() - ago)
		}
	}
	g.dispatch()
}

// Holders returns the factions that have a base here.
func (s *system) Holders() []planet.Faction { return s.holders }

func (s *system) Describe(v *state.Visitor) { v.Cached("ground", &s.hash, (*groundState)(s)) }

type groundState Ground

var errGround = errors.New("the bases or deposits are not this planet's")

func (s *groundState) Describe(v *state.Visitor) {
	g := (*Ground)(s)
	state.Int(v, "founded", &g.founded)
	g.totals.describe(v)
	var last uint16
	state.List(v, "bases", &g.bases, func(v *state.Visitor, b **Base) {
		if v.Loading() {
			*b = g.newBase()
		}
		v.Cached("base", &(*b).hash, (*baseState)(*b))
		if (*b).id <= last || (*b).id > g.founded || len(g.bases) > maxBases {
			v.Fail(errGround)
		}
		last = (*b).id
	})
	deposits := len(g.deposits)
	state.List(v, "deposits", &g.deposits, func(v *state.Visitor, d **Deposit) {
		if *d == nil {
			v.Fail(errGround)
		}
		v.Cached("nodes", &(*d).hash, (*d).field)
	})
	if len(g.deposits) != deposits {
		v.Fail(errGround)
	}
	if v.Loading() {
		g.minerCounts, g.search = [256]uint8{}, nodeSearch{}
		g.countHolders()
	}
	state.List(v, "miners", &g.miners, g.describeMiner)
}
