package view

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
)

// The files that a start screen offers.

const (
	scenarioSuffix = ".toml"
	replaySuffix   = ".replay"
)

type replayFile struct {
	Name  string    `json:"name"`
	Saved time.Time `json:"saved"`
	Bytes int64     `json:"bytes"`
}

// replayFacts take a reading of the whole file, so the page asks for them one by one.
type replayFacts struct {
	Steps   int64    `json:"steps"`
	Players []string `json:"players"` // at its first step
}

// filesIn lists the files with a suffix. A folder that doesn't exist has none.
func filesIn(dir, suffix string) (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil && info.Mode().IsRegular() && strings.HasSuffix(info.Name(), suffix) {
			files = append(files, info)
		}
	}
	return files, err
}

// findFile returns the path of one of the files that [filesIn] lists.
func findFile(dir, suffix, name string) (string, error) {
	files, err := filesIn(dir, suffix)
	if err == nil && !slices.ContainsFunc(files, func(f fs.FileInfo) bool { return f.Name() == name }) {
		err = fmt.Errorf("there is no file %q in %s", name, dir)
	}
	return filepath.Join(dir, name), err
}

// listReplays puts the newest first.
func listReplays(dir string) ([]replayFile, error) {
	files, err := filesIn(dir, replaySuffix)
	list := []replayFile{}
	for _, f := range files {
		list = append(list, replayFile{f.Name(), f.ModTime(), f.Size()})
	}
	slices.SortStableFunc(list, func(a, b replayFile) int { return b.Saved.Compare(a.Saved) })
	return list, err
}

func (s *StartScreen) describeReplay(r *http.Request) (any, error) {
	path, err := findFile(s.launcher.ReplayDir, replaySuffix, r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	replay, err := replays.Open(path)
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), path+": "))
	}
	defer replay.Close()
	facts := replayFacts{Steps: replay.Info().Last, Players: []string{}}
	for step, err := range replay.Steps() {
		for _, e := range step.Entries {
			if e.Kind == lockstep.Join {
				facts.Players = append(facts.Players, clip(string(e.Data), maxName))
			}
		}
		return facts, err
	}
	return facts, nil
}

func (s *StartScreen) deleteReplay(r *http.Request) (any, error) {
	path, err := findFile(s.launcher.ReplayDir, replaySuffix, r.PathValue("name"))
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case err != nil:
		return nil, err
	case s.current != nil:
		return nil, errors.New("leave the match first: it may be using that file")
	}
	return nil, os.Remove(path)
}
