package view

import (
	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// catalogue is what the build and craft menus offer.
type catalogue struct {
	Cell       float64 `json:"cell"` // its side, in units
	Blueprints []offer `json:"blueprints"`
	Recipes    []offer `json:"recipes"`
}

type offer struct {
	Name    string  `json:"name"`
	Cost    []stack `json:"cost"`
	Power   int32   `json:"power"`
	Seconds float64 `json:"seconds"`
}

type stack struct {
	Item  string `json:"item"`
	Count int32  `json:"count"`
}

// holdings is what one faction has to build and craft with on one planet.
type holdings struct {
	Stock    []stack   `json:"stock"`
	Supply   int32     `json:"supply"`
	Demand   int32     `json:"demand"`
	Stations []station `json:"stations"`
}

type station struct {
	Cell     [3]int16 `json:"cell"`
	Powered  bool     `json:"powered"`
	Progress float64  `json:"progress"` // the share of the first in the queue that is done
	Queue    []stack  `json:"queue"`
}

// catalogueOf returns nil for a match with no economy.
func catalogueOf(g *galaxy.Galaxy) *catalogue {
	for i := range g.Planets() {
		on := economy.At(g, i)
		if on == nil {
			continue
		}
		c := &catalogue{Cell: units(bases.CellSize)}
		for _, b := range on.Blueprints() {
			c.Blueprints = append(c.Blueprints, offer{Name: b.Name, Cost: stacks(b.Cost, 0), Power: b.Power})
		}
		for _, r := range on.Recipes() {
			c.Recipes = append(c.Recipes, offer{Name: r.Name, Cost: stacks(r.Cost, 0), Seconds: float64(r.Time) / float64(fixed.Second)})
		}
		return c
	}
	return nil
}

// stacks lists the items that there are any of, and the first few in any case.
func stacks(items economy.Items, always int) []stack {
	list := []stack{}
	for item, count := range items {
		if count != 0 || item < always {
			list = append(list, stack{economy.Item(item).String(), count})
		}
	}
	return list
}

// holdingsAt returns nil for nobody, or on a planet with no economy.
func holdingsAt(g *galaxy.Galaxy, at int, faction int32) *holdings {
	on := economy.At(g, at)
	if on == nil || faction == nobody {
		return nil
	}
	f := planet.Faction(faction)
	h := &holdings{Stock: stacks(on.Stock(f), int(economy.Metal)+1), Stations: []station{}}
	for _, b := range on.Bases() {
		if b.Owner() != f {
			continue
		}
		supply, demand := b.Power()
		h.Supply, h.Demand = h.Supply+supply, h.Demand+demand
		for _, m := range b.Machines() {
			if m.Kind == economy.Station {
				h.Stations = append(h.Stations, describeStation(m, on.Recipes()))
			}
		}
	}
	return h
}

func cellOf(m economy.Machine) [3]int16 { return [3]int16{m.Cell.X, m.Cell.Y, int16(m.Cell.Z)} }

func describeStation(m economy.Machine, recipes []economy.Recipe) station {
	s := station{Cell: cellOf(m), Powered: m.Powered, Queue: []stack{}}
	for i, product := range m.Queue {
		if i == 0 {
			s.Progress = float64(m.Progress) / float64(max(recipes[product].Time, 1))
		}
		if i == 0 || product != m.Queue[i-1] {
			s.Queue = append(s.Queue, stack{Item: recipes[product].Name})
		}
		s.Queue[len(s.Queue)-1].Count++
	}
	return s
}
