package botcmd

import (
	"encoding/json"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view"
)

// Observer writes what one seat may know. Whatever it tells of the war, it asks the seat's sight first.
type Observer struct {
	seat    int // negative for a spectator, who sees all
	markers func(g *galaxy.Galaxy, at int, mark func(view.Marker))
	every   int64
	with    map[string]bool
	planets []watched

	// Since the last observation.
	observed int64 // its step, or -1
	events   int   // those past the limit too
	refused  []refusal
}

type watched struct {
	name      []byte // as JSON
	chosen    bool
	listening bool  // for events: it was chosen and in sight before the step
	clock     int64 // the planet's, when its events were last taken
	events    rows
}

// refusal is something that a program asked for, and that did nothing.
type refusal struct {
	Command json.RawMessage `json:"command"`
	Error   string          `json:"error"`
}

type observation struct {
	Type          string           `json:"type"`
	Step          int64            `json:"step"`
	Over          bool             `json:"over"`
	Winners       []int            `json:"winners"`
	Factions      []standing       `json:"factions"`
	View          string           `json:"view,omitzero"`
	Refused       []refusal        `json:"refused"`
	DroppedEvents int              `json:"dropped_events,omitzero"`
	Briefing      *galaxy.Briefing `json:"briefing,omitzero"`
}

type standing struct {
	Team     planet.Team `json:"team"`
	Standing bool        `json:"standing"`
}

type sighting struct {
	Name       json.RawMessage `json:"name"`
	Visible    bool            `json:"visible"`
	Step       *int64          `json:"step"`
	Owner      *planet.Faction `json:"owner"`
	Structures []int           `json:"structures"`
}

// NewObserver returns one with the default wish. Of the extension it uses the markers.
func NewObserver(g *galaxy.Galaxy, seat int, e view.Extension) *Observer {
	o := &Observer{seat: seat, markers: e.Markers, planets: make([]watched, g.Planets()), observed: -1}
	for at := range o.planets {
		o.planets[at].name = appendJSON(nil, g.Site(at).Name)
	}
	o.Grant(g, Wish{})
	return o
}

func (o *Observer) sight(g *galaxy.Galaxy) galaxy.Sight {
	if o.seat < 0 {
		return g.SightOfAll()
	}
	return g.Sight(g.Seat(o.seat).Faction)
}

// Listen has the galaxy keep what the next step would not leave behind. It never turns that off, since other observers
// may share the galaxy.
func (o *Observer) Listen(g *galaxy.Galaxy) {
	g.WatchCommands(true)
	s, events := o.sight(g), o.with["events"]
	for at := range o.planets {
		p := &o.planets[at]
		if p.listening = events && p.chosen && s.Sees(at); p.listening {
			g.Watch(at, true)
			p.clock = g.Inspect(at).Clock()
		}
	}
}

// Gather keeps the latest step's events and refusals for the next observation.
func (o *Observer) Gather(g *galaxy.Galaxy) {
	s := o.sight(g)
	for at := range o.planets {
		p := &o.planets[at]
		if !p.listening || p.clock == g.Inspect(at).Clock() {
			continue
		}
		for _, e := range g.Inspect(at).Events() {
			if !shows(s, e) {
				continue
			}
			if o.events++; o.events <= maxEvents {
				p.events = p.events.event(e)
			}
		}
	}
	for _, outcome := range g.Outcomes() {
		if outcome.Err != nil && outcome.Command != nil && outcome.Entry.Kind == lockstep.Command && outcome.Entry.Seat == o.seat {
			o.refused = append(o.refused, refusalOf(g, s, outcome))
		}
	}
}

// refusalOf keeps the reason to itself if the command is for a planet out of sight, or a program could probe the fog.
func refusalOf(g *galaxy.Galaxy, s galaxy.Sight, outcome galaxy.Outcome) refusal {
	var line map[string]json.RawMessage
	var fields struct{ Planet string }
	name, reason := outcome.Command.Name(), outcome.Err.Error()
	_ = json.Unmarshal(g.AppendLine(nil, 0, outcome.Entry), &line) // the galaxy has just written it
	_ = json.Unmarshal(line[name], &fields)                        // not every command has a planet
	if at, ok := g.FindPlanet(fields.Planet); ok && !s.Sees(at) {
		reason = "that planet is out of sight"
	}
	return refusal{appendJSON(nil, map[string]json.RawMessage{name: line[name]}), reason}
}

