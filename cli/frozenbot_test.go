//go:build unix

package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/cli/internal/botcmd"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/frozen"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/state"
	"github.com/starstep-engine/starstep/view"
)

// lightning is a system that strikes a planet's first ship, for next to nothing.
type lightning struct{}

func (lightning) Describe(*state.Visitor) {}
func (lightning) Run(p *planet.Planet)    { p.Strike(0, planet.Strike{Damage: 1}) }

// moddedGame has what only a game's own code can show a program.
var moddedGame = Program{
	Mods: []galaxy.Mod{{
		Name:  "story",
		Start: func(g *galaxy.Galaxy, _ int, _ *galaxy.Fields) { g.Edit(0).Attach("lightning", lightning{}) },
		Brief: func(*galaxy.Galaxy, planet.Faction) galaxy.Briefing {
			return galaxy.Briefing{Messages: []galaxy.Message{{}}, Objectives: []galaxy.Objective{{}}, Figures: []galaxy.Figure{{}}}
		},
	}},
	View: view.Extension{Markers: func(_ *galaxy.Galaxy, _ int, mark func(view.Marker)) {
		mark(view.Marker{})
		mark(view.Marker{Neutral: true})
	}},
}

// converse runs a program that gives these answers, and returns the lines that it was sent.
func converse(t *testing.T, scenario string, steps int, answers []string) (heard []map[string]any) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("BOT_DIR", dir)
	if err := os.WriteFile(filepath.Join(dir, "answers"), []byte(strings.Join(answers, "\n")+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := resultOf(t, moddedGame, 0, "run", scenario, "--rules=2", fmt.Sprint("--steps=", steps),
		"--bot-timeout=1m", `--bot-cmd=cd "$BOT_DIR"; cat answers; cat >heard`)
	for line := range strings.Lines(string(must(os.ReadFile(filepath.Join(dir, "heard"))))) {
		var message map[string]any
		if err := json.Unmarshal([]byte(line), &message); err != nil {
			t.Fatal(err)
		}
		heard = append(heard, message)
	}
	if len(heard) != len(answers)+1 {
		t.Fatalf("the program gave %d answers to %d lines: %v", len(answers), len(heard), s["bots"])
	}
	return heard
}

// shapes holds, for each key and each column, the types that it was seen with.
type shapes map[string][]string

// namedByScenario matches the keys that a scenario chooses.
var namedByScenario = regexp.MustCompile(`(\.recipes|\.against)\.\w+`)

// add notes a line. It returns the facts that stand alone: the place of each name in a list, and each word of the protocol.
func (s shapes) add(line, hello map[string]any) (facts []string) {
	kind := line["type"].(string)
	note := func(path, kind string) {
		path = namedByScenario.ReplaceAllString(path, "$1.NAME")
		if !slices.Contains(s[path], kind) {
			s[path] = append(s[path], kind)
		}
	}
	if facts = []string{"type: " + kind}; kind == "end" {
		kind = "observation" // the end is a last one
	}
	walk(kind, line, func(path, kind string, value any) bool {
		note(path, kind)
		list, _ := value.([]any)
		if strings.HasPrefix(path, "hello.columns.") || path == "hello.effects" {
			for i, name := range list {
				facts = append(facts, fmt.Sprintf("%s[%d] = %v", path, i, name))
			}
		}
		columns, isTable := hello["columns"].(map[string]any)[strings.TrimPrefix(path, "observation.planets[].")].([]any)
		for i, column := range columns {
			for _, row := range list {
				cell, path := row.([]any)[i], fmt.Sprintf("%s[][%d] (%v)", path, i, column)
				walk(path, cell, func(path, kind string, _ any) bool { note(path, kind); return true })
				if word, ok := cell.(string); ok && column != "goal" { // a goal can be a planet's name
					facts = append(facts, path+" can be "+word)
				}
			}
		}
		return !isTable && !strings.HasSuffix(path, ".command") // a refused command is the program's own text
	})
	return facts
}

// The record has a line for each key and column, with all its types. A new key or a last column adds a line, and any other
// change alters one.
func TestFrozenBotProtocol(t *testing.T) {
	const everything = `"observe": {"every": 1, "with": ["map", "ships", "shots", "events", "bases", "parts", "deposits", "markers", "briefing"]}`
	orders := []string{
		`{"move": {"planet": "Aster", "ships": [1], "to": [-1500, 3000]}}`,
		`{"attack": {"planet": "Aster", "ships": [2], "target": 11}}`,
		`{"attack_move": {"planet": "Aster", "ships": [3], "to": [-1500, -3000]}}`,
		`{"patrol": {"planet": "Aster", "ships": [4], "to": [-3000, 0]}}`,
		`{"escort": {"planet": "Aster", "ships": [5], "target": 9}}`,
		`{"travel": {"planet": "Aster", "ships": [6], "to": "Crux"}}`,
		`{"craft": {"planet": "Aster", "cell": [-101, 45, 1], "product": "runner", "count": 2}}`,
	}
	// An answer's effect shows in the line that follows it.
	explained := []string{
		`{"protocol": 1, "commands": [{"view": "Aster"}], "observe": {"every": 3}}`,
		`{"seen": 0}`,
		`{"seen": 3.0, "commands": [], "observe": {}}`,
		`{"seen": 13, "observe": {"every": 2, "planets": ["Briar"], "with": ["ships"]}}`,
		`{"seen": 15, "commands": [{"view": "Briar"}], "observe": null}`,
		`{"seen": 17, "commands": [{"view": "Nowhere"}, {"view": "Aster"}, {"attack": {"planet": "Aster", "target": 99}}]}`,
		`{"seen": 19, "observe": {"every": 0}}`,
		`{"seen": 21, "observe": {"every": 1, "planets": [], "with": ["map"]}}`,
		`{"seen": 22, ` + everything + `}`,
	}
	answers := append(slices.Clone(explained), `{"seen": 23, "commands": [`+strings.Join(orders, ", ")+`]}`)
	for step := 24; step < 120; step++ {
		answers = append(answers, fmt.Sprintf(`{"seen": %d}`, step))
	}
	answers = append(answers, `{"seen": 120, "commands": [{"resign": true}]}`)
	heard := converse(t, "testdata/protocol.toml", 200, answers)

	var facts []string
	for i, answer := range explained {
		next := heard[i+1]
		facts = append(facts, fmt.Sprintf("answer %s => step %v, view %v, %d planets, %d refused",
			answer, next["step"], next["view"], len(next["planets"].([]any)), len(next["refused"].([]any))))
	}
	// Too many events for one observation.
	heard = append(heard, converse(t, "testdata/protocol-crowd.toml", 150, []string{
		`{"protocol": 1, "observe": {"every": 1000, "with": ["events"]}}`, `{"seen": 0}`,
	})...)
	seen := shapes{}
	for _, line := range heard {
		facts = append(facts, seen.add(line, heard[0])...)
	}
	for _, path := range slices.Sorted(maps.Keys(seen)) {
		facts = append(facts, path+": "+strings.Join(slices.Sorted(slices.Values(seen[path])), ", "))
	}

	for table := range heard[0]["columns"].(map[string]any) {
		if prefix := "observation.planets[]." + table + "[][0]"; !slices.ContainsFunc(facts, func(f string) bool { return strings.HasPrefix(f, prefix) }) {
			t.Errorf("the table %s never had a row", table)
		}
	}
	for _, topic := range botcmd.Topics() {
		if !strings.Contains(everything, `"`+topic+`"`) {
			t.Errorf("the topic %s is never observed", topic)
		}
	}
	for _, path := range []string{"observation.dropped_events", "observation.winners[]", "observation.planets[].bases[].machines[].queue[]"} {
		if seen[path] == nil {
			t.Errorf("%s was never sent", path)
		}
	}
	// There is no record until scripts/freeze has made one.
	if record := "bot-1.txt"; must(filepath.Glob("../testdata/release-*/"+record)) != nil || os.Getenv("STARSTEP_FREEZE_INTO") != "" {
		frozen.Keep(t, record, facts)
	}
}
