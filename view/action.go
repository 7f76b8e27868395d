package view

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// Menu is a page of buttons. One with the name of an earlier one, such as the economy's "Build", adds to that.
type Menu struct {
	Name    string
	Key     string // a letter that opens it, unless the page has a use for that
	Hint    string // shown while no action is in hand
	Actions []Action
	Queues  []Queue // the first four are shown
}

// Queue is work that a menu's actions have ordered.
type Queue struct {
	Text     string
	Progress fixed.Fraction // of the work in hand
	Clear    galaxy.Command // what the menu's "Clear the queues" gives for it, or nil
}

// Action is a button that gives one of a game's own commands.
type Action struct {
	Name string // which no other in its menu has
	Hint string // a sentence on what it does
	Key  string // a letter that presses it while any menu or none is open, unless the page has a use for that
	Cost string // such as "50 credits"

	// Its picture is that of the class with this name, or else the shape. Dot, Ring and Bubble give a star.
	Class  string
	Shape  Shape
	Colour Colour // in place of the faction's

	// Aimed has the player click a place on the planet after the button.
	Aimed bool
	// Grid, if above 0, aims it at the middles of cells with this side. It then stays in hand, and a drag uses it on each
	// cell of a row.
	Grid fixed.Dist
	// Preview, if above 0, draws Shape at this radius where it is aimed. R turns it.
	Preview fixed.Dist

	// Ready, unless it is nil, says why the action cannot be used now, such as a cooldown or a price. The button is then
	// dimmed and tells the reason. Don't rely on the use's Pos, or on all its Ships being the player's.
	Ready func(g *galaxy.Galaxy, use Use) error

	// Warn, unless it is nil, returns a warning that the player must accept before the command is given, or "" for none.
	Warn func(g *galaxy.Galaxy, use Use) string

	// Command returns the command to give. An error is shown to the player, and nothing is sent.
	Command func(g *galaxy.Galaxy, use Use) (galaxy.Command, error)
}

// Use is one use of an [Action].
type Use struct {
	Faction planet.Faction // the player's
	Planet  int
	Pos     fixed.Pos      // where the player clicked, or else the middle of the window
	Ships   galaxy.ShipSet // the player's selected ships, which may be none
	Target  planet.ShipID  // the ship that the player clicked, or 0
	Turns   uint8          // of the preview: 0 to 3 quarter turns, clockwise
	Shift   bool           // the key was held
}
