package galaxy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

func TestTheLastTeamStandingWins(t *testing.T) {
	g := start(t, `
faction = [
  { name = "Blue", control = "player", team = 5 }, { name = "Cyan", control = "none", team = 5 },
  { name = "Red", control = "none" }, { name = "Wild", control = "none", neutral = true },
]
planet = [{ name = "A", owner = "Red" }, { name = "B" }]
fleet = [
  { planet = "A", faction = "Blue", class = "fighter", count = 5, at = [-200, 0], spread = 50 },
  { planet = "A", faction = "Cyan", class = "fighter", count = 15, at = [-200, 0], spread = 50 },
  { planet = "A", faction = "Red", class = "fighter", count = 4, at = [200, 0], spread = 50 },
  { planet = "B", faction = "Wild", class = "turret", count = 1 },
]`)
	for g.Faction(2).Ships > 0 && g.Steps() < 500 {
		if site := g.Site(0); g.Over() || site.Owner != 2 || !site.Fighting {
			t.Fatalf("while Red has ships, over is %t and the planet is %+v", g.Over(), site)
		}
		g.Step(nil)
	}
	if s := g.Summary(); !s.Over || !slices.Equal(s.Winner, []string{"Blue", "Cyan"}) || s.Planets[0].Owner != "Cyan" {
		t.Errorf("the summary is %+v", s)
	}
}

func TestResigning(t *testing.T) {
	g := start(t, chain)
	step(t, g, `"seat": 0, "resign": true`, `"seat": 0, "move": {"planet": "A", "to": [3000, 0]}`, `"seat": 0, "view": "B"`)
	if !slices.Equal(g.Winners(), []planet.Faction{1}) || g.Site(0).Owned || g.Seat(0).View != 1 || ships(g, 0)[0].Order.Kind != planet.Idle {
		t.Errorf("the summary is %+v, and seat 0 is %+v", g.Summary(), g.Seat(0))
	}
	if step(t, g, `"seat": 1, "resign": true`); len(g.Winners()) != 1 {
		t.Error("the result changed after the end")
	}
	draw := start(t, chain)
	if step(t, draw, `"seat": 0, "resign": true`, `"seat": 1, "resign": true`); !draw.Over() || draw.Winners() != nil {
		t.Errorf("when both resign, the summary is %+v", draw.Summary())
	}
}

func TestAWarNeedsTwoTeams(t *testing.T) {
	g := start(t, strings.ReplaceAll(chain, `control = "player"`, `control = "player", team = 1`))
	if idle(g, 20); g.Over() {
		t.Error("a game of allies has ended")
	}
}

func TestShipsInAWormholeKeepTheirFactionStanding(t *testing.T) {
	g := start(t, chain)
	step(t, g, `"seat": 0, "travel": {"planet": "A", "to": "D"}`)
	idle(g, 150)
	if f := g.Faction(0); g.Over() || f.Ships != 10 || f.Planets != 4 {
		t.Errorf("over is %t, and Blue is %+v", g.Over(), f)
	}
}

func TestReinforcementsComeAtTheSameRateOnEveryTier(t *testing.T) {
	const scenario = chain + `reinforcements = { every = 2, ships = ["scout", "turret"], limit = 30, players = true }`
	g := start(t, scenario)
	step(t, g, `"seat": 1, "view": "B"`)
	idle(g, 108)
	if viewed, unviewed := g.Faction(0).Ships, g.Faction(1).Ships; viewed != 20 || unviewed != 20 {
		t.Errorf("after five waves the viewed planet has %d ships and the other %d, want 20", viewed, unviewed)
	}
	if idle(g, 400); g.Faction(0).Ships != 30 {
		t.Errorf("there are %d ships, and the limit is 30", g.Faction(0).Ships)
	}
}

