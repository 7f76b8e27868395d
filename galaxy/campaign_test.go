//go:build system

package galaxy_test

import (
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

func TestBotsPlayTheBuiltInScenariosToAWinOrForAnHour(t *testing.T) {
	const hour = 36_000
	for _, scenario := range (galaxy.Config{}).Scenarios() {
		g := load(t, galaxy.Config{}, scenario)
		next, sites, deaths := bots(t, g), make([]galaxy.Site, g.Planets()), make([]int64, g.Planets())
		var turns [][]lockstep.Entry
		var conquests int
		var deathsOnTier [planet.Remote + 1]int64
		for !g.Over() && g.Steps() < hour {
			turns = append(turns, next())
			g.Step(turns[len(turns)-1])
			for i, before := range sites {
				sites[i] = g.Site(i)
				if before.Owned && before.Owner != sites[i].Owner && !g.Faction(before.Owner).Neutral {
					conquests++
				}
				dead := g.Planet(i).Counters().Deaths
				deathsOnTier[g.Planet(i).Tier()] += dead - deaths[i]
				deaths[i] = dead
			}
		}
		t.Logf("%s: %d steps, won by %v; %d planets taken from rivals; deaths by tier %v", scenario, g.Steps(), g.Summary().Winner, conquests, deathsOnTier[1:])
		if conquests == 0 || deathsOnTier[1] == 0 || deathsOnTier[2] == 0 || scenario == "campaign" && deathsOnTier[3] == 0 {
			t.Errorf("%s was not fought out", scenario)
		}
		again := load(t, galaxy.Config{Workers: 1, Portable: true}, scenario)
		for _, entries := range turns {
			again.Step(entries)
		}
		same(t, g, again)
	}
}
