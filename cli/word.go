package cli

import (
	"fmt"
	"os"
	"path/filepath"
)

// saveWord writes an invite or a relay's word to --invite-file, if that was given. A new file is
// for its owner's eyes alone.
func (a *app) saveWord(path, word string, sameKind func(string) bool) error {
	if err := a.checkWordFile(path, sameKind); err != nil || path == "" {
		return err
	}
	return os.WriteFile(path, []byte(word+"\n"), 0o600)
}

// checkWordFile says why a word could not be saved. Without --force, only an earlier
// word of the same kind is overwritten.
func (a *app) checkWordFile(path string, sameKind func(string) bool) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		_, err = os.Stat(filepath.Dir(path))
		return err
	case info.Mode().IsRegular() && info.Size() > 0 && !a.force:
		old, _ := os.ReadFile(path) // what can't be read is no word
		if !sameKind(string(old)) {
			return fmt.Errorf("%s exists: name another file, or overwrite it with --force", path)
		}
	}
	return nil
}
