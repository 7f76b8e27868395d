package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// create makes a file that the user named. One that exists is overwritten only with --force, and
// never if it is one of the command's inputs.
func (a *app) create(path string, inputs ...string) (*os.File, error) {
	if output, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, output) {
				return nil, fmt.Errorf("%s is an input of this command: name another file to write", path)
			}
		}
	}
	flags := os.O_WRONLY | os.O_CREATE | os.O_EXCL
	if a.force {
		flags = os.O_WRONLY | os.O_CREATE | os.O_TRUNC
	}
	f, err := os.OpenFile(path, flags, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists: name another file, or overwrite it with --force", path)
	}
	return f, err
}

// stateDir is where the program keeps keys, rosters and desync reports.
func (a *app) stateDir() string { return filepath.Join(xdg.StateHome, a.Name) }

// replayDir is where a match is recorded without --record.
func (a *app) replayDir() string { return filepath.Join(xdg.DataHome, a.Name, "replays") }

// scenarioDir has the scenario files that the start screen offers.
func (a *app) scenarioDir() string { return filepath.Join(xdg.DataHome, a.Name, "scenarios") }
