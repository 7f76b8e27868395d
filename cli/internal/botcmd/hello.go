package botcmd

import (
	"encoding/json"

	"github.com/starstep-engine/starstep/combat"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// hello is what never changes in a match. It leaves out the seed, from which a program could work out what fog hides.
type hello struct {
	Type      string              `json:"type"`
	Protocol  int                 `json:"protocol"`
	Rules     int                 `json:"rules"`
	Seat      *int                `json:"seat"`
	Faction   *planet.Faction     `json:"faction"`
	Waits     bool                `json:"waits"`
	StepTime  float64             `json:"step_time"`
	TimeLimit float64             `json:"time_limit"`
	Fog       bool                `json:"fog"`
	Radius    float64             `json:"radius"`
	Planets   []site              `json:"planets"`
	Factions  []faction           `json:"factions"`
	Classes   []class             `json:"classes"`
	Recipes   map[string]recipe   `json:"recipes"`
	Effects   []string            `json:"effects"`
	Columns   map[string][]string `json:"columns"`
}

type site struct {
	Name      string     `json:"name"`
	At        [2]float64 `json:"at"`
	Wormholes []wormhole `json:"wormholes"`
	Obstacles []obstacle `json:"obstacles"`
}

type wormhole struct {
	To string     `json:"to"`
	At [2]float64 `json:"at"`
}

type obstacle struct {
	At     [2]float64 `json:"at"`
	Radius float64    `json:"radius"`
}

type faction struct {
	Name    string `json:"name"`
	Neutral bool   `json:"neutral"`
}

type class struct {
	Name          string   `json:"name"`
	Hull          float64  `json:"hull"`
	Shield        float64  `json:"shield"`
	Armour        string   `json:"armour"`
	Speed         float64  `json:"speed"`
	Radius        float64  `json:"radius"`
	Field         float64  `json:"field"`
	FieldStrength float64  `json:"field_strength"`
	Gravity       float64  `json:"gravity"`
	Cloaked       bool     `json:"cloaked"`
	Detect        float64  `json:"detect"`
	Scout         bool     `json:"scout"`
	Drones        int32    `json:"drones"`
	Weapons       []weapon `json:"weapons"`
}

type weapon struct {
	Range     float64            `json:"range"`
	Damage    float64            `json:"damage"`
	Reload    float64            `json:"reload"`
	ShotSpeed float64            `json:"shot_speed"`
	Accuracy  float64            `json:"accuracy"`
	Blast     float64            `json:"blast"`
	Against   map[string]float64 `json:"against"`
}

type recipe struct {
	Cost map[string]int32 `json:"cost"`
	Time float64          `json:"time"`
}

func (o *Observer) appendHello(b []byte, g *galaxy.Galaxy, waits bool) []byte {
	h := hello{
		Type: "hello", Protocol: Protocol, Rules: g.RulesVersion(), Waits: waits, StepTime: seconds(fixed.Step), TimeLimit: seconds(g.TimeLimit()),
		Fog: g.Fog(), Radius: units(planet.Radius), Factions: []faction{}, Classes: []class{}, Recipes: map[string]recipe{},
		Effects: combat.EffectNames(), Columns: columns,
	}
	if o.seat >= 0 {
		h.Seat, h.Faction = &o.seat, new(g.Seat(o.seat).Faction)
	}
	for at := range g.Planets() {
		h.Planets = append(h.Planets, siteOf(g, at))
		if len(h.Recipes) == 0 { // every planet with an economy has the same
			for _, r := range economy.At(g, at).Recipes() {
				h.Recipes[r.Name] = recipe{itemsOf(r.Cost), seconds(r.Time)}
			}
		}
	}
	for f := range g.Factions() {
		side := g.Faction(planet.Faction(f))
		h.Factions = append(h.Factions, faction{side.Name, side.Neutral})
	}
	for _, c := range g.Classes() {
		h.Classes = append(h.Classes, classOf(c))
	}
	return append(appendJSON(b, h), '\n')
}

func siteOf(g *galaxy.Galaxy, at int) site {
	on := g.Site(at)
	s := site{on.Name, place(on.At), []wormhole{}, []obstacle{}}
	for _, w := range on.Wormholes {
		s.Wormholes = append(s.Wormholes, wormhole{g.Site(w.To).Name, place(w.Mouth)})
	}
	for _, o := range g.Inspect(at).Obstacles() {
		s.Obstacles = append(s.Obstacles, obstacle{place(o.At), units(o.Radius)})
	}
	return s
}

func classOf(c planet.Class) class {
	out := class{
		Name: c.Name, Hull: points(c.Hull), Shield: points(c.Shield), Armour: c.Armour, Speed: units(c.Speed), Radius: units(c.Radius),
		Field: units(c.Field), FieldStrength: points(c.FieldStrength), Gravity: units(c.Gravity),
		Cloaked: c.Cloaked, Detect: units(c.Detect), Scout: c.Scout, Drones: c.Hangar.Drones, Weapons: []weapon{},
	}
	for _, w := range c.Weapons() {
		against := map[string]float64{}
		for i := 0; w.Against != nil && i < len(w.Against.Armours); i++ {
			against[w.Against.Armours[i]] = share(w.Against.Factors[i])
		}
		out.Weapons = append(out.Weapons, weapon{
			units(w.Range), points(w.Damage), seconds(w.Reload), units(w.ShotSpeed), share(w.Accuracy), units(w.Blast), against,
		})
	}
	return out
}

// appendJSON is for this package's own types, which always encode.
func appendJSON(b []byte, v any) []byte {
	text, _ := json.Marshal(v)
	return append(b, text...)
}

func place(p fixed.Pos) [2]float64     { return [2]float64{units(p.X), units(p.Y)} }
func units(d fixed.Dist) float64       { return float64(d) / float64(fixed.Unit) }
func points(a fixed.Amount) float64    { return float64(a) / float64(fixed.Point) }
func seconds(d fixed.Duration) float64 { return float64(d) / float64(fixed.Second) }
func share(f fixed.Fraction) float64   { return float64(f) / float64(fixed.Whole) }
