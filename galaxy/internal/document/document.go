// Package document reads TOML and JSON into one kind of tree, whose numbers are decimal text. It is
// the border that floats and unordered maps don't cross on their way to a simulation.
package document

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/starstep-engine/starstep/internal/typed"
)

// Table is a node with named children. The other nodes are []any, [Number], string and bool.
type Table = map[string]any

// Number is a number as decimal text.
type Number = json.Number

// FromTOML parses TOML. A mistake is a [typed.SyntaxError].
func FromTOML(text []byte) (Table, error) {
	if err := typed.CheckTOML(text); err != nil {
		return nil, err
	}
	root := Table{}
	//determinism:allow its pools and maps leave no trace in the table, and spellNumbers takes the floats
	if err := toml.Unmarshal(text, &root); err != nil {
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			// The library's message may quote the file, so it is quoted in turn.
			cause := strconv.Quote(strings.TrimPrefix(at.Error(), "toml: "))
			return nil, &typed.SyntaxError{Line: line, Cause: strings.ReplaceAll(cause[1:len(cause)-1], `\"`, `"`)}
		}
		return nil, err
	}
	spellNumbers(root)
	return root, nil
}

func spellNumbers(node any) any {
	switch n := node.(type) {
	case int64:
		return Whole(n)
	case float64: //determinism:allow it becomes the shortest decimal that TOML reads the same, on every CPU
		return Number(strconv.FormatFloat(n, 'f', -1, 64)) //determinism:allow as above
	case []any:
		for i := range n {
			n[i] = spellNumbers(n[i])
		}
	case Table:
		//determinism:allow each child is changed on its own
		for key, child := range n {
			n[key] = spellNumbers(child)
		}
	}
	return node
}

// FromJSON parses one JSON object.
func FromJSON(text []byte) (Table, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var root any
	if err := decoder.Decode(&root); err != nil {
		return nil, fmt.Errorf("not JSON: %w", typed.InJSON(text, err))
	}
	table, ok := root.(Table)
	if _, err := decoder.Token(); !ok || !errors.Is(err, io.EOF) {
		return nil, errors.New("want one JSON object")
	}
	return table, nil
}

// Keys returns the keys of a table in order, and none for any other node.
func Keys(node any) []string {
	table, _ := node.(Table)
	return slices.Sorted(maps.Keys(table))
}

// Tables returns the tables in an array, and none for any other node.
func Tables(node any) []Table {
	items, _ := node.([]any)
	tables := make([]Table, 0, len(items))
	for _, item := range items {
		if table, ok := item.(Table); ok {
			tables = append(tables, table)
		}
	}
	return tables
}

// Default gives the table each key of defaults that it lacks.
func Default(table, defaults Table) {
	//determinism:allow each key is set on its own
	for key, value := range defaults {
		if _, ok := table[key]; !ok {
			table[key] = value
		}
	}
}

// DefaultNested is [Default], and does the same in the tables that both have.
func DefaultNested(table, defaults Table) {
	for _, key := range Keys(defaults) {
		inner, given := table[key].(Table)
		if innerDefaults, ok := defaults[key].(Table); ok && given {
			DefaultNested(inner, innerDefaults)
		}
	}
	Default(table, defaults)
}

// Whole returns the node for an integer.
func Whole[T ~int | ~int32 | ~int64](n T) Number { return Number(strconv.FormatInt(int64(n), 10)) }

// Scale returns n times scale, to the nearest integer, and whether n is exactly zero. It fails if
// the result is no int64.
func Scale(n Number, scale int64) (value int64, zero, ok bool) {
	if whole, err := strconv.ParseInt(string(n), 10, 32); err == nil {
		return whole * scale, whole == 0, true
	}
	exact, ok := exactly(n, len("-308"))
	if !ok {
		return 0, false, false
	}
	value, err := strconv.ParseInt(exact.Mul(exact, big.NewRat(scale, 1)).FloatString(0), 10, 64)
	return value, exact.Sign() == 0, err == nil
}

// Show describes a node in a few words that are safe to print.
func Show(node any) string {
	switch n := node.(type) {
	case Number:
		if len(n) > 24 {
			return fmt.Sprintf("%.24s...", n)
		}
		return string(n)
	case string:
		return fmt.Sprintf("%.80q", n)
	case bool:
		return strconv.FormatBool(n)
	case []any:
		return fmt.Sprintf("a list of %d", len(n))
	case Table:
		return "a table"
	case nil:
		return "null"
	}
	return "a date or time"
}
