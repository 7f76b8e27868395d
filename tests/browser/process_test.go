package browser

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/starstep-engine/starstep/view/testdata/fixture"
)

// process is the starstep command, serving a page.
type process struct {
	t       *testing.T
	cmd     *exec.Cmd
	summary bytes.Buffer
	notes   *bufio.Scanner
}

const address = `http://\S+`

// build returns a new folder with the command in it.
func build(t *testing.T) (dir string) {
	dir = t.TempDir()
	if out, err := exec.Command("go", "build", "-C", "../..", "-o", dir, "./cmd/starstep").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return dir
}

func launch(t *testing.T, dir string, args ...string) *process {
	p := newProcess(t, dir, append(args, "--no-browser", "--json")...)
	p.start()
	return p
}

func newProcess(t *testing.T, dir string, args ...string) *process {
	ctx, cancel := context.WithTimeout(t.Context(), 2*fixture.Timeout)
	p := &process{t: t, cmd: exec.CommandContext(ctx, filepath.Join(dir, "starstep"), args...)}
	p.cmd.Dir, p.cmd.Stdout = dir, &p.summary
	p.cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+t.TempDir(), "XDG_DATA_HOME="+t.TempDir())
	p.notes = bufio.NewScanner(fixture.Must(p.cmd.StderrPipe())(t))
	t.Cleanup(func() {
		cancel()
		_ = p.cmd.Wait() // quit has checked it, unless the test has failed
	})
	return p
}

func (p *process) start() {
	if err := p.cmd.Start(); err != nil {
		p.t.Fatal(err)
	}
}

// another returns a second run of the command.
func (p *process) another(args ...string) *exec.Cmd { return exec.Command(p.cmd.Path, args...) }

// says returns the next text on standard error that matches a pattern.
func (p *process) says(pattern string) string {
	p.t.Helper()
	for wanted := regexp.MustCompile(pattern); p.notes.Scan(); {
		if found := wanted.FindString(p.notes.Text()); found != "" {
			return found
		}
	}
	p.t.Fatalf("the command never said %s", pattern)
	return ""
}

// quit presses Ctrl-C, and returns the last step and the seat that the summary gives.
func (p *process) quit() (steps, seat int) {
	p.t.Helper()
	var summary struct {
		Steps int
		Match struct{ Seat int }
	}
	if err := errors.Join(p.cmd.Process.Signal(os.Interrupt), p.cmd.Wait(), json.Unmarshal(p.summary.Bytes(), &summary)); err != nil {
		p.t.Fatal(err)
	}
	return summary.Steps, summary.Match.Seat
}

func TestPageOfTheCommand(t *testing.T) {
	dir := build(t)
	playing := launch(t, dir, "play", "--record", "first.replay")
	page := playing.says(address)
	playing.says("paused the match")
	b := newBrowser(t)
	b.visit(page)
	b.until(`game.status.step > 10`)
	b.do(chromedp.Navigate("about:blank"))
	playing.quit()
	first := fixture.Must(os.ReadFile(filepath.Join(dir, "first.replay")))(t)

	watching := launch(t, dir, "watch", "first.replay", "--at", "5", "--record", "second.replay")
	b.visit(watching.says(address))
	b.do(chromedp.Focus(chromedp.CSS("#follow")))
	b.keys(kb.End)
	b.reads("#where", "Zenith")
	b.push("#resume")
	b.until(`game.status.phase === "playing" && game.status.seat === 1 && game.status.step > 10`)
	b.do(chromedp.Navigate("about:blank"))
	if steps, seat := watching.quit(); steps <= 10 || seat != 1 {
		t.Errorf("the resumed match ended after step %d, in seat %d", steps, seat)
	}
	if !bytes.Equal(first, fixture.Must(os.ReadFile(filepath.Join(dir, "first.replay")))(t)) {
		t.Error("resuming changed the replay")
	}
	if out, err := watching.another("verify", filepath.Join(dir, "second.replay")).CombinedOutput(); err != nil {
		t.Errorf("the new replay does not verify: %v: %s", err, out)
	}
}
