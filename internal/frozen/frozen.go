// Package frozen holds the present code to the records of releases, in testdata/release-*. It is for
// tests. docs/compatibility.md lists the records.
package frozen

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Records returns the files of every release that match a pattern. There must be one.
func Records(t testing.TB, pattern string) []string {
	t.Helper()
	root, err := os.Getwd()
	for ; err == nil && root != filepath.Dir(root); root = filepath.Dir(root) {
		if files, _ := filepath.Glob(filepath.Join(root, "testdata", "release-*", pattern)); len(files) > 0 {
			return files
		}
	}
	t.Fatalf("no release has a record named %s: see scripts/freeze", pattern)
	return nil
}

// Keep fails the test unless facts has every line of each release's record of that name. When
// scripts/freeze runs the test, it writes the record instead.
func Keep(t testing.TB, name string, facts []string) {
	t.Helper()
	if dir := os.Getenv("STARSTEP_FREEZE_INTO"); dir != "" {
		slices.Sort(facts)
		if err := create(filepath.Join(dir, name), strings.Join(slices.Compact(facts), "\n")+"\n"); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, path := range Records(t, name) {
		record, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for fact := range strings.Lines(string(record)) {
			if fact = strings.TrimSpace(fact); !slices.Contains(facts, fact) {
				t.Errorf("%s promises this, and it no longer holds:\n%s", path, fact)
			}
		}
	}
}

func create(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
