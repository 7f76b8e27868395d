package view

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// Extension shows a game's own mechanics on the page. Its classes of ship need none: each is drawn
// by what it can do. The zero value adds nothing.
//
// Its functions run between steps, and must only read the galaxy.
type Extension struct {
	// Markers calls mark for each of the game's own things on the planet at. It runs for every frame.
	Markers func(g *galaxy.Galaxy, at int, mark func(Marker))

	// Actions are offered in the page's Actions menu.
	Actions []Action
}

// Marker is a shape on a planet, in the colour of a faction.
type Marker struct {
	Shape   Shape
	Pos     fixed.Pos
	Radius  fixed.Dist // it is never drawn smaller than a few pixels
	Faction planet.Faction
	Neutral bool // it is grey, whatever Faction says
}

// Shape says how a [Marker] is drawn.
type Shape uint8

// The shapes. Ring and Bubble leave what is under them in sight, so they suit an area.
const (
	Dot Shape = iota
	Diamond
	Square
	Star
	Ring
	Bubble
)

// Action is a button that gives one of a game's own commands.
type Action struct {
	Name string
	Hint string // a sentence on what it does

	// Aimed has the player click a place on the planet after the button.
	Aimed bool

	// Command returns the command to give. An error is shown to the player, and nothing is sent.
	Command func(g *galaxy.Galaxy, use Use) (galaxy.Command, error)
}

// Use is one use of an [Action].
type Use struct {
	Faction planet.Faction // the player's
	Planet  int
	Pos     fixed.Pos      // where the player clicked, or else the middle of the window
	Ships   galaxy.ShipSet // the player's selected ships, which may be none
}
