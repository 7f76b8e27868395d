package view

import (
	"encoding/hex"
	"math"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

type matrix [3][3]float64

func (m matrix) times(v [3]float64) (product [3]float64) {
	for i, row := range m {
		product[i] = min(max(row[0]*v[0]+row[1]*v[1]+row[2]*v[2], 0), 1)
	}
	return product
}

// visions act on linear RGB. They are the model of Machado, Oliveira and Fernandes (2009) at its most severe.
var visions = map[string]matrix{
	"full colour":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

// lab returns a colour as it is seen, in CIELAB, where a distance of about 2 can just be noticed.
func lab(t *testing.T, colour string, vision matrix) [3]float64 {
	var rgb [3]float64
	for i, b := range fixture.Must(hex.DecodeString(colour[1:]))(t) {
		if rgb[i] = float64(b) / 255 / 12.92; b > 10 {
			rgb[i] = math.Pow((float64(b)/255+0.055)/1.055, 2.4)
		}
	}
	overWhite := matrix{{0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}}.times(vision.times(rgb))
	x, y, z := math.Cbrt(overWhite[0]), math.Cbrt(overWhite[1]), math.Cbrt(overWhite[2])
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

func TestColoursStayApartForColourBlindPlayers(t *testing.T) {
	for name, vision := range visions {
		for i, a := range palette {
			want := 15.0
			if i < 4 {
				want = 25
			}
			for _, b := range palette[:i] {
				p, q := lab(t, a.colour, vision), lab(t, b.colour, vision)
				if apart := math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2])); apart < want {
					t.Errorf("with %s, %s and %s are %.1f apart, want %v", name, a.words[0], b.words[0], apart, want)
				}
			}
		}
	}
}

func TestAFactionGetsTheColourOfItsName(t *testing.T) {
	got := coloursOf([]galaxy.Faction{{Name: "Shredders"}, {Name: "Red Dominion"}, {Name: "Wardens", Neutral: true}, {Name: "BLUE"}, {Name: "Red Star"}})
	want := []string{palette[2].colour, palette[1].colour, palette[len(palette)-1].colour, palette[0].colour, palette[3].colour}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if many := coloursOf(make([]galaxy.Faction, 255)); slices.Contains(many, "") {
		t.Error("a faction has no colour")
	}
}
