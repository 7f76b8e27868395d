package galaxy

import (
	"cmp"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

// RallyPoint is where new ships go.
type RallyPoint struct {
	Planet int
	At     fixed.Pos
}

// Outfit returns what takes a launched ship to the rally point, from any planet.
func (r RallyPoint) Outfit() *planet.Outfit {
	return &planet.Outfit{Orders: []planet.Order{{Kind: planet.Travel, Dest: int32(r.Planet)}, {Kind: planet.Move, To: r.At}}}
}

// Describe lists the rally point's state.
func (r *RallyPoint) Describe(v *state.Visitor) {
	describeIndex(v, "planet", &r.Planet, 0, MaxPlanets-1)
	state.Int(v, "x", &r.At.X)
	state.Int(v, "y", &r.At.Y)
}

// Rally sets where a faction's new warships go from a planet: its reinforcements, and those that are
// launched with no orders.
type Rally struct {
	Planet int
	To     RallyPoint
	Clear  bool // takes the rally point away instead
}

// Name returns "rally".
func (*Rally) Name() string { return "rally" }

// Fields describes the command.
func (c *Rally) Fields(f *Fields) {
	f.Planet("planet", &c.Planet)
	if f.Has("planet") { // it is being read from a text
		c.To.Planet = c.Planet
	}
	if f.Optional("on"); f.Has("on") || f.Has("clear") {
		f.Optional("to")
	}
	f.Planet("on", &c.To.Planet)
	f.Pos("to", &c.To.At)
	f.codec().Flag("clear", &c.Clear)
}

// Apply carries the command out. Under rules 1, whose state has no rally points, it does nothing.
func (c *Rally) Apply(g *Galaxy, by planet.Faction) {
	if g.rules.Version < 2 {
		return
	}
	g.Edit(c.Planet) // ships that were built in the time that it is owed go to the old one
	rallies := &g.factions[by].rallies
	i, found := findRally(*rallies, c.Planet)
	if found {
		*rallies = slices.Delete(*rallies, i, i+1)
	}
	if !c.Clear {
		*rallies = slices.Insert(*rallies, i, rally{c.Planet, c.To})
	}
}

// rally is a faction's rally point for one planet.
type rally struct {
	from int
	to   RallyPoint
}

func findRally(rallies []rally, from int) (int, bool) {
	return slices.BinarySearchFunc(rallies, from, func(r rally, from int) int { return cmp.Compare(r.from, from) })
}

// RallyPoint returns where a faction's new warships go from a planet, and false if they stay.
func (g *Galaxy) RallyPoint(f planet.Faction, from int) (RallyPoint, bool) {
	rallies := g.factions[f].rallies
	if i, found := findRally(rallies, from); found {
		return rallies[i].to, true
	}
	return RallyPoint{}, false
}

func describeRally(v *state.Visitor, r *rally) {
	describeIndex(v, "from", &r.from, 0, MaxPlanets-1)
	v.Group("to", &r.to)
}
