package corpus_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/corpus"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

func definition(workers int, portable bool) lockstep.Definition {
	return galaxy.Config{Mods: []galaxy.Mod{economy.Mod(), corpus.Meddler()}, Workers: workers, Portable: portable}.Definition()
}

// open returns the replays under testdata whose path from there begins so. Of those with the same bytes it returns
// the last, since the corpus equals the newest release's record until a rule changes.
func open(t *testing.T, prefix string) map[string]*replays.Replay {
	const testdata = "../../testdata"
	folder, names := os.DirFS(testdata), map[string]string{}
	err := fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(name, prefix) && path.Ext(name) == ".replay" {
			var data []byte
			data, err = fs.ReadFile(folder, name)
			names[string(data)] = name
		}
		return err
	})
	if err != nil || len(names) == 0 {
		t.Fatalf("no replay is named testdata/%s*: %v", prefix, err)
	}
	all := map[string]*replays.Replay{}
	for _, name := range names {
		r, err := replays.Open(filepath.Join(testdata, name))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { r.Close() })
		all[name] = r
	}
	return all
}

const (
	rerecord = "If you meant to change the rules, run scripts/rerecord and commit what it writes."
	released = "This replay is from a release, and must verify for ever. A rule can change only under a new rules version."
)

// TestEveryReplayVerifies covers testdata/corpus, and the folders beside it that hold the corpus of a
// release, which no script rewrites.
func TestEveryReplayVerifies(t *testing.T) {
	for name, r := range open(t, "") {
		advice := released
		if strings.HasPrefix(name, "corpus/") {
			advice = rerecord
		}
		for _, def := range []lockstep.Definition{definition(1, true), definition(8, false)} {
			hash, err := replays.Verify(t.Context(), def, r, replays.VerifyOptions{})
			if err != nil || hash != r.Info().Hash {
				t.Errorf("%s on %s/%s: %v\n%s", name, runtime.GOOS, runtime.GOARCH, err, advice)
				break
			}
		}
	}
}

func TestTheTourVerifiesDeeply(t *testing.T) {
	const tour = "corpus/tour.replay"
	if _, err := replays.Verify(t.Context(), definition(1, false), open(t, tour)[tour], replays.VerifyOptions{Deep: true}); err != nil {
		t.Errorf("%v\n%s", err, rerecord)
	}
}

func TestTheCorpusExercisesEverything(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range open(t, "corpus/") {
		survey(t, r, seen)
	}
	want := []string{
		"view", "move", "attack", "stop", "travel", "resign", "join", "leave", "vacant", "settings", "raw",
		"stance", "attack_move", "patrol", "escort", "rally", "lineup", "a victory", "a draw",
		"hits on tier 1", "hits on tier 2", "hits on tier 3",
		"coarse false", "bundle 4", "bundle 10", "bundle_tier2 false", "player_shots both", "balance false",
		"ore mined", "metal smelted", "a ship crafted", "a part built", "a part lost",
		"a seek snapshot", "a rejoin", "host change", "desync", "diverged",
	}
	for _, newCommand := range economy.Mod().Commands {
		want = append(want, newCommand().Name())
	}
	for _, thing := range want {
		if !seen[thing] {
			t.Errorf("no replay has %q: add it in testdata/scenarios or cli/internal/recordcorpus, and run scripts/rerecord", thing)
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
		note(len(g.Winners()) > 0, "a victory")
		note(g.Over() && len(g.Winners()) == 0, "a draw")
		s := g.Settings()
		note(true, "bundle %d", s.Bundle)
		note(!s.Coarse, "coarse false")
		note(!s.BundleTier2, "bundle_tier2 false")
		note(s.PlayerShotsBoth, "player_shots both")
		note(!s.Balance, "balance false")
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
