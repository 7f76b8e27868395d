package galaxy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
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

func TestThePlanetsOrderInTheFileChangesNoPlan(t *testing.T) {
	const text = `
		faction = [{ name = "Blue", control = "ai" }, { name = "Wild", control = "none", neutral = true }]
		planet = [%s, %s, { name = "B", at = [100, 0] }]
		reinforcements = { ships = [] }
		fleet = [{ planet = "A", faction = "Blue", class = "fighter", count = 100, spread = 100 }, { planet = "B", faction = "Wild", class = "fighter", count = 8 }]`
	const home, island = `{ name = "A", at = [0, 0], links = ["B"] }`, `{ name = "Island", at = [0, 100] }`
	var sent [2]int
	for at, g := range []*galaxy.Galaxy{start(t, fmt.Sprintf(text, home, island)), start(t, fmt.Sprintf(text, island, home))} {
		idle(g, 50)
		for _, s := range ships(g, at) {
			if s.Order.Kind == planet.Travel {
				sent[at]++
			}
		}
	}
	if sent[0] != sent[1] || sent[0] == 0 {
		t.Errorf("from the first planet it sent %d ships, and from the second %d", sent[0], sent[1])
	}
}

func TestTheAIRetreatsFromALostFight(t *testing.T) {
	g := start(t, strings.Replace(front("fighter", 30, "frigate", 40, "A"), `"ai"`, `"ai", difficulty = "hard"`, 1))
	if idle(g, 400); g.Faction(0).Ships < 20 || len(ships(g, 0)) != 40 {
		t.Errorf("it has %d ships left, and %d are on A", g.Faction(0).Ships, len(ships(g, 0)))
	}
}

func TestTheAIJoinsAnAllyInAFightThatNeitherWinsAlone(t *testing.T) {
	g := start(t, `
		faction = [{ name = "Blue", control = "ai", team = 1 }, { name = "Green", control = "ai", team = 1 }, { name = "Red", control = "player", stance = "hold" }]
		planet = [{ name = "A", links = ["B"] }, { name = "B" }]
		reinforcements = { ships = [] }
		fleet = [
		  { planet = "A", faction = "Blue", class = "fighter", count = 45, spread = 100 },
		  { planet = "B", faction = "Green", class = "fighter", count = 55, at = [0, -1500], spread = 100 },
		  { planet = "B", faction = "Red", class = "fighter", count = 50, at = [0, 1500], spread = 100 },
		]`)
	if idle(g, 1200); g.Faction(2).Ships > 0 {
		t.Errorf("Red has %d ships left", g.Faction(2).Ships)
	}
}

func TestTheZeroBotPlaysTheFirstSeat(t *testing.T) {
	if new(galaxy.Bot).Act(start(t, front("fighter", 3, "fighter", 3, "B"))) == nil {
		t.Error("it gave no command")
	}
}

func TestAnAIWithNoHopeResigns(t *testing.T) {
	for blues, resigns := range map[int]bool{3: true, 150: false} {
		g := start(t, front("fighter", blues, "frigate", 100, "B"))
		if idle(g, 3700); g.Faction(0).Resigned != resigns || g.Over() != resigns {
			t.Errorf("with %d fighters it is %+v", blues, g.Faction(0))
		}
	}
}

func TestAnAIWithHopePlaysOn(t *testing.T) {
	const slug = "\nclass.slug = { hull = 9000, speed = 1, radius = 1, range = 9, damage = 9, reload = 1, shot_speed = 900, armour = 'hide', against = { hide = 0 } }"
	for name, text := range map[string]string{
		"it is growing":                   strings.Replace(front("fighter", 3, "turret", 300, "B"), "ships = []", "ships = ['fighter'], every = 40", 1),
		"nobody owns the only planet":     front("slug", 3, "slug", 3, "A") + strings.Replace(slug, "hide = 0", "hide = 0.01", 1),
		"its ships can't hurt their like": strings.Replace(front("slug", 50, "turret", 1, "A"), "scout", "slug", 1) + slug,
	} {
		g := start(t, text)
		if idle(g, 4000); g.Faction(0).Resigned {
			t.Errorf("it resigned, though %s", name)
		}
	}
}

func TestAnAIWhoseShipsAllHoldStillAttacks(t *testing.T) {
	g := start(t, strings.Replace(front("fighter", 40, "bomber", 5, "B"), `"ai"`, `"ai", stance = "hold"`, 1))
	if idle(g, 1500); g.Faction(1).Ships > 0 {
		t.Errorf("Red has %d ships left", g.Faction(1).Ships)
	}
}

func TestTheAIFindsAnEnemyBehindAHubsLastWormhole(t *testing.T) {
	text := `
		settings = { fog = true }
		faction = [{ name = "Blue", control = "ai" }, { name = "Red", control = "player" }]
		class.dart = { hull = 99, speed = 3000, radius = 1, range = 200, damage = 50, reload = 1, shot_speed = 900 }
		fleet = [{ planet = "Hub", faction = "Blue", class = "dart", count = 100 }, { planet = "P99", faction = "Red", class = "turret", count = 1 }]
		reinforcements = { ships = [] }
		planet = [{ name = "Hub" }`
	for i := range 100 {
		text += fmt.Sprintf(`, { name = "P%d", links = ["Hub"] }`, i)
	}
	g := start(t, text+"]")
	if idle(g, 9000); len(g.Winners()) != 1 {
		t.Errorf("it has %d planets, and has not won", g.Faction(0).Planets)
	}
}

func TestABotDoesNotOverruleAnOrderThatHasYetToComeBack(t *testing.T) {
	g, bot := start(t, chain), galaxy.NewBotWith(0, 1, &peeker{})
	for now := range 12 {
		command := bot.Act(g)
		if _, looks := command.(*galaxy.View); looks == (now == 0) {
			t.Fatalf("at step %d the command is %#v", now, command)
		}
		g.Step(nil)
	}
}

// skimmer is a brain that sends every second ship to planet 1, which costs a bit for each ship that it has.
type skimmer struct{}

func (skimmer) Describe(*state.Visitor) {}

func (skimmer) Decide(s galaxy.Sight, at int) []galaxy.Command {
	var ids []planet.ShipID
	for ship := range s.Ships(at) {
		if ship.ID%2 == 0 {
			ids = append(ids, ship.ID)
		}
	}
	return []galaxy.Command{&galaxy.Travel{Planet: at, Ships: galaxy.ShipsOf(ids...), To: 1}}
}

func TestABotSplitsAnOrderThatIsTooLongToSend(t *testing.T) {
	const fleet = 8 * lockstep.MaxCommandSize
	g := start(t, strings.Replace(chain, "count = 10, spread = 100", fmt.Sprintf("count = %d, spread = 4000", fleet), 1))
	bot := galaxy.NewBotWith(0, 1, skimmer{})
	var parts []galaxy.ShipSet
	for range 5 {
		if order, ok := bot.Act(g).(*galaxy.Travel); ok {
			if _, err := g.Encode(order); err != nil || order.To != 1 {
				t.Fatalf("an order is for planet %d: %v", order.To, err)
			}
			parts = append(parts, order.Ships)
		}
	}
	if len(parts) != 2 {
		t.Fatalf("it gave %d orders, want 2", len(parts))
	}
	for id := planet.ShipID(1); id <= fleet; id++ {
		if ordered := parts[0].Has(id) != parts[1].Has(id); ordered != (id%2 == 0) {
			t.Fatalf("ship %d: ordered is %v", id, ordered)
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
