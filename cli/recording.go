package cli

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/replays"
)

// seekBudgetFlag adds --seek-budget. It keeps *p in bytes an hour, and negative for no snapshots.
func seekBudgetFlag(cmd *cobra.Command, p *int64) {
	const megabyte, most = 1_000_000, 1_000_000
	*p = replays.DefaultSeekBudget
	usage := fmt.Sprintf("keep the replay's seek snapshots within `MB` for each hour of game time (default: %d)", *p/megabyte)
	cmd.Flags().Func("seek-budget", usage, func(s string) error {
		n, err := strconv.ParseFloat(s, 64)
		if err != nil || !(n >= 0 && n <= most) {
			return fmt.Errorf("it must be a number of megabytes from 0 to %d", most)
		}
		*p = cmp.Or(int64(n*megabyte), -1)
		return nil
	})
}

// startRecording makes the file for a match's replay: the one that the user named, or else a new one
// in the replay folder. Call end once the match is closed.
func (a *app) startRecording(path string, inputs ...string) (file *os.File, end func(), err error) {
	if path != "" {
		file, err = a.create(path, inputs...)
	} else if err = os.MkdirAll(a.replayDir(), 0o700); err == nil {
		file, err = os.CreateTemp(a.replayDir(), time.Now().Format("2006-01-02-150405")+"-*.replay")
	} else {
		err = fmt.Errorf("making the folder for replays: %w", err)
	}
	if err != nil {
		return nil, nil, err
	}
	return file, a.cleanups.add(func() { a.endRecording(file) }), nil
}

// endRecording closes the file. A match that never began leaves none.
func (a *app) endRecording(file *os.File) {
	info, statErr := file.Stat()
	switch err := file.Close(); {
	case err != nil:
		a.notef("The replay may be incomplete: %v", err)
	case statErr == nil && info.Mode().IsRegular() && info.Size() == 0:
		_ = os.Remove(file.Name()) // an empty file does no harm
	default:
		a.notef("The replay is %s", file.Name())
	}
}
