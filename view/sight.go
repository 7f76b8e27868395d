package view

import (
	"slices"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// viewer is whom a tab shows the game to. Whatever a frame tells of the war, it asks the viewer's sight first.
type viewer struct {
	galaxy.Sight
	viewpoint
	fogged  bool // it has one team's sight, in a match with fog
	cloaked []planet.ClassID
}

// viewpoint tells viewers apart. Either may be nobody.
type viewpoint struct {
	faction int32 // whose briefing, menus and rally points it gets
	eyes    int32 // whose sight it has
}

// viewerOf heeds what the page has chosen only if the peer has no seat. Once the war is over, everyone sees all.
func viewerOf(g *galaxy.Galaxy, seat int, l look) viewer {
	p := viewpoint{nobody, nobody}
	if seat >= 0 && seat < g.Seats() {
		l.Seat, p.eyes = seat, int32(g.Seat(seat).Faction)
	} else if l.Sight > 0 && l.Sight <= g.Factions() {
		p.eyes = int32(l.Sight - 1)
	}
	if p.faction = p.eyes; g.Over() {
		p.eyes = nobody
	}
	v := p.viewer(g)
	if l.Seat >= 0 && l.Seat < g.Seats() && v.Allied(g.Seat(l.Seat).Faction) {
		v.faction = int32(g.Seat(l.Seat).Faction)
	}
	return v
}

func (p viewpoint) viewer(g *galaxy.Galaxy) viewer {
	if p.eyes == nobody {
		return viewer{Sight: g.SightOfAll(), viewpoint: p}
	}
	v := viewer{Sight: g.Sight(planet.Faction(p.eyes)), viewpoint: p, fogged: g.Fog()}
	for i := range g.Classes() {
		if g.Classes()[i].Cloaked {
			v.cloaked = append(v.cloaked, planet.ClassID(i))
		}
	}
	return v
}

// privyTo reports whether the viewer may know a faction's orders, views, research and counts.
func (v *viewer) privyTo(f planet.Faction) bool { return !v.fogged || v.Allied(f) }

// mayHide reports whether a faction's ships of a class are enemies with a cloak. In a wormhole, those are all hidden.
func (v *viewer) mayHide(f planet.Faction, c planet.ClassID) bool {
	return slices.Contains(v.cloaked, c) && !v.Allied(f)
}

// hiddenOn returns the ships that cloaks hide on a planet.
func (v *viewer) hiddenOn(p planet.Reader) map[planet.ShipID]bool {
	hidden := map[planet.ShipID]bool{}
	for _, class := range v.cloaked {
		for _, ship := range p.OfClass(class) {
			if !v.Shows(ship) {
				hidden[ship.ID] = true
			}
		}
	}
	return hidden
}

// tier returns a planet's, or 0 if it is secret. In fog a tier would tell where the enemy looks, so the viewer learns it
// only where its own team does.
func (v *viewer) tier(g *galaxy.Galaxy, at int) int32 {
	told := !v.fogged
	for i := 0; i < g.Seats() && !told; i++ {
		seat := g.Seat(i)
		told = seat.View == at && seat.Status == galaxy.Taken && v.Allied(seat.Faction) && v.Sees(at)
	}
	return flag(told) * int32(g.Site(at).Tier)
}

// inSight returns the extensions that may be asked about a planet: all or none.
func (all extensions) inSight(s galaxy.Sight, at int) extensions {
	if !s.Sees(at) {
		return nil
	}
	return all
}
