package view

import (
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/galaxy"
)

// hue is a faction's colour, and the words in a faction's name that ask for it.
type hue struct {
	colour string
	words  []string
}

// palette differs in lightness as well as hue, so that its colours stay apart without red, green or
// blue vision. The most distinct come first, and the last is for neutral factions.
var palette = []hue{
	{"#3995fc", []string{"blue"}},
	{"#da3e2c", []string{"red"}},
	{"#43ff92", []string{"green"}},
	{"#fddb2a", []string{"yellow", "gold"}},
	{"#7840f8", []string{"purple", "violet"}},
	{"#fdfdf3", []string{"white"}},
	{"#f57e13", []string{"orange", "amber"}},
	{"#e97acc", []string{"pink"}},
	{"#a1e8f8", []string{"cyan"}},
	{"#8a24a2", []string{"plum"}},
	{"#838990", []string{"grey", "gray"}},
}

// coloursOf gives each faction the colour that its name says, or else the first that is least used.
func coloursOf(factions []galaxy.Faction) []string {
	colours := make([]string, len(factions))
	uses := make([]int, len(palette))
	grey := len(palette) - 1
	for i, f := range factions {
		words := strings.Fields(strings.ToLower(f.Name))
		named := slices.IndexFunc(palette, func(h hue) bool {
			return slices.ContainsFunc(h.words, func(w string) bool { return slices.Contains(words, w) })
		})
		if named < 0 && f.Neutral {
			named = grey
		}
		if named >= 0 && uses[named] == 0 {
			colours[i] = palette[named].colour
			uses[named]++
		}
	}
	for i := range colours {
		if colours[i] == "" {
			free := slices.Index(uses, slices.Min(uses))
			colours[i] = palette[free].colour
			uses[free]++
		}
	}
	return colours
}
