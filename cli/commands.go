package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

// maxLineBytes leaves room for the largest order, written ship by ship.
const maxLineBytes = 8 << 20

// script holds the entries of a commands file by step, each step's in the file's order.
type script map[int64][]lockstep.Entry

// plays reports whether any line is for a seat.
func (s script) plays(seat int) bool {
	for _, entries := range s {
		if slices.ContainsFunc(entries, func(e lockstep.Entry) bool { return e.Seat == seat && e.Kind != lockstep.HostCommand }) {
			return true
		}
	}
	return false
}

// readCommands reads the whole file first, so that a bad line stops a run before it begins.
func (a *app) readCommands(ctx context.Context, path string, g *galaxy.Galaxy, lastStep int64) (script, error) {
	in := a.stdin
	switch path {
	case "":
		return nil, nil
	case "-":
		path = "standard input"
	default:
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		in = f
	}
	s, err := interruptible(ctx, func() (script, error) { return parseCommands(in, g) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	late := 0
	for step, entries := range s {
		if step > lastStep {
			late += len(entries)
		}
	}
	if late > 0 {
		a.notef("%s: the run ends at step %d, before %s; see --steps", path, lastStep, count(late, "command"))
	}
	return s, nil
}

func parseCommands(in io.Reader, g *galaxy.Galaxy) (script, error) {
	lines := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLineBytes)
	s, number := script{}, 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		step, entry, err := g.ParseLine(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		// As in a match, what is played is what was decoded.
		decoded, _, err := lockstep.DecodeEntries(lockstep.AppendEntries(nil, []lockstep.Entry{entry}))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		s[step] = append(s[step], decoded...)
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d: it is longer than %d MiB", number, maxLineBytes>>20)
	}
	return s, lines.Err()
}
