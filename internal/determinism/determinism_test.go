package determinism

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"
)

const module = "github.com/starstep-engine/starstep/"

var simulation = []string{"fixed", "rng", "state", "combat", "planet", "bases", "economy", "galaxy", "lockstep", "netsync/internal/protocol"}

// load type-checks the named packages and those that they import from this module.
func load(t *testing.T, names ...string) []*packages.Package {
	t.Helper()
	must := func(mode packages.LoadMode, paths []string) []*packages.Package {
		loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | mode}, paths...)
		if err != nil || packages.PrintErrors(loaded) > 0 {
			t.Fatalf("loading %v: %v", paths, err)
		}
		return loaded
	}
	var roots, ours []string
	for _, name := range names {
		roots = append(roots, module+name)
	}
	for p := range packages.Postorder(must(packages.NeedFiles|packages.NeedImports|packages.NeedDeps, roots)) {
		if strings.HasPrefix(p.PkgPath, module) {
			ours = append(ours, p.PkgPath)
			for _, file := range append(p.GoFiles, p.Dir) {
				_, _ = os.Stat(file) // so that go test's cache knows what this test reads
			}
		}
	}
	return must(packages.NeedTypes|packages.NeedSyntax|packages.NeedTypesInfo, ours)
}

func TestTheSimulationPassesTheDeterminismCheck(t *testing.T) {
	for _, p := range load(t, simulation...) {
		for _, b := range violations(p) {
			t.Errorf("%s:%d: %s", b.file, b.line, b.rule)
		}
	}
}

// The planted package marks each line that must be caught. No other may be.
func TestEveryPlantedViolationIsCaught(t *testing.T) {
	p := load(t, "internal/determinism/testdata/broken")[0]
	var got, want []string
	for _, b := range violations(p) {
		got = append(got, fmt.Sprintf("%d: %s", b.line, b.rule))
	}
	for _, comment := range p.Syntax[0].Comments {
		if rule, ok := strings.CutPrefix(comment.Text(), "violation: "); ok {
			want = append(want, fmt.Sprintf("%d: %s", p.Fset.Position(comment.Pos()).Line, strings.TrimSpace(rule)))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" || len(want) == 0 {
		t.Errorf("-planted +caught:\n%s", diff)
	}
}
