package corpus_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

func definition(workers int, portable bool) lockstep.Definition {
	return galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}, Workers: workers, Portable: portable}.Definition()
}

// open returns the replays in a folder of testdata, by path.
func open(t *testing.T, folder string) map[string]*replays.Replay {
	files, err := filepath.Glob(filepath.Join("..", "..", "testdata", folder, "*.replay"))
	if err != nil || len(files) == 0 {
		t.Fatalf("testdata/%s holds no replay: %v", folder, err)
	}
	all := map[string]*replays.Replay{}
	for _, file := range files {
		r, err := replays.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { r.Close() })
		all[filepath.Base(filepath.Dir(file))+"/"+filepath.Base(file)] = r
	}
	return all
}

func verifyAll(t *testing.T, folder, advice string) {
	for name, r := range open(t, folder) {
		for _, def := range []lockstep.Definition{definition(1, true), definition(8, false)} {
			hash, err := replays.Verify(t.Context(), def, r, replays.VerifyOptions{})
			if err != nil || hash != r.Info().Hash {
				t.Errorf("%s on %s/%s: %v\n%s", name, runtime.GOOS, runtime.GOARCH, err, advice)
				break
			}
		}
	}
}

const rerecord = "If you meant to change the rules, run scripts/rerecord and commit what it writes."

func TestTheCorpusVerifies(t *testing.T) { verifyAll(t, "corpus", rerecord) }

func TestTheTourVerifiesDeeply(t *testing.T) {
	_, err := replays.Verify(t.Context(), definition(1, false), open(t, "corpus")["corpus/tour.replay"], replays.VerifyOptions{Deep: true})
	if err != nil {
		t.Errorf("%v\n%s", err, rerecord)
	}
}

func TestTheCorpusExercisesEverything(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range open(t, "corpus") {
		survey(t, r, seen)
	}
	want := []string{
		"view", "move", "attack", "stop", "travel", "resign", "join", "leave", "vacant", "settings", "raw",
		"hits on tier 1", "hits on tier 2", "hits on tier 3",
		"coarse false", "bundle 4", "bundle 10", "bundle_tier2 false", "player_shots both true", "balance false",
		"ore mined", "metal smelted", "a ship crafted", "a part built", "a part lost",
		"a seek snapshot",
	}
	for _, newCommand := range economy.Mod().Commands {
		want = append(want, newCommand().Name())
	}
	for _, thing := range want {
		if !seen[thing] {
			t.Errorf("no replay has %q: add it in testdata/scenarios or internal/corpus/record, and run scripts/rerecord", thing)
		}
	}
}

// survey notes what happens in a replay.
func survey(t *testing.T, r *replays.Replay, seen map[string]bool) {
	note := func(happened bool, format string, args ...any) {
		if happened {
			seen[fmt.Sprintf(format, args...)] = true
		}
	}
	info := r.Info()
	note(info.First > 0, "a rejoin")
	note(info.SeekSnapshots > 0, "a seek snapshot")
	for _, mark := range info.Marks {
		note(true, "%v", mark.Kind)
	}

	p, err := replays.NewPlayer(definition(1, false), r)
	if err != nil {
		t.Fatalf("%v\n%s", err, rerecord)
	}
	hits := map[int]int64{}
	for step, err := range r.Steps() {
		if err == nil {
			err = p.Seek(t.Context(), step.Number)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, rerecord)
		}
		g := p.Game().(*galaxy.Galaxy)
		for _, entry := range step.Entries {
			var line map[string]any
			if err := json.Unmarshal(g.AppendLine(nil, step.Number, entry), &line); err != nil {
				t.Fatal(err)
			}
			for key := range line {
				seen[key] = true
			}
		}
		s := g.Settings()
		for setting := range strings.SplitSeq(fmt.Sprintf("coarse %v,bundle %d,bundle_tier2 %v,player_shots both %v,balance %v",
			s.Coarse, s.Bundle, s.BundleTier2, s.PlayerShotsBoth, s.Balance), ",") {
			seen[setting] = true
		}
		for i := range g.Planets() {
			before, known := hits[i]
			hits[i] = g.Planet(i).Counters().ShotsHit
			note(known && hits[i] > before, "hits on tier %d", g.Planet(i).Tier())
			totals := economy.On(g.Planet(i)).Totals()
			note(totals.Ore > 0, "ore mined")
			note(totals.Metal > 0, "metal smelted")
			note(totals.Ships > 0, "a ship crafted")
			note(totals.Built > 0, "a part built")
			note(totals.Lost > 0, "a part lost")
		}
	}
}
