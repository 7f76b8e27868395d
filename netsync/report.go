package netsync

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/netsync/internal/wording"
	"github.com/starstep-engine/starstep/replays"
)

// keepReport saves a desync report in a folder of its own. A report comes again when more is known,
// and the player is told of it once. The caller holds mu.
func (m *Match) keepReport(e protocol.Event) {
	name := fmt.Sprintf("%s-%.8s-step-%d", m.began.Format("2006-01-02-150405"), m.endpoint.ID(), e.Report.Step)
	dir := filepath.Join(m.opts.Dir, "desyncs", name)
	desync := Desync{Step: e.Report.Step, Report: filepath.Join(dir, "report.txt")}
	m.save(dir, func() error {
		if err := writeReport(desync.Report, e.Report); err != nil {
			return fmt.Errorf("saving the desync report: %w", err)
		}
		return nil
	})
	if !slices.Contains(m.desyncs, desync) {
		m.desyncs = append(m.desyncs, desync)
		m.tell(EventDesync, e.Name, protocol.Clean(wording.Event(e)+" The report is "+desync.Report, maxText))
	}
}

// writeReport writes the text to path, and beside it what reproduces the desync.
func writeReport(path string, r *protocol.Report) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	text := bytes.NewBufferString(wording.Report(r))
	var failures error
	attach := func(name, what string, data []byte) {
		if data == nil {
			return
		}
		err := atomic.WriteFile(filepath.Join(dir, name), bytes.NewReader(data))
		if failures = errors.Join(failures, err); err == nil {
			fmt.Fprintf(text, "  %-16s %s\n", name, what)
		}
	}
	text.WriteString("\nThis peer's replay of the match marks the place. Saved beside this report:\n")
	excerpt, err := excerptOf(r)
	attach("excerpt.replay", "the state before the desync and the steps into it, as this peer ran them", excerpt)
	attach("ours.snapshot", "this peer's side of the comparison, for state.Load and state.Diff", r.Ours)
	attach("theirs.snapshot", "the other side of it", r.Theirs)
	return errors.Join(err, failures, atomic.WriteFile(path, text))
}

// excerptOf returns a replay of the steps that led to a desync, or nil if they were not kept.
func excerptOf(r *protocol.Report) ([]byte, error) {
	if !r.CanReproduce() {
		return nil, nil
	}
	var excerpt bytes.Buffer
	var writer *replays.Writer
	err := r.Reproduce(func(id lockstep.Identity) (_ lockstep.Recorder, err error) {
		writer, err = replays.NewWriter(&excerpt, id)
		return writer, err
	})
	if err == nil {
		err = writer.Close()
	}
	if err != nil {
		return nil, err
	}
	return excerpt.Bytes(), nil
}
