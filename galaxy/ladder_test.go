//go:build system

package galaxy_test

import (
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

var (
	duels      = flag.Int("duels", 20, "how many duels each two planners play")
	skirmishes = flag.Int("skirmishes", 2, "how many skirmishes the AI plays by itself")
	firstMap   = flag.Int("map", 1, "the seed of the first map of those")
)

const hour = 36_000

func withEconomy() galaxy.Config { return galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}, Workers: 1} }

// count plays games on two goroutines, and returns for how many play is true.
func count(games int, play func(game int) bool) int {
	var wg sync.WaitGroup
	var held [2]int
	for half := range held {
		wg.Go(func() {
			for game := half; game < games; game += 2 {
				if play(game) {
					held[half]++
				}
			}
		})
	}
	wg.Wait()
	return held[0] + held[1]
}

// Each map is played twice, with the homes swapped. Maps have 8 to 24 planets, every second has garrisons, and every
// third has bases.
func TestEachPlannerBeatsTheOneBelowIt(t *testing.T) {
	for _, rung := range []struct {
		better, worse string
		percent       int
	}{
		{"difficulty = 'normal'", "planner_version = 1", 80},
		{"difficulty = 'hard'", "difficulty = 'normal'", 70},
		{"difficulty = 'normal'", "difficulty = 'easy'", 70},
	} {
		won := count(*duels, func(game int) bool {
			seed, sides := *firstMap+game/2, [2]string{rung.better, rung.worse}
			text := fmt.Sprintf(`seed = %d
				settings = { fog = true }
				faction = [{ name = "A", control = "ai", %s }, { name = "B", control = "ai", %s }, { name = "W", control = "none", neutral = true }]
				[generate]
				planets = %d
			`, seed, sides[game%2], sides[1-game%2], 8+seed*5%17)
			text += strings.Repeat("garrison = { fighter = 12, frigate = 3, turret = 1 }\ngarrison_faction = 'W'\n", seed%2)
			if seed%3 == 0 {
				text += "[economy]\nhome_bases = true\nore = 200\ntrees = 300\n"
			}
			g := startWith(t, withEconomy(), text)
			for !g.Over() && g.Steps() < hour {
				g.Step(nil)
			}
			return len(g.Winners()) == 1 && int(g.Winners()[0]) == game%2
		})
		if t.Logf("%s beat %s in %d of %d", rung.better, rung.worse, won, *duels); 100*won < rung.percent**duels {
			t.Errorf("that is under %d%%", rung.percent)
		}
	}
}

func TestTheAIWinsSkirmishesWithinAnHour(t *testing.T) {
	won := count(*skirmishes, func(game int) bool {
		setup, err := withEconomy().Load("skirmish", galaxy.Overrides{Seed: new(int64(*firstMap + game))})
		if err != nil {
			t.Error(err)
			return false
		}
		g := open(t, withEconomy(), setup)
		var vacant []lockstep.Entry
		for seat := range g.Seats() {
			vacant = append(vacant, lockstep.Entry{Kind: lockstep.Vacant, Seat: seat})
		}
		for g.Step(vacant); !g.Over() && g.Steps() < hour; {
			g.Step(nil)
		}
		t.Logf("seed %d: step %d, won by %v", *firstMap+game, g.Steps(), g.Summary().Winner)
		return len(g.Winners()) > 0
	})
	if 20*won < 19**skirmishes {
		t.Errorf("%d of %d were won", won, *skirmishes)
	}
}
