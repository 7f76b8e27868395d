//go:build linux

package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/replays"
)

// timeout bounds every process. It is long because the machine may be busy.
const timeout = 2 * time.Minute

// root is the checkout.
const root = "../.."

// starstep is the command, built from the checkout.
var starstep string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "starstep-e2e-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	starstep = filepath.Join(dir, "starstep")
	if out, err := commandIn(root, "go", "build", "-o", starstep, "./cmd/starstep").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building: %v\n%s", err, out))
	}
	m.Run()
}

// must runs a command to its end, and returns what it printed.
func must(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
	return string(out)
}

// A process runs in a home folder of its own, until the test ends at the latest.
type process struct {
	t    *testing.T
	name string
	home string
	cmd  *exec.Cmd
	done chan struct{}
}

func start(t *testing.T, name string, command []string, args ...string) *process {
	t.Helper()
	return startIn(t, t.TempDir(), name, slices.Concat(command, args))
}

func startIn(t *testing.T, home, name string, command []string) *process {
	t.Helper()
	p := &process{t: t, name: name, home: home, done: make(chan struct{})}
	p.run(func(cmd *exec.Cmd) { cmd.Stdout, cmd.Stderr = p.create("stdout"), p.create("stderr") }, command...)
	return p
}

// run starts the process, once connect has given it its streams.
func (p *process) run(connect func(*exec.Cmd), command ...string) {
	t := p.t
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	p.cmd = exec.CommandContext(ctx, command[0], command[1:]...)
	p.cmd.Dir, p.cmd.Env = p.home, []string{"HOME=" + p.home, "PATH=" + os.Getenv("PATH")}
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	connect(p.cmd)
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(p.done)
		defer cancel()
		_ = p.cmd.Wait() // tests look at the exit status
	}()
	t.Cleanup(func() {
		p.kill()
		if t.Failed() {
			t.Logf("%s (%v):\n%s%s", p.name, p.cmd.ProcessState, p.read("stderr"), p.read("stdout"))
		}
	})
}

func (p *process) create(name string) *os.File {
	f, err := os.Create(filepath.Join(p.home, name))
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Cleanup(func() { f.Close() })
	return f
}

// read returns a file from the home folder, or nothing if it isn't there yet.
func (p *process) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(p.home, name))
	return string(text)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	<-p.done
}

func (p *process) status() int {
	<-p.done
	return p.cmd.ProcessState.ExitCode()
}

// await polls for something that the process should bring about before it ends.
func (p *process) await(what string, happened func() bool) {
	p.t.Helper()
	for poll := time.Tick(50 * time.Millisecond); !happened(); {
		select {
		case <-poll:
		case <-p.done:
			p.t.Fatalf("%s ended before %s", p.name, what)
		}
	}
}

// invite waits for the process's --invite-file.
func (p *process) invite() string {
	p.t.Helper()
	p.await("writing its invite", func() bool { return strings.HasSuffix(p.read("invite"), "\n") })
	return strings.TrimSpace(p.read("invite"))
}

// reaches waits until a peer has recorded a step.
func (p *process) reaches(step int64) {
	p.t.Helper()
	p.await(fmt.Sprint("step ", step), func() bool {
		r, err := replays.Open(filepath.Join(p.home, "match.replay"))
		if err != nil {
			return false
		}
		defer r.Close()
		return r.Info().Last >= step
	})
}

func host(t *testing.T, command []string, players, steps int, flags ...string) *process {
	t.Helper()
	args := []string{"host", "skirmish", "--invite-file=invite", fmt.Sprint("--players=", players), fmt.Sprint("--steps=", steps)}
	return peer(t, "host", command, append(args, flags...)...)
}

func join(t *testing.T, name string, command []string, invite string) *process {
	t.Helper()
	return peer(t, name, command, "join", invite)
}

func peer(t *testing.T, name string, command []string, args ...string) *process {
	t.Helper()
	return start(t, name, command, append(args, botFlags(name)...)...)
}

func botFlags(name string) []string {
	return []string{"--bot", "--json", "--verbose", "--workers=1", "--record=match.replay", "--name=" + name}
}

type summary struct {
	Steps int
	Hash  string
	Match struct {
		Seat     *int
		Commands int
		Desyncs  []struct {
			Step   int
			Report string
		}
		HostChanges int `json:"host_changes"`
		Path        string
	}
}

// finish waits for a peer to end well, and returns its summary.
func (p *process) finish() (s summary) {
	p.t.Helper()
	if status := p.status(); status != 0 {
		p.t.Fatalf("%s exited with status %d", p.name, status)
	}
	if err := json.Unmarshal([]byte(p.read("stdout")), &s); err != nil {
		p.t.Fatalf("%s: %v", p.name, err)
	}
	return s
}

// verified returns the last step and hash of a peer's latest replay, which must verify.
func (p *process) verified() (s summary) {
	p.t.Helper()
	replay := "match.replay"
	if p.read("match-2.replay") != "" { // it has joined twice
		replay = "match-2.replay"
	}
	out, err := commandIn(p.home, starstep, "verify", "--json", replay).Output()
	if err := errors.Join(err, json.Unmarshal(out, &s)); err != nil {
		p.t.Fatalf("verifying the replay of %s: %v\n%s", p.name, err, out)
	}
	return s
}

// endInSync checks that the peers and their replays end on the last step, in sync all the way.
func endInSync(t *testing.T, steps int, peers ...*process) []summary {
	t.Helper()
	return endInSyncAfter(t, 0, steps, peers...)
}

// endInSyncAfter is endInSync for a match with that many desyncs.
func endInSyncAfter(t *testing.T, desyncs, steps int, peers ...*process) (summaries []summary) {
	t.Helper()
	for _, p := range peers {
		s, recorded := p.finish(), p.verified()
		summaries = append(summaries, s)
		if want := summaries[0].Hash; want == "" || s.Steps != steps || s.Hash != want || len(s.Match.Desyncs) != desyncs {
			t.Fatalf("%s ended with %+v; want step %d, hash %s and %d desyncs", p.name, s, steps, want, desyncs)
		}
		if recorded.Steps != steps || recorded.Hash != s.Hash {
			t.Fatalf("the replay of %s ends on step %d with hash %s", p.name, recorded.Steps, recorded.Hash)
		}
	}
	return summaries
}
