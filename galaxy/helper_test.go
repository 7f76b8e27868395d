package galaxy_test

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

func TestMain(m *testing.M) {
	// The same cases every time, unless the command line gives another seed.
	for _, setting := range [][2]string{{"rapid.seed", "1"}, {"rapid.nofailfile", "true"}} {
		if err := flag.Set(setting[0], setting[1]); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// fataler is what *testing.T and *rapid.T have in common.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// chain is four planets in a row, A to D, and an island. Blue (seat 0) has ships 1 to 10 on A, and
// Red (seat 1) has 11 to 20 on the island.
const chain = `
faction = [{ name = "Blue", control = "player", view = "A" }, { name = "Red", control = "player", view = "Island" }]
planet = [{ name = "A", links = ["B"] }, { name = "B", links = ["C"] }, { name = "C", links = ["D"] }, { name = "D" }, { name = "Island" }]
fleet = [
  { planet = "A", faction = "Blue", class = "scout", count = 10, spread = 100 },
  { planet = "Island", faction = "Red", class = "scout", count = 10, spread = 100 },
]
class.scout = { hull = 100, speed = 900, radius = 1, range = 100, damage = 10, reload = 1, shot_speed = 500 }
`

func start(t fataler, scenario string, set ...string) *galaxy.Galaxy {
	t.Helper()
	return startWith(t, galaxy.Config{Workers: 1}, scenario, set...)
}

func startWith(t fataler, config galaxy.Config, scenario string, set ...string) *galaxy.Galaxy {
	t.Helper()
	setup, err := config.Resolve("test.toml", []byte(scenario), galaxy.Overrides{Set: set})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return open(t, config, setup)
}

func open(t fataler, config galaxy.Config, setup []byte) *galaxy.Galaxy {
	t.Helper()
	return openAs(t, config, galaxy.Rules, setup)
}

func openAs(t fataler, config galaxy.Config, rules int, setup []byte) *galaxy.Galaxy {
	t.Helper()
	g, err := config.New(rules, setup)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return g
}

func load(t fataler, config galaxy.Config, scenario string) *galaxy.Galaxy {
	t.Helper()
	setup, err := config.Load(scenario, galaxy.Overrides{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return open(t, config, setup)
}

// step runs one step. Each entry is a JSON line without its braces and its step.
func step(t fataler, g *galaxy.Galaxy, lines ...string) {
	t.Helper()
	var entries []lockstep.Entry
	for _, line := range lines {
		_, e, err := g.ParseLine(fmt.Appendf(nil, `{"step": 1, %s}`, line))
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		entries = append(entries, e)
	}
	g.Step(entries)
}

func idle(g *galaxy.Galaxy, steps int) {
	for range steps {
		g.Step(nil)
	}
}

// bots returns a function that gives the next step's entries, with a bot in every seat.
func bots(t fataler, g *galaxy.Galaxy) func() []lockstep.Entry {
	var seated []*galaxy.Bot
	for seat := range g.Seats() {
		seated = append(seated, galaxy.NewBot(seat, 1))
	}
	return func() (entries []lockstep.Entry) {
		for seat, bot := range seated {
			if (int(g.Steps())+seat)%3 == 0 {
				data, err := g.Encode(bot.Act(g))
				if err != nil {
					t.Fatalf("%v", err)
				}
				entries = append(entries, lockstep.Entry{Kind: lockstep.Command, Seat: seat, Data: data})
			}
		}
		return entries
	}
}

func restore(t fataler, into, from *galaxy.Galaxy) *galaxy.Galaxy {
	t.Helper()
	if err := state.Load(into, state.Save(from)); err != nil {
		t.Fatalf("step %d: %v", from.Steps(), err)
	}
	return into
}

func ships(g *galaxy.Galaxy, at int) (all []planet.Ship) {
	for _, ship := range g.Inspect(at).Ships() {
		all = append(all, ship)
	}
	return all
}

func same(t fataler, a, b *galaxy.Galaxy) {
	t.Helper()
	if a.Hash() != b.Hash() {
		differences, _ := state.Diff(state.Save(a), state.Save(b), 5)
		t.Fatalf("step %d: the galaxies differ: %v", a.Steps(), differences)
	}
}
