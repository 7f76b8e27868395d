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
	ground    *ground

	introduced bool // the tab has the world
	lastEvent  int
	visit      int32
	shown      moment // of the planet's tables
	mapped     moment // of the map's table
	unfinished bool   // proxies wait for their turn, so the next frame need not wait for a step
}

// moment names what a table was made from. A reload or a seek makes a new galaxy.
type moment struct {
	galaxy *galaxy.Galaxy
	step   int64
	of     int // the planet; for the map, the faction whose ships are counted
}

// farFrom reports whether a closed map is due for an update, from which the page tells the player
// of planets won, lost and attacked.
func (m moment) farFrom(earlier moment) bool {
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
		if !f.introduced {
			out.world, f.introduced = describeWorld(g, f.extension), true
		}
		out.status.survey(g)
		seat := out.status.Seat
		if seat < 0 {
			seat = l.Seat
		}
		own := nobody
		if seat >= 0 && seat < g.Seats() {
			own = int32(g.Seat(seat).Faction)
		}
		if now := (moment{g, g.Steps(), int(own)}); now != f.mapped && (l.Map || now.farFrom(f.mapped)) {
			f.mapped = now
			f.tables.addSites(g, own)
		}
		if l.Planet >= 0 && l.Planet < g.Planets() {
			f.showPlanet(g, l)
			out.status.Holdings = holdingsAt(g, l.Planet, own)
		}
	})
	if !f.introduced {
		out.status.Events = []event{} // the page keeps none until it has a world
	} else if n := len(out.status.Events); n > 0 {
		f.lastEvent = out.status.Events[n-1].Number
	}
	out.tables = f.tables.encode()
	return out
}

func (f *framer) showPlanet(g *galaxy.Galaxy, l look) {
	on := economy.At(g, l.Planet)
	if f.ground == nil || l.Planet != f.shown.of || l.Visit != f.visit {
		if l.Planet != f.shown.of {
			f.unwatch(g)
		}
		f.ground, f.visit, f.shown = newGround(on.Blueprints()), l.Visit, moment{}
	}
	// This is said for every frame, since another tab may have left the planet meanwhile.
	g.Watch(l.Planet, true)
	f.tables.addHeading(g, l)
	f.unfinished = f.ground.addProxies(&f.tables, on, l)
	if now := (moment{g, g.Steps(), l.Planet}); now != f.shown {
		f.shown = now
		f.tables.addBattle(g, l.Planet)
		f.tables.addWorks(on)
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
