package economy

import (
	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// StationRally is the command to set where a station's new ships go. Without one, its warships go to the
// planet's rally point. It came with rules 2.
type StationRally struct {
	galaxy.Rally
	Cell bases.Cell // of the station
}

// Name implements [galaxy.Command].
func (*StationRally) Name() string { return "station_rally" }

// Fields implements [galaxy.Command].
func (c *StationRally) Fields(f *galaxy.Fields) {
	c.Rally.Fields(f)
	cellField(f, &c.Cell)
}

// Check says why the command would be refused now, or returns nil. It changes nothing.
func (c *StationRally) Check(game *galaxy.Galaxy, by planet.Faction) error {
	return (&Craft{Planet: c.Planet, Cell: c.Cell}).Check(game, by)
}

// Apply implements [galaxy.Command].
func (c *StationRally) Apply(game *galaxy.Galaxy, by planet.Faction) {
	g := On(game.Edit(c.Planet))
	if game.Refuses(c.Check(game, by)) {
		return
	}
	b := g.baseAt(c.Cell)
	station := b.machineAt(c.Cell)
	if station.Rally, station.Rallies = c.To, !c.Clear; c.Clear {
		station.Rally = galaxy.RallyPoint{}
	}
	b.touchMachine(station)
}
