package economy

import (
	"cmp"
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

const (
	maxMiners = 100             // how many of one faction's miners work on a planet
	holdRoom  = 50              // of each item, in a miner's hold
	beam      = 80 * fixed.Unit // how far a miner reaches from its post
	leash     = 2 * beam        // how far it may be jostled from its post and still work
)

// miner is a ship's work. The work keeps a timetable of its own, and the ship is sent after it. A
// ship on an unviewed planet gets each order up to a bundle late, and those delays would add up if
// the work waited for it.
type miner struct {
	ship    planet.ShipID // 0 from its launch until the galaxy has named it
	faction planet.Faction
	class   planet.ClassID
	post    fixed.Pos      // where it works from
	sent    fixed.Pos      // the post that the ship knows of
	away    bool           // it is obeying its owner
	working bool           // node is set
	node    nodeRef        // what it mines
	wait    fixed.Duration // until its next item, the way to its post included
	hold    Items          // what no storage has had room for
}

// Miner is what a renderer needs of a mining ship.
type Miner struct {
	Ship    planet.ShipID
	Faction planet.Faction
	Mining  bool      // whether it is at work now
	At      fixed.Pos // its node, while it is
}

// Miners returns the planet's mining ships, in a new slice.
func (g *Ground) Miners() []Miner {
	if g == nil {
		return nil
	}
	all := make([]Miner, 0, len(g.miners))
	for _, m := range g.miners {
		if m.ship != 0 {
			mining := m.working && m.wait <= g.catalogue.digTime[m.class] && m.hold[g.yield(&m)] < holdRoom
			all = append(all, Miner{m.ship, m.faction, mining, m.node.at})
		}
	}
	return all
}

func (g *Ground) yield(m *miner) Item { return g.deposits[m.node.deposit].item }

// launch asks for a new ship. A miner with no orders sets to work at once, though its ship appears only when the
// planet's run is over.
func (g *Ground) launch(l planet.Launch) {
	if l.Outfit != nil {
		g.planet.LaunchWith(l)
	} else if g.planet.Launch(l.Faction, l.Class, l.At); g.catalogue.mines(l.Class) {
		g.addMiner(miner{faction: l.Faction, class: l.Class, post: l.At, sent: l.At})
	}
}

func (g *Ground) addMiner(m miner) {
	if g.minerCounts[m.faction] < maxMiners {
		g.minerCounts[m.faction]++
		g.miners = append(g.miners, m)
		g.hash.Touch()
	}
}

// mine is one step of a miner's work.
func (g *Ground) mine(m *miner) {
	if !m.away && g.findNode(m) && m.hold[g.yield(m)] < holdRoom {
		if m.wait -= fixed.Step; m.wait <= 0 {
			m.wait += g.catalogue.digTime[m.class]
			g.dig(m)
		}
		g.hash.Touch()
	}
	g.unload(m, Ore)
	g.unload(m, Wood)
}

func (g *Ground) dig(m *miner) {
	d := g.deposits[m.node.deposit]
	m.hold[d.item] += d.field.Take(m.node.index, 1)
	d.hash.Touch()
	if d.item == Ore {
		g.totals.Ore++
	} else {
		g.totals.Wood++
	}
}

// findNode reports whether the miner has a node, and finds it one if it must: at first the nearest,
// and then more of the same item for as long as there is any.
func (g *Ground) findNode(m *miner) bool {
	var next nodeRef
	var found bool
	if m.working {
		if _, ok := g.deposits[m.node.deposit].Get(m.node.index); ok {
			return true
		}
		if next, found = g.nextNode(m.node); !found {
			m.stop()
			g.hash.Touch()
		}
	}
	if !found {
		if next, found = g.nearestNode(m.post, Ore, Wood); !found {
			return false
		}
		m.wait = g.catalogue.digTime[m.class]
	}
	m.node, m.working = next, true
	if way := next.at.Sub(m.post).Len(); way > beam {
		post := m.post.Toward(next.at, way-beam/2)
		flight := int64(way-beam/2) * int64(fixed.Second) / int64(g.catalogue.classes[m.class].Speed)
		m.post, m.wait = post, fixed.Duration(min(int64(m.wait)+flight, int64(maxWait)))
	}
	g.hash.Touch()
	return true
}

func (m *miner) stop() { m.working, m.node, m.wait = false, nodeRef{}, 0 }

// maxWait keeps the flight of the slowest class within a Duration.
const maxWait = 1_000_000 * fixed.Second

// unload sends an item to whichever of the owner's bases has room and the least of it.
func (g *Ground) unload(m *miner, item Item) {
	if m.hold[item] == 0 {
		return
	}
	var poorest *Base
	var least int32
	for _, b := range g.bases {
		if b.owner != m.faction {
			continue
		}
		if held, room := b.room(item); room > 0 && (poorest == nil || held < least) {
			poorest, least = b, held
		}
	}
	if poorest != nil {
		m.hold[item] -= poorest.store(item, m.hold[item])
	}
}

// minerShip is a mining ship as it is after this run's moves.
type minerShip struct {
	planet.Ship
	known bool
}

// syncMiners matches the work to the ships: it forgets those that are gone, names those that were
// launched in the last run, and stops those that have other orders.
func (g *Ground) syncMiners() {
	g.listShips()
	for i := range g.miners {
		if m := &g.miners[i]; m.ship != 0 && g.shipOf(m) != nil {
			g.shipOf(m).known = true
		}
	}
	kept := g.miners[:0]
	for _, m := range g.miners {
		ship := g.shipOf(&m)
		if ship == nil {
			g.minerCounts[m.faction]--
			g.hash.Touch()
			continue
		}
		ship.known = true
		was := m
		m.ship = ship.ID
		if !m.away && !m.onDuty(ship.Ship) {
			m.away = true
			m.stop()
		}
		if kept = append(kept, m); m != was {
			g.hash.Touch()
		}
	}
	g.miners = kept
}

func (m *miner) onDuty(ship planet.Ship) bool {
	return ship.Order.Kind == planet.Move && ship.Order.To == m.sent ||
		ship.Order.Kind == planet.Idle && ship.Pos.Within(m.sent, leash)
}

func (g *Ground) listShips() {
	g.seen = g.seen[:0]
	// Miners are unarmed, which spares most planets the walk through their ships.
	if len(g.deposits) == 0 || !slices.ContainsFunc(g.planet.Census(), func(c planet.Presence) bool { return c.Ships > c.Armed }) {
		return
	}
	for _, class := range g.catalogue.miners {
		for _, ship := range g.planet.OfClass(class) {
			g.seen = append(g.seen, minerShip{Ship: ship})
		}
	}
	slices.SortFunc(g.seen, func(a, b minerShip) int { return cmp.Compare(a.ID, b.ID) })
}

// shipOf finds a miner's ship. One that was just launched gets the first that nobody has claimed.
func (g *Ground) shipOf(m *miner) *minerShip {
	i, found := slices.BinarySearchFunc(g.seen, m.ship, func(s minerShip, id planet.ShipID) int { return cmp.Compare(s.ID, id) })
	if m.ship == 0 {
		i = slices.IndexFunc(g.seen, func(s minerShip) bool { return !s.known && s.Faction == m.faction && s.Class == m.class })
		found = i >= 0
	}
	// One that a mod has captured or converted starts afresh.
	if !found || g.seen[i].Faction != m.faction || g.seen[i].Class != m.class {
		return nil
	}
	return &g.seen[i]
}

// dispatch sends ships to their new posts, and sets those to work that have come to rest. That is
// done after the run's work, so that no miner is paid for time before it arrived.
func (g *Ground) dispatch() {
	for _, ship := range g.seen {
		if !ship.known {
			g.addMiner(miner{ship: ship.ID, faction: ship.Faction, class: ship.Class, away: true})
		}
	}
	for i := range g.miners {
		switch m := &g.miners[i]; {
		case m.ship == 0:
		case m.away:
			if ship := g.shipOf(m); ship.Order.Kind == planet.Idle {
				m.away, m.post, m.sent = false, ship.Pos, ship.Pos
				g.hash.Touch()
			}
		case m.sent != m.post:
			m.sent = m.post
			g.planet.Order(m.faction, func(s planet.Ship) bool { return s.ID == m.ship }, planet.Order{Kind: planet.Move, To: m.post})
			g.hash.Touch()
		}
	}
}

var errMiner = errors.New("the miner could not be at work here")

func (g *Ground) describeMiner(v *state.Visitor, m *miner) {
	state.Int(v, "ship", &m.ship)
	state.Int(v, "faction", &m.faction)
	state.Int(v, "class", &m.class)
	state.Int(v, "post_x", &m.post.X)
	state.Int(v, "post_y", &m.post.Y)
	state.Int(v, "sent_x", &m.sent.X)
	state.Int(v, "sent_y", &m.sent.Y)
	v.Bool("away", &m.away)
	v.Bool("working", &m.working)
	state.Int(v, "deposit", &m.node.deposit)
	state.Int(v, "node", &m.node.index)
	state.Int(v, "node_x", &m.node.at.X)
	state.Int(v, "node_y", &m.node.at.Y)
	state.Int(v, "wait", &m.wait)
	state.Array(v, "hold", m.hold[:])
	if !v.Loading() {
		return
	}
	if !g.catalogue.mines(m.class) || int(m.faction) >= len(g.planet.Rules().Factions) || g.minerCounts[m.faction] == maxMiners ||
		m.working && int(m.node.deposit) >= len(g.deposits) || !m.hold.within(holdRoom) || outOfBounds(m.post) || outOfBounds(m.node.at) {
		v.Fail(errMiner)
	}
	g.minerCounts[m.faction]++
}

func outOfBounds(at fixed.Pos) bool {
	return min(at.X, at.Y) < -2*planet.Radius || max(at.X, at.Y) > 2*planet.Radius
}
