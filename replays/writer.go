package replays

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/starstep-engine/starstep/lockstep"
)

var errClosed = errors.New("the replay is closed")

// Writer writes a replay as it is told the match, and waits for the disk. It has the methods of a
// [lockstep.Recorder]. After its first error it writes nothing more, so what it wrote reads as a
// replay that was cut.
type Writer struct {
	out      io.Writer
	err      error
	stepTime time.Duration

	last    int64  // the last step told
	hashes  []byte // of the steps not yet written
	entries []byte // of the same steps
	history []byte
	seeks   seekBudget

	small, large packer
}

// NewWriter writes the header of a replay to w.
func NewWriter(w io.Writer, id lockstep.Identity) (*Writer, error) {
	if len(id.Game) > maxText {
		return nil, fmt.Errorf("the game's name is over %d bytes", maxText)
	}
	if err := lockstep.CheckStepTime(id.StepTime); err != nil {
		return nil, err
	}
	rw := &Writer{out: w, stepTime: id.StepDuration(), small: packer{level: 7}, large: packer{level: flate.BestSpeed}}
	rw.SetSeekBudget(noBudget)
	format, payload := uint32(1), []byte(nil)
	if rw.stepTime != lockstep.StepTime {
		format, payload = 2, binary.AppendUvarint(nil, uint64(rw.stepTime))
	}
	payload = binary.AppendUvarint(payload, uint64(id.Rules))
	payload = append(binary.AppendUvarint(payload, uint64(len(id.Game))), id.Game...)
	payload, err := rw.small.pack(payload, id.Setup, nil, maxSetup)
	if err != nil {
		return nil, err
	}
	preamble := binary.LittleEndian.AppendUint32([]byte(signature), format)
	if _, err := w.Write(appendChunk(preamble, chunk{kind: headerChunk, payload: payload})); err != nil {
		return nil, err
	}
	return rw, nil
}

// Step records that the game ran these entries and then had this hash.
func (w *Writer) Step(step int64, entries []lockstep.Entry, hash uint64) {
	w.encodedStep(step, lockstep.AppendEntries(nil, entries), hash)
}

func (w *Writer) encodedStep(step int64, entries []byte, hash uint64) {
	if step != w.last+1 {
		w.fail(fmt.Errorf("step %d was recorded after step %d", step, w.last))
	}
	if len(w.entries)+len(entries) > maxEntries {
		w.flush()
	}
	if w.err != nil {
		return
	}
	w.last = step
	w.seeks.step(w.stepTime)
	w.hashes = binary.LittleEndian.AppendUint64(w.hashes, hash)
	w.entries = append(w.entries, entries...)
	if len(w.hashes) == 8*chunkSteps {
		w.flush()
	}
}

// flush writes the steps that wait for their chunk to fill.
func (w *Writer) flush() {
	count := len(w.hashes) / 8
	if count == 0 {
		return
	}
	payload := append([]byte{byte(count)}, w.hashes...)
	if len(w.entries) > count { // a step without entries takes one byte
		var err error
		payload = binary.AppendUvarint(payload, uint64(len(w.history)))
		payload, err = w.small.pack(payload, w.entries, w.history, maxEntries)
		w.fail(err)
		w.history = appendHistory(w.history, w.entries)
	}
	w.write(chunk{stepsChunk, w.last - int64(count) + 1, payload})
	w.hashes, w.entries = w.hashes[:0], w.entries[:0]
}

// Base records that the game was replaced by a snapshot taken after the step.
func (w *Writer) Base(step int64, hash uint64, snapshot []byte) {
	payload, err := w.large.pack(binary.LittleEndian.AppendUint64(nil, hash), snapshot, nil, maxSnapshot)
	w.snapshot(chunk{baseChunk, step, payload}, err)
	w.last, w.seeks.refused = step, nil
}

// SeekPoint records a snapshot of the game after the step that was just recorded, if the budget of
// [Writer.SetSeekBudget] has room for it.
func (w *Writer) SeekPoint(step int64, snapshot []byte) {
	if step != w.last {
		w.fail(fmt.Errorf("a snapshot of step %d was recorded after step %d", step, w.last))
	}
	if w.err != nil || len(snapshot) > maxSnapshot { // it is only an aid
		return
	}
	payload, err := w.large.pack(nil, snapshot, nil, maxSnapshot)
	if err == nil && !w.seeks.spend(headSize+len(payload)+checksumSize) {
		w.seeks.refused = payload
		return
	}
	w.snapshot(chunk{seekChunk, step, payload}, err)
}

// snapshot writes the chunk, or stops after the steps before it if it could not be packed.
func (w *Writer) snapshot(c chunk, packing error) {
	w.flush()
	w.fail(packing)
	w.write(c)
	w.history = w.history[:0] // reading can start here
}

// Mark records something that happened to the match. A note is cut to 1,024 bytes.
func (w *Writer) Mark(mark lockstep.Mark) {
	if mark.Kind == lockstep.MarkDiverged && w.seeks.refused != nil {
		w.snapshot(chunk{seekChunk, w.last, w.seeks.refused}, nil)
		w.seeks.refused = nil
	}
	w.flush()
	note := strings.ToValidUTF8(mark.Note[:min(len(mark.Note), maxText)], "")
	w.write(chunk{markChunk, mark.Step, append([]byte{byte(mark.Kind)}, note...)})
}

// Err returns the error that stopped the writer, if any.
func (w *Writer) Err() error { return w.err }

// Close marks the replay as complete and returns the writer's first error. It leaves the underlying
// writer open.
func (w *Writer) Close() error {
	w.flush()
	w.write(chunk{kind: endChunk, step: w.last})
	err := w.err
	w.fail(errClosed)
	return err
}

func (w *Writer) write(c chunk) {
	if w.err == nil {
		_, w.err = w.out.Write(appendChunk(nil, c))
	}
}

// fail stops the writer, unless err is nil.
func (w *Writer) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}
