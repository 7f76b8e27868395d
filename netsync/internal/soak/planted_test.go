//go:build system

package soak_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Each bug is planted in a copy of one source file, which the compiler reads in the original's place.
func TestPlantedBugsAreCaught(t *testing.T) {
	for name, bug := range map[string]struct{ file, right, wrong string }{
		"half is a quorum without the host": {
			"quorum.go", "return weight > len(s.list)", "return weight >= len(s.list)"},
		"a new host ignores the voters' turns": {
			"election.go", "if v.last.after(e.best.last) {", "if false {"},
		"commands are forgotten before they are committed": {
			"replica.go", "forget(min(limit, me.streams[commandStream].offset))", "forget(r.ordered(commandStream))"},
		"commands that are sent again run again": {
			"guest.go", "max(g.sent[i], ordered)", "max(g.sent[i], outbox.base)"},
		"a peer that was ahead is not rewound": {
			"log.go", " && l.head.at(p.index) == p", ""},
		"a cut-off host drops the others and goes on": {
			"host.go", "stranded = !log.hasQuorum(", "stranded = false && !log.hasQuorum("},
		"a spectator may pose as the host": {
			"table.go", "m.key != Key{} && !m.spectator && !m.kicked", "m.key != Key{}"},
		"any term is believed": {
			"replica.go", "return term <= max(r.horizon, r.term)", "return true"},
		"the loser of a vote keeps its state": {
			"desync.go", "if hash != v.hash {\n\t\t\tp.outvote", "if false {\n\t\t\tp.outvote"},
	} {
		t.Run(name, func(t *testing.T) {
			path, err := filepath.Abs(filepath.Join("..", "protocol", bug.file))
			check(t, err)
			source, err := os.ReadFile(path)
			check(t, err)
			if strings.Count(string(source), bug.right) != 1 {
				t.Fatalf("%s does not have %q exactly once", bug.file, bug.right)
			}
			planted, overlay := filepath.Join(t.TempDir(), bug.file), filepath.Join(t.TempDir(), "overlay.json")
			check(t, os.WriteFile(planted, []byte(strings.Replace(string(source), bug.right, bug.wrong, 1)), 0o600))
			replace, err := json.Marshal(map[string]any{"Replace": map[string]string{path: planted}})
			check(t, err)
			check(t, os.WriteFile(overlay, replace, 0o600))

			out, _ := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", overlay, "-run", "^TestSchedules$", ".").CombinedOutput()
			caught := regexp.MustCompile(`seed \d+: .*`).Find(out)
			if caught == nil {
				t.Fatalf("no schedule failed:\n%s", out)
			}
			t.Logf("%.200s", caught)
		})
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
