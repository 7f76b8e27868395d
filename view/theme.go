package view

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/starstep-engine/starstep/internal/typed"
)

const themeFile = "theme.toml"

// theme is a game's title, colours and keys.
type theme struct {
	Title      string            `json:"title" toml:"title"`
	Colours    map[string]string `json:"colours" toml:"colours"`        // by the names of the page's CSS variables
	Factions   map[string]string `json:"-" toml:"factions"`             // their colours, by name
	Keys       map[string]string `json:"keys" toml:"keys"`              // of the page's own controls
	ActionKeys map[string]string `json:"actionKeys" toml:"action_keys"` // of menus and actions, by name

	found bool
}

func defaultTheme() theme {
	return theme{Title: "Starstep", Keys: map[string]string{
		"move": "m", "attack_move": "a", "patrol": "p", "escort": "e", "stop": "s", "hold_position": "h", "pursue": "z", "guard": "x",
		"hold": "v", "formation": "t", "map": "g", "find": "f", "alert": "j", "rally": "y", "turn": "r",
	}}
}

// read changes the theme as a folder's file says, if it has one.
func (t *theme) read(files fs.FS) error {
	text, err := fs.ReadFile(files, themeFile)
	if t.found = !errors.Is(err, fs.ErrNotExist); !t.found {
		return nil
	}
	if err == nil {
		err = t.decode(text)
	}
	if syntax, ok := errors.AsType[*typed.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %s", themeFile, syntax.Line, syntax.Cause)
	} else if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("%s:%d: unknown key %q; want title, colours, factions, keys or action_keys", themeFile, line, strings.Join(unknown.Errors[0].Key(), "."))
	} else if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		return fmt.Errorf("%s:%d: %w", themeFile, line, err)
	}
	if err == nil {
		err = t.check()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", themeFile, err)
	}
	return nil
}

func (t *theme) decode(file []byte) error {
	text, err := typed.UTF8(file)
	if err != nil {
		return err
	}
	if err := typed.CheckTOML(text); err != nil {
		return err
	}
	return toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(t)
}

// check also puts the values in lower case, and gives each control that the file leaves out its default key.
func (t *theme) check() error {
	keys := defaultTheme().Keys
	controls := slices.Sorted(maps.Keys(keys))
	maps.Copy(keys, t.Keys) // an inline table replaces the map that it is decoded into
	t.Keys = keys

	const colour, key = `^#[0-9a-f]{6}$`, `^[a-z]$`
	for _, table := range []struct {
		name          string
		values        map[string]string
		known         []string // or nil for any
		pattern, want string
	}{
		{"colours", t.Colours, []string{"accent", "dim", "panel", "text", "warning"}, colour, `a colour, such as "#6cc4ff"`},
		{"factions", t.Factions, nil, colour, `a colour, such as "#6cc4ff"`},
		{"keys", t.Keys, controls, key, "one letter from A to Z"},
		{"action_keys", t.ActionKeys, nil, key, "one letter from A to Z"},
	} {
		for _, name := range slices.Sorted(maps.Keys(table.values)) {
			if table.known != nil && !slices.Contains(table.known, name) {
				return fmt.Errorf("%s has no %q; it has %s", table.name, name, strings.Join(table.known, ", "))
			}
			if table.values[name] = strings.ToLower(table.values[name]); !regexp.MustCompile(table.pattern).MatchString(table.values[name]) {
				return fmt.Errorf("%q in %s is %q; want %s", name, table.name, table.values[name], table.want)
			}
		}
	}
	users := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(t.Keys)) {
		if other, taken := users[t.Keys[name]]; taken {
			return fmt.Errorf("%s and %s both have the key %q: give one of them another", other, name, t.Keys[name])
		}
		users[t.Keys[name]] = name
	}
	for _, name := range slices.Sorted(maps.Keys(t.ActionKeys)) {
		if other, taken := users[t.ActionKeys[name]]; taken {
			return fmt.Errorf("%q has the key %q, which is that of %s", name, t.ActionKeys[name], other)
		}
	}
	return nil
}
