package planet_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
)

// The released replays catch only a change that they happen to reach. This catches any.
func TestRules1AreSealed(t *testing.T) {
	const want = "871cfab1149461622d4fa1410ee7579c298d481aa553524fd699c33c8e3d13cf"
	sealed, digest := os.DirFS("internal/rules1"), sha256.New()
	err := fs.WalkDir(sealed, ".", func(path string, _ fs.DirEntry, err error) error {
		if source := strings.HasSuffix(path, ".go") || strings.HasSuffix(path, ".s"); err != nil || !source || strings.HasSuffix(path, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(sealed, path)
		digest.Write(text)
		return err
	})
	if got := fmt.Sprintf("%x", digest.Sum(nil)); err != nil || got != want {
		t.Errorf("internal/rules1 has changed: its digest is %s (%v). Change the newest rules instead.", got, err)
	}
}
