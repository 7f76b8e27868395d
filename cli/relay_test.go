package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/state"
)

type emptyGame struct{}

func (emptyGame) Describe(*state.Visitor) {}
func (emptyGame) Seats() int              { return 2 }
func (emptyGame) Step([]lockstep.Entry)   {}

// withRelay runs the relay command for as long as use takes, and returns its status and log.
func withRelay(t *testing.T, use func(word string), flags ...string) (status int, log string) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stdout, w := io.Pipe()
	var stderr strings.Builder
	done := make(chan int)
	go func() {
		status := Program{}.Run(ctx, append([]string{"relay", "--listen=127.0.0.1:0"}, flags...), nil, w, &stderr)
		w.Close()
		done <- status
	}()
	if word, err := bufio.NewReader(stdout).ReadString('\n'); err == nil {
		use(word)
	}
	stop()
	return <-done, stderr.String()
}

func ownStateHome(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
}

func TestARelayServesHostsWithItsWord(t *testing.T) {
	ownStateHome(t)
	file, served := filepath.Join(t.TempDir(), "word"), false
	status, log := withRelay(t, func(word string) {
		if saved, err := os.ReadFile(file); string(saved) != word {
			t.Errorf("the file holds %q, want %q: %v", saved, word, err)
		}
		game := lockstep.Definition{Name: "empty", Rules: 1, New: func(int, []byte) (lockstep.Game, error) { return emptyGame{}, nil }}
		opts := netsync.HostOptions{Options: netsync.Options{Listen: "127.0.0.1:0", Dir: t.TempDir()}, Relay: word}
		host, err := netsync.Host(t.Context(), game, game.Identity(nil), opts)
		served = err == nil && host.Close() == nil
	}, "--invite-file", file)
	if status != 0 || !served {
		t.Errorf("status %d, served %v: %s", status, served, log)
	}
}

func TestARelayKeepsItsWordUntilAskedForAnother(t *testing.T) {
	ownStateHome(t)
	file := filepath.Join(t.TempDir(), "word")
	var words []string
	for _, renew := range []string{"false", "false", "true"} {
		withRelay(t, func(word string) { words = append(words, word) },
			"--advertise=127.0.0.1:4747", "--invite-file", file, "--new-word="+renew)
	}
	if len(words) != 3 || words[0] != words[1] || words[1] == words[2] {
		t.Errorf("the words were %q", words)
	}
}

func TestARelayRefusesBadFlags(t *testing.T) {
	ownStateHome(t)
	notes := filepath.Join(t.TempDir(), "notes.txt")
	if err := os.WriteFile(notes, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	for flag, want := range map[string]string{
		"--max-matches=0": "--max-matches", "--max-peers=1": "--max-peers", "--max-rate=5": "--max-rate", "--max-idle=0s": "--max-idle",
		"--listen=127.0.0.1:99999": "invalid port", "--invite-file=" + notes: "--force",
	} {
		if status, log := withRelay(t, func(string) {}, flag); status != 2 || !strings.Contains(log, want) {
			t.Errorf("%s gave status %d and %q", flag, status, log)
		}
	}
	if kept, _ := os.ReadFile(notes); string(kept) != "mine" {
		t.Errorf("the user's file now holds %q", kept)
	}
}
