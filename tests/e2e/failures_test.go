//go:build linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	loopback   = "--listen=127.0.0.1:0"
	matchSteps = 250
)

// local starts a peer on loopback.
func local(t *testing.T, name string, args ...string) *process {
	t.Helper()
	return peer(t, name, []string{starstep}, append(args, loopback, "--invite-file=invite")...)
}

// startThree starts a match of three, in which Bob gets the extra flags, and lets it reach step 20.
func startThree(t *testing.T, flags ...string) (first, ann, bob *process, invite string) {
	t.Helper()
	first = host(t, []string{starstep}, 3, matchSteps, loopback, "--speed=2.5")
	invite = first.invite()
	ann, bob = local(t, "ann", "join", invite), local(t, "bob", append([]string{"join", invite}, flags...)...)
	for _, p := range []*process{first, ann, bob} {
		p.reaches(20)
	}
	return first, ann, bob, invite
}

// crashAndRejoin kills a peer, whose replay must still verify, and joins again from the same home.
func (p *process) crashAndRejoin(invite string) *process {
	p.t.Helper()
	p.kill()
	p.verified()
	return startIn(p.t, p.home, p.name, slices.Concat([]string{starstep, "join", invite, loopback}, botFlags(p.name)))
}

func TestAKilledGuestComesBack(t *testing.T) {
	t.Parallel()
	first, ann, bob, invite := startThree(t)
	s := endInSync(t, matchSteps, first, ann, bob.crashAndRejoin(invite))
	if seats := *s[1].Match.Seat + *s[2].Match.Seat; seats != 1+2 || s[2].Match.Commands == 0 || s[2].Match.Path != "direct" {
		t.Errorf("ann has seat %d and bob %d: %+v", *s[1].Match.Seat, *s[2].Match.Seat, s[2].Match)
	}
}

func TestAKilledHostIsReplacedAndComesBack(t *testing.T) {
	t.Parallel()
	first, ann, bob, invite := startThree(t)
	s := endInSync(t, matchSteps, ann, bob, first.crashAndRejoin(invite))
	if s[0].Match.HostChanges != 1 || s[1].Match.HostChanges != 1 || *s[2].Match.Seat != 0 {
		t.Errorf("%+v", s)
	}
	if said := ann.read("stderr") + bob.read("stderr"); strings.Count(said, "join starstep-") != 1 || ann.invite() == invite {
		t.Error("the new host should print a new invite")
	}
}

func TestAMatchGoesOnWhenMostPlayersRestart(t *testing.T) {
	t.Parallel()
	first, ann, bob, invite := startThree(t)
	first.kill()
	ann.kill()
	endInSync(t, matchSteps, bob, first.crashAndRejoin(invite), ann.crashAndRejoin(invite))
}

func TestAnInterruptedHostHandsOver(t *testing.T) {
	t.Parallel()
	first, ann, bob, _ := startThree(t)
	if err := first.cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if left, recorded := first.finish(), first.verified(); left.Hash != recorded.Hash {
		t.Errorf("the host left with %+v and recorded %+v", left, recorded)
	}
	endInSync(t, matchSteps, ann, bob)
}

func TestAPlantedDesyncIsReportedAndHealed(t *testing.T) {
	t.Parallel()
	first, ann, bob, _ := startThree(t, "--plant-desync=40")
	for _, s := range endInSyncAfter(t, 1, matchSteps, first, ann, bob) {
		desync := s.Match.Desyncs[0]
		report, err := os.ReadFile(desync.Report)
		if desync.Step != 40 || !strings.Contains(string(report), "planets/") || !strings.Contains(string(report), "]/hull: ") {
			t.Errorf("want step 40, a planet and a ship; got step %d: %v\n%s", desync.Step, err, report)
		}
	}
}

func TestAResumedMatchSeatsPlayersByName(t *testing.T) {
	t.Parallel()
	first := local(t, "host", "host", "duel", "--steps=60", "--speed=10")
	endInSync(t, 60, first, local(t, "ann", "join", first.invite()))
	original := first.read("match.replay")

	ann := local(t, "ann", "host", "--resume", filepath.Join(first.home, "match.replay"), "--at=45", "--steps=90", "--speed=10")
	s := endInSync(t, 90, ann, local(t, "host", "join", ann.invite()))
	if *s[0].Match.Seat != 1 || *s[1].Match.Seat != 0 {
		t.Errorf("ann has seat %d, and the old host %d", *s[0].Match.Seat, *s[1].Match.Seat)
	}
	if first.read("match.replay") != original {
		t.Error("the original changed")
	}
}

func TestAResumedMatchSeatsUnnamedPlayersByMachine(t *testing.T) {
	t.Parallel()
	homes := []string{t.TempDir(), t.TempDir(), t.TempDir()}
	run := func(machine int, args ...string) *process {
		flags := []string{loopback, "--invite-file=invite", "--bot", "--json", "--record=match.replay", "--force"}
		return startIn(t, homes[machine], fmt.Sprint("machine", machine), slices.Concat([]string{starstep}, args, flags))
	}
	first := run(0, "host", "skirmish", "--players=3", "--steps=20", "--speed=10")
	before := endInSync(t, 20, first, run(1, "join", first.invite()), run(2, "join", first.invite()))

	saved := filepath.Join(t.TempDir(), "saved.replay")
	if err := errors.Join(os.Rename(filepath.Join(homes[0], "match.replay"), saved), os.Remove(filepath.Join(homes[2], "invite"))); err != nil {
		t.Fatal(err)
	}
	last := run(2, "host", "--resume", saved, "--players=3", "--steps=40", "--speed=10")
	for i, after := range endInSync(t, 40, run(0, "join", last.invite()), run(1, "join", last.invite()), last) {
		if *after.Match.Seat != *before[i].Match.Seat {
			t.Errorf("machine %d had seat %d, and now has seat %d", i, *before[i].Match.Seat, *after.Match.Seat)
		}
	}
}

func TestACrowdOf128StaysInSync(t *testing.T) {
	out := must(t, exec.Command(starstep, "bench", "match", "--steps=50", "--planets=2", "--late=200", "--json"))
	if !strings.Contains(out, "host_cpu_percent") {
		t.Error(out)
	}
}
