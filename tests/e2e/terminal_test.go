//go:build linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/starstep-engine/starstep/replays"
)

const terminalSteps = 80

// A terminal runs an interactive shell, and keeps what it shows in the file stderr.
type terminal struct {
	*process
	keyboard *os.File
}

func openTerminal(t *testing.T) terminal {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	check(err)
	check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	check(err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	check(err)
	defer tty.Close()

	term := terminal{&process{t: t, name: "the shell", home: t.TempDir(), done: make(chan struct{})}, os.NewFile(uintptr(fd), "keyboard")}
	screen := term.create("stderr")
	go io.Copy(screen, term.keyboard) //nolint:errcheck // it ends with the terminal
	term.run(func(cmd *exec.Cmd) {
		cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
		cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setctty = true, true
	}, "bash", "--norc", "--noediting", "-i")
	t.Cleanup(term.close)
	return term
}

// close hangs up, which the shell passes on to its jobs.
func (term terminal) close() {
	term.keyboard.Close()
	<-term.done
}

func (term terminal) enter(line string) {
	term.t.Helper()
	if _, err := fmt.Fprintln(term.keyboard, line); err != nil {
		term.t.Fatal(err)
	}
}

// host types the command for a host, which is bounded even if it outlives the shell.
func (term terminal) host(wrapper, rest string) {
	term.t.Helper()
	term.enter(fmt.Sprintf("timeout --foreground -s KILL %.0f %s %s host skirmish %s --invite-file=invite --record=match.replay --speed=2.5 --steps=%d %s",
		timeout.Seconds(), wrapper, starstep, loopback, terminalSteps, rest))
}

func (p *process) says(text string) {
	p.t.Helper()
	p.await(fmt.Sprintf("saying %q", text), func() bool { return strings.Contains(p.read("stderr"), text) })
}

func TestClosingTheTerminalHandsOverAndEndsTheReplay(t *testing.T) {
	t.Parallel()
	for name, way := range map[string]struct{ wrapper, pipe string }{
		"directly":       {},
		"through a pipe": {pipe: "2>&1 | cat"},
		"under nohup":    {wrapper: "nohup"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := openTerminal(t)
			term.host(way.wrapper, "--bot --players=2 "+way.pipe)
			ann := local(t, "ann", "join", term.invite())
			ann.reaches(10)
			term.close()

			changes := endInSync(t, terminalSteps, ann)[0].Match.HostChanges
			if stays := way.wrapper == "nohup"; stays != (changes == 0) || strings.Contains(ann.read("stderr"), "connection lost") {
				t.Errorf("ann saw %d changes of host", changes)
			}
			awaitWholeReplay(t, filepath.Join(term.home, "match.replay"))
		})
	}
}

// awaitWholeReplay waits for a process that is no child of the test to end its replay.
func awaitWholeReplay(t *testing.T, path string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), timeout/8)
	defer cancel()
	for poll := time.Tick(50 * time.Millisecond); ctx.Err() == nil; <-poll {
		if r, err := replays.Open(path); err == nil && r.Close() == nil && r.Info().Complete {
			break
		}
	}
	must(t, exec.Command(starstep, "verify", "--strict", path))
}

func TestADedicatedHostIsSteeredFromItsTerminal(t *testing.T) {
	t.Parallel()
	term := openTerminal(t)
	// A job that reads its terminal from the background is stopped, unless it sees to that.
	term.host("", "--dedicated &")
	ann, bob := local(t, "ann", "join", term.invite()), local(t, "bob", "join", term.invite())
	term.says("Lobby, 2 of 4")
	term.enter("fg")
	for _, step := range [][2]string{
		{"who", "bob (seat"},
		{"start", "The match has started."},
		{"pause", "paused the match"},
		{"chat bye, bob", "<Host> bye, bob"},
		{"kick bob", "bob left"},
		{"resume", "resumed the match"},
	} {
		term.enter(step[0])
		term.says(step[1])
	}
	if bob.status() != 1 || !strings.Contains(bob.read("stderr"), "kick") {
		t.Error("bob should have been told of the kick")
	}
	term.enter("quit")
	if s := endInSync(t, terminalSteps, ann)[0]; s.Match.HostChanges != 1 {
		t.Errorf("ann saw %d changes of host", s.Match.HostChanges)
	}
	awaitWholeReplay(t, filepath.Join(term.home, "match.replay"))
}

func TestAMatchNeedsNoStandardInput(t *testing.T) {
	t.Parallel()
	for _, input := range []string{"<&-", "</dev/zero", "<."} {
		endInSync(t, 10, host(t, []string{"sh", "-c", `exec "$0" "$@" ` + input, starstep}, 1, 10, loopback, "--speed=5"))
	}
}
