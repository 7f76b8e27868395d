package cli_test

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/starstep-engine/starstep/cli"
)

func TestNoPartOfALongLineIsObeyed(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
	input := strings.NewReader("start" + strings.Repeat(" ", 9000) + "help\nwho\nquit")
	args := []string{"host", "duel", "--dedicated", "--listen=127.0.0.1:0", "--record", filepath.Join(t.TempDir(), "a.replay")}
	var stderr strings.Builder
	status := cli.Program{}.Run(t.Context(), args, input, io.Discard, &stderr)
	said := stderr.String()
	if status != 0 || strings.Count(said, "must be under 4096 bytes") != 1 || !strings.Contains(said, "this peer") ||
		strings.Contains(said, "has started") || strings.Contains(said, "chat TEXT") {
		t.Errorf("status %d:\n%s", status, said)
	}
}
