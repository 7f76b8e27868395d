package view

import (
	"slices"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const (
	lookoutSteps = galaxy.MaxBundle // how often the lookout looks: every planet has run by then
	quietSteps   = 300              // how long after an attack on a planet another is no news
	maxTrips     = 64               // that the lookout waits for; the oldest is forgotten
)

// nowhere stands where a planet would.
const nowhere = -1

// notice is a sentence for the player. One with a planet is an alert, and the page can go to its place.
type notice struct {
	place
	Text    string `json:"text"`
	Warning bool   `json:"warning"`
	Planet  int    `json:"planet"`
}

// lookout finds what a player should be told of the war. It knows only what their team can see.
type lookout struct {
	of    *galaxy.Galaxy // a reload makes another, and what differs then is no news
	seat  int            // likewise, since it can change in a lobby
	posts []post         // by planet
	sides []galaxy.Faction
	trips []voyage
}

// post is a planet as the lookout last saw it.
type post struct {
	owned, present, contested bool
	quietUntil                int64
}

// expect notes the trips that a seat has ordered in the latest step.
func (l *lookout) expect(g *galaxy.Galaxy, seat int) {
	for _, o := range g.Outcomes() {
		trip, ok := o.Command.(*galaxy.Travel)
		if !ok || o.Entry.Seat != seat || o.Ships == 0 || trip.To == trip.Planet {
			continue
		}
		var ids []planet.ShipID // the command's set may span those of ships elsewhere
		note := func(ship planet.Ship) {
			if ship.Faction == g.Seat(seat).Faction && trip.Ships.Has(ship.ID) {
				ids = append(ids, ship.ID)
			}
		}
		for _, ship := range g.Inspect(trip.Planet).Ships() {
			note(ship)
		}
		for _, w := range g.Site(trip.Planet).Wormholes { // ships that stood at a mouth have left already
			for t := range g.Inspect(w.To).Inbound() {
				if !t.Launched() && beyond(g, w.To, t.Ship.Pos) == trip.Planet {
					note(t.Ship)
				}
			}
		}
		l.trips = append(l.trips[max(0, len(l.trips)+1-maxTrips):], voyage{galaxy.ShipsOf(ids...), trip.To})
	}
}

// look is called after every step.
func (l *lookout) look(g *galaxy.Galaxy, seat int) (news []notice) {
	l.expect(g, seat)
	first := g != l.of || seat != l.seat
	if first {
		l.of, l.seat, l.posts, l.sides = g, seat, make([]post, g.Planets()), make([]galaxy.Faction, g.Factions())
	} else if g.Steps()%lookoutSteps != 0 {
		return nil
	}
	v := viewerOf(g, seat, look{Seat: -1})
	for f, was := range l.sides {
		now := v.Side(planet.Faction(f))
		if l.sides[f] = now; now.Resigned && !was.Resigned {
			news = append(news, notice{Text: now.Name + " has resigned.", Planet: nowhere})
		} else if was.Standing && !now.Standing && !now.Neutral {
			news = append(news, notice{Text: now.Name + " is out of the war.", Planet: nowhere})
		}
	}
	if v.faction != nobody && !v.Side(planet.Faction(v.faction)).Resigned {
		for at := range l.posts {
			if text, warning := l.posts[at].update(g, &v, at); text != "" {
				news = append(news, notice{whereabouts(&v, at, warning), g.Site(at).Name + text, warning, at})
			}
		}
		news = append(news, l.arrivals(g, planet.Faction(v.faction))...)
	}
	if first {
		return nil
	}
	return news
}

// update returns the rest of a sentence that begins with the planet's name, if there is news of it.
func (p *post) update(g *galaxy.Galaxy, v *viewer, at int) (text string, warning bool) {
	was, seen := *p, v.Planet(at)
	p.owned = ownerOf(seen) == v.faction
	p.present = seen.Visible && (slices.Contains(seen.Structures, planet.Faction(v.faction)) ||
		slices.ContainsFunc(seen.Squads, func(s combat.Squad) bool { return int32(s.Faction) == v.faction }))
	p.contested = seen.Visible && g.Site(at).Fighting && v.contested(seen)
	switch {
	case was.owned && !p.owned:
		return " is lost.", true
	case p.owned && !was.owned:
		return " is yours.", false
	case was.present && was.contested && !p.present:
		return " has nothing of yours left.", true
	case (was.owned || was.present) && p.contested && !was.contested && g.Steps() >= p.quietUntil:
		p.quietUntil = g.Steps() + quietSteps
		return " is under attack.", true
	}
	return "", false
}

// whereabouts returns the place of an enemy's ship on a planet, or of an ally's, or else the centre.
func whereabouts(v *viewer, at int, enemy bool) place {
	for ship := range v.Ships(at) {
		if v.Allied(ship.Faction) != enemy {
			return placeOf(ship.Pos)
		}
	}
	return place{}
}

func (l *lookout) arrivals(g *galaxy.Galaxy, f planet.Faction) (news []notice) {
	l.trips = slices.DeleteFunc(l.trips, func(t voyage) bool {
		p := g.Inspect(t.to)
		if !slices.ContainsFunc(p.Census(), func(c planet.Presence) bool { return c.Faction == f }) {
			return false
		}
		for _, ship := range p.Ships() {
			if ship.Faction == f && t.ships.Has(ship.ID) && ship.Order.Kind != planet.Travel {
				if !slices.ContainsFunc(news, func(n notice) bool { return n.Planet == t.to }) {
					news = append(news, notice{placeOf(ship.Pos), "Your ships have arrived at " + g.Site(t.to).Name + ".", false, t.to})
				}
				return true
			}
		}
		return false
	})
	return news
}

// voyage is a trip that some ships have set out on.
type voyage struct {
	ships galaxy.ShipSet
	to    int
}
