package typed

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/unicode/runenames"
)

// SyntaxError is a place where a text is not TOML, or is past a limit.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// InJSON corrects an error of package json that is about a stray character of the text.
func InJSON(text []byte, err error) error {
	if stop, ok := errors.AsType[*json.SyntaxError](err); ok && stop.Offset > 0 && stop.Offset <= int64(len(text)) {
		if cause, ok := stray(text[stop.Offset-1:]); ok {
			return errors.New(cause)
		}
	}
	return err
}

// stray names the character at which a parser stopped, if that is not ASCII. Parsers name only its first byte.
func stray(rest []byte) (cause string, ok bool) {
	r, size := utf8.DecodeRune(rest)
	return fmt.Sprintf("unexpected character %U (%s)", r, strings.ToLower(runenames.Name(r))), size > 1
}

// The decoder compares each key with all before it, so without these a small file could take it minutes.
const (
	maxDepth     = 32
	maxKeys      = 40_000 // different ones, in a text
	maxTableKeys = 10_000 // one for each planet
	maxItemKeys  = 256    // in the tables of one list
)

// CheckTOML returns a [SyntaxError] for a text that is past the limits, or has a stray character. It takes time
// in proportion to the text, and leaves other mistakes to the decoder.
func CheckTOML(text []byte) error {
	var c checker
	root := &outline{}
	table := root
	for c.Reset(text); c.err == nil && c.NextExpression(); {
		if e := c.Expression(); e.Kind == unstable.KeyValue {
			c.value(c.key(table, e), e.Value())
		} else if table = c.key(root, e); e.Kind == unstable.ArrayTable {
			table.inList = true
		}
	}
	if stop, ok := errors.AsType[*unstable.ParserError](c.Error()); ok && len(stop.Highlight) > 0 {
		c.at = c.Range(stop.Highlight)
		rest, escaped := bytes.CutPrefix(text[c.at.Offset:], []byte(`\`))
		if cause, ok := stray(rest); ok {
			if r, _ := utf8.DecodeRune(rest); escaped {
				cause += " after a backslash"
			} else if unicode.In(r, unicode.Letter, unicode.Mark) {
				cause += "; a name that has it needs quotes"
			}
			c.fail("%s", cause)
		}
	}
	return c.err
}

// outline is a key and those under it. The items of a list share one.
type outline struct {
	keys   map[string]*outline
	depth  int
	inList bool
}

type checker struct {
	unstable.Parser
	at   unstable.Range // the last key
	keys int
	err  error
}

func (c *checker) fail(format string, args ...any) {
	if c.err == nil {
		c.err = &SyntaxError{c.Shape(c.at).Start.Line, fmt.Sprintf(format, args...)}
	}
}

// key follows an expression's dotted key from a table.
func (c *checker) key(table *outline, e *unstable.Node) *outline {
	for part := e.Key(); c.err == nil && part.Next(); {
		c.at = part.Node().Raw
		table = c.child(table, part.Node().Data)
	}
	return table
}

func (c *checker) child(table *outline, name []byte) *outline {
	if known := table.keys[string(name)]; known != nil {
		return known
	}
	switch c.keys++; {
	case table.depth == maxDepth:
		c.fail("tables and lists are nested more than %d deep", maxDepth)
	case table.inList && len(table.keys) == maxItemKeys:
		c.fail("the tables of a list have more than %d different keys", maxItemKeys)
	case len(table.keys) == maxTableKeys:
		c.fail("a table has more than %d keys", maxTableKeys)
	case c.keys > maxKeys:
		c.fail("there are more than %d different keys", maxKeys)
	case table.keys == nil:
		table.keys = map[string]*outline{}
	}
	if c.err != nil {
		return table
	}
	child := &outline{depth: table.depth + 1, inList: table.inList}
	table.keys[string(name)] = child
	return child
}

func (c *checker) value(key *outline, value *unstable.Node) {
	for each := value.Children(); c.err == nil && each.Next(); {
		if node := each.Node(); node.Kind == unstable.KeyValue {
			c.value(c.key(key, node), node.Value())
		} else if node.Child() != nil {
			items := c.child(key, nil)
			items.inList = true
			c.value(items, node)
		}
	}
}
