// Record writes the replays in testdata/corpus anew. Run it from the repository's root, through
// scripts/rerecord.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/starstep-engine/starstep/cli"
)

func main() {
	if err := record(); err != nil {
		log.Fatal(err)
	}
}

func record() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for name, args := range map[string][]string{
		"tour":     {"testdata/scenarios/tour.toml", "--commands", "testdata/scenarios/tour.jsonl", "--steps", "400"},
		"campaign": {"campaign", "--steps", "250"},
		"crowd":    {"testdata/crowd.toml", "--steps", "12"},
		// Long enough for the AI to raid, repair and settle.
		"war": {"duel", "--commands", "testdata/scenarios/war.jsonl", "--steps", "4000"},
	} {
		args = append([]string{"run", "--force", "--record", pathOf(name)}, args...)
		if status := (cli.Program{}).Run(ctx, args, nil, io.Discard, os.Stderr); status != 0 {
			return fmt.Errorf("recording %s ended with status %d", name, status)
		}
	}
	return recordMatch(ctx)
}

func pathOf(name string) string { return filepath.Join("testdata", "corpus", name+".replay") }
