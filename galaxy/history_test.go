package galaxy_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
)

func TestTollsAndHistoryCoverTheWholeMatch(t *testing.T) {
	scenario := strings.Replace(chain, `"Island", faction = "Red", class = "scout", count = 10`, `"A", faction = "Red", class = "scout", count = 4`, 1)
	g := start(t, scenario)
	idle(g, 20_025)
	g = restore(t, start(t, scenario), g)

	blue, red := g.Toll(0, 0), g.Toll(1, 0)
	if red.Lost != 4 || blue.Kills != 4 || blue.Lost != 10-g.Faction(0).Ships || red.Kills != blue.Lost || g.Losses(1) != 4 {
		t.Errorf("Blue has %+v with %d ships left, and Red %+v", blue, g.Faction(0).Ships, red)
	}
	samples := slices.Collect(g.History())
	if want := (galaxy.Sample{Ships: []int32{10, 4}, Planets: []int32{0, 0}, Lost: []int32{0, 0}}); !reflect.DeepEqual(samples[0], want) {
		t.Errorf("the first sample is %+v", samples[0])
	}
	for i, s := range samples {
		if want := min(int64(200*i), g.Steps()); s.Step != want || len(samples) != 102 || i > 0 && (s.Lost[1] != 4 || s.Planets[0] != 1) {
			t.Fatalf("sample %d of %d is %+v, want step %d", i, len(samples), s, want)
		}
	}
}
