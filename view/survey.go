package view

import (
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const (
	// surveyBudget is how many ships a frame reads before it leaves the other planets to the next.
	surveyBudget = 20_000
	// yardCost is as many ships as take the time that a yard takes to find.
	yardCost = 10
)

// survey is what a tab knows of the whole galaxy: the fleets under way, the selected ships and the rally points. A frame
// reads the planet shown and those with selected ships, and takes the others in turn.
type survey struct {
	of        tableSource
	selection int
	onMap     bool

	planets []sighting
	next    int // the planet whose turn it is
	due     int // how many have not been read since the latest change
	unread  int // how many have not been since the selection changed
}

// sighting is what a planet held when it was last read.
type sighting struct {
	fleets  []fleet
	plans   []plan
	rallies []rally
}

// fleet is a faction's ships that are bound for one wormhole, or inside it.
type fleet struct {
	fleetKey
	ships int32
}

type fleetKey struct {
	mouth   fixed.Pos // on the planet that was read
	faction planet.Faction
	inside  bool
}

func (s *survey) advance(g *galaxy.Galaxy, l look, v *viewer, all extensions) {
	now := tableSource{g, g.Steps(), v.viewpoint, 0}
	if now.galaxy != s.of.galaxy || now.by != s.of.by {
		s.planets = make([]sighting, g.Planets())
	}
	if l.Selection != s.selection || now.galaxy != s.of.galaxy || now.by != s.of.by {
		s.unread = len(s.planets)
		for i := range s.planets {
			s.planets[i].plans = nil
		}
	}
	if now != s.of || l.Selection != s.selection || l.Map != s.onMap {
		s.of, s.selection, s.onMap, s.due = now, l.Selection, l.Map, g.Planets()
	}
	if s.due == 0 {
		return
	}
	first, turns := s.next, 0
	for spent := 0; s.due > 0 && spent < surveyBudget; turns++ {
		spent += s.planets[s.next].read(g, s.next, l, v, all)
		s.next, s.due, s.unread = (s.next+1)%len(s.planets), s.due-1, max(s.unread-1, 0)
	}
	for n := turns; n < len(s.planets); n++ {
		if at := (first + n) % len(s.planets); at == l.Planet || len(s.planets[at].plans) > 0 {
			s.planets[at].read(g, at, l, v, all)
		}
	}
}

// read returns what it cost.
func (s *sighting) read(g *galaxy.Galaxy, at int, l look, v *viewer, all extensions) (cost int) {
	s.fleets, s.plans, s.rallies = s.fleets[:0], s.plans[:0], nil
	if v.faction != nobody {
		yards := all.inSight(v.Sight, at).yards(g, planet.Faction(v.faction), at)
		s.rallies, cost = ralliesOf(g, at, yards), yardCost*(len(yards)-1)
	}
	if !l.Map && l.Selection == 0 {
		return cost
	}
	p := g.Inspect(at)
	for t := range p.Inbound() {
		if !v.privyTo(t.Ship.Faction) {
			continue
		}
		if cost++; t.Launched() || v.mayHide(t.Ship.Faction, t.Ship.Class) {
			continue
		}
		if s.count(fleetKey{t.Ship.Pos, t.Ship.Faction, true}); l.selected.Has(t.Ship.ID) {
			s.plans = enlist(s.plans, t.Ship, []planet.Order{t.Ship.Order}, true)
		}
	}
	if !v.Sees(at) {
		return cost
	}
	var orders []planet.Order
	for row, ship := range p.Ships() {
		if !v.Shows(ship) || !v.privyTo(ship.Faction) {
			continue
		}
		if ship.Order.Kind == planet.Travel {
			s.count(fleetKey{ship.Order.To, ship.Faction, false})
		}
		if l.selected.Has(ship.ID) {
			orders = slices.AppendSeq(append(orders[:0], ship.Order), p.Queue(row))
			s.plans = enlist(s.plans, ship, orders, false)
		}
	}
	return cost + p.Len()
}

func (s *sighting) count(key fleetKey) {
	i := slices.IndexFunc(s.fleets, func(f fleet) bool { return f.fleetKey == key })
	if i < 0 {
		i, s.fleets = len(s.fleets), append(s.fleets, fleet{fleetKey: key})
	}
	s.fleets[i].ships++
}

// report adds what is known to a frame.
func (s *survey) report(g *galaxy.Galaxy, l look, v *viewer, to *status, t *tables) {
	to.Selection, to.Surveyed = l.Selection, s.unread == 0
	routes := routes{}
	for n := range s.planets {
		at := (l.Planet + n) % len(s.planets)
		to.Rallies = append(to.Rallies, s.planets[at].rallies...)
		for _, p := range s.planets[at].plans {
			if len(to.Plans) < maxPlans {
				to.Plans = append(to.Plans, p.described(g, v, at, routes))
			}
		}
		if l.Map {
			t.addFleets(g, at, s.planets[at].fleets)
		}
	}
}

func (t *tables) addFleets(g *galaxy.Galaxy, at int, fleets []fleet) {
	t.begin(fleetsTable)
	for _, f := range fleets {
		from, to := at, beyond(g, at, f.mouth)
		if f.inside {
			from, to = to, from
		}
		if from != to {
			t.add(fleetsTable, int32(from), int32(to), int32(f.faction), f.ships, flag(f.inside))
		}
	}
}

// beyond returns the planet that a wormhole leads to. Where there is no mouth, that is the same planet.
func beyond(g *galaxy.Galaxy, at int, mouth fixed.Pos) int {
	for _, w := range g.Site(at).Wormholes {
		if w.Mouth == mouth {
			return w.To
		}
	}
	return at
}
