package view

import (
	"io/fs"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// Extension shows a game's own mechanics on the page. Its classes of ship need none: each is drawn
// by what it can do. The zero value adds nothing.
//
// Its functions run between steps, for every frame, and must only read the galaxy. In each, at is a planet and f is the
// player's faction. In fog they are called only for a planet that is in sight, and should tell of no other.
type Extension struct {
	// Assets is a folder with the game's own title, colours, keys, sprites and icons. See docs/front-end.md.
	Assets fs.FS

	// Markers calls mark for each of the game's own things on a planet.
	Markers func(g *galaxy.Galaxy, at int, mark func(Marker))

	// Scenery is for markers that are many and seldom change. Each function makes a layer for one tab, whenever that
	// comes to a planet. They are drawn in order, under Markers. See [Pooled].
	Scenery []func() Layer

	// Beams calls beam for each ship that works on a place, as a miner does.
	Beams func(g *galaxy.Galaxy, at int, beam func(from planet.ShipID, to fixed.Pos))

	// Pictures are shapes of the game's own, up to [MaxPictures]. See [Custom].
	Pictures []Picture

	// Figures returns what the top bar shows of a planet. For the whole galaxy's, see [galaxy.Briefing].
	Figures func(g *galaxy.Galaxy, f planet.Faction, at int) []Figure

	// Actions are offered in the page's Actions menu.
	Actions []Action

	// Menus returns more menus, which can differ by the planet and the moment.
	Menus func(g *galaxy.Galaxy, f planet.Faction, at int) []Menu

	// Yards returns the things on a planet that can have a rally point of their own. It is asked about each planet in turn.
	Yards func(g *galaxy.Galaxy, f planet.Faction, at int) []Yard

	// Help returns what the page's Help says of the game's own mechanics. It is asked once for each tab.
	Help func(g *galaxy.Galaxy) []Topic
}

// Topic is a paragraph of Help.
type Topic struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// Figure is a value in the top bar.
type Figure struct {
	Name    string
	Value   int64
	Of      int64 // above 0, it gives the figure a meter
	Warning bool  // it needs the player's attention
}

// Yard is something that new ships come from.
type Yard struct {
	Name  string // which no other on its planet has
	Shape Shape  // of its button
	Pos   fixed.Pos
	Rally *galaxy.RallyPoint // or nil

	// Command turns a command for the planet's rally point into one for this yard's.
	Command func(galaxy.Rally) galaxy.Command
}
