package galaxy_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
)

// stand gives Blue and Red two ships each, of the classes that follow. Red's are on a planet, at an x.
func stand(blue, red, at string, x int, more string) string {
	return fmt.Sprintf(`
		faction = [{ name = "Blue", control = "player" }, { name = "Red", control = "player" }]
		planet = [{ name = "A", links = ["B"] }, { name = "B" }, { name = "Island" }]
		class.fort = { hull = 9000, speed = 0, radius = 1, range = 300, damage = 1, reload = 100, shot_speed = 900, armour = "stone" }
		class.gnat = { hull = 9000, speed = 1, radius = 1, range = 9, damage = 1, reload = 1, shot_speed = 900, against = { stone = 0 } }
		class.ghost = { hull = 9, speed = 1, radius = 1, cloaked = true }
		class.mortar = { hull = 9, speed = 1, radius = 1, range = 9, damage = 20, reload = 3000, shot_speed = 900 }
		class.radar = { hull = 9, speed = 0, radius = 1, range = 50, damage = 1, reload = 1, shot_speed = 900, detect = 900 }
		class.medic = { hull = 9, speed = 1, radius = 1, range = 9, damage = 1, reload = 1, shot_speed = 900, aura = { radius = 9, kind = "protect", strength = 0.1 } }
		fleet = [{ planet = "A", faction = "Blue", class = %q, count = 2 }, { planet = %q, faction = "Red", class = %q, count = 2, at = [%d, 0] }]
		%s`, blue, at, red, x, more)
}

func TestAWarThatNobodyCanWinIsDrawnWithinAMinute(t *testing.T) {
	const waves = "reinforcements = { ships = ['fighter'], every = 3600, players = true }"
	for _, c := range []struct {
		name, text string
		drawn      bool
	}{
		{"turrets on two planets", stand("fort", "fort", "B", 0, ""), true},
		{"turrets out of range", stand("fort", "fort", "A", 400, ""), true},
		{"turrets in range", stand("fort", "fort", "A", 200, ""), false},
		{"a fleet with a way", stand("fighter", "fort", "B", 0, ""), false},
		{"fleets with none", stand("fighter", "fighter", "Island", 0, ""), true},
		{"armour that nothing hurts", stand("gnat", "fort", "B", 0, ""), true},
		{"a cloak that nothing finds", stand("fighter", "ghost", "B", 0, ""), true},
		{"a cloak and a detector", stand("warden", "ghost", "B", 0, ""), false},
		{"a cloak and an aura that can't find it", stand("medic", "ghost", "B", 0, ""), true},
		{"turrets that detect but can't reach", stand("radar", "radar", "A", 400, ""), true},
		{"a very slow gun", stand("mortar", "fort", "B", 0, ""), false},
		{"reinforcements for a planet yet to be taken", stand("gnat", "fort", "A", 900, waves), false},
		{"reinforcements to come", stand("fort", "fort", "B", 0, waves), false},
	} {
		g := start(t, c.text)
		if idle(g, 600); g.Over() != c.drawn || len(g.Winners()) > 0 {
			t.Errorf("with %s, over is %v and the winners are %v", c.name, g.Over(), g.Winners())
		}
	}
}

func TestADrawNeedsEveryModsConsent(t *testing.T) {
	for answer, allows := range map[string]func(*galaxy.Galaxy) bool{
		"none": nil, "no": func(*galaxy.Galaxy) bool { return false }, "yes": func(*galaxy.Galaxy) bool { return true },
	} {
		g := startWith(t, galaxy.Config{Mods: []galaxy.Mod{{Name: "m", AllowsDraw: allows}}}, stand("fort", "fort", "B", 0, ""))
		if idle(g, 600); g.Over() != (answer == "yes") {
			t.Errorf("with the answer %s, over is %v", answer, g.Over())
		}
	}
}

func TestAtTheTimeLimitTheMostPointsWin(t *testing.T) {
	for blue, want := range map[string][]planet.Faction{"fighter": {1}, "fort": nil} {
		g := start(t, stand(blue, "fort", "B", 0, "settings = { time_limit = 12.3 }"))
		if idle(g, 122); g.Over() {
			t.Error("it ended early")
		}
		if g.Step(nil); !g.Over() || !slices.Equal(g.Winners(), want) || g.Points(1) != 280 {
			t.Errorf("with %ss the winners are %v, and Red has %d points", blue, g.Winners(), g.Points(1))
		}
	}
}
