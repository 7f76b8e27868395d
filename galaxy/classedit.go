package galaxy

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/internal/typed"
)

// classEdit is an item of [Overrides.Set] that changes a class. It edits the scenario's text, which is then read as
// any other, so it reaches whatever keys the rules and the mods have.
type classEdit struct {
	assignment string
	class      string
	keys       []string // at least one; in a list, a key is a place counted from 1
	value      any      // or nil, to remove the key
}

type classEdits []classEdit

func isClassEdit(assignment string) bool {
	key, _, _ := strings.Cut(assignment, "=")
	first, _, _ := strings.Cut(key, ".")
	return strings.TrimSpace(first) == "class"
}

func (o Overrides) classEdits() (edits classEdits, err error) {
	for _, assignment := range o.Set {
		if !isClassEdit(assignment) {
			continue
		}
		keys, rest := cutKeys(strings.TrimPrefix(strings.TrimSpace(assignment), "class"))
		value, ok := strings.CutPrefix(strings.TrimSpace(rest), "=")
		if !ok || len(keys) < 2 {
			return nil, setError(assignment, errors.New("want class.NAME.KEY=VALUE, as in class.fighter.hull=200"))
		}
		edit := classEdit{assignment: assignment, class: keys[0], keys: keys[1:]}
		if strings.TrimSpace(value) != "" {
			edit.value = parseValue(value)
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// cutKeys takes keys such as .hull, ."Mk. 2" and [1] from the start of a text. It reads paths as errors write them,
// which TOML would not: with places in lists, and with bare keys in any script.
func cutKeys(text string) (keys []string, rest string) {
	next := regexp.MustCompile(`^(?:\.("(?:[^"\\]|\\.)*")|\.([^."=[]+)|\[(\d+)\])`)
	for match := next.FindStringSubmatch(text); match != nil; match = next.FindStringSubmatch(text) {
		key, err := strconv.Unquote(match[1])
		if err != nil {
			key = strings.TrimSpace(match[1] + match[2] + match[3])
		}
		keys, text = append(keys, key), text[len(match[0]):]
	}
	return keys, text
}

// use reports whether an edit gives a class a key of the mod, which brings the mod in as that key in a file does.
func (edits classEdits) use(mod Mod) bool {
	return slices.ContainsFunc(edits, func(e classEdit) bool { return e.value != nil && slices.Contains(mod.ClassKeys, e.keys[0]) })
}

func (edits classEdits) change(class string) bool {
	return slices.ContainsFunc(edits, func(e classEdit) bool { return e.class == class })
}

// apply makes the edits in order. The mods are those of the match, and builtIn names the classes that an edit could have brought in.
func (edits classEdits) apply(scenario document.Table, mods []Mod, builtIn []string) error {
	classes, _ := scenario["class"].(document.Table)
	for _, e := range edits {
		class, ok := classes[spellingsOf(scenario).Of(e.class)].(document.Table)
		if has := document.Keys(classes); !ok {
			hint := typed.Hint(e.class, append(has, builtIn...))
			return setError(e.assignment, fmt.Errorf("there is no class named %s; the scenario has %q%s", document.Show(e.class), has, hint))
		}
		if _, err := e.put(class, e.keys, document.Path{"class", e.class}); err != nil {
			return setError(e.assignment, err)
		}
		if len(e.keys) == 1 && e.keys[0] == "weapon" && e.value != nil {
			dropInlineWeapon(class, mods)
		}
	}
	return nil
}

// dropInlineWeapon makes room for a list of weapons, which a class can't have beside a weapon's own keys.
func dropInlineWeapon(class document.Table, mods []Mod) {
	for _, key := range weaponKeys() {
		if !slices.ContainsFunc(mods, func(m Mod) bool { return slices.Contains(m.ClassKeys, key) || slices.Contains(m.ClassKeys, "weapon") }) {
			delete(class, key)
		}
	}
}

// put returns a node, whose path is at, with the edit's value under some keys. Nil stands for no node.
func (e classEdit) put(node any, keys []string, at document.Path) (_ any, err error) {
	if node == nil && e.value == nil {
		return nil, fmt.Errorf("there is no %v to remove", at)
	}
	if len(keys) == 0 {
		return e.value, nil
	}
	place, notNumber := strconv.Atoi(keys[0])
	switch node := node.(type) {
	case nil:
		if notNumber == nil {
			return nil, fmt.Errorf("there is no list %v: set the whole list, or a key of the class itself", at)
		}
		return e.put(document.Table{}, keys, at)
	case document.Table:
		if node[keys[0]], err = e.put(node[keys[0]], keys[1:], append(at, keys[0])); node[keys[0]] == nil {
			delete(node, keys[0])
		}
		return node, err
	case []any:
		if notNumber != nil || place < 1 || place > len(node)+1 {
			return nil, fmt.Errorf("%v is %s: name an item by its place, as in %v", at, document.Show(node), append(at, 0))
		}
		node = append(node, nil) // the place after the last adds an item
		node[place-1], err = e.put(node[place-1], keys[1:], append(at, place-1))
		return slices.DeleteFunc(node, func(item any) bool { return item == nil }), err
	}
	return nil, fmt.Errorf("%v is %s, which has no keys", at, document.Show(node))
}

// blame names the edit behind an error from reading the scenario, whose file may have nothing wrong at that key.
func (edits classEdits) blame(err error) error {
	wrong, ok := errors.AsType[*codec.Error](err)
	if !ok {
		return err
	}
	path, _ := cutKeys("." + wrong.Path.String())
	if len(path) < 2 || path[0] != "class" {
		return err
	}
	for _, e := range slices.Backward(edits) {
		if n := min(len(e.keys), len(path)-2); e.class == path[1] && slices.Equal(e.keys[:n], path[2:2+n]) {
			return setError(e.assignment, err)
		}
	}
	if edits.change(path[1]) {
		return fmt.Errorf("%w (--set changed this class)", err)
	}
	return err
}
