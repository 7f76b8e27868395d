package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

func TestStatsSkipTheStepsThatAPeerMissed(t *testing.T) {
	var (
		config                   galaxy.Config
		recorded, stdout, stderr bytes.Buffer
	)
	setup, err := config.Load("duel", galaxy.Overrides{})
	check(t, err)
	g, err := config.New(galaxy.Rules, setup)
	check(t, err)
	w, err := replays.NewWriter(&recorded, config.Definition().Identity(setup))
	check(t, err)
	// The peer joins at step 7, and is away between steps 25 and 43.
	for step := int64(1); step <= 55; step++ {
		if g.Step(nil); step == 7 || step == 43 {
			w.Base(step, g.Hash(), state.Save(g))
		} else if step > 7 && step <= 25 || step > 43 {
			w.Step(step, nil, g.Hash())
		}
	}
	check(t, w.Close())
	file := filepath.Join(t.TempDir(), "away.replay")
	check(t, os.WriteFile(file, recorded.Bytes(), 0o666))

	status := cli.Program{}.Run(t.Context(), []string{"replay", "stats", file, "--every", "10", "--json"}, nil, &stdout, &stderr)
	if status != 0 || !strings.Contains(stderr.String(), "lacks some steps") {
		t.Fatalf("status %d: %s", status, &stderr)
	}
	var stats struct{ Rows []struct{ Step int64 } }
	check(t, json.Unmarshal(stdout.Bytes(), &stats))
	var steps []int64
	for _, row := range stats.Rows {
		steps = append(steps, row.Step)
	}
	if got, want := slices.Compact(steps), []int64{7, 10, 20, 43, 50, 55}; !slices.Equal(got, want) {
		t.Errorf("got steps %v, want %v", got, want)
	}
}
