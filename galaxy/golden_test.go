package galaxy_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
)

var update = flag.Bool("update", false, "rewrite testdata/golden.txt")

const goldenFile = "../testdata/golden.txt"

// settingsTour is the host's commands in a golden game, one every 40 steps.
var settingsTour = []string{
	`{"player_shots": "both"}`, `{"bundle": 4}`, `{"bundle_tier2": false}`, `{"coarse": false}`,
	`{"coarse": true, "balance": false, "bundle": 7}`, `{"bundle_tier2": true, "balance": true, "bundle": 10}`,
}

// tour returns the entries of a game in which bots play, the last seat falls vacant, and the host
// tries every setting.
func tour(t fataler, g *galaxy.Galaxy) func() []lockstep.Entry {
	next := bots(t, g)
	return func() []lockstep.Entry {
		entries, step := next(), int(g.Steps())
		if step == 100 {
			entries = append(entries, lockstep.Entry{Kind: lockstep.Vacant, Seat: g.Seats() - 1})
		}
		if step%40 == 39 {
			entries = append(entries, lockstep.Entry{Kind: lockstep.HostCommand, Data: []byte(settingsTour[step/40%len(settingsTour)])})
		}
		return entries
	}
}

func goldenHashes(t *testing.T, config galaxy.Config) (text string) {
	for rules := 1; rules <= galaxy.Rules; rules++ {
		text += goldenHashesOf(t, config, rules)
	}
	return text
}

func goldenHashesOf(t *testing.T, config galaxy.Config, rules int) string {
	var text strings.Builder
	for _, c := range []struct {
		scenario string
		steps    int64
	}{{"duel", 600}, {"skirmish", 600}, {"campaign", 400}, {"../testdata/crowd.toml", 12}} {
		setup, err := config.Load(c.scenario, galaxy.Overrides{Rules: rules})
		if err != nil {
			t.Fatal(err)
		}
		g := openAs(t, config, rules, setup)
		for next := tour(t, g); ; g.Step(next()) {
			if g.Steps()%(c.steps/4) == 0 {
				fmt.Fprintf(&text, "rules %d %s %d %016x\n", rules, strings.TrimPrefix(c.scenario, "../testdata/"), g.Steps(), g.Hash())
			}
			if g.Steps() == c.steps {
				break
			}
		}
	}
	return text.String()
}

func TestGoldenHashes(t *testing.T) {
	if *update {
		if err := os.WriteFile(goldenFile, []byte(goldenHashes(t, galaxy.Config{})), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(goldenFile)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(string(file), "\r", "")
	for _, config := range []galaxy.Config{{Workers: 1}, {Workers: 2}, {Workers: 8}, {Workers: 1, Portable: true}, {Workers: 8, Portable: true}} {
		if got := goldenHashes(t, config); got != want {
			t.Fatalf("with %+v the hashes are\n%swant\n%sIf the game was meant to change: go test ./galaxy -run Golden -update", config, got, want)
		}
	}
}

func TestNoCacheClockOrReaderReachesTheState(t *testing.T) {
	var config galaxy.Config
	setup, err := config.Load("duel", galaxy.Overrides{})
	if err != nil {
		t.Fatal(err)
	}
	var next func() []lockstep.Entry
	locksteptest.Run(t, locksteptest.Match{
		Definition: config.Definition(), Setup: setup, Steps: 500,
		Entries: func(_ int64, game lockstep.Game) []lockstep.Entry {
			if next == nil {
				next = tour(t, game.(*galaxy.Galaxy))
			}
			return next()
		},
		Read: func(game lockstep.Game) {
			g := game.(*galaxy.Galaxy)
			g.Summary()
			g.Route(0, 1)
			galaxy.NewBot(0, uint64(g.Steps())).Act(g)
		},
	})
}

func TestLoadingIntoAUsedGalaxyDropsItsCaches(t *testing.T) {
	g, used := load(t, galaxy.Config{}, "skirmish"), load(t, galaxy.Config{}, "skirmish")
	next := tour(t, used)
	for range 400 {
		used.Step(next())
	}
	idle(g, 7)
	restore(t, used, g)
	for f := range planet.Faction(g.Factions()) {
		if used.Faction(f) != g.Faction(f) {
			t.Errorf("got %+v, want %+v", used.Faction(f), g.Faction(f))
		}
	}
	idle(g, 200)
	idle(used, 200)
	same(t, g, used)
}

func TestEveryFieldIsHashedAndADamagedSnapshotIsSafe(t *testing.T) {
	g := start(t, chain)
	step(t, g, `"seat": 0, "vacant": true`, `"seat": 1, "join": "Jo"`)
	idle(g, 35)
	want := state.HashAfresh(g)
	for n := 0; ; n++ {
		path, ok := state.Flip(g, n)
		if !ok {
			break
		}
		if state.HashAfresh(g) == want {
			t.Errorf("changing %s leaves the hash as it was", path)
		}
		if damaged := start(t, chain); state.Load(damaged, state.Save(g)) == nil {
			idle(damaged, 25)
		}
		state.Flip(g, n)
	}
}

func FuzzSnapshot(f *testing.F) {
	g := start(f, chain)
	step(f, g, `"seat": 0, "vacant": true`)
	idle(g, 35)
	f.Add(state.Save(g))
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		if g := start(t, chain); state.Load(g, snapshot) == nil {
			idle(g, 25)
			g.Summary()
		}
	})
}
