package view

import (
	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/planet"
)

// Marker is a shape on a planet, in the colour of a faction.
type Marker struct {
	Shape   Shape
	Pos     fixed.Pos
	Radius  fixed.Dist // outside scenery, it is never drawn smaller than a few pixels
	Faction planet.Faction
	Neutral bool   // it is grey, whatever Faction says
	Colour  Colour // in place of either
	Angle   int16  // in degrees, clockwise
	Level   uint8  // above 0 it casts a shadow, and lies on those of lower levels
	Light   Light

	// A bar shows its health while that is less than full.
	Health, FullHealth fixed.Amount

	// Part, unless it is 0, is what a right click attacks: one by Faction's enemies, or by anybody if the marker is Neutral.
	// Get it from [planet.Reader.PartID].
	Part planet.PartID
}

// Colour is 0xRRGGBB. The zero Colour is none.
type Colour uint32

// Light says whether a [Marker] is at work.
type Light uint8

// The lights.
const (
	Plain Light = iota
	Glowing
	Dimmed
)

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
	// Landmark is drawn only on the minimap, and the camera takes it in when it looks for a faction's things. It does
	// nothing in scenery.
	Landmark

	// Custom is the first of [Extension.Pictures], Custom+1 the second, and so on.
	Custom Shape = 128
)

// MaxPictures is how many pictures an [Extension] can have.
const MaxPictures = 24

// Picture is painted fill by fill. The first is also its outline.
type Picture []Fill

// Fill is an area of one colour.
type Fill struct {
	Path  string `json:"path"`  // as in SVG, within a square from -50 to 50
	Tint  uint8  `json:"tint"`  // how much of the marker's colour it has, in percent
	White uint8  `json:"white"` // how much white is added, likewise

	// Sprite, in a picture's first fill, names one in [Extension.Assets]. If that is there, it stands in for the whole picture.
	Sprite string `json:"sprite"`
}
