//go:build unix

package manual

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// shell is a folder in which scripts are run, with the program's own folders kept beside it.
type shell struct {
	t   *testing.T
	dir string
	env []string
}

func newShell(t *testing.T) *shell {
	home := t.TempDir()
	s := &shell{t, filepath.Join(home, "work"), append(os.Environ(),
		"XDG_DATA_HOME="+home, "XDG_STATE_HOME="+home, "PATH="+home+":"+os.Getenv("PATH"))}
	s.check(os.Mkdir(s.dir, 0o777))
	s.check(os.WriteFile(filepath.Join(home, "xdg-open"), []byte("#!/bin/sh\n"), 0o777)) // a browser that shows nothing
	return s
}

func (s *shell) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// job is a script that has been started. It gets a Ctrl-C when the test ends.
type job struct {
	log  string
	done chan struct{}
	err  error
}

func (j *job) output() string { return string(must(os.ReadFile(j.log))) }

func (s *shell) start(script string) *job {
	ctx, cancel := context.WithTimeout(s.t.Context(), 5*time.Minute) // a build on a busy machine
	j := &job{log: filepath.Join(s.t.TempDir(), "log"), done: make(chan struct{})}
	log := must(os.Create(j.log))
	cmd := exec.CommandContext(ctx, "bash", "-e", "-o", "pipefail", "-c", script)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, s.env, log, log
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, 30*time.Second
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGINT) }
	s.check(cmd.Start())
	go func() {
		defer close(j.done)
		defer cancel()
		defer log.Close()
		j.err = cmd.Wait()
	}()
	s.t.Cleanup(func() { <-j.done })
	return j
}

func (s *shell) run(script string) {
	s.t.Helper()
	j := s.start(script)
	if <-j.done; j.err != nil {
		s.t.Fatalf("%s\n%v\n%s", script, j.err, j.output())
	}
}

// printed reports whether the job has printed each of the lines.
func (j *job) printed(lines string) bool {
	for line := range strings.Lines(lines) {
		if !regexp.MustCompile("(?m)^" + strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*")).MatchString(j.output()) {
			return false
		}
	}
	return true
}

// await waits for the job to end, or else to print the lines if it is to go on running.
func (j *job) await(lines string, background bool) {
	for poll := time.Tick(50 * time.Millisecond); !background || !j.printed(lines); {
		select {
		case <-poll:
		case <-j.done:
			return
		}
	}
}

func TestTheTutorialWorksAsTyped(t *testing.T) {
	s := newShell(t)
	s.check(os.Symlink(must(filepath.Abs(root)), filepath.Join(s.dir, "../starstep")))
	blocks := append(readPage(tutorial).blocks, block{})
	for i, b := range blocks {
		if name, ok := strings.CutPrefix(b.mark, "file="); ok {
			s.check(os.WriteFile(filepath.Join(s.dir, name), []byte(b.text), 0o666))
		}
		if b.language != "sh" {
			continue
		}
		var want string
		if blocks[i+1].language == "text" {
			want = blocks[i+1].text
		}
		j := s.start(b.text)
		j.await(want, b.mark == "background")
		if !j.printed(want) || b.mark != "background" && (j.err != nil) != (b.mark == "fails") {
			t.Fatalf("%s\nwant:\n%s\ngot:\n%s", b.text, want, j.output())
		}
	}
	s.runCIJob()
}

// runCIJob does what a runner would with the job in desyncs.md, for the game in the shell's folder.
func (s *shell) runCIJob() {
	blocks := readPage("docs/desyncs.md").blocks
	i := slices.IndexFunc(blocks, func(b block) bool { return b.language == "yaml" })
	s.run(blocks[i-1].text) // which keeps the replays
	values := func(pattern string) (all []string) {
		for _, match := range regexp.MustCompile(pattern+`: (.*)`).FindAllStringSubmatch(blocks[i].text, -1) {
			all = append(all, match[1])
		}
		if all == nil {
			s.t.Fatalf("the job has no %s", pattern)
		}
		return all
	}
	workspace := s.t.TempDir()
	s.check(os.CopyFS(filepath.Join(workspace, values(`checkout@\w+\s+with:\s+path`)[0]), os.DirFS(s.dir)))
	s.check(os.Symlink(must(filepath.Abs(root)), filepath.Join(workspace, values(`repository: \S+\s+path`)[0])))
	runner := &shell{s.t, filepath.Join(workspace, values("working-directory")[0]), s.env}
	for _, script := range values("- run") {
		runner.run(script)
	}
	for _, path := range values(`(?:path|go-version-file)`) {
		_, err := os.Stat(filepath.Join(workspace, path))
		s.check(err)
	}
}

// bounded stands for the program. It runs a command as typed, unless that would listen on the machine's
// network, wait for a person or take minutes.
const bounded = `starstep() {
	case $1 in
	host | play) "$STARSTEP" "$@" --steps 0 ;;
	soak) "$STARSTEP" "$@" --schedules 1 ;;
	fairness) "$STARSTEP" "$@" --battles 2 --steps 100 --max-ratio 1000 --max-bias 1000 ;;
	join | watch | menu | relay | bench) "$STARSTEP" "$@" --help ;;
	*) "$STARSTEP" "$@" ;;
	esac
}
`

func TestTheCommandsOfEveryPageRun(t *testing.T) {
	binary, start := filepath.Join(t.TempDir(), "starstep"), regexp.MustCompile("^"+program)
	newShell(t).run("go build -C '" + must(filepath.Abs(root)) + "' -o '" + binary + "' ./cmd/starstep")
	eachPage(t, func(t *testing.T, p page) {
		s := newShell(t)
		s.env = append(s.env, "STARSTEP="+binary)
		s.run(bounded + "mkdir -p testdata/replays; starstep run duel --steps 20 --record testdata/replays/duel.replay")
		for _, b := range p.blocks {
			for line := range strings.Lines(b.text) {
				if b.language == "sh" && p.name != tutorial && start.MatchString(line) {
					s.run(bounded + start.ReplaceAllString(line, "starstep "))
				}
			}
		}
	})
}
