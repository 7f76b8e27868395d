package galaxy

import (
	"errors"
	"fmt"
	"math"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

// Command is something that a faction does. A player's is encoded, put in a turn, and decoded and
// applied by every peer.
type Command interface {
	// Name is the command's key in a JSON line.
	Name() string

	// Fields describes the command's values and their limits.
	Fields(f *Fields)

	// Apply carries the command out, or does nothing if it makes no sense. It changes a planet only
	// through [Galaxy.Edit].
	Apply(g *Galaxy, by planet.Faction)
}

// Encode returns the data of the entry that gives a command: a byte for its mod, a byte for its place
// there, and its fields. It reads nothing that a step changes. The error is [ErrCommand].
func (g *Galaxy) Encode(c Command) ([]byte, error) {
	code, known := g.findCommand(c.Name())
	if known == nil {
		return nil, fmt.Errorf("%w: this match has no command %q", ErrCommand, c.Name())
	}
	data, err := g.write(code, writeBinary, c.Fields)
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrCommand, c.Name(), err)
	}
	if len(data) > lockstep.MaxCommandSize {
		return nil, fmt.Errorf("%w: %s takes %d bytes, and the limit is %d", ErrCommand, c.Name(), len(data), lockstep.MaxCommandSize)
	}
	return data, nil
}

// findCommand returns the code of the command of that name and a new one, or nil.
func (g *Galaxy) findCommand(name string) (code []byte, c Command) {
	for m, mod := range g.mods {
		for i, newCommand := range mod.Commands {
			if c := newCommand(); c.Name() == name {
				return []byte{byte(m), byte(i)}, c
			}
		}
	}
	return nil, nil
}

func (g *Galaxy) decodeCommand(data []byte) (Command, error) {
	if len(data) < 2 || int(data[0]) >= len(g.mods) || int(data[1]) >= len(g.mods[data[0]].Commands) {
		return nil, errors.New("no command has this code")
	}
	c := g.mods[data[0]].Commands[data[1]]()
	return c, g.decode(data[2:], c.Fields)
}

// View makes a seat view a planet, which puts it on tier 1.
type View struct{ Planet int }

// Name returns "view".
func (*View) Name() string { return "view" }

// Fields describes the command.
func (c *View) Fields(f *Fields) { f.Planet("", &c.Planet) }

// Apply carries the command out.
func (c *View) Apply(g *Galaxy, by planet.Faction) {
	if seat := g.seatOf(by); seat != nil {
		seat.View = c.Planet
	}
}

// Move sends ships to a place on their planet.
type Move struct {
	Planet int
	Ships  ShipSet
	To     fixed.Pos
}

// Name returns "move".
func (*Move) Name() string { return "move" }

// Fields describes the command.
func (c *Move) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	f.Pos("to", &c.To)
}

// Apply carries the command out.
func (c *Move) Apply(g *Galaxy, by planet.Faction) {
	g.order(c.Planet, by, c.Ships, planet.Order{Kind: planet.Move, To: c.To})
}

// Attack sets ships on one enemy on their planet: a ship, or else a part of a structure.
type Attack struct {
	Planet int
	Ships  ShipSet
	Target planet.ShipID
	Part   planet.PartID
}

// Name returns "attack".
func (*Attack) Name() string { return "attack" }

// Fields describes the command.
func (c *Attack) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	f.Optional("target", "part")
	Int(f, "target", &c.Target, 0, lastShipID)
	Int(f, "part", &c.Part, 0, math.MaxUint64)
	if (c.Target == 0) == (c.Part == 0) {
		f.Fail("target", "want either a target or a part")
	}
}

// Apply carries the command out.
func (c *Attack) Apply(g *Galaxy, by planet.Faction) {
	enemy := func(s planet.Ship) bool { return s.ID == c.Target && g.team(s.Faction) != g.team(by) }
	if c.Target == 0 || g.anyShip(c.Planet, enemy) {
		g.order(c.Planet, by, c.Ships, planet.Order{Kind: planet.Attack, Target: c.Target, Part: c.Part})
	}
}

// Stop takes ships' orders away. Armed ones then close on the nearest enemy, if there is one.
type Stop struct {
	Planet int
	Ships  ShipSet
}

// Name returns "stop".
func (*Stop) Name() string { return "stop" }

// Fields describes the command.
func (c *Stop) Fields(f *Fields) { orderFields(f, &c.Planet, &c.Ships) }

// Apply carries the command out.
func (c *Stop) Apply(g *Galaxy, by planet.Faction) { g.order(c.Planet, by, c.Ships, planet.Order{}) }

// Travel sends ships to another planet, by the route with the fewest wormholes.
type Travel struct {
	Planet int
	Ships  ShipSet
	To     int
}

// Name returns "travel".
func (*Travel) Name() string { return "travel" }

// Fields describes the command.
func (c *Travel) Fields(f *Fields) {
	orderFields(f, &c.Planet, &c.Ships)
	f.Planet("to", &c.To)
}

// Apply carries the command out.
func (c *Travel) Apply(g *Galaxy, by planet.Faction) {
	if order, ok := g.travelOrder(c.Planet, c.To); ok {
		g.order(c.Planet, by, c.Ships, order)
	}
}

// Resign takes a faction out of the war. Its player can still view planets.
type Resign struct{}

// Name returns "resign".
func (*Resign) Name() string { return "resign" }

// Fields describes the command, which has no values.
func (*Resign) Fields(*Fields) {}

// Apply carries the command out.
func (*Resign) Apply(g *Galaxy, by planet.Faction) { g.resign(by) }

func orderFields(f *Fields, at *int, ships *ShipSet) {
	f.Optional("ships")
	f.Planet("planet", at)
	f.Ships("ships", ships)
}

// order gives an order to the faction's ships in a set. If it has none there, the planet is not even
// caught up, so that a senseless order leaves no trace.
func (g *Galaxy) order(at int, by planet.Faction, ships ShipSet, order planet.Order) {
	if g.anyShip(at, func(s planet.Ship) bool { return s.Faction == by && ships.holds(s) }) {
		g.Edit(at).Order(by, ships.holds, order)
	}
}

// anyShip reports whether a ship matches that is on a planet, or lands in the time that it is owed.
func (g *Galaxy) anyShip(at int, matches func(planet.Ship) bool) bool {
	for _, ship := range g.Planet(at).Ships() {
		if matches(ship) {
			return true
		}
	}
	for t := range g.Planet(at).Inbound() {
		if t.Step+planet.TripSteps <= g.step && matches(t.Ship) {
			return true
		}
	}
	return false
}
