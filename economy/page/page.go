// Package page is the economy's part of the browser page. It has only what any game has: the economy's public API, and
// a [show.Extension]. Package view adds it by itself.
package page

import (
	"fmt"
	"iter"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view/show"
)

// Extension returns the economy's extension. In a match with no economy it shows nothing.
func Extension() show.Extension {
	return show.Extension{
		Pictures: pictures(),
		Scenery:  []func() show.Layer{show.Pooled(depositsAt, nodeMarker), show.Pooled(basesAt, passiveMarker)},
		Markers:  markMachines,
		Beams:    beamMiners,
		Figures:  figures,
		Menus:    menus,
		Yards:    yards,
	}
}

func figures(g *galaxy.Galaxy, f planet.Faction, at int) (all []show.Figure) {
	on := economy.At(g, at)
	if on == nil {
		return nil
	}
	for item, count := range on.Stock(f) {
		if count != 0 || economy.Item(item) <= economy.Metal {
			all = append(all, show.Figure{Name: economy.Item(item).String(), Value: int64(count)})
		}
	}
	power := show.Figure{Name: "power"}
	for _, b := range on.Bases() {
		if b.Owner() == f {
			supply, demand := b.Power()
			power.Value, power.Of = power.Value+int64(demand), power.Of+int64(supply)
		}
	}
	power.Warning = power.Value > power.Of
	return append(all, power)
}

func stations(on *economy.Ground, f planet.Faction) iter.Seq[economy.Machine] {
	return func(yield func(economy.Machine) bool) {
		for _, b := range on.Bases() {
			if b.Owner() != f {
				continue
			}
			for _, m := range b.Machines() {
				if m.Kind == economy.Station && !yield(m) {
					return
				}
			}
		}
	}
}

func yards(g *galaxy.Galaxy, f planet.Faction, at int) (all []show.Yard) {
	for m := range stations(economy.At(g, at), f) {
		yard := show.Yard{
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
