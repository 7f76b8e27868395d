package view

import (
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
)

// frame is one picture's worth of news for a tab.
type frame struct {
	world  *world // only in the first frame that has a galaxy
	tables []byte
	status *status
}

// framer makes one tab's frames. It remembers what the tab has, and leaves that out.
type framer struct {
	source    source
	extension Extension
	tables    tables
	proxies   *proxies
	survey    survey

	sentWorld  bool // the tab has the world
	lastEvent  int
	visit      int32
	shown      tableSource // of the planet's tables
	mapped     tableSource // of the map's table
	unfinished bool        // proxies or planets wait for their turn, so the next frame need not wait for a step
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

func newFramer(from source, extension Extension) *framer {
	return &framer{source: from, extension: extension}
}

// frame's result is valid until the next call.
func (f *framer) frame(l look) frame {
	out := frame{status: newStatus(f.source.report(f.lastEvent))}
	f.tables.reset()
	f.source.read(func(g *galaxy.Galaxy) {
		if !f.sentWorld {
			out.world, f.sentWorld = describeWorld(g, f.extension), true
		}
		out.status.fillFrom(g)
		seat := out.status.Seat
		if seat < 0 {
			seat = l.Seat
		}
		own := nobody
		if seat >= 0 && seat < g.Seats() {
			own = int32(g.Seat(seat).Faction)
		}
		if now := (tableSource{g, g.Steps(), int(own)}); now != f.mapped && (l.Map || now.farFrom(f.mapped)) {
			f.mapped = now
			f.tables.addSites(g, own)
		}
		if l.Planet >= 0 && l.Planet < g.Planets() {
			f.showPlanet(g, l)
			out.status.Holdings = holdingsAt(g, l.Planet, own)
			f.survey.advance(g, l, own)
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

func (f *framer) showPlanet(g *galaxy.Galaxy, l look) {
	on := economy.At(g, l.Planet)
	if f.proxies == nil || l.Planet != f.shown.of || l.Visit != f.visit {
		if l.Planet != f.shown.of {
			f.unwatch(g)
		}
		f.proxies, f.visit, f.shown = newProxies(on.Blueprints()), l.Visit, tableSource{}
		f.tables.addObstacles(g.Inspect(l.Planet))
	}
	// This is said for every frame, since another tab may have left the planet meanwhile.
	g.Watch(l.Planet, true)
	f.tables.addPlanet(g, l)
	f.unfinished = f.proxies.addProxies(&f.tables, on, l)
	if now := (tableSource{g, g.Steps(), l.Planet}); now != f.shown {
		f.shown = now
		f.tables.addBattle(g, l.Planet)
		f.tables.addMachinesAndMiners(on)
		if f.extension.Markers != nil {
			f.tables.begin(markersTable)
			f.extension.Markers(g, l.Planet, f.tables.addMarker)
		}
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
