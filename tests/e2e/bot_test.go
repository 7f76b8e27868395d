//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// pybot returns the flag that has the example play, after a prefix.
func pybot(t *testing.T, prefix string) string {
	path, err := filepath.Abs(filepath.Join(root, "examples/pybot/bot.py"))
	if err != nil {
		t.Fatal(err)
	}
	// -S leaves it only the standard library.
	return fmt.Sprintf("--bot-cmd=%spython3 -I -S '%s'", prefix, path)
}

type botSummary struct {
	Hash   string
	Winner []string
	Bots   []struct {
		Observations, Commands, Mistakes int
		Error                            string
	}
}

// played waits for a process whose programs must all have played, and made no mistake.
func (p *process) played(programs int) (s botSummary) {
	p.t.Helper()
	p.finish()
	if err := json.Unmarshal([]byte(p.read("stdout")), &s); err != nil || len(s.Bots) != programs {
		p.t.Fatalf("%s has %d programs, want %d (%v)", p.name, len(s.Bots), programs, err)
	}
	for _, bot := range s.Bots {
		if bot.Observations == 0 || bot.Commands == 0 || bot.Mistakes > 0 || bot.Error != "" {
			p.t.Fatalf("a program of %s reports %+v", p.name, bot)
		}
	}
	return s
}

func runDuel(t *testing.T, flags ...string) *process {
	return start(t, "run", []string{starstep, "run", "duel", "--json", "--bot-timeout=1m", "--record=match.replay"}, flags...)
}

func TestThePythonExampleBeatsTheEasyAI(t *testing.T) {
	for seed := 1; seed <= 6; seed++ {
		seat := seed % 2
		p := runDuel(t, fmt.Sprint("--seed=", seed), "--difficulty=easy", "--steps=36000", pybot(t, fmt.Sprint(seat, "=")))
		if s, want := p.played(1), []string{"Blue", "Red"}[seat]; !slices.Equal(s.Winner, []string{want}) {
			t.Errorf("on seed %d the winner is %v, want %s", seed, s.Winner, want)
		}
	}
}

func TestARunOfProgramsRepeats(t *testing.T) {
	flags := []string{"--steps=1500", pybot(t, ""), pybot(t, "")}
	first, second := runDuel(t, append(flags, "--workers=1")...), runDuel(t, append(flags, "--workers=2")...)
	if a, b, recorded := first.played(2).Hash, second.played(2).Hash, first.verified().Hash; a != b || a != recorded {
		t.Errorf("the runs end with %s and %s, and the replay with %s", a, b, recorded)
	}
}

func TestProgramsHostJoinAndSpectate(t *testing.T) {
	const steps = 400
	peer := func(name string, args ...string) *process {
		return start(t, name, []string{starstep}, append(args, "--json", "--listen=127.0.0.1:0", "--record=match.replay", "--bot-timeout=1m", "--name="+name)...)
	}
	h := peer("host", "host", "duel", "--invite-file=invite", "--speed=4", fmt.Sprint("--steps=", steps), pybot(t, ""))
	spectator := peer("spectator", "join", h.invite(), "--spectate", `--bot-cmd=head -n 1 >hello; echo '{"protocol":1,"observe":{"every":9999}}'; head -n 1 >seen; `+
		`sed 's/.*"observation","step":\([0-9]*\).*/{"seen":\1,"commands":[{"resign":true}]}/' seen; cat >end`)
	guest := peer("guest", "join", h.invite(), pybot(t, ""))
	endInSync(t, steps, h, guest, spectator)
	h.played(1)
	guest.played(1)
	if hello := spectator.read("hello"); !strings.Contains(hello, `"seat":null,"faction":null,"waits":false`) {
		t.Errorf("the spectator's hello is %.200s", hello)
	}
	if end := spectator.read("end"); strings.Contains(end, `"visible":false`) || !strings.Contains(end, "a spectator gives no commands") {
		t.Errorf("the spectator's end is %.600s", end)
	}
}
