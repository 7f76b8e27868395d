package cli

import (
	"fmt"
	"os"
	"time"
)

// startRecording makes the file for a match's replay: the one that the user named, or else a new one
// in the replay folder.
func (a *app) startRecording(path string, inputs ...string) (*os.File, error) {
	if path != "" {
		return a.create(path, inputs...)
	}
	if err := os.MkdirAll(a.replayDir(), 0o700); err != nil {
		return nil, fmt.Errorf("making the folder for replays: %w", err)
	}
	return os.CreateTemp(a.replayDir(), time.Now().Format("2006-01-02-150405")+"-*.replay")
}

// endRecording closes the file, once its match is closed. A match that never began leaves none.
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
