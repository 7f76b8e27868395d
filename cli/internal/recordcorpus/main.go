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
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/corpus"
)

func main() {
	if err := record(); err != nil {
		log.Fatal(err)
	}
}

func record() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	const scenarios = "testdata/scenarios/"
	melee := []string{scenarios + "melee.toml", "--commands", scenarios + "melee.jsonl", "--steps", "700"}
	for name, args := range map[string][]string{
		"tour":      {scenarios + "tour.toml", "--commands", scenarios + "tour.jsonl", "--steps", "400"},
		"melee":     melee,
		"stalemate": {scenarios + "stalemate.toml", "--steps", "700"},
		"conquest":  {scenarios + "conquest.toml", "--steps", "8000", "--seek-budget", "1"},
		"campaign":  {"campaign", "--steps", "250"},
		"crowd":     {"testdata/crowd.toml", "--steps", "12"},
		// Long enough for the AI to raid, repair and settle.
		"war": {"duel", "--commands", scenarios + "war.jsonl", "--steps", "4000"},
	} {
		if err := run(ctx, cli.Program{}, name, args); err != nil {
			return err
		}
	}
	// In a folder of its own, since the command itself lacks the mod.
	if err := run(ctx, cli.Program{Mods: []galaxy.Mod{corpus.Meddler()}}, "modded/melee", melee); err != nil {
		return err
	}
	return recordMatch(ctx)
}

func run(ctx context.Context, program cli.Program, name string, args []string) error {
	args = append([]string{"run", "--force", "--record", pathOf(name)}, args...)
	if status := program.Run(ctx, args, nil, io.Discard, os.Stderr); status != 0 {
		return fmt.Errorf("recording %s ended with status %d", name, status)
	}
	return nil
}

func pathOf(name string) string { return filepath.Join("testdata", "corpus", name+".replay") }
