package document

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Path leads from the root to a node, by keys (string) and places in arrays (int, from 0).
type Path []any

// String writes the path as people count: the class of the first fleet is fleet[1].class.
func (p Path) String() string {
	var text strings.Builder
	for _, part := range p {
		key, ok := part.(string)
		if !ok {
			fmt.Fprintf(&text, "[%d]", part.(int)+1)
			continue
		}
		if text.Len() > 0 {
			text.WriteByte('.')
		}
		if key == "" || len(key) > 80 || strings.ContainsFunc(key, needsQuotes) {
			key = Show(key)
		}
		text.WriteString(key)
	}
	return text.String()
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-'
}

// Line returns the line of a TOML text that comes nearest to defining p, or 0 if none is near.
func (p Path) Line(text []byte) int {
	var (
		parser         unstable.Parser
		table          Path
		nearest        unstable.Range
		nearestMatches int
	)
	lengths := map[string]int{} // of the arrays of tables so far
	parser.Reset(text)
	for parser.NextExpression() {
		expression := parser.Expression()
		var here Path
		if expression.Kind == unstable.KeyValue {
			here = slices.Clone(table)
		}
		var place unstable.Range
		for key := expression.Key(); key.Next(); {
			place = key.Node().Raw
			here = append(here, string(key.Node().Data))
			if expression.Kind == unstable.KeyValue { // its dotted key can't lead into an array
				continue
			}
			if expression.Kind == unstable.ArrayTable && key.IsLast() {
				lengths[here.String()]++
			}
			if n := lengths[here.String()]; n > 0 {
				here = append(here, n-1)
			}
		}
		if expression.Kind != unstable.KeyValue {
			table = here
		}
		if matches := p.shared(here); matches > nearestMatches {
			nearest, nearestMatches = place, matches
		}
	}
	if nearestMatches == 0 {
		return 0
	}
	return parser.Shape(nearest).Start.Line
}

func (p Path) shared(q Path) int {
	n := 0
	for n < len(p) && n < len(q) && p[n] == q[n] {
		n++
	}
	return n
}
