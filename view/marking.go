package view

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

const markerWidth = 9

// marking returns a function that adds an extension's markers to a table.
func (t *tables) marking(to table, e *extension) func(Marker) {
	return func(m Marker) {
		faction, health := int32(m.Faction), int32(1000)
		if m.Neutral {
			faction = nobody
		}
		if m.Health < m.FullHealth {
			health = thousandths(max(m.Health, 0), m.FullHealth)
		}
		style := int32(e.onPage(m.Shape)) | int32(m.Level)<<8 | int32(m.Light)<<16 | int32(m.Angle)*256/360<<24
		row := [markerWidth]int32{
			int32(m.Pos.X), int32(m.Pos.Y), int32(m.Radius), faction, int32(m.Colour), style, health, int32(m.Part), int32(m.Part >> 32),
		}
		t.add(to, row[:]...)
	}
}

func (t *tables) addMarkersAndBeams(g *galaxy.Galaxy, at int, hidden map[planet.ShipID]bool, all extensions) {
	t.begin(markersTable, beamsTable)
	for _, e := range all {
		if e.Markers != nil {
			e.Markers(g, at, t.marking(markersTable, &e))
		}
		if e.Beams != nil {
			e.Beams(g, at, func(from planet.ShipID, to fixed.Pos) {
				if !hidden[from] {
					t.add(beamsTable, int32(from), int32(to.X), int32(to.Y))
				}
			})
		}
	}
}
