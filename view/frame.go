package view

import (
	"reflect"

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
	told       told
	messages   []galaxy.Message
	variants   []variant
	researched tableSource // of the variants, with the rules' revision for a step
	visit      int32
	visible    bool        // the planet shown was in sight
	shown      tableSource // of the planet's tables
	mapped     tableSource // of the map's table
	unfinished bool        // scenery or planets wait for their turn, so the next frame need not wait for a step
}

// tableSource names what a table was made from. A reload or a seek makes a new galaxy.
type tableSource struct {
	galaxy *galaxy.Galaxy
	step   int64
	by     viewpoint
	of     int // the planet, if it is of one
}

// farFrom reports whether the map's table is due for an update while the map is closed. The top bar
// reads from it whether the planet is contested.
func (m tableSource) farFrom(earlier tableSource) bool {
	return m.galaxy != earlier.galaxy || m.by != earlier.by || m.step >= earlier.step+galaxy.MaxBundle
}

func newFramer(from source, all extensions) *framer {
	// Notices are of the moment, so a new tab gets none of the past.
	return &framer{source: from, extensions: all, told: told{notice: from.report(told{}).lastNotice}, tables: newTables(len(newScenery(all)))}
}

// frame's result is valid until the next call.
func (f *framer) frame(l look) frame {
	out := frame{status: newStatus(f.source.report(f.told))}
	f.told.notice = out.status.lastNotice
	f.tables.reset()
	fogged := true // until the galaxy says otherwise
	f.source.read(func(g *galaxy.Galaxy) {
		if !f.sentWorld {
			out.world, f.sentWorld = describeWorld(g, f.extensions), true
		}
		v := viewerOf(g, out.status.Seat, l)
		fogged = v.fogged
		out.status.fillFrom(g, &v)
		f.research(g, &v, out.status)
		if v.faction != nobody {
			f.brief(g, planet.Faction(v.faction), out.status)
		} else if g.Seats() > 0 {
			f.brief(g, g.Seat(0).Faction, out.status)
		}
		if now := (tableSource{g, g.Steps(), v.viewpoint, 0}); now != f.mapped && (l.Map || now.farFrom(f.mapped)) {
			f.mapped = now
			f.tables.addSites(g, &v)
		}
		if l.Planet >= 0 && l.Planet < g.Planets() {
			f.showPlanet(g, l, &v, out.status)
			if v.faction != nobody {
				out.status.offer(g, planet.Faction(v.faction), l, f.extensions.inSight(v.Sight, l.Planet))
			}
			f.survey.advance(g, l, &v, f.extensions)
			f.survey.report(g, l, &v, out.status, &f.tables)
			f.unfinished = f.unfinished || out.status.Paused && f.survey.due > 0
		}
	})
	if fogged {
		out.status.StepTimes, out.status.Agreed = []float64{}, hashedStep{}
	}
	if !f.sentWorld {
		out.status.Events = []event{} // the page keeps none until it has a world
	} else if n := len(out.status.Events); n > 0 {
		f.told.event = out.status.Events[n-1].Number
	}
	out.tables = f.tables.encode()
	return out
}

// research adds the variants to a status, unless the tab has them.
func (f *framer) research(g *galaxy.Galaxy, v *viewer, to *status) {
	if now := (tableSource{g, g.Inspect(0).Rules().Revision, v.viewpoint, 0}); now != f.researched {
		f.researched = now
		if variants := describeVariants(g, v); !reflect.DeepEqual(variants, f.variants) {
			f.variants, to.Variants = variants, variants
		}
	}
}

func (f *framer) showPlanet(g *galaxy.Galaxy, l look, v *viewer, to *status) {
	seen := v.Planet(l.Planet)
	if f.shown.galaxy == nil || l.Planet != f.shown.of || l.Visit != f.visit || seen.Visible != f.visible {
		if l.Planet != f.shown.of {
			f.unwatch(g)
		}
		f.scenery, f.shown = newScenery(f.extensions.inSight(v.Sight, l.Planet)), tableSource{}
		f.visit, f.visible = l.Visit, seen.Visible
		f.tables.addObstacles(g.Inspect(l.Planet))
	}
	// This is said for every frame, since another tab may have left the planet meanwhile.
	g.Watch(l.Planet, true)
	f.tables.addPlanet(g, l, v)
	f.unfinished = f.tables.addScenery(g, l, f.scenery)
	now := tableSource{g, g.Steps(), v.viewpoint, l.Planet}
	if !seen.Visible {
		to.Memory = describeMemory(seen)
	} else if now != f.shown {
		hidden := v.hiddenOn(g.Inspect(l.Planet))
		f.tables.addBattle(g, l.Planet, v, hidden)
		f.tables.addMarkersAndBeams(g, l.Planet, hidden, f.extensions)
	}
	f.shown = now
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
