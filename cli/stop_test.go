package cli_test

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/state"
)

// hook is a director that changes no state.
type hook func(g *galaxy.Galaxy)

func (hook) Describe(*state.Visitor) {}
func (h hook) Step(g *galaxy.Galaxy) { h(g) }

// hooked returns a mod that calls at while a galaxy loads, when it is at step 0, and in every step.
func hooked(at hook) galaxy.Mod {
	return galaxy.Mod{Name: "hooked", Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) {
		at(g)
		g.Direct("hook", at)
	}}
}

// stalling takes a minute over the step that $STALL_AT names.
var stalling = hooked(func(g *galaxy.Galaxy) {
	if os.Getenv("STALL_AT") == strconv.FormatInt(g.Steps(), 10) {
		fmt.Fprintln(os.Stderr, "stalled")
		time.Sleep(time.Minute)
	}
})

var stallingGame = cli.Program{Mods: []galaxy.Mod{stalling}}

// process is the program with that mod, in a folder of its own.
type process struct {
	t    *testing.T
	dir  string
	cmd  *exec.Cmd
	done chan struct{}
}

func startStalling(t *testing.T, step int, args ...string) *process {
	t.Helper()
	return startStallingWith(t, nil, step, args...)
}

// startStallingWith gives it a standard error other than its log.
func startStallingWith(t *testing.T, stderr *os.File, step int, args ...string) *process {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C there")
	}
	p := &process{t, t.TempDir(), exec.CommandContext(t.Context(), "stalling", args...), make(chan struct{})}
	log, err := os.Create(p.path("log"))
	check(t, err)
	defer log.Close()
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr = p.dir, log, cmp.Or(stderr, log)
	p.cmd.Env = []string{"HOME=" + p.dir, "TMPDIR=" + p.dir, fmt.Sprint("STALL_AT=", step), "GORACE=atexit_sleep_ms=0"}
	check(t, p.cmd.Start())
	go func() {
		defer close(p.done)
		_ = p.cmd.Wait() // tests look at the exit status
	}()
	t.Cleanup(func() { <-p.done })
	return p
}

func (p *process) path(name string) string { return filepath.Join(p.dir, name) }

func (p *process) read(name string) string {
	text, _ := os.ReadFile(p.path(name)) // it may not be there yet
	return string(text)
}

// await waits until one of its files has a text.
func (p *process) await(file, text string) {
	p.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !strings.Contains(p.read(file), text); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%q: %s never had %q; it printed:\n%s", p.cmd.Args, file, text, p.read("log"))
		}
	}
}

// interrupt sends a signal once the process has stalled.
func (p *process) interrupt(signal os.Signal) {
	p.t.Helper()
	p.await("log", "stalled")
	check(p.t, p.cmd.Process.Signal(signal))
	p.await("log", "starstep: stopping")
}

// exits waits for the exit status, and the end of what the process prints.
func (p *process) exits(status int, lastWords string) {
	p.t.Helper()
	p.await("log", lastWords)
	if <-p.done; p.cmd.ProcessState.ExitCode() != status {
		p.t.Errorf("%q ended with %v, want status %d:\n%s", p.cmd.Args, p.cmd.ProcessState, status, p.read("log"))
	}
}

const interrupted, abandoned = "starstep: interrupted\n", "starstep: interrupted, with work still under way\n"

func recordStalling(t *testing.T) string {
	replay := filepath.Join(t.TempDir(), "a.replay")
	runs(t, stallingGame, 0, "", "run", "duel", "--steps=30", "--record", replay)
	return replay
}

func TestAnInterruptDoesNotWaitForALoad(t *testing.T) {
	t.Parallel()
	replay := recordStalling(t)
	for i, args := range [][]string{
		{"run", "duel", "--record=new.replay"},
		{"run", replay, "--record=new.replay"},
		{"host", "duel", "--listen=127.0.0.1:0", "--record=new.replay"},
		{"play", "--resume", replay, "--no-browser", "--record=new.replay"},
		{"watch", replay, "--no-browser"},
		{"replay", "stats", replay},
		{"demo"},
		{"fairness", "duel"},
		{"matchup", "duel"},
	} {
		p := startStalling(t, 0, args...)
		p.interrupt([]os.Signal{os.Interrupt, syscall.SIGTERM}[i%2])
		p.exits(1, interrupted)
		if left, _ := os.ReadDir(p.dir); len(left) != 1 {
			t.Errorf("%q left %v", args, left)
		}
	}
}

