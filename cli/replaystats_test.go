package cli_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/replays"
)

// Among release 1's replays are those of peers that joined late, were away, diverged and were rewound.
func TestStatsCoverTheStepsThatAReplayHolds(t *testing.T) {
	for _, name := range []string{"rejoined", "healed", "first-host"} {
		file := filepath.Join("..", "testdata", "release-1", name+".replay")
		r, err := replays.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		defer r.Close()
		want := []int64{r.Info().First}
		for step := int64(0); step < r.Info().Last+7; step += 7 {
			want = append(want, r.Info().Nearest(step))
		}

		var stdout, stderr bytes.Buffer
		var stats struct{ Rows []struct{ Step int64 } }
		status := cli.Program{}.Run(t.Context(), []string{"replay", "stats", file, "--every", "7", "--json"}, nil, &stdout, &stderr)
		if err := json.Unmarshal(stdout.Bytes(), &stats); status != 0 || err != nil {
			t.Fatalf("%s: status %d, %v: %s", name, status, err, &stderr)
		}
		var got []int64
		for _, row := range stats.Rows {
			got = append(got, row.Step)
		}
		if got, want := slices.Compact(got), slices.Compact(want); !slices.Equal(got, want) {
			t.Errorf("%s: got steps %v, want %v", name, got, want)
		}
	}
}
