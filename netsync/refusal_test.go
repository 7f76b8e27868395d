package netsync

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/link"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

func wantError(t *testing.T, err, kind error, words ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("got %v, want %v", err, kind)
		return
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("%q does not say %q", err, word)
		}
	}
}

// enter joins and, since some causes show only on loading, waits for the end.
func (t *table) enter(def lockstep.Definition, name, invite string, opts JoinOptions) error {
	t.Helper()
	p, err := t.try(def, name, invite, opts)
	if err != nil {
		return err
	}
	t.within(10*time.Second, name+" to give up", func() bool { return isClosed(p.Done()) })
	return p.Err()
}

func TestRefusalsNameTheirCause(t *testing.T) {
	play(t, 1, func(t *table) {
		t.ballast = 1
		players := t.gather(2, HostOptions{LastStep: 400})
		spectate := JoinOptions{Spectate: true}

		forged, err := parseInvite(t.invite)
		t.must(err)
		forged.secret[0] ^= 1
		wantError(t.T, t.enter(diaryGame, "forger", forged.String(), spectate), ErrRefused, "invite")
		wantError(t.T, t.enter(diaryGame, "late", t.invite, JoinOptions{}), ErrRefused, "seat")

		other := diaryGame
		other.Name = "chess"
		wantError(t.T, t.enter(other, "chess", t.invite, spectate), lockstep.ErrOtherGame, "chess", "diary")
		older := diaryGame
		older.Rules = 0
		wantError(t.T, t.enter(older, "older", t.invite, spectate), lockstep.ErrOtherRules, "rules 0", "rules 1")

		spectate.MaxSnapshot = 5000
		wantError(t.T, t.enter(diaryGame, "small", t.invite, spectate), ErrTooLarge, "5000")
		wantError(t.T, players[1].Send(make([]byte, lockstep.MaxCommandSize+1)), ErrTooLarge)

		t.endAlike(players...)
		wantError(t.T, t.enter(diaryGame, "too late", t.invite, JoinOptions{}), ErrUnreachable, "no answer")
	})
}

func TestAStrangerIsNotHeardAndIsPutOut(t *testing.T) {
	play(t, 1, func(t *table) {
		t.host(2, HostOptions{})
		inv, err := parseInvite(t.invite)
		t.must(err)
		stranger, err := link.Listen(t.Context(), link.Config{Socket: t.net.Socket()})
		t.must(err)
		defer stranger.Close()
		// With the secret, a peer of another version is told the host's.
		knock := func(withSecret bool) ([]byte, error) {
			conn, err := stranger.Dial(t.Context(), inv.host)
			t.must(err)
			if withSecret {
				t.must(showSecret(t.Context(), conn, inv.secret))
			}
			conn.Send([]byte{protocol.Version + 1, 0})
			ctx, cancel := context.WithTimeout(t.Context(), 15*time.Second)
			defer cancel()
			return conn.Receive(ctx)
		}
		if got, err := knock(true); err != nil || got[0] != protocol.Version {
			t.Errorf("with the secret: %x, %v", got, err)
		}
		if got, err := knock(false); err == nil || errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("without it: %x, %v", got, err)
		}
	})
}

func TestAHostOfAnotherProtocolIsNamed(t *testing.T) {
	play(t, 1, func(t *table) {
		later, err := link.Listen(t.Context(), link.Config{Socket: t.net.Socket()})
		t.must(err)
		defer later.Close()
		host := &Match{secret: newSecret()}
		go func() {
			if conn, err := later.Accept(t.Context()); err == nil && host.checkSecret(t.Context(), conn) {
				conn.Send([]byte{protocol.Version + 1})
			}
		}()
		err = t.enter(diaryGame, "ann", invite{host.secret, later.Contact()}.String(), JoinOptions{})
		wantError(t.T, err, ErrOtherProtocol, fmt.Sprint(protocol.Version), fmt.Sprint(protocol.Version+1))
	})
}

func TestJoinStopsWithItsContext(t *testing.T) {
	play(t, 1, func(t *table) {
		t.host(2, HostOptions{}).kill()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		began := time.Now()
		_, err := Join(ctx, diaryGame, t.invite, JoinOptions{Options: Options{Dir: t.dir, Socket: t.net.Socket()}})
		if wantError(t.T, err, context.DeadlineExceeded); time.Since(began) > 2*time.Second {
			t.Errorf("it took %v", time.Since(began))
		}
	})
}

