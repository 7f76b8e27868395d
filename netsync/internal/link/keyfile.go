package link

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// KeepKey returns the key in the file at path. If there is none, or renew is
// set, it puts a new one there.
func KeepKey(path string, renew bool) (ed25519.PrivateKey, error) {
	seed, err := os.ReadFile(path)
	switch {
	case renew || errors.Is(err, fs.ErrNotExist):
		key := NewKey()
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			err = atomic.WriteFile(path, bytes.NewReader(key.Seed())) // a new file is for its owner alone
		}
		if err != nil {
			return nil, fmt.Errorf("saving a key: %w", err)
		}
		return key, nil
	case err != nil:
		return nil, fmt.Errorf("reading a key: %w", err)
	case len(seed) != ed25519.SeedSize:
		return nil, fmt.Errorf("%s is not a key: remove it to get a new one", path)
	}
	return ed25519.NewKeyFromSeed(seed), nil
}
