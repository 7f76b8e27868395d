package cli

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

func duelOf(a *app) lockstep.Identity {
	return a.definition().Identity(must(a.config().Load("duel", galaxy.Overrides{})))
}

// What a file is read as must read the same when it has been printed.
func FuzzCommandsFile(f *testing.F) {
	f.Add([]byte(`{"step": 2, "seat": 0, "view": "Crux"}` + "\r\n\n" + `{"step": 1, "settings": {"bundle": 5}}`))
	f.Add([]byte("\ufeff" + `{"step": 1, "seat": 1, "move": {"planet": "Aster", "ships": [[1, 30], 45], "to": [4, -2.5]}}`))
	f.Add([]byte("\xff\xfe{\x00}\x00\n"))
	a := &app{}
	g := must(a.openGalaxy(f.Context(), duelOf(a), nil))
	printed := func(s script) (text []byte) {
		for _, step := range slices.Sorted(maps.Keys(s)) {
			for _, entry := range s[step] {
				text = append(g.AppendLine(text, step, entry), '\n')
			}
		}
		return text
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := parseCommands(bytes.NewReader(file), g)
		if err != nil {
			return
		}
		again, err := parseCommands(bytes.NewReader(printed(s)), g)
		if err != nil || !bytes.Equal(printed(again), printed(s)) {
			t.Errorf("%s came back as %s: %v", printed(s), printed(again), err)
		}
	})
}

// No line may make the match fail, or put a control character on the terminal.
func FuzzTypedLine(f *testing.F) {
	for _, line := range []string{"help", "\ufeff WHO\r", "speed NaN", "budget 1e9h", "kick #1", "kick \x1b[2J", "chat \u202e\xff", "fork now", "\x00"} {
		f.Add(line)
	}
	a := Program{}.newApp(nil, nil, nil)
	a.workers = 1
	id := duelOf(a)
	f.Fuzz(func(t *testing.T, line string) {
		var stderr strings.Builder
		a.stderr = &stderr
		c := console{app: a, match: must(netsync.Solo(a.definition(), id, netsync.HostOptions{Options: netsync.Options{Dir: t.TempDir()}}))}
		c.obey(line)
		if err := c.match.Close(); err != nil {
			t.Error(err)
		}
		c.showEvents()
		if said := strings.ReplaceAll(stderr.String(), "\n", ""); !utf8.ValidString(said) || strings.ContainsFunc(said, isTerminalControl) {
			t.Errorf("it printed %q", &stderr)
		}
	})
}
