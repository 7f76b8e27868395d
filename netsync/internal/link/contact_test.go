package link

import (
	"bytes"
	"net/netip"
	"reflect"
	"strings"
	"testing"
)

func sampleContact() Contact {
	addrs := []netip.AddrPort{netip.MustParseAddrPort("192.0.2.1:7"), netip.MustParseAddrPort("[2001:db8::1]:65535")}
	return Contact{ID{1}, addrs, &pass{Contact{ID: ID{2}, Addrs: addrs[:1]}, ticket{3}}}
}

func TestAContactIsReadWholeOrNotAtAll(t *testing.T) {
	want := sampleContact()
	whole := want.Append(nil)
	if got, rest, err := ReadContact(append(whole, "rest"...)); err != nil || string(rest) != "rest" || !reflect.DeepEqual(got, want) {
		t.Errorf("read %v and %q: %v", got, rest, err)
	}
	for n := range whole {
		if _, _, err := ReadContact(whole[:n]); err == nil {
			t.Errorf("the first %d of %d bytes passed for a contact", n, len(whole))
		}
	}
}

func TestAWordSurvivesPasting(t *testing.T) {
	payload := sampleContact().Append(nil)
	word := EncodeWord("relay", payload)
	for _, pasted := range []string{
		word, word + "\r\n", "\ufeff" + word, "“" + word + "”.", "`" + word + "`", "<" + word + ">",
		strings.ToUpper(word), word[:30] + "\n  " + word[30:], word[:30] + "\u200b" + word[30:],
	} {
		if got, err := DecodeWord("relay", pasted); err != nil || !bytes.Equal(got, payload) {
			t.Errorf("%q: %v", pasted, err)
		}
	}
	for text, want := range map[string]string{
		"":                                `start with "relay-"`,
		EncodeWord("invite", payload):     `start with "relay-"`,
		word[:len(word)-3]:                "cut short",
		word[:20] + "0" + word[21:]:       "mistyped",
		word[:20] + word[28:] + word[:8]:  "mistyped",
		word + strings.Repeat("a", 1<<20): "longer than",
	} {
		_, err := DecodeWord("relay", text)
		wantError(t, err, ErrBadWord, want)
	}
}

func FuzzContact(f *testing.F) {
	f.Add(sampleContact().Append(nil))
	f.Add(Contact{}.Append(nil))
	f.Fuzz(func(t *testing.T, b []byte) {
		c, _, err := ReadContact(b)
		if err != nil {
			return
		}
		if again, rest, err := ReadContact(c.Append(nil)); err != nil || len(rest) > 0 || !reflect.DeepEqual(again, c) {
			t.Errorf("%v came back as %v: %v", c, again, err)
		}
	})
}

func FuzzWord(f *testing.F) {
	f.Add(relayWord(sampleContact(), make([]byte, secretSize)))
	f.Add("relay-")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := newPass(text); err != nil {
			wantError(t, err, ErrBadWord)
		}
	})
}

func FuzzPackets(f *testing.F) {
	f.Add(probe{pong, ID{1}, [8]byte{2}, netip.MustParseAddrPort("192.0.2.1:7")}.encode())
	f.Add(envelope(forward, ID{1}, []byte("packet")))
	f.Fuzz(func(t *testing.T, b []byte) {
		if p, ok := decodeProbe(b); ok && !bytes.Equal(p.encode(), b) {
			t.Errorf("the probe %x came back as %x", b, p.encode())
		}
		if kind, peer, body := openEnvelope(b); kind != 0 && !bytes.Equal(envelope(kind, peer, body), b) {
			t.Errorf("the envelope %x came back changed", b)
		}
	})
}
