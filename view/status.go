package view

import (
	"cmp"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
)

// status is the small, changing part of a frame. No list in it is nil, so the page meets no null.
type status struct {
	report
	Step     int64      `json:"step"`
	Fogged   bool       `json:"fogged"` // the totals, step times and hash are then left at zero
	Tiers    [3]int     `json:"tiers"`
	ShotsHit int64      `json:"shotsHit"`
	Deaths   int64      `json:"deaths"`
	Settings settings   `json:"settings"` // as the pending orders will leave them
	Factions []standing `json:"factions"`
	Seats    []seat     `json:"seats"`
	Over     bool       `json:"over"`
	Winners  []int      `json:"winners"`

	Memory *memory `json:"memory,omitempty"` // of the planet shown, if that is out of sight
	Lobby  *lobby  `json:"lobby,omitempty"`
	Graphs *graphs `json:"graphs,omitempty"` // at the end

	// These two are left out while the tab has them.
	Variants []variant        `json:"variants,omitzero"`
	Messages []galaxy.Message `json:"messages,omitzero"`

	Objectives []galaxy.Objective `json:"objectives"`
	Figures    []figure           `json:"figures"` // of the briefing

	// What the extensions give the player on the planet shown.
	PlanetFigures []figure `json:"planetFigures"`
	Menus         []menu   `json:"menus"`
	Yards         []yard   `json:"yards"`

	Selection int     `json:"selection"` // of the look that Plans are for
	Surveyed  bool    `json:"surveyed"`  // every planet has been searched for its ships
	Plans     []plan  `json:"plans"`
	Rallies   []rally `json:"rallies"`
}

// report is the part of a status that comes from the source.
type report struct {
	reading
	Phase    string     `json:"phase"`
	Seat     int        `json:"seat"`
	Hosting  bool       `json:"hosting"`
	Paused   bool       `json:"paused"`
	Speed    float64    `json:"speed"`
	Invite   string     `json:"invite"`
	Players  int        `json:"players"`
	Loaded   float64    `json:"loaded"`
	Failure  string     `json:"failure"`
	Agreed   hashedStep `json:"agreed"`
	Peers    []peer     `json:"peers"`
	Events   []event    `json:"events"`
	Timeline *timeline  `json:"timeline,omitempty"`
	Dropped  bool       `json:"dropped"` // the failure is that this peer was put out
	CanPause bool       `json:"canPause"`
	CanFork  bool       `json:"canFork"`
	Replay   string     `json:"replay"` // the path that the match is recorded at
	Pending  []token    `json:"pending"`
	Notices  []notice   `json:"notices"`

	lastNotice int
	settings   *galaxy.Settings // if any are pending
	places     []netsync.Place
}

type hashedStep struct {
	Step int64  `json:"step"`
	Hash string `json:"hash"`
}

type peer struct {
	ID        int     `json:"id"`
	Name      string  `json:"name"`
	Seat      int     `json:"seat"`
	Self      bool    `json:"self"`
	Host      bool    `json:"host"`
	Connected bool    `json:"connected"`
	Kicked    bool    `json:"kicked"`
	Loading   bool    `json:"loading"`
	Ping      float64 `json:"ping"` // in milliseconds
	Behind    int     `json:"behind"`
	Lagging   bool    `json:"lagging"`
	Relayed   bool    `json:"relayed"`
}

type event struct {
	Number int    `json:"-"`
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Text   string `json:"text"`
}

type timeline struct {
	First     int64  `json:"first"`
	Last      int64  `json:"last"`
	Target    int64  `json:"target"` // where the replay is, or is on its way to
	Seeks     int    `json:"seeks"`  // changes when it has jumped
	Resumable bool   `json:"resumable"`
	Marks     []mark `json:"marks"`
}

type mark struct {
	Step int64  `json:"step"`
	Text string `json:"text"`
}

type settings struct {
	Coarse bool `json:"coarse"`
	Bundle int  `json:"bundle"`
}

type seat struct {
	Faction planet.Faction `json:"faction"`
	Player  string         `json:"player"`
	View    int            `json:"view"` // or secret
	Viewing bool           `json:"viewing"`
}

func newStatus(r report) *status {
	r.Peers, r.Events = append([]peer{}, r.Peers...), append([]event{}, r.Events...)
	r.Pending, r.Notices = append([]token{}, r.Pending...), append([]notice{}, r.Notices...)
	return &status{
		report: r, Factions: []standing{}, Seats: []seat{}, Winners: []int{}, Plans: []plan{}, Rallies: []rally{},
		Objectives: []galaxy.Objective{}, Figures: []figure{}, PlanetFigures: []figure{}, Menus: []menu{}, Yards: []yard{},
	}
}

// offer fills in what the extensions give a faction's player on the planet shown.
func (s *status) offer(g *galaxy.Galaxy, f planet.Faction, l look, all extensions) {
	for _, e := range all {
		if e.Figures == nil {
			continue
		}
		for _, n := range e.Figures(g, f, l.Planet) {
			s.PlanetFigures = addFigure(s.PlanetFigures, n)
		}
	}
	for _, m := range all.menus(g, f, l.Planet) {
		s.Menus = append(s.Menus, describeMenu(g, m, Use{Faction: f, Planet: l.Planet, Pos: l.At.pos(), Ships: l.selected}))
	}
	s.Yards = describeYards(g, all.yards(g, f, l.Planet))
}

// fillFrom fills in what the galaxy tells.
func (s *status) fillFrom(g *galaxy.Galaxy, v *viewer) {
	s.Step, s.Fogged, s.Over, s.Factions = g.Steps(), v.fogged, g.Over(), v.standings(g)
	if !v.fogged {
		totals := g.Totals()
		s.Tiers, s.ShotsHit, s.Deaths = totals.Tiers, totals.ShotsHit, totals.Deaths
	}
	coming := cmp.Or(s.settings, new(g.Settings()))
	s.Settings, s.Lobby = settings{coming.Coarse, coming.Bundle}, describeLobby(g, s.places)
	if s.Over || s.Phase == string(netsync.Ended) {
		s.Graphs = describeGraphs(g, v)
	}
	for i := range g.Seats() {
		at := g.Seat(i)
		if !v.privyTo(at.Faction) {
			at.View = secret
		}
		s.Seats = append(s.Seats, seat{at.Faction, at.Player, at.View, at.Status == galaxy.Taken})
	}
	for _, f := range g.Winners() {
		s.Winners = append(s.Winners, int(f))
	}
}
