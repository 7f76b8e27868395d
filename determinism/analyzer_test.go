package determinism

import (
	"fmt"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// With all that they import from this module, these must be deterministic from end to end.
var simulation = inEngine("fixed", "rng", "state", "combat", "planet", "bases", "economy", "galaxy", "lockstep", "netsync/internal/protocol")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func buildTool(t *testing.T) string {
	tool := filepath.Join(t.TempDir(), "starstep-vet.exe")
	if out, err := exec.Command("go", "build", "-o", tool, engine+"cmd/starstep-vet").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return tool
}

// simulationPackages also touches their files, so that go test's cache knows what the tool reads.
func simulationPackages(t *testing.T) (paths []string) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps}, simulation...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading the simulation: %v", err)
	}
	for p := range packages.Postorder(loaded) {
		if isEngine(p.PkgPath) {
			paths = append(paths, p.PkgPath)
			for _, file := range append(p.GoFiles, p.Dir) {
				_, _ = os.Stat(file)
			}
		}
	}
	return paths
}

func TestTheSimulationPassesTheDeterminismCheck(t *testing.T) {
	paths := simulationPackages(t)
	args := append([]string{"-test=false", "-whole=" + strings.Join(paths, ",")}, paths...)
	if out, err := exec.Command(buildTool(t), args...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// Most roots are also reached from the galaxy's own step, which would hide one that is misspelt.
func TestEveryRootExists(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, simulation...)
	check(t, err)
	for _, root := range slices.Concat(stepRoots, setupRoots, []string{describeRoot}) {
		if !slices.ContainsFunc(loaded, func(p *packages.Package) bool {
			owner, member, _ := strings.Cut(strings.TrimPrefix(root, p.PkgPath+"."), ".")
			o := p.Types.Scope().Lookup(owner)
			if o != nil {
				o, _, _ = types.LookupFieldOrMethod(o.Type(), false, nil, member)
			}
			return o != nil
		}) {
			t.Errorf("there is no %s", root)
		}
	}
}

// The game in testdata marks each line that must be reported with "want:" and how the message begins,
// where … stands for anything. No other line may be reported. It is vetted as a user's would be: by go
// vet, in a module of its own.
func TestEveryPlantedFaultIsFoundAndNothingElse(t *testing.T) {
	simulationPackages(t)
	dir, game := t.TempDir(), os.DirFS("testdata/game")
	root, err := filepath.Abs("..")
	check(t, err)
	check(t, os.CopyFS(dir, game))
	inGame := func(args ...string) (string, error) {
		cmd := exec.Command("go", args...)
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), "GOWORK=", "GOFLAGS=")
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	for _, args := range [][]string{{"mod", "init", "example.com/game"}, {"work", "init", ".", root}} {
		if out, err := inGame(args...); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	out, err := inGame("vet", "-vettool="+buildTool(t), "-whole=example.com/game/strict", "./...")
	if err == nil {
		t.Error("go vet exited with 0")
	}

	got := slices.DeleteFunc(strings.Split(filepath.ToSlash(out), "\n"), func(line string) bool { return line == "" || line[0] == '#' })
	check(t, fs.WalkDir(game, ".", func(file string, _ fs.DirEntry, err error) error {
		text, _ := fs.ReadFile(game, file)
		for i, line := range strings.Split(string(text), "\n") {
			for _, message := range strings.Split(line, "want: ")[1:] {
				message, _, _ = strings.Cut(message, "*/")
				message = strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(message)), "…", ".*")
				want := regexp.MustCompile(fmt.Sprintf(`^(\./)?%s:%d:\d+: %s`, file, i+1, message))
				if at := slices.IndexFunc(got, want.MatchString); at >= 0 {
					got = slices.Delete(got, at, at+1)
				} else {
					t.Errorf("not found: %s:%d: %s", file, i+1, message)
				}
			}
		}
		return err
	}))
	for _, line := range got {
		t.Errorf("not planted: %s", line)
	}
}
