//go:build system

package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/replays"
)

// evening is a match between real processes on loopback. Each name has a home of its own.
type evening struct {
	*testing.T
	dir string
}

type process struct {
	*exec.Cmd
	name, replay   string
	stdout, stderr bytes.Buffer
}

type outcome struct {
	Steps int64
	Hash  string
	Match struct {
		Seat        *int
		Path        string
		HostChanges int `json:"host_changes"`
		Commands    int
		Desyncs     []struct {
			Step   int64
			Report string
		}
	}
}

func newEvening(t *testing.T) evening { return evening{t, t.TempDir()} }

func (e evening) path(name string) string { return filepath.Join(e.dir, name) }

func (e evening) start(name string, args ...string) *process {
	e.Helper()
	ctx, cancel := context.WithTimeout(e.Context(), 2*time.Minute)
	p := &process{name: name, replay: e.path(name + ".replay")}
	p.Cmd = exec.CommandContext(ctx, "starstep", append(args, "--name", name, "--bot", "--json", "--workers", "1",
		"--listen", "127.0.0.1:0", "--record", p.replay, "--invite-file", e.path(name+".invite"))...)
	p.Env = append(os.Environ(), "XDG_STATE_HOME="+e.path(name), "XDG_DATA_HOME="+e.path(name))
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	if err := p.Start(); err != nil {
		e.Fatal(err)
	}
	e.Cleanup(func() {
		cancel()
		if _ = p.Wait(); e.Failed() {
			e.Logf("%s said:\n%s", name, &p.stderr)
		}
	})
	return p
}

// poll waits for something that another process leaves in a file.
func (e evening) poll(what string, done func() bool) {
	e.Helper()
	giveUp := time.After(time.Minute)
	for tick := time.Tick(20 * time.Millisecond); !done(); <-tick {
		select {
		case <-giveUp:
			e.Fatal("still waiting for", what)
		default:
		}
	}
}

func (e evening) invite(of *process) (word string) {
	e.Helper()
	e.poll("an invite", func() bool {
		text, _ := os.ReadFile(e.path(of.name + ".invite"))
		word = string(text)
		return strings.HasSuffix(word, "\n")
	})
	return word
}

// gather starts a match of three, in which bob gets the extra flags, and lets it reach step 20.
func (e evening) gather(flags ...string) (host, ann, bob *process, invite string) {
	e.Helper()
	host = e.start("host", "host", "skirmish", "--players", "3", "--steps", "250", "--speed", "2.5")
	invite = e.invite(host)
	ann, bob = e.start("ann", "join", invite), e.start("bob", append([]string{"join", invite}, flags...)...)
	e.reach(20, host, ann, bob)
	return host, ann, bob, invite
}

func (e evening) reach(step int64, peers ...*process) {
	e.Helper()
	for _, p := range peers {
		e.poll(p.name+" to play", func() bool {
			r, err := replays.Open(p.replay)
			if err != nil {
				return false
			}
			defer r.Close()
			return r.Info().Last >= step
		})
	}
}

// kill ends a process without warning. What it had recorded must still verify.
func (e evening) kill(p *process) {
	e.Helper()
	if err := p.Process.Kill(); err != nil {
		e.Fatal(err)
	}
	_ = p.Wait()
	e.verify(p.replay)
}

func (e evening) verify(replay string) (verdict outcome) {
	e.Helper()
	out, err := exec.Command("starstep", "verify", replay, "--json").Output()
	if err := errors.Join(err, json.Unmarshal(out, &verdict)); err != nil {
		e.Fatalf("verifying %s: %v\n%s", replay, err, out)
	}
	return verdict
}

func (e evening) finish(p *process) (o outcome) {
	e.Helper()
	if err := errors.Join(p.Wait(), json.Unmarshal(p.stdout.Bytes(), &o)); err != nil {
		e.Fatalf("%s: %v", p.name, err)
	}
	return o
}

