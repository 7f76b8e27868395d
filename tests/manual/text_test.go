package manual

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
)

func exists(pattern string) bool { return len(must(fs.Glob(os.DirFS(root), path.Clean(pattern)))) > 0 }

func TestLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, link := range p.links {
			file, anchor, _ := strings.Cut(link, "#")
			target := path.Join(path.Dir(p.name), file)
			if file == "" {
				target = p.name
			}
			switch {
			case strings.HasPrefix(link, "https://"): // the tests stay off the network
			case !exists(target):
				t.Errorf("%s: there is no such file", link)
			case anchor != "" && !slices.Contains(readPage(target).anchors, anchor):
				t.Errorf("%s: there is no such heading", link)
			}
		}
	})
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	readme := readPage("README.md")
	eachPage(t, func(t *testing.T, p page) {
		if p.name != readme.name && !slices.Contains(readme.links, p.name) {
			t.Error("the README has no link to it")
		}
	})
}

var repositoryPath = regexp.MustCompile(`(?:^| )(?:\./)?((?:\.ci|cmd|docs|examples|internal|scripts|tests|view)/[\w./*-]+|testdata/(?:corpus|release|scenarios)[\w./*-]*)`)

func TestPathsExist(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		for _, code := range p.code() {
			for _, match := range repositoryPath.FindAllStringSubmatch(code, -1) {
				if !exists(strings.TrimSuffix(match[1], "...")) {
					t.Errorf("%s: there is no %s", code, match[1])
				}
			}
		}
	})
}

// program matches the ways in which the manual starts starstep, or a game's own program.
const program = `(?:^|\$ |\| |run: |  )(?:GOARCH=\w+ )?(?:starstep|\./tempest|go run (?:-exec \S+ )?\.(?:/cmd/starstep)?) `

var (
	commandLine = regexp.MustCompile(program + `([^|>#&]+)`)
	flag        = regexp.MustCompile(`--[a-z][a-z-]*`)
	subcommand  = regexp.MustCompile(`(?m)^  ([a-z]+)  `)
	// The placeholders whose values are checked as flags are parsed.
	placeholders = map[string]string{"N": "1", "X": "1", "STEP": "1", "TIME": "1s", "KIND": "auto", "COMMAND": "run"}
)

// help returns the help for a command line, or the error in its subcommand or flags.
func help(t *testing.T, args ...string) (text string, ok bool) {
	var out bytes.Buffer
	status := cli.Program{}.Run(t.Context(), append(slices.Clip(args), "--help"), nil, &out, &out)
	return out.String(), status == 0
}

// allHelp returns the help of a command and of all below it.
func allHelp(t *testing.T, args ...string) string {
	text, _ := help(t, args...)
	_, below, _ := strings.Cut(text, "Available Commands:")
	for _, match := range subcommand.FindAllStringSubmatch(below, -1) {
		text += allHelp(t, append(args, match[1])...)
	}
	return text
}

func checkCommandLines(t *testing.T, code string) {
	for _, match := range commandLine.FindAllStringSubmatch(code, -1) {
		args := strings.Fields(match[1])
		for i, arg := range args {
			if value, ok := placeholders[arg]; ok {
				args[i] = value
			}
		}
		text, ok := help(t, args...)
		if !ok {
			t.Errorf("%s: %s", code, text)
		} else if len(args) > 1 && args[1][0] != '-' && strings.Contains(text, "starstep "+args[0]+" [command]") {
			t.Errorf("%s: there is no subcommand %s", code, args[1])
		}
	}
}

func TestTheProgramAcceptsEveryCommandLine(t *testing.T) {
	everything := allHelp(t)
	flags := flag.FindAllString(everything, -1)
	eachPage(t, func(t *testing.T, p page) {
		for _, code := range p.code() {
			if code != "go run . solo" { // the example without a galaxy
				checkCommandLines(t, code)
			}
			if name := flag.FindString(code); strings.HasPrefix(code, "--") && !slices.Contains(flags, name) {
				t.Errorf("no command has the flag %s", name)
			}
		}
	})
	for line := range strings.Lines(everything) {
		if strings.HasPrefix(line, "  starstep ") && !strings.Contains(line, "[") && !strings.Contains(line, "completion") {
			checkCommandLines(t, line)
		}
	}
}

func TestScenariosAndEntriesLoad(t *testing.T) {
	config := galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}}
	duel := must(config.New(galaxy.Rules, must(config.Load("duel", galaxy.Overrides{}))))
	eachPage(t, func(t *testing.T, p page) {
		for _, b := range p.blocks {
			if b.language == "toml" {
				if _, err := config.Resolve("a block", []byte(b.text), galaxy.Overrides{}); err != nil {
					t.Error(err)
				}
			}
			for line := range strings.Lines(b.text) {
				if b.language == "json" && strings.HasPrefix(line, `{"step":`) {
					if _, _, err := duel.ParseLine([]byte(line)); err != nil {
						t.Errorf("%s%v", line, err)
					}
				}
			}
		}
	})
}