func TestAnAIPlaysAVacantSeatUntilAPlayerJoins(t *testing.T) {
	for entries, want := range map[[2]string]int{
		{`"vacant": true`, `"view": "A"`}:  4,
		{`"leave": true`, `"view": "A"`}:   1,
		{`"vacant": true`, `"join": "Jo"`}: 1,
	} {
		g := start(t, chain)
		step(t, g, `"seat": 0, `+entries[0], `"seat": 0, `+entries[1])
		if idle(g, 300); g.Faction(0).Planets != want {
			t.Errorf("after %v Blue has %d planets, want %d", entries, g.Faction(0).Planets, want)
		}
	}
}

func TestAnAIGathersForATargetThatNoPlanetCouldTakeAlone(t *testing.T) {
	g := start(t, `
faction = [{ name = "Bee", control = "ai" }, { name = "Wall", control = "ai" }]
planet = [{ name = "A", links = ["C"] }, { name = "B", links = ["C"] }, { name = "C", links = ["D"] }, { name = "D" }]
fleet = [
  { planet = "A", faction = "Bee", class = "fighter", count = 25, spread = 100 },
  { planet = "B", faction = "Bee", class = "fighter", count = 25, spread = 100 },
  { planet = "C", faction = "Bee", class = "fighter", count = 25, spread = 100 },
  { planet = "D", faction = "Wall", class = "turret", count = 6, spread = 100 },
]
reinforcements.ships = []`)
	gathered := 0
	for !g.Over() && g.Steps() < 3000 {
		g.Step(nil)
		gathered = max(gathered, g.Planet(2).Len())
	}
	if gathered < 50 || !slices.Equal(g.Winners(), []planet.Faction{0}) {
		t.Errorf("%d ships gathered, and the summary is %+v", gathered, g.Summary())
	}
}

func TestAFleetGainsNothingFromItsPlaceInTheFile(t *testing.T) {
	const battles = 300
	scenario := "faction = [{ name = 'First', control = 'none' }, { name = 'Second', control = 'none' }]\n"
	for i := range battles {
		scenario += fmt.Sprintf("[[planet]]\nname = 'P%d'\n", i)
		for side, name := range []string{"First", "Second"} {
			x := 200 - 400*((side+i)%2)
			scenario += fmt.Sprintf("[[fleet]]\nplanet = 'P%d'\nfaction = '%s'\nclass = 'fighter'\ncount = 8\nat = [%d, 0]\nspread = 80\n", i, name, x)
		}
	}
	for _, coarse := range []string{"coarse=true", "coarse=false"} {
		g := start(t, scenario, coarse)
		idle(g, 500)
		// Three standard deviations of a fair coin's lead.
		if first, second := g.Faction(0).Planets, g.Faction(1).Planets; first+second < battles*9/10 || max(first-second, second-first) > 52 {
			t.Errorf("with %s the first fleet won %d battles and the second %d", coarse, first, second)
		}
	}
}

func TestBotsViewMoveAttackAndTravel(t *testing.T) {
	g, given := load(t, galaxy.Config{}, "duel"), ""
	for next := bots(t, g); g.Steps() < 600; {
		entries := next()
		g.Step(entries)
		for _, e := range entries {
			given += string(g.AppendLine(nil, g.Steps(), e))
		}
	}
	for _, command := range []string{"view", "move", "attack", "travel"} {
		if !strings.Contains(given, `"`+command+`":`) {
			t.Errorf("in a minute the bots never gave the command %s", command)
		}
	}
}

func TestPlantDesyncChangesOneHull(t *testing.T) {
	g := start(t, chain)
	idle(g, 15)
	hash, before := g.Hash(), state.Save(g)
	g.PlantDesync()
	differences, _ := state.Diff(before, state.Save(g), 0)
	if g.Hash() == hash || !slices.ContainsFunc(differences, func(d state.Difference) bool { return strings.HasSuffix(d.Path, "]/hull") }) {
		t.Errorf("the differences are %v", differences)
	}
}
