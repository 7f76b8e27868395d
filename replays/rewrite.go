package replays

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// Strip writes a copy of r without its seek snapshots, which are most of its size. The copy plays and
// verifies as r does, but seeking in it simulates from the start or the last base snapshot.
func Strip(ctx context.Context, w io.Writer, r *Replay) error {
	out, err := NewWriter(w, r.info.Identity)
	if err != nil {
		return err
	}
	for c := r.cursorAt(r.firstChunk); ctx.Err() == nil && out.err == nil; {
		rec, snapshot, err := c.nextUnpacked()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		out.copy(rec, snapshot)
	}
	return errors.Join(ctx.Err(), out.endLike(r))
}

// Rebuild writes a copy of r with new seek snapshots, one at every multiple of the given number of
// steps. It simulates r to make them, and fails where a hash does not match. Progress, if not nil, is
// called after each step.
func Rebuild(ctx context.Context, w io.Writer, def lockstep.Definition, r *Replay, every int64, progress func()) error {
	if every < 1 {
		return fmt.Errorf("seek snapshots must be at least 1 step apart, not %d", every)
	}
	out, err := NewWriter(w, r.info.Identity)
	if err != nil {
		return err
	}
	v := verifier{def: def, replay: r, opts: VerifyOptions{Progress: progress}}
	v.passed = func(rec record, snapshot []byte) {
		out.copy(rec, snapshot)
		if rec.kind == stepsChunk && rec.Number%every == 0 && rec.Number < v.segment.diverged {
			out.SeekPoint(rec.Number, state.Save(v.game))
		}
	}
	if err := v.run(ctx); err != nil {
		return err
	}
	return out.endLike(r)
}

// copy writes a step, a base snapshot or a mark.
func (w *Writer) copy(rec record, snapshot []byte) {
	switch rec.kind {
	case stepsChunk:
		w.Step(rec.Number, rec.Entries, rec.Hash)
	case baseChunk:
		w.Base(rec.Number, rec.Hash, snapshot)
	case markChunk:
		w.Mark(rec.mark)
	default:
	}
}

// endLike ends a copy of r, so that the copy of a replay that was cut says so too.
func (w *Writer) endLike(r *Replay) error {
	if r.info.Complete && w.last == r.info.Last {
		return w.Close()
	}
	w.flush()
	return w.err
}
