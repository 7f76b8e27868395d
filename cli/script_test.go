package cli_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/starstep-engine/starstep/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"starstep": cli.Program{}.Main,
		"stalling": stallingGame.Main,
		"mygame":   cli.Program{Name: "mygame"}.Main,
	})
}

// TestScripts runs the files in testdata/script. Beside testscript's own commands they have:
//
//	status N COMMAND...   run a command, which must exit with status N
//	keep NAME REGEXP      set $NAME to what the first group matches in the last stdout
//	cut FILE N            drop the file's last N bytes, or with -N keep only its first N
//	damage FILE N         change the byte that is N from the file's end
//	windows FILE UTF      save the file again as Windows tools do, in utf-8 or utf-16
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": exitStatus,
			"keep": func(ts *testscript.TestScript, _ bool, args []string) {
				match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
				if match == nil {
					ts.Fatalf("stdout has no match for %s", args[1])
				}
				ts.Setenv(args[0], match[1])
			},
			"cut": editFile(func(b []byte, arg string) ([]byte, error) {
				n, err := strconv.Atoi(arg)
				if n < 0 {
					return b[:-n], err
				}
				return b[:len(b)-n], err
			}),
			"damage": editFile(func(b []byte, arg string) ([]byte, error) {
				n, err := strconv.Atoi(arg)
				b[len(b)-n] ^= 1
				return b, err
			}),
			"windows": editFile(func(b []byte, utf string) ([]byte, error) {
				encoding := unicode.UTF8BOM
				if utf == "utf-16" {
					encoding = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
				}
				return encoding.NewEncoder().Bytes([]byte(strings.ReplaceAll(string(b), "\n", "\r\n")))
			}),
		},
	})
}

func exitStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}

func editFile(edit func(b []byte, arg string) ([]byte, error)) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		b, err := edit([]byte(ts.ReadFile(args[0])), args[1])
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), b, 0o666))
	}
}
