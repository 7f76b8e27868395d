//go:build linux

package e2e

import (
	"debug/buildinfo"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"
)

const module = "github.com/starstep-engine/starstep"

func commandIn(dir string, command ...string) *exec.Cmd {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	return cmd
}

// playOnLoopback has a program host a match for the command built from the checkout.
func playOnLoopback(t *testing.T, program string) {
	t.Helper()
	first := host(t, []string{program}, 2, 20, loopback)
	endInSync(t, 20, first, join(t, "guest", []string{starstep}, first.invite()))
}

func TestAReleasedBinaryPlaysAMatch(t *testing.T) {
	dist := t.TempDir()
	must(t, exec.Command(root+"/scripts/release", dist, "linux/"+runtime.GOARCH))
	must(t, commandIn(dist, "sh", "-ec", "sha256sum --check --strict SHA256SUMS; tar -xzf starstep-*.tar.gz --strip-components=1; test -s docs/routers.md"))
	notices := must(t, commandIn(dist, "cat", "THIRD-PARTY-NOTICES.txt"))
	built, err := buildinfo.ReadFile(filepath.Join(dist, "starstep"))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range append(built.Deps, &debug.Module{Path: "Go", Version: built.GoVersion}) {
		if !strings.Contains(notices, "= "+m.Path+" "+m.Version+": ") {
			t.Errorf("the archive lacks the licence of %s", m.Path)
		}
	}
	playOnLoopback(t, filepath.Join(dist, "starstep"))
}

func TestAModuleFetchedFromGitPlaysAMatch(t *testing.T) {
	const version = "v1.0.0"
	repository, game, cache := t.TempDir(), t.TempDir(), t.TempDir()
	must(t, commandIn(repository, "git", "init", "--bare"))
	must(t, commandIn(repository, "git", "fetch", "--update-shallow", strings.TrimSpace(must(t, commandIn(".", "git", "rev-parse", "--show-toplevel"))), "HEAD:refs/tags/"+version))

	main := "package main\n\nimport \"" + module + "/cli\"\n\nfunc main() { cli.Program{Name: \"mygame\"}.Main() }\n"
	if err := os.WriteFile(filepath.Join(game, "main.go"), []byte(main), 0o600); err != nil {
		t.Fatal(err)
	}
	// The made-up version must stay out of the machine's module cache. That
	// cache serves the dependencies, so nothing is fetched from the network.
	must(t, commandIn(root, "go", "mod", "download"))
	downloads := filepath.Join(strings.TrimSpace(must(t, commandIn(".", "go", "env", "GOMODCACHE"))), "cache", "download")
	build := commandIn(game, "sh", "-ec", "go mod init mygame; go mod edit -require="+module+"@"+version+"; go build -mod=mod -trimpath")
	build.Env = append(os.Environ(),
		"GOMODCACHE="+cache, "GOFLAGS=-modcacherw", "CGO_ENABLED=0", "GOPROXY=file://"+downloads, "GONOPROXY="+module, "GOSUMDB=off",
		"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+repository+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module,
		"GIT_ALLOW_PROTOCOL=file")
	must(t, build)
	playOnLoopback(t, filepath.Join(game, "mygame"))
}
