package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/planet"
)

// ShipSet names the ships of an order, as runs of ids. The zero value is empty.
type ShipSet struct{ ids codec.ShipSet }

// AllShips returns the set of every ship.
func AllShips() ShipSet { return ShipSet{codec.AllShips()} }

// ShipsOf returns the set of just these ships.
func ShipsOf(ids ...planet.ShipID) ShipSet { return ShipSet{codec.ShipsOf(ids)} }

// Select returns a set that orders the chosen ships of a faction at a planet. It is smaller than
// [ShipsOf] gives, since its runs span the ids that such an order would skip anyway.
func (g *Galaxy) Select(at int, f planet.Faction, chosen func(planet.Ship) bool) ShipSet {
	type mark struct {
		id     planet.ShipID
		chosen bool
	}
	var marks []mark
	for _, ship := range g.Inspect(at).Ships() {
		if ship.Faction == f {
			marks = append(marks, mark{ship.ID, chosen(ship)})
		}
	}
	for t := range g.Inspect(at).Inbound() {
		if t.Ship.Faction == f {
			marks = append(marks, mark{t.Ship.ID, false})
		}
	}
	slices.SortFunc(marks, func(a, b mark) int { return cmp.Compare(a.id, b.id) })
	var set ShipSet
	for i, m := range marks {
		if m.chosen && i > 0 && marks[i-1].chosen {
			set.ids.Append(marks[i-1].id, m.id)
		} else if m.chosen {
			set.ids.Append(m.id, m.id)
		}
	}
	return set
}

// Has reports whether the set holds the ship.
func (s ShipSet) Has(id planet.ShipID) bool { return s.ids.Has(id) }

func (s ShipSet) holds(ship planet.Ship) bool { return s.Has(ship.ID) }
