package galaxy

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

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

	// Apply carries the command out, or refuses it if it makes no sense. It changes a planet only
	// through [Galaxy.Edit], which first runs the time that the planet is owed. A command that
	// calls Edit before it checks has advanced the planet even if it is refused, alike on every peer.
	Apply(g *Galaxy, by planet.Faction)
}

// Encode returns the data of the entry that gives a command: a byte for its mod, a byte for its place
// there, and its fields. It reads nothing that a step changes. The error is [ErrCommand].
func (g *Galaxy) Encode(c Command) ([]byte, error) {
	kind, err := g.findCommand(c.Name())
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrCommand, err)
	}
	if t := reflect.TypeOf(c); slices.Contains(g.replaced, t) && t != reflect.TypeOf(kind.create()) {
		return nil, fmt.Errorf("%w: the mod %q has its own command %q", ErrCommand, kind.context.Mod, c.Name())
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
			if i := slices.IndexFunc(g.commands, func(k commandKind) bool { return k.name == name }); i >= 0 {
				g.replaced, g.commands = append(g.replaced, reflect.TypeOf(g.commands[i].create())), slices.Delete(g.commands, i, i+1)
			}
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

// Resign takes a faction out of the war. Its player can still view planets.
type Resign struct{}

// Name returns "resign".
func (*Resign) Name() string { return "resign" }

// Fields describes the command, which has no values.
func (*Resign) Fields(*Fields) {}

// Apply carries the command out.
func (*Resign) Apply(g *Galaxy, by planet.Faction) { g.resign(by) }
