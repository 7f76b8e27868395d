// Package typed deals with text as people type it: names that are nearly right, characters that look like
// others, and TOML that is out of all proportion.
package typed

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Hint ends a message about an unknown name with the one that was probably meant. It is empty if none is near.
func Hint(got string, names []string) string {
	folded := fold(got)
	length := utf8.RuneCountInString(folded)
	// Two edits allow for swapped letters. A name that has nothing in common with the text is never near.
	best, within := "", min(max(2, length/3), max(length-1, 0))
	for _, name := range names {
		other := fold(name)
		if gap := utf8.RuneCountInString(other) - length; max(gap, -gap) > within {
			continue
		}
		if edits := levenshtein.ComputeDistance(folded, other); edits <= within {
			best, within = name, edits-1
		}
	}
	switch {
	case best == "":
		return ""
	case composed(best) == composed(got): // the two would look alike
		return fmt.Sprintf("; did you mean %+q?", best)
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// Spellings finds a name however its accents are encoded: composed with their letters, or combining.
// It holds each name under its composed form, or "" for a form that two names have.
type Spellings map[string]string

// Define adds a name.
func (s Spellings) Define(name string) {
	form := composed(name)
	if other, taken := s[form]; taken && other != name {
		name = ""
	}
	s[form] = name
}

// Of returns the one name that a text stands for, or else the text.
func (s Spellings) Of(text string) string {
	if name := s[composed(text)]; name != "" {
		return name
	}
	return text
}

//determinism:allow norm only reads its tables
func composed(text string) string { return norm.NFC.String(text) }

//determinism:allow as above
func fold(text string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(text))) }
