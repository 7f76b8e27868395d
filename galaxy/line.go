package galaxy

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/starstep-engine/starstep/galaxy/internal/codec"
	"github.com/starstep-engine/starstep/galaxy/internal/document"
	"github.com/starstep-engine/starstep/internal/typed"
	"github.com/starstep-engine/starstep/lockstep"
)

// maxLineBytes is more than the text of the largest command.
const maxLineBytes = 8 << 20

// entryKeys are the keys that say what a line's entry is, other than the commands' names.
func entryKeys() []string { return []string{"join", "leave", "vacant", "settings", "raw", "raw_host"} }

// lineKeys are the keys of a line that no command may have as its name.
func lineKeys() []string { return append(entryKeys(), "step", "seat") }

// ParseCommand reads a command as a JSON object with one key, as in {"view": "Aster"}. It reads
// nothing that a step changes. The error is [ErrCommand].
func (g *Galaxy) ParseCommand(text []byte) (c Command, err error) {
	err = g.readLine(text, nil, func(f *Fields, key string, command Command) {
		c = command
		f.Table(key, c.Fields)
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// ParseLine reads a JSON line, as in {"step": 12, "seat": 0, "view": "Aster"}, and returns the entry
// and the step that it belongs to. It reads nothing that a step changes. The error is [ErrCommand].
func (g *Galaxy) ParseLine(line []byte) (step int64, e lockstep.Entry, err error) {
	var command Command
	err = g.readLine(line, entryKeys(), func(f *Fields, key string, c Command) {
		Int(f, "step", &step, 1, math.MaxInt64)
		if key != "settings" && key != "raw_host" {
			if len(g.seats) == 0 {
				f.Fail("seat", "the scenario has no player faction")
			}
			Int(f, "seat", &e.Seat, 0, len(g.seats)-1)
		}
		if command = c; command != nil {
			f.Table(key, command.Fields)
		} else {
			e.Kind, e.Data = readEntry(f, key)
		}
	})
	if err == nil && command != nil {
		e.Kind = lockstep.Command
		e.Data, err = g.Encode(command)
	}
	if len(e.Data) > lockstep.MaxCommandSize {
		err = fmt.Errorf("%w: it takes %d bytes, and the limit is %d", ErrCommand, len(e.Data), lockstep.MaxCommandSize)
	}
	return step, e, err
}

// readLine parses a JSON object, and calls read with its key that is a command's name or one of others.
// For a command it also passes a new one.
func (g *Galaxy) readLine(text []byte, others []string, read func(f *Fields, key string, c Command)) error {
	if len(text) > maxLineBytes {
		return fmt.Errorf("%w: it is longer than %d MiB", ErrCommand, maxLineBytes>>20)
	}
	table, err := document.FromJSON(text)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCommand, err)
	}
	var names []string
	for _, kind := range g.commands {
		names = append(names, kind.name)
	}
	names = append(names, others...)
	choices := strings.Join(names, ", ")
	spellings := g.spellings
	if table["join"] != nil { // a player's name is their own
		spellings = nil
	}
	document.Tidy(table, spellings)
	keys := slices.DeleteFunc(document.Keys(table), func(key string) bool { return key == "step" || key == "seat" })
	if len(keys) != 1 {
		return fmt.Errorf("%w: want exactly one of the keys %s, not %.80q", ErrCommand, choices, keys[:min(len(keys), 8)])
	}
	switch kind, unknown := g.findCommand(keys[0]); {
	case kind != nil:
		err = kind.context.ReadText(table, described(func(f *Fields) { read(f, keys[0], kind.create()) }))
	case slices.Contains(others, keys[0]):
		err = g.context(g.mods[0]).ReadText(table, described(func(f *Fields) { read(f, keys[0], nil) }))
	case errors.Is(unknown, errUnknownCommand):
		err = fmt.Errorf("%w; the commands are %s%s", unknown, choices, typed.Hint(keys[0], names))
	default:
		err = unknown
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCommand, err)
	}
	return nil
}

func readEntry(f *Fields, key string) (lockstep.EntryKind, []byte) {
	var text string
	switch key {
	case "join":
		f.Text(key, &text)
		return lockstep.Join, []byte(text)
	case "leave":
		f.Table(key, func(*Fields) {})
		return lockstep.Leave, nil
	case "vacant":
		f.Table(key, func(*Fields) {})
		return lockstep.Vacant, nil
	case "settings":
		settings := settingsV1()
		f.Table(key, settings.fields)
		data, _ := json.Marshal(f.codec().Node().(document.Table)[key]) // it came from JSON
		return lockstep.HostCommand, data
	}
	f.Text(key, &text)
	data, err := hex.DecodeString(text)
	if err != nil {
		f.Fail(key, "want bytes in hexadecimal")
	}
	if key == "raw_host" {
		return lockstep.HostCommand, data
	}
	return lockstep.Command, data
}

// AppendLine appends an entry as a JSON line, without the line's end. Data that is no command is
// written in hexadecimal. It reads nothing that a step changes.
func (g *Galaxy) AppendLine(dst []byte, step int64, e lockstep.Entry) []byte {
	dst = fmt.Appendf(dst, `{"step":%d,`, step)
	if e.Kind != lockstep.HostCommand {
		dst = fmt.Appendf(dst, `"seat":%d,`, e.Seat)
	}
	return append(g.appendEntry(dst, e), '}')
}

func (g *Galaxy) appendEntry(dst []byte, e lockstep.Entry) []byte {
	switch e.Kind {
	case lockstep.Join:
		return codec.AppendQuoted(append(dst, `"join":`...), codec.ValidText(e.Data))
	case lockstep.Leave:
		return append(dst, `"leave":true`...)
	case lockstep.Vacant:
		return append(dst, `"vacant":true`...)
	case lockstep.HostCommand:
		if _, err := settingsV1().changedBy(e.Data, g.rules.Version); err != nil {
			return fmt.Appendf(dst, `"raw_host":"%x"`, e.Data)
		}
		compact, _ := json.Marshal(json.RawMessage(e.Data)) // it has just been parsed
		return fmt.Appendf(dst, `"settings":%s`, compact)
	}
	if c, kind, err := g.decodeCommand(e.Data); err == nil {
		if line, err := kind.context.AppendText(append(codec.AppendQuoted(dst, c.Name()), ':'), described(c.Fields)); err == nil {
			return line
		}
	}
	return fmt.Appendf(dst, `"raw":"%x"`, e.Data)
}
