package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/starstep-engine/starstep/internal/link"
)

// saveWord writes an invite or a relay's word to --invite-file, if that was given. A new file is
// for its owner's eyes alone. Without --force, only an earlier word of the same kind is overwritten.
func (a *app) saveWord(path, word string) error {
	if path == "" {
		return nil
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !a.force {
		kind, _, _ := strings.Cut(word, "-")
		old, _ := os.ReadFile(path) // what can't be read is no word
		if _, err := link.DecodeWord(kind, string(old)); err != nil {
			return fmt.Errorf("%s exists: name another file, or overwrite it with --force", path)
		}
	}
	return os.WriteFile(path, []byte(word+"\n"), 0o600)
}
