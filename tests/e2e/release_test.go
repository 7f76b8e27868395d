//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/frozen"
)

// sourceOf returns a folder with the files of a release, which is the commit that added its record.
func sourceOf(t *testing.T, record string) string {
	t.Helper()
	source := t.TempDir()
	must(t, commandIn(root, "bash", "-eo", "pipefail", "-c", `git archive "$(git log -1 --format=%H -- "$0")" | tar -x -C "$1"`, record, source))
	return source
}

func TestTheFirstReleasesExamplesPassWithThePresentCode(t *testing.T) {
	source := sourceOf(t, "testdata/release-1/api.zip")
	for _, example := range []string{"cycles", "minefields"} {
		must(t, commandIn(root, "sh", "-ec", `go mod edit -C "$0" -replace "$1=$PWD"; go test -C "$0" -mod=mod ./...`,
			filepath.Join(source, "examples", example), module))
	}
}

func TestEachReleasePlaysWithThePresentCode(t *testing.T) {
	for _, record := range frozen.Records(t, "api.zip") {
		t.Run(filepath.Base(filepath.Dir(record)), func(t *testing.T) {
			source := sourceOf(t, record)
			must(t, commandIn(source, "go", "build", "-trimpath", "./cmd/starstep"))
			released, present := []string{filepath.Join(source, "starstep")}, []string{starstep}
			var version struct{ Rules int }
			if err := json.Unmarshal([]byte(must(t, exec.Command(released[0], "version", "--json"))), &version); err != nil {
				t.Fatal(err)
			}
			guest := func(name string, command []string, of *process) *process {
				return peer(t, name, command, "join", of.invite(), loopback)
			}

			first := host(t, present, 2, 40, loopback, fmt.Sprint("--rules=", version.Rules))
			endInSync(t, 40, first, guest("released", released, first))

			// Whichever guest takes over, the other is of another release.
			second := host(t, released, 3, 80, loopback)
			ann, bob := guest("present", present, second), guest("released", released, second)
			ann.reaches(20)
			bob.reaches(20)
			second.kill()
			endInSync(t, 80, ann, bob)

			// Each relay carries a match between the two releases.
			for _, program := range []string{released[0], starstep} {
				i := newInternet(t)
				server, _ := i.server()
				relay := start(t, "relay", server.command(program), "relay", "--invite-file=invite")
				first := host(t, i.home(portRandomizing).computer.command(released[0]), 2, 10, "--relay="+relay.invite())
				if s := endInSync(t, 10, join(t, "present", i.home(portRandomizing).starstep(), first.invite()), first)[0]; s.Match.Path != "relayed" {
					t.Errorf("the path was %q", s.Match.Path)
				}
			}

			if version.Rules < galaxy.Rules {
				refused := guest("refused", released, host(t, present, 2, 40, loopback))
				want := fmt.Sprintf("the match plays rules %d, and the guest's newest are rules %d", galaxy.Rules, version.Rules)
				if refused.status() == 0 || !strings.Contains(refused.read("stderr"), want) {
					t.Errorf("want a refusal that says %q", want)
				}
			}
		})
	}
}
