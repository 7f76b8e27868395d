package view

import (
	"fmt"
	"iter"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// The files economy*.go are the economy's part of the page. They have only what any game has: a test builds them as a
// package of their own, and the linter keeps the economy out of all the others.

// economyExtension shows nothing in a match with no economy.
func economyExtension() Extension {
	return Extension{
		Pictures: economyPictures(),
		Scenery:  []func() Layer{Pooled(depositsAt, nodeMarker), Pooled(basesAt, passiveMarker)},
		Markers:  markMachines,
		Beams:    beamMiners,
		Figures:  stockAndPower,
		Menus:    economyMenus,
		Yards:    stationYards,
		Help:     explainEconomy,
	}
}

func explainEconomy(g *galaxy.Galaxy) []Topic {
	for at := range g.Planets() {
		if economy.At(g, at) != nil {
			return []Topic{{Title: "Mining and crafting", Text: "An idle miner works the nearest ore or tree by itself. Move it beside the other " +
				"kind to change what it gathers. What it takes goes straight to your storages on that planet. Wood builds, a furnace " +
				"smelts ore into metal, and a station crafts ships from the storages of its own base. Both need a generator's power."}}
		}
	}
	return nil
}

func stockAndPower(g *galaxy.Galaxy, f planet.Faction, at int) (all []Figure) {
	on := economy.At(g, at)
	if on == nil {
		return nil
	}
	for item, count := range on.Stock(f) {
		if count != 0 || economy.Item(item) <= economy.Metal {
			all = append(all, Figure{Name: economy.Item(item).String(), Value: int64(count)})
		}
	}
	power := Figure{Name: "power"}
	for _, b := range on.Bases() {
		if b.Owner() == f {
			supply, demand := b.Power()
			power.Value, power.Of = power.Value+int64(demand), power.Of+int64(supply)
		}
	}
	power.Warning = power.Value > power.Of
	return append(all, power)
}

type station struct {
	economy.Machine
	base *economy.Base
}

func stations(on *economy.Ground, f planet.Faction) iter.Seq[station] {
	return func(yield func(station) bool) {
		for _, b := range on.Bases() {
			if b.Owner() != f {
				continue
			}
			for _, m := range b.Machines() {
				if m.Kind == economy.Station && !yield(station{m, b}) {
					return
				}
			}
		}
	}
}

func stationYards(g *galaxy.Galaxy, f planet.Faction, at int) (all []Yard) {
	for m := range stations(economy.At(g, at), f) {
		yard := Yard{
			Name: fmt.Sprint("station ", len(all)+1), Shape: shapeOf(m.Kind), Pos: m.Cell.Pos(),
			Command: func(r galaxy.Rally) galaxy.Command { return &economy.StationRally{Rally: r, Cell: m.Cell} },
		}
		if m.Rallies {
			yard.Rally = new(m.Rally)
		}
		all = append(all, yard)
	}
	return all
}
