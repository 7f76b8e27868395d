package replays

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/starstep-engine/starstep/lockstep"
)

// Step is one step as it was recorded.
type Step struct {
	Number  int64 // from 1
	Entries []lockstep.Entry
	Hash    uint64 // of the game after the step
}

// record is one step, snapshot or mark. Its Number is the step that it belongs to.
type record struct {
	Step
	kind   chunkKind
	packed []byte // a snapshot, valid until the cursor moves
	mark   lockstep.Mark
}

// cursor reads records in the file's order, and holds one chunk at a time. It can start after the
// header or at any snapshot.
type cursor struct {
	chunks  chunkReader
	steps   []Step // the rest of the chunk
	history []byte
}

func (r *Replay) cursorAt(offset int64) *cursor {
	return &cursor{chunks: chunkReader{file: r.file, offset: offset}}
}

// next returns io.EOF after the last whole chunk.
func (c *cursor) next() (record, error) {
	if len(c.steps) == 0 {
		ch, err := c.chunks.next()
		if err != nil {
			return record{}, err
		}
		rec, err := decodeChunk(ch)
		if err == nil && rec.kind == stepsChunk {
			err = c.decodeSteps(ch)
		}
		if err != nil {
			return record{}, c.chunks.damaged(err)
		}
		if rec.kind != stepsChunk {
			return rec, nil
		}
	}
	step := c.steps[0]
	c.steps = c.steps[1:]
	return record{kind: stepsChunk, Step: step}, nil
}

// nextStep skips to the next step, which the index says is there.
func (c *cursor) nextStep() (Step, error) {
	for {
		rec, err := c.next()
		if errors.Is(err, io.EOF) {
			err = c.chunks.damaged("the file has shrunk since it was opened")
		}
		if err != nil || rec.kind == stepsChunk {
			return rec.Step, err
		}
	}
}

// nextUnpacked is next, and also returns the record's snapshot if it has one.
func (c *cursor) nextUnpacked() (record, []byte, error) {
	rec, err := c.next()
	if err != nil || rec.kind != baseChunk && rec.kind != seekChunk {
		return rec, nil, err
	}
	snapshot, err := unpack(rec.packed, nil, maxSnapshot)
	if err != nil {
		return rec, nil, c.chunks.damaged(err)
	}
	return rec, snapshot, nil
}

var errMalformed = errors.New("its contents are malformed")

// decodeChunk reads what needs no unpacking. Of a chunk of steps it gives the last one's number and
// hash.
func decodeChunk(c chunk) (record, error) {
	rec, b := record{kind: c.kind, Step: Step{Number: c.step}}, c.payload
	switch c.kind {
	case stepsChunk:
		if len(b) == 0 || b[0] == 0 || b[0] > chunkSteps || len(b) < 1+8*int(b[0]) {
			return rec, errMalformed
		}
		rec.Number += int64(b[0]) - 1
		rec.Hash = binary.LittleEndian.Uint64(b[1+8*int(b[0]-1):])
	case baseChunk:
		if len(b) < 8 {
			return rec, errMalformed
		}
		rec.Hash, rec.packed = binary.LittleEndian.Uint64(b), b[8:]
	case seekChunk:
		rec.packed = b
	case markChunk:
		if len(b) == 0 || len(b) > 1+maxText {
			return rec, errMalformed
		}
		rec.mark = lockstep.Mark{Kind: lockstep.MarkKind(b[0]), Step: c.step, Note: string(b[1:])}
	case endChunk:
	default:
		return rec, errors.New("no chunk of its kind belongs there")
	}
	return rec, nil
}

func (c *cursor) decodeSteps(ch chunk) error {
	steps := make([]Step, ch.payload[0])
	b := ch.payload[1:]
	for i := range steps {
		steps[i] = Step{Number: ch.step + int64(i), Hash: binary.LittleEndian.Uint64(b)}
		b = b[8:]
	}
	if len(b) > 0 {
		reach, n := binary.Uvarint(b)
		if n <= 0 || reach > uint64(len(c.history)) {
			return errMalformed
		}
		entries, err := unpack(b[n:], c.history[len(c.history)-int(reach):], maxEntries)
		if err != nil {
			return err
		}
		c.history = appendHistory(c.history, entries)
		for i := range steps {
			if steps[i].Entries, entries, err = lockstep.DecodeEntries(entries); err != nil {
				return err
			}
		}
		if len(entries) > 0 {
			return errMalformed
		}
	}
	c.steps = steps
	return nil
}