// due reports whether it is time for an observation. A peer that reloads can go back some steps.
func (o *Observer) due(step int64) bool {
	return o.observed < 0 || step-o.observed >= o.every || step < o.observed
}

// Append appends an observation as a line of the given type.
func (o *Observer) Append(b []byte, g *galaxy.Galaxy, kind string) []byte {
	s := o.sight(g)
	head := observation{
		Type: kind, Step: g.Steps(), Over: g.Over(), Winners: numbers(g.Winners()), Factions: []standing{},
		Refused: listed(o.refused), DroppedEvents: max(0, o.events-maxEvents),
	}
	for f := range g.Factions() {
		// Who is out of the war is public, but a neutral was never in it.
		side := s.Side(planet.Faction(f))
		head.Factions = append(head.Factions, standing{side.Team, side.Standing && !side.Neutral})
	}
	if o.seat >= 0 {
		if head.View = g.Site(g.Seat(o.seat).View).Name; o.with["briefing"] {
			b := g.Briefing(s.Faction())
			head.Briefing = &galaxy.Briefing{Messages: listed(b.Messages), Objectives: listed(b.Objectives), Figures: listed(b.Figures)}
		}
	}
	r := rows(b).object(head).table("planets")
	for at := range o.planets {
		p := &o.planets[at]
		if p.chosen || o.with["map"] {
			r = o.planet(r, g, s, at)
		}
		p.events = p.events[:0]
	}
	o.observed, o.events, o.refused = g.Steps(), 0, nil
	r = r.end().close('}')
	r[len(r)-1] = '\n'
	return r
}

func (o *Observer) planet(r rows, g *galaxy.Galaxy, s galaxy.Sight, at int) rows {
	p, seen := &o.planets[at], s.Planet(at)
	head := sighting{Name: p.name, Visible: seen.Visible, Structures: numbers(seen.Structures)}
	if seen.Visible {
		head.Step = new(g.Inspect(at).Clock())
	} else if seen.Known {
		head.Step = &seen.Step
	}
	if seen.Owned {
		head.Owner = &seen.Owner
	}
	r = r.object(head).table("squads")
	for _, squad := range seen.Squads {
		r = r.begin().ints(int64(squad.Faction), int64(squad.Class), int64(squad.Ships)).end()
	}
	r = r.end()
	// A team knows of its own travellers, and saw the battle that cost it its sight.
	if p.chosen && o.with["ships"] {
		r = o.ships(o.ships(r, "ships", s, s.Ships(at)), "inbound", s, s.Inbound(at))
	}
	if p.chosen && o.with["events"] {
		r = append(r.table("events"), p.events...).end()
	}
	if p.chosen && seen.Visible {
		r = o.inSight(r, g, s, at)
	}
	return r.close('}')
}

func (o *Observer) inSight(r rows, g *galaxy.Galaxy, s galaxy.Sight, at int) rows {
	if o.with["shots"] {
		r = r.shots(s, g.Inspect(at))
	}
	if o.with["bases"] {
		r = r.bases(s, economy.At(g, at))
	}
	if o.with["parts"] {
		r = r.parts(economy.At(g, at))
	}
	if o.with["deposits"] {
		r = r.deposits(economy.At(g, at))
	}
	if o.with["markers"] {
		if r = r.table("markers"); o.markers != nil {
			o.markers(g, at, func(m view.Marker) { r = r.marker(m) })
		}
		r = r.end()
	}
	return r
}

// numbers keeps encoding/json from taking a list of factions for bytes.
func numbers(factions []planet.Faction) []int {
	all := make([]int, len(factions))
	for i, f := range factions {
		all[i] = int(f)
	}
	return all
}

// listed keeps encoding/json from writing an empty list as null.
func listed[T any](list []T) []T { return append([]T{}, list...) }
