package view

import (
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// frame is one picture's worth of news for a tab.
type frame struct {
	world  *world // only in the first frame that has a galaxy
	tables []byte
	status *status
}

// framer makes one tab's frames. It remembers what the tab has, and leaves that out.
type framer struct {
	source     source
	extensions extensions
	tables     tables
	scenery    scenery
	survey     survey

	sentWorld  bool // the tab has the world
	lastEvent  int
	messages   []galaxy.Message
	researched tableSource // of the variants, with the rules' revision for a step
	visit      int32
	shown      tableSource // of the planet's tables
	mapped     tableSource // of the map's table
	unfinished bool        // scenery or planets wait for their turn, so the next frame need not wait for a step
}

// tableSource names what a table was made from. A reload or a seek makes a new galaxy.
type tableSource struct {
	galaxy *galaxy.Galaxy
	step   int64
	of     int // the planet; for the map, the faction whose ships are counted
}

// farFrom reports whether a closed map is due for an update, from which the page tells the player
// of planets won, lost and attacked.
func (m tableSource) farFrom(earlier tableSource) bool {
	return m.galaxy != earlier.galaxy || m.step >= earlier.step+galaxy.MaxBundle
}

// viewer is whom a tab shows the game to.
type viewer struct {
	sight
	faction int32 // that of its seat or of the one that it follows, or nobody
}

func viewerOf(g *galaxy.Galaxy, seat int, l look) viewer {
	switch {
	case seat >= 0 && seat < g.Seats():
		return viewer{sightOf(g, g.Seat(seat).Faction), int32(g.Seat(seat).Faction)}
	case l.Seat >= 0 && l.Seat < g.Seats():
		return viewer{faction: int32(g.Seat(l.Seat).Faction)}
	}
	return viewer{faction: nobody}
}

func newFramer(from source, all extensions) *framer {
	return &framer{source: from, extensions: all, tables: newTables(len(newScenery(all)))}
}

// frame's result is valid until the next call.
func (f *framer) frame(l look) frame {
	out := frame{status: newStatus(f.source.report(f.lastEvent))}
	f.tables.reset()
	f.source.read(func(g *galaxy.Galaxy) {
		if !f.sentWorld {
			out.world, f.sentWorld = describeWorld(g, f.extensions), true
		}
		v := viewerOf(g, out.status.Seat, l)
		hidden := v.count(g)
		out.status.fillFrom(g, hidden)
		if now := (tableSource{galaxy: g, step: g.Inspect(0).Rules().Revision}); now != f.researched {
			f.researched, out.status.Variants = now, describeVariants(g)
		}
		if v.faction != nobody {
			f.brief(g, planet.Faction(v.faction), out.status)
		} else if g.Seats() > 0 {
			f.brief(g, g.Seat(0).Faction, out.status)
		}
		if now := (tableSource{g, g.Steps(), int(v.faction)}); now != f.mapped && (l.Map || now.farFrom(f.mapped)) {
			f.mapped = now
			f.tables.addSites(g, v.faction, hidden)
		}
		if l.Planet >= 0 && l.Planet < g.Planets() {
			f.showPlanet(g, l, v.sight)
			if v.faction != nobody {
				out.status.offer(g, planet.Faction(v.faction), l, f.extensions)
			}
			f.survey.advance(g, l, v, f.extensions)
			f.survey.report(g, l, out.status, &f.tables)
			f.unfinished = f.unfinished || out.status.Paused && f.survey.due > 0
		}
	})
	if !f.sentWorld {
		out.status.Events = []event{} // the page keeps none until it has a world
	} else if n := len(out.status.Events); n > 0 {
		f.lastEvent = out.status.Events[n-1].Number
	}
	out.tables = f.tables.encode()
	return out
}

func (f *framer) showPlanet(g *galaxy.Galaxy, l look, v sight) {
	if f.shown.galaxy == nil || l.Planet != f.shown.of || l.Visit != f.visit {
		if l.Planet != f.shown.of {
			f.unwatch(g)
		}
		f.scenery, f.visit, f.shown = newScenery(f.extensions), l.Visit, tableSource{}
		f.tables.addObstacles(g.Inspect(l.Planet))
	}
	// This is said for every frame, since another tab may have left the planet meanwhile.
	g.Watch(l.Planet, true)
	f.tables.addPlanet(g, l)
	f.unfinished = f.tables.addScenery(g, l, f.scenery)
	if now := (tableSource{g, g.Steps(), l.Planet}); now != f.shown {
		f.shown = now
		f.tables.addBattle(g, l.Planet, v)
		f.tables.addMarkersAndBeams(g, l.Planet, f.extensions)
	}
}

func (f *framer) unwatch(g *galaxy.Galaxy) {
	if f.shown.galaxy != nil {
		g.Watch(f.shown.of, false)
	}
}

// close may be called on nil.
func (f *framer) close() {
	if f != nil {
		f.source.read(f.unwatch)
	}
}
