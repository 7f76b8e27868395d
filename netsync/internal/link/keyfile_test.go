package link

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestANewKeyReplacesItsFileWhole(t *testing.T) {
	dir := t.TempDir()
	path, witness := filepath.Join(dir, "state", "relay.key"), filepath.Join(dir, "witness")
	keep := func(renew bool) []byte {
		key, err := KeepKey(path, renew)
		if err != nil {
			t.Fatal(err)
		}
		return key.Seed()
	}
	first := keep(false)
	if err := os.Link(path, witness); err != nil {
		t.Fatal(err)
	}
	if second := keep(true); bytes.Equal(second, first) || !bytes.Equal(keep(false), second) {
		t.Error("the new key was not kept")
	}
	// Had the old file been written over, a crash could have left it with neither key.
	if old, err := os.ReadFile(witness); err != nil || !bytes.Equal(old, first) {
		t.Errorf("the old file was changed in place: %v", err)
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the key is not for its owner alone: %v, %v", info, err)
	}
}
