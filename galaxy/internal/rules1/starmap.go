package rules1

import (
	"strings"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/rng"
)

// spacing is about how far apart neighbours lie.
const spacing = 100 * fixed.Unit

// star is one planet of a map.
type star struct {
	Name  string
	At    fixed.Pos
	Links []int // a link is listed at one of its ends, and may be listed twice
	Home  int   // the side that starts here, or -1
	Kind  int   // equal for the stars that the map's symmetry takes to one another
}

// layOut returns a map of at least as many stars as sides. It is one random sector, turned once
// for each side, so the wormholes look the same from every home. What is left over from dividing the
// stars lies in the middle, as far from one side as from another.
func layOut(seed uint64, stars, sides int) []star {
	dice := rng.Quality(seed)
	sector, core := stars/sides, stars%sides
	all := make([]star, stars)
	// The sides' copies of a star are listed together, and so run on neighbouring cycles.
	index := func(kind, side int) int { return kind*sides + side%sides }
	link := func(kind, other, sidesOn int) {
		for side := range sides {
			if from, to := index(kind, side), index(other, side+sidesOn); from != to {
				all[from].Links = append(all[from].Links, to)
			}
		}
	}

	const fine = 16 // angles are in sixteenths of the way to the next star
	radius := spacing*fixed.Dist(max(sides, 4))/6 + spacing*fixed.Dist(min(core, 1))/3
	var inner, innerWidth, home int
	for first := 0; first < sector; radius += spacing {
		room := max(1, int(6*radius/spacing)/sides)
		width := min(room, sector-first)
		for i := range width {
			kind := first + i
			out := radius + spacing*(fixed.Dist(rng.Below(&dice, 9))-4)/20
			angle := i*fine + fine/2 + (int(rng.Below(&dice, 7))-3)*width/room
			for side := range sides {
				all[index(kind, side)] = star{At: polar(out, side*width*fine+angle, sides*width*fine), Home: -1, Kind: kind}
			}
			if first > 0 {
				link(kind, inner+(2*i+1)*innerWidth/(2*width), 0)
			}
			// The innermost ring is closed, which joins the sectors. A ring with gaps has no links across them.
			if first == 0 || 2*width > room && rng.Chance(&dice, fixed.Whole*3/5) {
				link(kind, first+(i+1)%width, (i+1)/width)
			}
		}
		home = first + width/2
		inner, innerWidth, first = first, width, first+width
	}
	for side := range sides {
		all[index(home, side)].Home = side
	}

	for i := range core {
		s := &all[sector*sides+i]
		*s = star{Home: -1, Kind: sector + i}
		if i > 0 {
			s.At, s.Links = polar(spacing*fixed.Dist(max(core, 6))/12, i, core-1), []int{sector * sides}
			continue
		}
		for side := range sides {
			s.Links = append(s.Links, index(0, side))
		}
	}
	offset := int(rng.Below(&dice, names))
	for i := range all {
		all[i].Name = starName(i, offset)
	}
	return all
}

// polar returns the point at a radius, part/whole of the way round a circle.
func polar(radius fixed.Dist, part, whole int) fixed.Pos {
	angle := int64(part) * turn / int64(whole)
	return fixed.Pos{X: radius.Times(sine(angle + turn/4)), Y: radius.Times(sine(angle))}
}

const turn = 1 << 16

// sine is Bhaskara's approximation, which is within 0.002.
func sine(angle int64) fixed.Fraction {
	const half = turn / 2
	x := angle % half
	arch := x * (half - x)
	value := fixed.Fraction(16 * arch * int64(fixed.Whole) / (5*half*half - 4*arch))
	if angle%turn >= half {
		return -value
	}
	return value
}

const (
	stems = "Ald Ast Bel Bor Cal Cyr Dan Dor Eld Esk Fal Fen Gal Gor Hal Hesp Ind Isk Jor Jun " +
		"Kal Kes Lor Lum Mar Mir Nev Nor Oph Orl Pell Pyr Quor Rhen Sar Tal Umb Vesp Wend Zeph"
	endings  = "a ac ane ara aris ax ea eon era eth ia ides ion ira is ith ix ola on ora os ula um une yra"
	numerals = " II III IV V VI VII VIII IX X"
	names    = 40 * 25
)

// starName returns a different name for each of 10,000 stars.
func starName(i, offset int) string {
	// The stride shares no factor with the number of names, so it comes to each once.
	n := (offset + i*387) % names
	word := strings.Fields(stems)[n%40] + strings.Fields(endings)[n/40]
	return strings.TrimSpace(word + " " + strings.Split(numerals, " ")[i/names])
}