func TestALongStepIsNotWaitedOut(t *testing.T) {
	t.Parallel()
	replay := recordStalling(t)
	run := startStalling(t, 16, "run", "duel", "--record=new.replay")
	rebuild := startStalling(t, 16, "replay", "rebuild", replay, "new.replay")
	all := []*process{run, rebuild, startStalling(t, 16, "verify", replay)}
	for _, p := range all {
		p.interrupt(syscall.SIGTERM)
	}
	for _, p := range all {
		p.exits(1, abandoned)
	}
	runs(t, stallingGame, 0, "step 15,", "verify", "--strict", run.path("new.replay"))
	if rebuild.read("new.replay") != "" {
		t.Error("half a copy was left behind")
	}
}

// As in "starstep run 2>&1 | less".
func TestAFullPipeDoesNotHoldUpAStop(t *testing.T) {
	t.Parallel()
	unread, full, err := os.Pipe()
	check(t, err)
	defer full.Close()
	defer unread.Close()
	go full.Write(make([]byte, 4<<20)) //nolint:errcheck // it waits until the pipe is closed
	p := startStallingWith(t, full, -1, "run", "duel", "--steps=99999999", "--record=new.replay")
	p.await("new.replay", "Starstep")
	check(t, p.cmd.Process.Signal(syscall.SIGTERM))
	select {
	case <-p.done:
		runs(t, stallingGame, 0, `"complete":true`, "replay", "info", "--json", p.path("new.replay"))
	case <-time.After(30 * time.Second):
		t.Error("it is still running")
	}
}

func TestASecondCtrlCStillEndsTheReplay(t *testing.T) {
	t.Parallel()
	p := startStalling(t, 16, "run", "duel", "--record=new.replay")
	p.interrupt(os.Interrupt)
	began := time.Now()
	check(t, p.cmd.Process.Signal(os.Interrupt))
	if p.exits(1, abandoned); time.Since(began) > 4*time.Second {
		t.Errorf("it took %v", time.Since(began))
	}
	runs(t, stallingGame, 0, "step 15,", "verify", "--strict", p.path("new.replay"))
}

func TestAHostHandsOverDuringALongStep(t *testing.T) {
	t.Parallel()
	flags := []string{"--bot", "--listen=127.0.0.1:0", "--record=new.replay"}
	host := startStalling(t, 16, slices.Concat([]string{"host", "duel", "--steps=60", "--speed=4", "--invite-file=invite"}, flags)...)
	host.await("invite", "\n")
	guest := startStalling(t, -1, append([]string{"join", host.read("invite"), "--json"}, flags...)...)
	host.interrupt(os.Interrupt)
	guest.exits(0, `"host_changes":1`)
	host.exits(1, "The replay is new.replay\n"+abandoned)
	runs(t, stallingGame, 0, "step 15,", "verify", host.path("new.replay"))
	runs(t, stallingGame, 0, "step 60,", "verify", "--strict", guest.path("new.replay"))
}

func TestAnInterruptedRunLeavesAReplayThatVerifies(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	game := cli.Program{Mods: []galaxy.Mod{hooked(func(g *galaxy.Galaxy) {
		if g.Steps() == 16 {
			interrupt()
		}
	})}}
	defer interrupt()
	file := filepath.Join(t.TempDir(), "duel.replay")
	var output strings.Builder
	if status := game.Run(ctx, []string{"run", "duel", "--record", file}, nil, &output, &output); status != 1 || output.String() != interrupted {
		t.Errorf("got status %d, and\n%s", status, &output)
	}
	runs(t, game, 0, "step 16,", "verify", "--strict", file)
}
