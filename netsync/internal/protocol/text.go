package protocol

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Clean returns text as one printable line of at most limit bytes. What could drive a terminal or
// reorder a line becomes U+FFFD, and other white space a plain space.
func Clean(text string, limit int) string {
	var line strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			r = ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			r = utf8.RuneError
		}
		if line.Len()+utf8.RuneLen(r) > limit {
			break
		}
		line.WriteRune(r)
	}
	return strings.TrimSpace(line.String())
}