// agree checks that the peers, and their replays, end at the step with one hash.
func (e evening) agree(step int64, peers ...*process) (outcomes []outcome) {
	e.Helper()
	for _, p := range peers {
		outcomes = append(outcomes, e.finish(p))
		for _, got := range []outcome{outcomes[len(outcomes)-1], e.verify(p.replay)} {
			if got.Steps != step || got.Hash != outcomes[0].Hash {
				e.Fatalf("%s ends at step %d with %s, want %d and %s", p.name, got.Steps, got.Hash, step, outcomes[0].Hash)
			}
		}
	}
	return outcomes
}

// again runs the same join once more. Its replay goes beside the first.
func (e evening) again(p *process, invite string) *process {
	back := e.start(p.name, "join", invite)
	back.replay = e.path(p.name + "-2.replay")
	return back
}

func TestAKilledGuestComesBack(t *testing.T) {
	t.Parallel()
	e := newEvening(t)
	host, ann, bob, invite := e.gather()
	e.kill(bob)
	o := e.agree(250, host, ann, e.again(bob, invite))
	if seats := *o[1].Match.Seat + *o[2].Match.Seat; seats != 1+2 || o[2].Match.Commands == 0 || o[2].Match.Path != "direct" {
		t.Errorf("ann has seat %d and bob %d: %+v", *o[1].Match.Seat, *o[2].Match.Seat, o[2].Match)
	}
}

func TestAKilledHostIsReplacedAndComesBack(t *testing.T) {
	t.Parallel()
	e := newEvening(t)
	host, ann, bob, invite := e.gather()
	e.kill(host)
	o := e.agree(250, ann, bob, e.again(host, invite))
	if o[0].Match.HostChanges != 1 || o[1].Match.HostChanges != 1 || *o[2].Match.Seat != 0 {
		t.Errorf("%+v", o)
	}
	if said := ann.stderr.String() + bob.stderr.String(); strings.Count(said, "join starstep-") != 1 || e.invite(ann) == invite {
		t.Error("the new host should print a new invite")
	}
}

func TestAnInterruptedHostHandsOver(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt")
	}
	t.Parallel()
	e := newEvening(t)
	host, ann, bob, _ := e.gather()
	if err := host.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if left, recorded := e.finish(host), e.verify(host.replay); left.Hash != recorded.Hash {
		t.Errorf("the host left with %+v and recorded %+v", left, recorded)
	}
	e.agree(250, ann, bob)
}

func TestAPlantedDesyncIsReportedAndHealed(t *testing.T) {
	t.Parallel()
	e := newEvening(t)
	host, ann, bob, _ := e.gather("--plant-desync", "40")
	for _, o := range e.agree(250, host, ann, bob) {
		if len(o.Match.Desyncs) != 1 || o.Match.Desyncs[0].Step != 40 {
			t.Fatalf("desyncs: %+v", o.Match.Desyncs)
		}
		report, err := os.ReadFile(o.Match.Desyncs[0].Report)
		if err != nil || !bytes.Contains(report, []byte("planets/")) || !bytes.Contains(report, []byte("]/hull: ")) {
			t.Errorf("the report names no planet and ship: %v\n%s", err, report)
		}
	}
}

func TestAResumedMatchSeatsPlayersByName(t *testing.T) {
	t.Parallel()
	before := newEvening(t)
	host := before.start("host", "host", "duel", "--steps", "60", "--speed", "10")
	before.agree(60, host, before.start("ann", "join", before.invite(host)))
	original, err := os.ReadFile(host.replay)
	if err != nil {
		t.Fatal(err)
	}

	e := newEvening(t)
	ann := e.start("ann", "host", "--resume", host.replay, "--at", "45", "--steps", "90", "--speed", "10")
	o := e.agree(90, ann, e.start("host", "join", e.invite(ann)))
	if *o[0].Match.Seat != 1 || *o[1].Match.Seat != 0 {
		t.Errorf("ann has seat %d, and the old host %d", *o[0].Match.Seat, *o[1].Match.Seat)
	}
	if now, err := os.ReadFile(host.replay); err != nil || !bytes.Equal(now, original) {
		t.Errorf("the original changed: %v", err)
	}
}

func TestACrowdOf128StaysInSync(t *testing.T) {
	out, err := exec.Command("starstep", "bench", "match", "--steps", "50", "--planets", "2", "--late", "200", "--json").CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("host_cpu_percent")) {
		t.Errorf("%v\n%s", err, out)
	}
}
