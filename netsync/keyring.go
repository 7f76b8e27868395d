package netsync

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"

	"github.com/starstep-engine/starstep/netsync/internal/link"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

// keyring is what a peer keeps on disk to come back to a match: the key that owns its seat, and
// where the other members were last. There is one for each match and name.
type keyring struct {
	Name      string
	Seed      []byte // of the key
	Directory protocol.Directory

	path string
	lock *flock.Flock // held while the peer runs: two peers with one key would fight over a seat
}

var errNameInUse = errors.New("a running peer on this machine already has that name in this match")

// The names of peers that give none.
const (
	hostName   = protocol.HostName
	playerName = protocol.PlayerName
)

// openKeyring returns the keyring of a match and name, which is new if there was none. Without a
// name it takes the first default that is free, beginning with the host's if it hosted from here.
func openKeyring(dir string, s secret, name string) (*keyring, error) {
	if name != "" {
		return lockKeyring(dir, s, name)
	}
	if _, err := os.Stat(keyringStem(dir, s, hostName) + ".json"); err == nil {
		if k, err := lockKeyring(dir, s, hostName); !errors.Is(err, errNameInUse) {
			return k, err
		}
	}
	k, err := lockKeyring(dir, s, playerName)
	for n := 2; errors.Is(err, errNameInUse); n++ {
		k, err = lockKeyring(dir, s, fmt.Sprint(playerName, " ", n))
	}
	return k, err
}

// keyringStem uses a hash to keep the secret, and whatever is in the name, out of the path.
func keyringStem(dir string, s secret, name string) string {
	id := sha256.Sum256(append(s[:], name...))
	return filepath.Join(dir, "keys", fmt.Sprintf("%x", id[:12]))
}

func lockKeyring(dir string, s secret, name string) (*keyring, error) {
	stem := keyringStem(dir, s, name)
	if err := os.MkdirAll(filepath.Dir(stem), 0o700); err != nil {
		return nil, fmt.Errorf("making the folder for this peer's key: %w", err)
	}
	k := &keyring{Name: name, path: stem + ".json", lock: flock.New(stem + ".lock")}
	switch locked, err := k.lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("locking this peer's key: %w", err)
	case !locked:
		return nil, fmt.Errorf("%w: %q: %w; quit that one, or choose another name", ErrInvalid, name, errNameInUse)
	}
	if err := k.load(); err != nil {
		return nil, errors.Join(err, k.close())
	}
	return k, nil
}

func (k *keyring) load() error {
	text, err := os.ReadFile(k.path)
	if errors.Is(err, fs.ErrNotExist) {
		k.Seed = link.NewKey().Seed()
		return errors.Join(k.save(protocol.Directory{}), k.remember())
	}
	if err != nil {
		return fmt.Errorf("reading this peer's key: %w", err)
	}
	if json.Unmarshal(text, k) != nil || len(k.Seed) != ed25519.SeedSize {
		return fmt.Errorf("this peer's key in %s is damaged; delete the file to join as a newcomer", k.path)
	}
	return nil
}

func (k *keyring) save(directory protocol.Directory) error {
	text, err := json.Marshal(keyring{Name: k.Name, Seed: k.Seed, Directory: directory})
	if err == nil {
		err = atomic.WriteFile(k.path, bytes.NewReader(text)) // a new file is for its owner alone
	}
	if err != nil {
		return fmt.Errorf("saving this peer's key and the others' addresses: %w", err)
	}
	return nil
}

// historyPath is the file that lists every key of this machine, a line for each, for resumed matches.
func (k *keyring) historyPath() string { return filepath.Join(filepath.Dir(k.path), "history.jsonl") }

func (k *keyring) remember() error {
	file, err := os.OpenFile(k.historyPath(), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		former := protocol.FormerKey{Key: protocol.Key(link.IDOf(k.key())), Name: k.Name, Seed: k.Seed}
		err = errors.Join(json.NewEncoder(file).Encode(former), file.Close())
	}
	if err != nil {
		return fmt.Errorf("saving this peer's key: %w", err)
	}
	return nil
}

// formerKeys returns what can be read of the history. A seat whose key is lost goes by name.
func (k *keyring) formerKeys() (keys []protocol.FormerKey) {
	text, _ := os.ReadFile(k.historyPath())
	for line := range bytes.Lines(text) {
		if former := (protocol.FormerKey{}); json.Unmarshal(line, &former) == nil {
			keys = append(keys, former)
		}
	}
	return keys
}

func (k *keyring) key() ed25519.PrivateKey { return ed25519.NewKeyFromSeed(k.Seed) }

func (k *keyring) close() error { return k.lock.Close() }