func TestBadOptions(t *testing.T) {
	for word, opts := range map[string]HostOptions{
		"speed":    {Speed: math.NaN()},
		"1000":     {Speed: 1001},
		"seats":    {Players: 3},
		"name":     {Options: Options{Name: strings.Repeat("x", 65)}},
		"Snapshot": {Options: Options{MaxSnapshot: -1}},
		"relay":    {Relay: "nonsense"},
		"99999":    {Advertise: "127.0.0.1:99999"},
	} {
		opts.Dir, opts.Listen = t.TempDir(), "127.0.0.1:0"
		_, err := Host(t.Context(), diaryGame, diaryGame.Identity([]byte{2, 0}), opts)
		wantError(t, err, ErrInvalid, word)
	}
}

func TestADamagedKeyIsNamedAndKept(t *testing.T) {
	dir := t.TempDir()
	k, err := openKeyring(dir, secret{}, "../ann")
	if err == nil {
		err = errors.Join(k.close(), os.WriteFile(k.path, []byte("{"), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	if _, err = openKeyring(dir, secret{}, "../ann"); err == nil || !strings.Contains(err.Error(), k.path) {
		t.Errorf("got %v", err)
	}
}

var anInvite = invite{secret{1, 2, 3}, link.Contact{ID: link.ID{4, 5}}}

func TestInvitesSurvivePastingAndNotDamage(t *testing.T) {
	word := anInvite.String()
	for _, pasted := range []string{word, " " + word + "\r\n", `"` + strings.ToUpper(word) + `".`, "\ufeff" + word[:20] + "\n" + word[20:]} {
		if got, err := parseInvite(pasted); err != nil || got.String() != word {
			t.Errorf("%q: %v", pasted, err)
		}
	}
	for i := range len(word) - 1 {
		for _, damaged := range []string{word[:i], word[:i] + word[i+1:], word[:i] + "0" + word[i+1:]} {
			_, err := parseInvite(damaged)
			wantError(t, err, ErrBadInvite)
		}
	}
	_, err := parseInvite(link.EncodeWord(link.InviteKind, []byte{2}))
	wantError(t, err, ErrBadInvite, "format 2", "format 1")
}

func FuzzInvite(f *testing.F) {
	f.Add(anInvite.host.Append(append([]byte{inviteFormat}, anInvite.secret[:]...)))
	f.Add([]byte{inviteFormat})
	f.Fuzz(func(t *testing.T, payload []byte) {
		got, err := parseInvite(link.EncodeWord(link.InviteKind, payload))
		if err != nil {
			wantError(t, err, ErrBadInvite)
		} else if again, err := parseInvite(got.String()); err != nil || again.secret != got.secret || !again.host.Equal(got.host) {
			t.Errorf("%v came back as %v, %v", got, again, err)
		}
	})
}

func packed(t testing.TB, snapshot []byte) []byte {
	var b bytes.Buffer
	if err := packSnapshot(&b, snapshot); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

// Every release reads the size, and then a zstd frame.
func TestASnapshotStreamKeepsItsForm(t *testing.T) {
	if stream := packed(t, []byte("ships")); !bytes.HasPrefix(stream, []byte("\x05\x00\x00\x00\x00\x00\x00\x00\x28\xb5\x2f\xfd")) {
		t.Errorf("the stream is %x", stream)
	}
}

func TestASnapshotIsHeldToItsDeclaredSize(t *testing.T) {
	snapshot := bytes.Repeat([]byte("ships"), 500_000)
	stream := packed(t, snapshot)
	unpack := func(stream []byte) ([]byte, error) {
		return unpackSnapshot(bytes.NewReader(stream), int64(len(snapshot)), func(int64, int64) {})
	}
	if got, err := unpack(stream); err != nil || !bytes.Equal(got, snapshot) || len(stream) > len(snapshot)/100 {
		t.Errorf("%d bytes came back from %d: %v", len(got), len(stream), err)
	}
	if _, err := unpack(stream[:len(stream)-1]); err == nil {
		t.Error("a cut stream passed")
	}
	for _, declared := range []uint64{10, uint64(len(snapshot)) + 1, math.MaxUint64} {
		binary.LittleEndian.PutUint64(stream, declared)
		_, err := unpack(stream)
		wantError(t, err, ErrTooLarge)
	}
}

func FuzzSnapshot(f *testing.F) {
	f.Add(packed(f, nil))
	f.Add(packed(f, bytes.Repeat([]byte("ships"), 100)))
	f.Fuzz(func(t *testing.T, stream []byte) {
		got, err := unpackSnapshot(bytes.NewReader(stream), 1<<16, func(int64, int64) {})
		if err == nil && (len(got) > 1<<16 || uint64(len(got)) != binary.LittleEndian.Uint64(stream)) {
			t.Errorf("unpacked %d bytes", len(got))
		}
	})
}
