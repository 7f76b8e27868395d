//go:build system

package galaxy_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/replays"
)

func TestBotsPlayEachBuiltInScenarioToAWinOrForAnHour(t *testing.T) {
	config := galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}}
	for _, scenario := range config.Scenarios() {
		t.Run(scenario, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "war.replay")
			g, c := recordBots(t, config, scenario, path)
			t.Logf("%d steps, won by %v; %d planets taken from rivals; deaths by tier %v", g.Steps(), g.Summary().Winner, c.conquests, c.deathsOnTier[1:])
			if c.conquests == 0 || c.deathsOnTier[1] == 0 || c.deathsOnTier[2] == 0 || scenario == "campaign" && c.deathsOnTier[3] == 0 {
				t.Error("the war was not fought out")
			}

			replay, err := replays.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer replay.Close()
			other := galaxy.Config{Mods: config.Mods, Workers: 1}
			if hash, err := replays.Verify(t.Context(), other.Definition(), replay, replays.VerifyOptions{}); err != nil || hash != g.Hash() {
				t.Errorf("the replay gives %x, %v; want %x", hash, err, g.Hash())
			}
		})
	}
}

func recordBots(t *testing.T, config galaxy.Config, scenario, path string) (*galaxy.Galaxy, chronicle) {
	setup, err := config.Load(scenario, galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	recorder, err := replays.NewRecorder(file, config.Definition().Identity(setup), func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	g := open(t, config, setup)
	c := chronicle{sites: make([]galaxy.Site, g.Planets()), deaths: make([]int64, g.Planets())}
	for next := bots(t, g); !g.Over() && g.Steps() < hour; c.note(g) {
		entries := next()
		g.Step(entries)
		recorder.Step(g.Steps(), entries, g.Hash())
	}
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return g, c
}

// chronicle counts what happens in a war, step by step.
type chronicle struct {
	conquests    int
	deathsOnTier [planet.Remote + 1]int64

	sites  []galaxy.Site // as of the last step
	deaths []int64
}

func (c *chronicle) note(g *galaxy.Galaxy) {
	for i, before := range c.sites {
		c.sites[i] = g.Site(i)
		if before.Owned && before.Owner != c.sites[i].Owner && !g.Faction(before.Owner).Neutral {
			c.conquests++
		}
		deaths := g.Planet(i).Counters().Deaths
		c.deathsOnTier[g.Planet(i).Tier()] += deaths - c.deaths[i]
		c.deaths[i] = deaths
	}
}
