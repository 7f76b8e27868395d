package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/starstep-engine/starstep/cli/internal/botcmd"
	"github.com/starstep-engine/starstep/cli/internal/fairness"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/internal/frozen"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
	"github.com/starstep-engine/starstep/view"
)

func TestFrozenSubcommandsAndFlags(t *testing.T) {
	var facts []string
	var list func(*cobra.Command)
	list = func(cmd *cobra.Command) {
		facts = append(facts, cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			for _, name := range []string{"--" + f.Name, "-" + f.Shorthand} {
				switch {
				case name == "-" || f.Hidden:
				case f.NoOptDefVal == "":
					facts = append(facts, cmd.CommandPath()+" "+name+" VALUE")
				default:
					facts = append(facts, cmd.CommandPath()+" "+name)
				}
			}
		})
		for _, sub := range cmd.Commands() {
			list(sub)
		}
	}
	list((&app{Program: Program{Name: "starstep"}}).rootCommand())
	frozen.Keep(t, "command.txt", facts)
}

// result runs a command with --json, and returns the first line that it prints.
func result(t *testing.T, args ...string) map[string]any {
	t.Helper()
	return resultOf(t, Program{}, 0, args...)
}

func resultOf(t *testing.T, p Program, status int, args ...string) (value map[string]any) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	got := p.Run(t.Context(), append(args, "--json"), nil, &stdout, &stderr)
	if err := json.NewDecoder(&stdout).Decode(&value); err != nil || got != status {
		t.Fatalf("%v: status %d, %v\n%s", args, got, err, &stderr)
	}
	return value
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// walk visits a JSON value and all within it, with the name of its type. It goes no deeper where visit returns false.
func walk(path string, value any, visit func(path, kind string, value any) bool) {
	switch value := value.(type) {
	case map[string]any:
		if visit(path, "object", value) {
			for key, inner := range value {
				walk(path+"."+key, inner, visit)
			}
		}
	case []any:
		if visit(path, "array", value) {
			for _, item := range value {
				walk(path+"[]", item, visit)
			}
		}
	case nil:
		visit(path, "can be null", value)
	case float64:
		visit(path, "number", value)
	default:
		visit(path, fmt.Sprintf("%T", value), value)
	}
}

func TestFrozenJSONKeys(t *testing.T) {
	ownStateHome(t)
	var facts []string
	list := func(command string, value any) {
		var plain any
		if err := json.Unmarshal(must(json.Marshal(value)), &plain); err != nil {
			t.Fatal(err)
		}
		walk(command+" => ", plain, func(path, kind string, _ any) bool {
			facts = append(facts, path+": "+kind)
			return !strings.HasSuffix(path, ".hull") && !strings.HasSuffix(path, ".scenario") // their keys come from the scenario
		})
	}
	run := func(command string, args ...string) {
		list(command, result(t, append(strings.Fields(command), args...)...))
	}
	fresh := func() string { return filepath.Join(t.TempDir(), "new.replay") }
	run("version")
	run("soak", "--schedules=1")
	run("fairness", "duel", "--class=fighter", "--battles=3", "--steps=300", "--max-ratio=1000", "--max-bias=1000")
	run("matchup", "duel", "--class=fighter,bomber", "--battles=4", "--ships=4", "--set=class.fighter.hull=99999", "--cost=fighter=1")
	run("demo", "duel", "--steps=5")
	run("run", "duel", "--steps=1", "--bot-cmd=exit 3")

	// A renderer that waits for the end stands in for a player.
	shown := Program{Renderer: Renderer{
		Play:  func(_ context.Context, m *netsync.Match) error { <-m.Done(); return nil },
		Watch: func(context.Context, *replays.Player, view.Resumer) error { return nil },
	}}
	played := fresh()
	list("play", resultOf(t, shown, 0, "play", "--steps=2", "--record", played))
	list("watch", resultOf(t, shown, 0, "watch", played))
	run("replay commands", played)
	run("replay strip", played, fresh())
	run("replay rebuild", played, fresh())

	// Which keys are printed depends on the replay, so each release's own are read too.
	for _, healed := range must(filepath.Glob("../testdata/*/healed.replay")) {
		tour := filepath.Join(filepath.Dir(healed), "tour.replay")
		run("run", tour, "--steps=50")
		run("host", tour, "--steps=0")
		run("replay state", tour)
		run("replay stats", tour, "--every=1000")
		run("replay info", healed)
		run("verify", healed)
		run("diff", tour, tour)
	}

	// These keys are left out unless something rare has happened. The summaries of host and join have the same type.
	step, fields, line := int64(1), []state.Difference{{Path: "path", A: "1", B: "2"}}, []json.RawMessage{[]byte("{}")}
	list("run", summary{Summary: galaxy.Summary{Winner: []string{"Blue"}, Planets: []galaxy.PlanetSummary{}}})
	list("host", map[string]any{
		"match": matchSummary{Seat: new(0), Desyncs: []desyncSummary{{}}}, "bots": []botcmd.Report{{}, {Seat: new(0), Error: "error"}},
	})
	list("verify", verdict{Breaks: []string{"gap"}, Error: "error", Step: &step, Fields: fields})
	list("diff", comparison{Cause: replays.PartInState, Step: &step, CommandsA: line, CommandsB: line, FieldsStep: step, Fields: fields})
	list("replay info", infoJSON("file", replays.Info{Gaps: []replays.Gap{{}}, Rewinds: []replays.Rewind{{}}}))
	list("fairness", fairness.Report{
		Staging: fairness.Staging{Mods: []string{"mod"}, LeftOut: []string{"class"}},
		Results: []fairness.Result{{Pairings: []fairness.Pairing{{Orders: "orders", Faction: "Blue", Stalemate: true}}}},
	})
	frozen.Keep(t, "json.txt", facts)
}

func TestTheScenariosOfReleasesStillLoad(t *testing.T) {
	for _, scenario := range frozen.Records(t, "*.toml") {
		result(t, "run", scenario, "--steps=1")
	}
}

// A record's NAME.replay was made from its NAME.toml and NAME.jsonl, where it has those.
func TestTheFilesOfReleasesLeadToTheirReplays(t *testing.T) {
	has := func(path string) bool { _, err := os.Stat(path); return err == nil }
	compared := 0
	for _, replay := range frozen.Records(t, "*.replay") {
		stem := strings.TrimSuffix(replay, ".replay")
		var scenarios, commands []string
		if has(stem + ".jsonl") {
			scenarios, commands = []string{replay}, []string{"--commands", stem + ".jsonl"}
		}
		if has(stem + ".toml") {
			scenarios = append(scenarios, stem+".toml")
			if name := filepath.Base(stem); slices.Contains((&app{}).config().Scenarios(), name) {
				scenarios = append(scenarios, name)
			}
		}
		info := result(t, "replay", "info", replay)
		for _, scenario := range scenarios {
			args := append([]string{"run", scenario, fmt.Sprint("--rules=", info["rules"]), fmt.Sprintf("--steps=%.0f", info["steps"])}, commands...)
			if got := result(t, args...)["hash"]; got != info["hash"] {
				t.Errorf("%v leads to the hash %v, and %s to %v", args, got, replay, info["hash"])
			}
			compared++
		}
	}
	if compared == 0 {
		t.Error("no replay has its scenario or commands beside it")
	}
}
