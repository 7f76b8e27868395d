package view

import "github.com/starstep-engine/starstep/view/show"

// The terms in which a game puts its own mechanics on the page. Package show describes them.
type (
	// Extension shows a game's own mechanics on the page. The zero value adds nothing.
	Extension = show.Extension
	// Marker is a shape on a planet.
	Marker = show.Marker
	// Shape says how a marker is drawn.
	Shape = show.Shape
	// Picture is a shape of a game's own.
	Picture = show.Picture
	// Figure is a value in the top bar.
	Figure = show.Figure
	// Menu is a page of buttons.
	Menu = show.Menu
	// Queue is work that a menu's actions have ordered.
	Queue = show.Queue
	// Action is a button that gives one of a game's own commands.
	Action = show.Action
	// Use is one use of an action.
	Use = show.Use
	// Yard is something that new ships come from.
	Yard = show.Yard
)

// The shapes: see [show.Shape].
const (
	Dot      = show.Dot
	Diamond  = show.Diamond
	Square   = show.Square
	Star     = show.Star
	Ring     = show.Ring
	Bubble   = show.Bubble
	Landmark = show.Landmark
	Custom   = show.Custom
)

// extensions are all that a server shows.
type extensions []extension

type extension struct {
	Extension
	picturesBefore Shape // in the page's one list of them
}

func listExtensions(all ...Extension) (list extensions) {
	var pictures Shape
	for _, e := range all {
		list, pictures = append(list, extension{e, pictures}), pictures+Shape(len(e.Pictures))
	}
	return list
}

// onPage returns the page's number for one of the extension's shapes. A picture that it lacks is a dot.
func (e *extension) onPage(s Shape) Shape {
	switch {
	case s <= Landmark:
		return s
	case s >= Custom && int(s-Custom) < len(e.Pictures):
		return s + e.picturesBefore
	}
	return Dot
}
