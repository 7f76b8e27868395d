//go:build linux

package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/internal/frozen"
)

// A release is the commit that added its record.
func TestEachReleasePlaysWithThePresentCode(t *testing.T) {
	versions := func(program string) string {
		_, after, _ := strings.Cut(must(t, exec.Command(program, "version")), "\n")
		return after
	}
	for _, record := range frozen.Records(t, "api.zip") {
		t.Run(filepath.Base(filepath.Dir(record)), func(t *testing.T) {
			source := t.TempDir()
			must(t, commandIn(root, "bash", "-eo", "pipefail", "-c",
				`git archive "$(git log -1 --format=%H -- "$0")" | tar -x -C "$1"; go build -C "$1" -trimpath ./cmd/starstep`, record, source))
			released := filepath.Join(source, "starstep")
			if then, now := versions(released), versions(starstep); then != now {
				t.Skipf("it has %sand this has %s", then, now)
			}
			first := host(t, []string{released}, 2, 40, loopback)
			endInSync(t, 40, first, join(t, "guest", []string{starstep}, first.invite()))
			second := host(t, []string{starstep}, 2, 40, loopback)
			endInSync(t, 40, second, join(t, "guest", []string{released}, second.invite()))
		})
	}
}
