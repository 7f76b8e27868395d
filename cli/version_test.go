package cli_test

import (
	"path/filepath"
	"testing"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
)

func TestModsAreShownWithTheirVersions(t *testing.T) {
	game := cli.Program{Mods: []galaxy.Mod{{Name: "mines", Version: 7}}}
	runs(t, game, 0, "mods: economy 2, mines 7\n", "version")
	runs(t, game, 0, `{"name":"mines","version":7}]`, "version", "--json")

	// A program that lacks a mod can still say which one a replay needs.
	for _, rules := range []string{"1", "2"} {
		replay := filepath.Join(t.TempDir(), "a.replay")
		runs(t, game, 0, "", "run", "duel", "--steps=1", "--rules", rules, "--record", replay)
		runs(t, cli.Program{}, 0, "mods      economy "+rules+", mines 7\n", "replay", "info", replay)
		runs(t, cli.Program{}, 0, `"mods":[{"name":"economy","version":`+rules+`},{"name":"mines","version":7}]`, "replay", "info", replay, "--json")
	}
	plain := filepath.Join("..", "testdata", "release-1", "crowd.replay")
	runs(t, game, 0, "mods      none\n", "replay", "info", plain)
	runs(t, game, 0, `"mods":[]`, "replay", "info", plain, "--json")
}
