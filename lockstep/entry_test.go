package lockstep_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/starstep-engine/starstep/lockstep"
)

// These bytes are part of the replay format.
const encoded = "\x03" + "\x02\x01\x03Ada" + "\x01\xc8\x01\x02go" + "\x03\x00\x00"

func TestEntriesHaveAFixedEncoding(t *testing.T) {
	want := []lockstep.Entry{
		{Kind: lockstep.Join, Seat: 1, Data: []byte("Ada")},
		{Kind: lockstep.Command, Seat: 200, Data: []byte("go")},
		{Kind: lockstep.Leave},
	}
	if got := string(lockstep.AppendEntries(nil, want)); got != encoded {
		t.Errorf("encoded as %q", got)
	}
	got, rest, err := lockstep.DecodeEntries([]byte(encoded + "rest"))
	if diff := cmp.Diff(want, got); diff != "" || string(rest) != "rest" || err != nil {
		t.Errorf("rest %q, error %v, entries:\n%s", rest, err, diff)
	}
}

func TestMalformedEntriesAreRefused(t *testing.T) {
	tooLong := lockstep.AppendEntries(nil, []lockstep.Entry{{Kind: lockstep.Command, Data: make([]byte, lockstep.MaxCommandSize+1)}})
	bad := []string{"\x01\x09\x00\x00", "\x01\x01\xff\x01\x00", "\xff\xff\xff\xff\x0f", string(tooLong)}
	for cut := range len(encoded) {
		bad = append(bad, encoded[:cut])
	}
	for _, b := range bad {
		if _, _, err := lockstep.DecodeEntries([]byte(b)); !errors.Is(err, lockstep.ErrBadEntries) {
			t.Errorf("%.20q gave the error %v", b, err)
		}
	}
}

func FuzzDecodeEntries(f *testing.F) {
	f.Add([]byte(encoded))
	f.Fuzz(func(t *testing.T, b []byte) {
		entries, _, err := lockstep.DecodeEntries(b)
		if err != nil {
			return
		}
		again, rest, err := lockstep.DecodeEntries(lockstep.AppendEntries(nil, entries))
		if err != nil || len(rest) > 0 || !cmp.Equal(entries, again) {
			t.Errorf("%v came back as %v, error %v", entries, again, err)
		}
	})
}
