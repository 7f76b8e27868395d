package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// recordDuel records 20 steps of a duel whose peer, if it diverges, does so in step 7. Then it lets the
// caller end the record.
func recordDuel(t *testing.T, diverges bool, end func(*replays.Writer, *galaxy.Galaxy)) string {
	var config galaxy.Config
	setup, err := config.Load("duel", galaxy.Overrides{})
	check(t, err)
	g, err := config.New(galaxy.Rules, setup)
	check(t, err)
	file, err := os.Create(filepath.Join(t.TempDir(), "duel.replay"))
	check(t, err)
	defer file.Close()
	w, err := replays.NewWriter(file, config.Definition().Identity(setup))
	check(t, err)
	for step := int64(1); step <= 20; step++ {
		if g.Step(nil); diverges && step == 7 {
			g.PlantDesync()
		}
		w.Step(step, nil, state.Hash(g))
	}
	w.SeekPoint(20, state.Save(g))
	end(w, g)
	check(t, w.Close())
	return file.Name()
}

func TestWhatTheCommandsSayOfADesync(t *testing.T) {
	var right *galaxy.Galaxy
	sound := recordDuel(t, false, func(_ *replays.Writer, g *galaxy.Galaxy) { right = g })
	unnoticed := recordDuel(t, true, func(*replays.Writer, *galaxy.Galaxy) {})
	healed := recordDuel(t, true, func(w *replays.Writer, _ *galaxy.Galaxy) {
		w.Mark(lockstep.Mark{Kind: lockstep.MarkDiverged, Step: 7, Note: "Mallory\x1b[2J\nok"})
		w.Base(20, state.Hash(right), state.Save(right))
	})
	spliced := recordDuel(t, false, func(w *replays.Writer, g *galaxy.Galaxy) {
		g.PlantDesync()
		w.Base(20, state.Hash(g), state.Save(g))
	})
	broken := recordDuel(t, false, func(w *replays.Writer, g *galaxy.Galaxy) {
		w.Mark(lockstep.Mark{Kind: lockstep.MarkRewind, Step: 15})
		w.Base(20, state.Hash(g), state.Save(g))
	})
	panicked := recordDuel(t, false, func(w *replays.Writer, _ *galaxy.Galaxy) {
		w.Step(21, nil, 0)
		w.Mark(lockstep.Mark{Kind: lockstep.MarkPanic, Step: 21})
	})
	const gap, rewind = "a gap from step 15 to a snapshot of step 20", "a rewind from step 20 to step 15"
	late := filepath.Join("..", "testdata", "release-1", "rejoined.replay")
	const hull = `planets/\w+/ships\[id=\d+\]/hull`
	for _, test := range []struct {
		args   []string
		status int
		output string
	}{
		{[]string{"verify", unnoticed}, 1, `step 7: the hash is \w+, and \w+ was recorded\n.*step 20.*\n  ` + hull},
		{[]string{"verify", unnoticed, "--json"}, 1, `"ok":false,.*"step":7,"fields":\[\{"path":"` + hull},
		{[]string{"verify", healed}, 0, `ok .*a desync at step 7`},
		{[]string{"verify", healed, "--strict"}, 1, `FAIL`},
		{[]string{"verify", spliced}, 1, `step 20: a base snapshot contradicts.*\n  ` + hull},
		{[]string{"verify", sound, "--strict", "--continuous"}, 0, `ok .*hash \w+\n`},
		{[]string{"verify", broken, "--strict"}, 0, `ok .*` + gap + "; " + rewind},
		{[]string{"verify", broken, "--json"}, 0, `"ok":true,.*"breaks":\["` + gap + `","` + rewind},
		{[]string{"verify", broken, "--continuous"}, 1, `no gap or rewind\n  ` + gap + `\n  ` + rewind},
		{[]string{"verify", late, "--continuous"}, 1, `it begins with a snapshot of step 70`},
		{[]string{"replay", "info", broken, "--json"}, 0, `"rewinds":\[\{"from":20,"to":15\}\]`},
		{[]string{"host", "--resume", panicked, "--steps", "0", "--json"}, 0, `"steps":20,`},
		{[]string{"diff", sound, healed}, 1, `their state at step 7\.\n.*step 20.*\n  ` + hull},
		{[]string{"replay", "state", unnoticed, "--at", "9"}, 1, `step 7: the hash is`},
		{[]string{"replay", "info", healed}, 0, `step 7: diverged Mallory\\x1b\[2J\\nok\n`},
		{[]string{"replay", "rebuild", unnoticed, sound + ".copy"}, 1, `step 7: the hash is`},
	} {
		var output strings.Builder
		status := cli.Program{}.Run(t.Context(), test.args, nil, &output, &output)
		if status != test.status || !regexp.MustCompile(test.output).MatchString(output.String()) {
			t.Errorf("%q gave status %d and\n%s\nwant %d and %s", test.args, status, &output, test.status, test.output)
		}
	}
	if _, err := os.Stat(sound + ".copy"); err == nil {
		t.Error("a copy that failed was left behind")
	}
}
