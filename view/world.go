package view

import (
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
	Actions  []actionLabel   `json:"actions"`
	Controls map[string]bool `json:"controls"`
	Economy  *catalogue      `json:"economy,omitempty"`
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
	Name   string      `json:"name"`
	Team   planet.Team `json:"team"`
	Colour string      `json:"colour"`
}

type class struct {
	Name      string  `json:"name"`
	Hull      float64 `json:"hull"`
	Damage    float64 `json:"damage"`
	Speed     float64 `json:"speed"`
	ShotSpeed float64 `json:"shotSpeed"`
	Radius    float64 `json:"radius"`
	Range     float64 `json:"range"`
	Blast     float64 `json:"blast"`
	Field     float64 `json:"field"`
	Gravity   float64 `json:"gravity"`
}

type actionLabel struct {
	Name  string `json:"name"`
	Hint  string `json:"hint"`
	Aimed bool   `json:"aimed"`
}

func describeWorld(g *galaxy.Galaxy, extension Extension) *world {
	w := &world{Radius: units(planet.Radius), Factions: []side{}, Classes: []class{}, Actions: []actionLabel{}, Economy: catalogueOf(g)}
	w.Controls = controlsOf(g)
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
		w.Factions = append(w.Factions, side{factions[i].Name, factions[i].Team, colour})
	}
	for _, c := range g.Classes() {
		w.Classes = append(w.Classes, class{
			Name: c.Name, Hull: points(c.Hull), Damage: points(c.Damage), Speed: units(c.Speed), ShotSpeed: units(c.ShotSpeed),
			Radius: units(c.Radius), Range: units(c.Range), Blast: units(c.Blast), Field: units(c.Field), Gravity: units(c.Gravity),
		})
	}
	for _, a := range extension.Actions {
		w.Actions = append(w.Actions, actionLabel{a.Name, a.Hint, a.Aimed})
	}
	return w
}

func units(d fixed.Dist) float64    { return float64(d) / float64(fixed.Unit) }
func points(a fixed.Amount) float64 { return float64(a) / float64(fixed.Point) }
func placeOf(p fixed.Pos) place     { return place{units(p.X), units(p.Y)} }
