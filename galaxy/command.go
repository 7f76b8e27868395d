package galaxy

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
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
	kind, err := g.findCommand(c.Name())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCommand, err)
	}
	data, err := kind.context.AppendBinary([]byte{kind.mod, kind.place}, described(c.Fields))
	if err == nil {
		err = kind.context.CheckKept(described(c.Fields), described(kind.create().Fields))
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w", ErrCommand, c.Name(), err)
	}
	if len(data) > lockstep.MaxCommandSize {
		return nil, fmt.Errorf("%w: %s takes %d bytes, and the limit is %d", ErrCommand, c.Name(), len(data), lockstep.MaxCommandSize)
	}
	return data, nil
}

// commandKind is a command that a match has.
type commandKind struct {
	name       string
	mod, place byte // its code
	create     func() Command
	context    codec.Context
}

// listCommands fills in the match's commands. A mod's own wins over a later built-in one of its name.
func (g *Galaxy) listCommands() {
	for m, mod := range g.mods {
		for place, create := range mod.Commands {
			name := create().Name()
			g.commands = slices.DeleteFunc(g.commands, func(k commandKind) bool { return k.name == name })
			g.commands = append(g.commands, commandKind{name, byte(m), byte(place), create, g.context(mod)})
		}
	}
}

func (g *Galaxy) findCommand(name string) (*commandKind, error) {
	if i := slices.IndexFunc(g.commands, func(k commandKind) bool { return k.name == name }); i >= 0 {
		return &g.commands[i], nil
	}
	for _, mod := range g.mods {
		if why, later := codec.Why(mod.laterCommands, name); later {
			return nil, fmt.Errorf("the command %q %s", name, why)
		}
	}
	return nil, fmt.Errorf("%w %s", errUnknownCommand, document.Show(name))
}

var errUnknownCommand = errors.New("unknown command")

func (g *Galaxy) decodeCommand(data []byte) (Command, *commandKind, error) {
	for i := range g.commands {
		if kind := &g.commands[i]; len(data) >= 2 && kind.mod == data[0] && kind.place == data[1] {
			c := kind.create()
			return c, kind, kind.context.ReadBinary(data[2:], described(c.Fields))
		}
	}
	return nil, nil, errUnknownCommand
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
	Int(f, "target", &c.Target, 0, codec.LastShipID)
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

// Stop takes ships' orders away. Armed ones then choose their own targets, and close on them.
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
	for _, ship := range g.Inspect(at).Ships() {
		if matches(ship) {
			return true
		}
	}
	for t := range g.Inspect(at).Inbound() {
		if t.Step+planet.TripSteps <= g.step && matches(t.Ship) {
			return true
		}
	}
	return false
}
