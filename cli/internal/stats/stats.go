// Package stats takes each faction's figures from a galaxy, and writes them for a spreadsheet.
package stats

import (
	"encoding/json"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// Row is one faction after one step.
type Row struct {
	Step    int64       `json:"step"`
	Seconds json.Number `json:"seconds"`
	Faction string      `json:"faction"`
	Force
	Planets int     `json:"planets"`
	Stock   Stock   `json:"stock"`
	Classes []Class `json:"classes"` // all of the match's
}

// Class is a faction's ships of one class.
type Class struct {
	Name string `json:"name"`
	Force
}

// Force is some ships, those in wormholes included. Kills and Losses are since the match began, and nil under rules
// that keep none.
type Force struct {
	Ships  int         `json:"ships"`
	Hull   json.Number `json:"hull"` // in points
	Kills  *int        `json:"kills"`
	Losses *int        `json:"losses"`
}

// Stock is what a faction has in all its storages and miners.
type Stock struct {
	Ore   int64 `json:"ore"`
	Wood  int64 `json:"wood"`
	Metal int64 `json:"metal"`
	Kits  int64 `json:"kits"`
}

// KeepsTolls reports whether a version of the rules counts kills and losses.
func KeepsTolls(rules int) bool { return rules >= 2 }

// tally is a [Force] while it is summed.
type tally struct {
	ships int
	hull  int64
	galaxy.Toll
}

func (t tally) force(rules int) Force {
	f := Force{Ships: t.ships, Hull: json.Number(fixed.Decimal(t.hull, int64(fixed.Point)))}
	if KeepsTolls(rules) {
		f.Kills, f.Losses = &t.Kills, &t.Lost
	}
	return f
}

// Take returns a row for each faction. It only reads, so a background planet is as it last ran.
func Take(g *galaxy.Galaxy) []Row {
	rows := make([]Row, g.Factions())
	seconds := json.Number(fixed.Decimal(g.Steps()*int64(fixed.Step), int64(fixed.Second)))
	for i, byClass := range countShips(g) {
		f := planet.Faction(i)
		row := Row{Step: g.Steps(), Seconds: seconds, Faction: g.Faction(f).Name, Planets: g.Faction(f).Planets, Stock: stockOf(g, f), Classes: []Class{}}
		var all tally
		for id, t := range byClass {
			t.Toll = g.Toll(f, planet.ClassID(id))
			row.Classes = append(row.Classes, Class{g.Classes()[id].Name, t.force(g.RulesVersion())})
			all = tally{all.ships + t.ships, all.hull + t.hull, galaxy.Toll{Lost: all.Lost + t.Lost, Kills: all.Kills + t.Kills}}
		}
		row.Force = all.force(g.RulesVersion())
		rows[i] = row
	}
	return rows
}

// countShips returns ships and hull, by faction and then class.
func countShips(g *galaxy.Galaxy) [][]tally {
	tallies := make([][]tally, g.Factions())
	for f := range tallies {
		tallies[f] = make([]tally, len(g.Classes()))
	}
	add := func(s planet.Ship) {
		t := &tallies[s.Faction][s.Class]
		t.ships, t.hull = t.ships+1, t.hull+int64(s.Hull)
	}
	for at := range g.Planets() {
		for _, ship := range g.Inspect(at).Ships() {
			add(ship)
		}
		for traveller := range g.Inspect(at).Inbound() {
			add(traveller.Ship)
		}
	}
	return tallies
}

func stockOf(g *galaxy.Galaxy, f planet.Faction) (s Stock) {
	for at := range g.Planets() {
		for item, n := range economy.At(g, at).Stock(f) {
			switch economy.Item(item) {
			case economy.Ore:
				s.Ore += int64(n)
			case economy.Wood:
				s.Wood += int64(n)
			case economy.Metal:
				s.Metal += int64(n)
			default:
				s.Kits += int64(n)
			}
		}
	}
	return s
}
