package galaxy_test

import (
	"fmt"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/state"
)

// front gives the AI, Blue, a fleet on A, and Red, a player who does nothing, one on a planet.
func front(blue string, blues int, red string, reds int, at string) string {
	return fmt.Sprintf(`
		settings = { fog = true }
		faction = [{ name = "Blue", control = "ai" }, { name = "Red", control = "player", stance = "guard" }]
		planet = [{ name = "A", links = ["B", "Rear"] }, { name = "B" }, { name = "Rear" }]
		reinforcements = { ships = [] }
		fleet = [
		  { planet = "A", faction = "Blue", class = %q, count = %d, spread = 100 },
		  { planet = "A", faction = "Blue", class = "scout", count = 1 },
		  { planet = %q, faction = "Red", class = %q, count = %d, at = [0, 900], spread = 100 },
		]`, blue, blues, at, red, reds)
}

func TestTheAIJudgesAFightByWhatTheClassesDo(t *testing.T) {
	// Bombers have more hull than the fighters that they lose to, and less than the frigates that they beat.
	for _, c := range []struct {
		red     string
		reds    int
		attacks bool
	}{{"fighter", 60, false}, {"frigate", 12, true}} {
		g := start(t, front("bomber", 40, c.red, c.reds, "B"))
		if idle(g, 1500); (g.Faction(1).Ships == 0) != c.attacks || g.Faction(0).Ships < 30 {
			t.Errorf("against %d %ss, %d of those and %d of its own are left", c.reds, c.red, g.Faction(1).Ships, g.Faction(0).Ships)
		}
	}
}

func TestTheAIRetreatsFromALostFight(t *testing.T) {
	g := start(t, front("fighter", 30, "frigate", 40, "A"))
	if idle(g, 400); g.Faction(0).Ships < 20 || len(ships(g, 0)) != 40 {
		t.Errorf("it has %d ships left, and %d are on A", g.Faction(0).Ships, len(ships(g, 0)))
	}
}

func TestAnAIWithNoHopeResigns(t *testing.T) {
	for blues, resigns := range map[int]bool{3: true, 150: false} {
		g := start(t, front("fighter", blues, "frigate", 100, "B"))
		if idle(g, 900); g.Faction(0).Resigned != resigns || g.Over() != resigns {
			t.Errorf("with %d fighters it is %+v", blues, g.Faction(0))
		}
	}
}

// peeker is a brain that counts the ships which it is shown next door.
type peeker struct{ shown int32 }

func (p *peeker) Describe(v *state.Visitor) { state.Int(v, "shown", &p.shown) }

func (p *peeker) Decide(s galaxy.Sight, at int) []galaxy.Command {
	for range s.Ships(1) {
		p.shown++
	}
	return []galaxy.Command{&galaxy.Travel{Planet: at, Ships: galaxy.AllShips(), To: 2}}
}

func TestAModsBrainPlaysThroughSightAndCommands(t *testing.T) {
	brain := &peeker{}
	mod := galaxy.Mod{Name: "m", Planners: []galaxy.PlannerKind{{Name: "conquest", Version: 9, New: func() galaxy.Planner { return galaxy.PlannerOf(brain) }}}}
	g := startWith(t, galaxy.Config{Mods: []galaxy.Mod{mod}}, front("fighter", 5, "frigate", 7, "B"))
	idle(g, 300)
	before := brain.shown
	if idle(g, 100); before == 0 || brain.shown != before || len(ships(g, 2)) != 6 {
		t.Errorf("it was shown %d ships and then %d, and %d are at the rear", before, brain.shown, len(ships(g, 2)))
	}
}
