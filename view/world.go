package view

import (
	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// world is what never changes in a match. Distances are in units.
type world struct {
	Radius   float64         `json:"radius"`
	Planets  []site          `json:"planets"`
	Factions []side          `json:"factions"`
	Classes  []class         `json:"classes"`
	Pictures []Picture       `json:"pictures"`
	Controls map[string]bool `json:"controls"`
	Fog      bool            `json:"fog"`
	LastStep int64           `json:"lastStep"` // by the time limit, or 0
	Help     []Topic         `json:"help"`

	Server    string `json:"server"`    // its id
	FromStart bool   `json:"fromStart"` // there is a start screen to go back to
}

type site struct {
	Name string `json:"name"`
	place
	Wormholes []wormhole `json:"wormholes"`
}

type wormhole struct {
	To int `json:"to"`
	place
}

type place struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type side struct {
	Name    string `json:"name"`
	Colour  string `json:"colour"`
	Neutral bool   `json:"neutral"`
}

func describeWorld(g *galaxy.Galaxy, all extensions) *world {
	w := &world{Radius: units(planet.Radius), Factions: []side{}, Classes: []class{}, Pictures: []Picture{}, Help: []Topic{}}
	w.Controls, w.Fog, w.LastStep = controlsOf(g), g.Fog(), stepsIn(g.TimeLimit())
	for i := range g.Planets() {
		s := g.Site(i)
		wormholes := make([]wormhole, len(s.Wormholes))
		for j, hole := range s.Wormholes {
			wormholes[j] = wormhole{hole.To, placeOf(hole.Mouth)}
		}
		w.Planets = append(w.Planets, site{s.Name, placeOf(s.At), wormholes})
	}
	factions := make([]galaxy.Faction, g.Factions())
	for i := range factions {
		factions[i] = g.Faction(planet.Faction(i))
	}
	for i, colour := range coloursOf(factions) {
		w.Factions = append(w.Factions, side{factions[i].Name, colour, factions[i].Neutral})
	}
	for _, c := range g.Classes() {
		w.Classes = append(w.Classes, describeClass(c, combat.Modifier{}))
	}
	for _, e := range all {
		if w.Pictures = append(w.Pictures, e.Pictures...); e.Help != nil {
			w.Help = append(w.Help, e.Help(g)...)
		}
	}
	return w
}

func units(d fixed.Dist) float64    { return float64(d) / float64(fixed.Unit) }
func points(a fixed.Amount) float64 { return float64(a) / float64(fixed.Point) }
func placeOf(p fixed.Pos) place     { return place{units(p.X), units(p.Y)} }
