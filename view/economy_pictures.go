package view

import (
	"fmt"
	"strings"

	"github.com/starstep-engine/starstep/economy"
)

// The pictures after those of the parts.
const (
	ore = Custom + Shape(economy.Station) + 1 + iota
	tree
	wrench
	cross
)

func shapeOf(kind economy.Kind) Shape { return Custom + Shape(kind) }

func fill(path string, tint, white uint8) Fill {
	return Fill{Path: path, Tint: tint, White: white}
}

func circle(r, x, y int) string {
	return fmt.Sprintf("M%d %da%[3]d %[3]d 0 1 0 %[4]d 0a%[3]d %[3]d 0 1 0 -%[4]d 0z", x-r, y, r, 2*r)
}

// box takes its half-sides and its middle.
func box(w, h, x, y int) string { return fmt.Sprintf("M%d %dh%dv%dh-%[3]dz", x-w, y-h, 2*w, 2*h) }

// economyPictures returns one for each kind of part, in order, and then the rest.
func economyPictures() []Picture {
	pictures := []Picture{
		{ // foundation
			fill(box(44, 44, 0, 0), 16, 14), fill(box(38, 38, 0, 0), 12, 20),
			fill(circle(3, -30, -30)+circle(3, -30, 30)+circle(3, 30, -30)+circle(3, 30, 30), 20, 8),
		},
		{ // pillar
			fill(circle(24, 0, 0), 45, 12), fill(circle(14, 0, 0), 50, 35),
		},
		{ // wall
			fill(box(44, 20, 0, 0), 60, 4), fill(box(44, 11, 0, -2), 80, 16), fill(box(2, 20, -22, 0)+box(2, 20, 22, 0), 40, 0),
		},
		{ // floor
			fill(box(43, 43, 0, 0), 34, 12), fill(box(39, 10, 0, -26)+box(39, 10, 0, 0)+box(39, 10, 0, 26), 40, 18),
		},
		{ // generator
			fill(circle(40, 0, 0), 75, 5), fill(circle(31, 0, 0), 15, 3), fill("M8-27L-16 5H-2L-8 27L16-6H2z", 30, 85),
		},
		{ // furnace
			fill("M42 0L30 30L0 42L-30 30L-42 0L-30-30L0-42L30-30z", 75, 5), fill("M32 0L23 23L0 32L-23 23L-32 0L-23-23L0-32L23-23z", 15, 3),
			fill("M0-25C22-2 20 22 0 22S-20 4-10-8C-8 2-2 0 0-25z", 30, 85),
		},
		{ // storage
			fill(box(38, 38, 0, 0), 75, 5), fill(box(30, 30, 0, 0), 15, 3),
			fill(box(11, 11, -13, 13)+box(11, 11, 13, 13)+box(11, 11, 0, -13), 30, 70),
		},
		{ // station
			fill(box(40, 40, 0, 0), 75, 5), fill(box(32, 32, 0, 0), 15, 3),
			fill("M28 0L18 7L20 20L7 18L0 28L-7 18L-20 20L-18 7L-28 0L-18-7L-20-20L-7-18L0-28L7-18L20-20L18-7z", 30, 85),
			fill(circle(9, 0, 0), 15, 3),
		},
		{ // ore
			fill("M-38 10L-22-22L-6-16L8-40L28-18L40 14L16 34L-20 32z", 45, 0), fill("M8-40L28-18L14 12L-6-16z", 95, 14),
			fill("M-38 10L-22-22L-10 14z", 90, 8), fill("M14 12L40 14L16 34L-10 14z", 65, 0),
		},
		{ // tree
			fill("M42 0L31 11L32 27L17 29L7 41L-6 32L-21 36L-25 21L-39 14L-33 0L-39-14L-25-21L-21-36L-6-32L7-41L16-29L32-27L31-11z", 50, 0),
			fill(circle(25, -4, -5), 75, 0), fill(circle(12, -9, -11), 100, 3),
		},
		{ // wrench
			fill("M-40 28L-2-10A26 26 0 0 1 28-40L12-24L24-12L40-28A26 26 0 0 1 10 2L-28 40z", 100, 0),
		},
		{ // cross
			fill("M-38-24L-24-38L0-14L24-38L38-24L14 0L38 24L24 38L0 14L-24 38L-38 24L-14 0z", 100, 0),
		},
	}
	for i, name := range strings.Fields("foundation pillar wall floor generator furnace storage station ore tree") {
		pictures[i][0].Sprite = name
	}
	return pictures
}
