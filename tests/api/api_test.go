// Package api checks with apidiff that the Go API of every release is kept.
package api

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/internal/frozen"
)

// raisedVersion matches the change that apidiff takes for a break, and that a release is meant to make.
var raisedVersion = regexp.MustCompile(`(?m)^- \./(galaxy\.Rules|replays\.Format): value changed .*\n`)

// breaks returns the incompatible changes since a record. Apidiff exits with 0 whatever it finds.
func breaks(t *testing.T, record string, env ...string) string {
	// The tool is this module's, but it must load the engine from the engine's own.
	apidiff := filepath.Join(t.TempDir(), "apidiff")
	if out, err := exec.Command("go", "build", "-o", apidiff, "golang.org/x/exp/cmd/apidiff").CombinedOutput(); err != nil {
		t.Fatalf("building apidiff: %v\n%s", err, out)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(apidiff, "-m", "-incompatible", record, "github.com/starstep-engine/starstep")
	cmd.Dir, cmd.Env, cmd.Stderr = "../..", append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return raisedVersion.ReplaceAllString(string(out), "")
}

func TestTheAPIOfEveryReleaseIsKept(t *testing.T) {
	for _, record := range frozen.Records(t, "api.zip") {
		if found := breaks(t, record); found != "" {
			t.Errorf("since %s:\n%s", record, found)
		}
	}
}

func TestAPlantedBreakOfTheAPIIsFound(t *testing.T) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	original, err := filepath.Abs("../../locksteptest/match.go")
	check(err)
	source, err := os.ReadFile(original)
	check(err)
	planted, overlay := filepath.Join(t.TempDir(), "match.go"), filepath.Join(t.TempDir(), "overlay.json")
	check(os.WriteFile(planted, bytes.ReplaceAll(source, []byte("Check("), []byte("check(")), 0o666))
	replace, err := json.Marshal(map[string]any{"Replace": map[string]string{original: planted}})
	check(err)
	check(os.WriteFile(overlay, replace, 0o666))

	if found := breaks(t, frozen.Records(t, "api.zip")[0], "GOFLAGS=-overlay="+overlay); !strings.Contains(found, "locksteptest.Check: removed") {
		t.Errorf("want locksteptest.Check reported as removed, got %q", found)
	}
}
