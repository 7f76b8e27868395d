package link

import (
	"encoding/base32"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"
)

// ErrBadWord is the cause of every failure to read an invite or a relay's word.
var ErrBadWord = errors.New("unreadable")

// The kinds of word.
const (
	InviteKind = "starstep" // lets a player into a match
	RelayKind  = "relay"    // lets a host open matches on a relay
)

const maxWord = 4096 // bytes of text

// Letters and digits alone, so that no shell or chat program changes a word.
var wordCoding = base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)

// EncodeWord packs payload and a checksum into one pasteable word that starts
// with kind, which must be in lower case.
func EncodeWord(kind string, payload []byte) string {
	summed := binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(payload))
	return kind + "-" + wordCoding.EncodeToString(append(summed, payload...))
}

// DecodeWord unpacks a word. It forgives what pasting does to one: line
// breaks, invisible characters, a change of case and punctuation around it.
func DecodeWord(kind, text string) ([]byte, error) {
	if len(text) > maxWord {
		return nil, fmt.Errorf("%w: it is longer than %d characters", ErrBadWord, maxWord)
	}
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) })
	body, ok := strings.CutPrefix(text, kind+"-")
	if !ok {
		return nil, fmt.Errorf("%w: it should start with %q", ErrBadWord, kind+"-")
	}
	summed, err := wordCoding.DecodeString(body)
	if err != nil || len(summed) < crc32.Size || binary.LittleEndian.Uint32(summed) != crc32.ChecksumIEEE(summed[crc32.Size:]) {
		return nil, fmt.Errorf("%w: it is cut short or mistyped; copy it again, whole", ErrBadWord)
	}
	return summed[crc32.Size:], nil
}
