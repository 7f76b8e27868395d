package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/starstep-engine/starstep/internal/frozen"
)

func TestFrozenSubcommandsAndFlags(t *testing.T) {
	var facts []string
	var list func(*cobra.Command)
	list = func(cmd *cobra.Command) {
		facts = append(facts, cmd.CommandPath())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			for _, name := range []string{"--" + f.Name, "-" + f.Shorthand} {
				if name != "-" && f.NoOptDefVal == "" {
					facts = append(facts, cmd.CommandPath()+" "+name+" VALUE")
				} else if name != "-" {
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
func result(t *testing.T, args ...string) (value map[string]any) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	status := Program{}.Run(t.Context(), append(args, "--json"), nil, &stdout, &stderr)
	if err := json.NewDecoder(&stdout).Decode(&value); err != nil || status != 0 {
		t.Fatalf("%v: status %d, %v\n%s", args, status, err, &stderr)
	}
	return value
}

func TestFrozenJSONKeys(t *testing.T) {
	var facts []string
	var list func(path string, value any)
	list = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, inner := range value {
				if key == "hull" || key == "scenario" { // their keys come from the scenario
					inner = map[string]any{}
				}
				list(path+"."+key, inner)
			}
			facts = append(facts, path+": object")
		case []any:
			for _, item := range value {
				list(path+"[]", item)
			}
			facts = append(facts, path+": array")
		case nil:
			facts = append(facts, path+": can be null")
		case float64:
			facts = append(facts, path+": number")
		default:
			facts = append(facts, fmt.Sprintf("%s: %T", path, value))
		}
	}
	run := func(command string, args ...string) {
		list(command+" => ", result(t, append(strings.Fields(command), args...)...))
	}
	run("version")
	run("soak", "--schedules=1")
	run("fairness", "duel", "--class=fighter", "--battles=3", "--steps=300", "--max-ratio=1000", "--max-bias=1000")
	// Which keys are printed depends on the replay, so each release's own are read too.
	matches, _ := filepath.Glob("../testdata/*/healed.replay") // the pattern is sound
	for _, healed := range matches {
		tour := filepath.Join(filepath.Dir(healed), "tour.replay")
		run("run", tour, "--steps=50")
		run("host", tour, "--steps=0")
		run("replay state", tour)
		run("replay info", healed)
		run("verify", healed)
		run("diff", tour, tour)
	}
	frozen.Keep(t, "json.txt", facts)
}

func TestTheFilesOfReleasesStillLoad(t *testing.T) {
	for _, scenario := range frozen.Records(t, "*.toml") {
		result(t, "run", scenario, "--steps=1")
	}
	for _, commands := range frozen.Records(t, "tour.jsonl") {
		replay := filepath.Join(filepath.Dir(commands), "tour.replay")
		if got, want := result(t, "run", replay, "--commands", commands)["hash"], result(t, "replay", "info", replay)["hash"]; got != want || want == nil {
			t.Errorf("%s leads to the hash %v, want %v", commands, got, want)
		}
	}
}

func TestRules1GiveTheHashesOfRelease1(t *testing.T) {
	const record = "../testdata/release-1/"
	for _, c := range [][]string{
		{"tour.replay", record + "tour.toml", "--commands", record + "tour.jsonl"},
		{"campaign.replay", record + "campaign.toml"},
		{"campaign.replay", "campaign"},
	} {
		want := result(t, "run", record+c[0])
		got := result(t, append([]string{"run", "--rules=1", fmt.Sprint("--steps=", want["steps"])}, c[1:]...)...)
		if recorded := result(t, "replay", "info", record+c[0])["hash"]; got["hash"] != recorded || recorded == nil {
			t.Errorf("%v leads to the hash %v, want %v", c[1:], got["hash"], recorded)
		}
	}
}
