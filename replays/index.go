package replays

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/starstep-engine/starstep/lockstep"
)

const never = math.MaxInt64

// segment is a run of steps that follow from one state: the fresh game, or a base snapshot.
type segment struct {
	start    checkpoint
	seeks    []checkpoint
	last     int64 // the last step recorded
	until    int64 // the last step that no later segment has undone
	diverged int64 // the first step whose hash need not follow from the entries, or never
	excused  bool  // a mark before it says that its start may contradict what was recorded
}

// checkpoint is a place in the file where simulating can begin.
type checkpoint struct {
	step   int64
	offset int64
	fresh  bool // there is no snapshot: the game is as its setup makes it
}

// index reads the rest of the file once, and notes its segments.
func (r *Replay) index(chunks *chunkReader) error {
	r.firstChunk = chunks.offset
	s := &segment{start: checkpoint{offset: chunks.offset, fresh: true}, diverged: never}
	r.segments = []*segment{s}
	rewind, forked := int64(never), false
	for !r.info.Complete {
		c, err := chunks.next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		rec, err := decodeChunk(c)
		if err != nil {
			return chunks.damaged(err)
		}
		if c.kind == stepsChunk && c.step != s.last+1 || (c.kind == seekChunk || c.kind == endChunk) && c.step != s.last {
			return chunks.damaged(fmt.Sprintf("it does not follow step %d", s.last))
		}

		here := checkpoint{step: c.step, offset: chunks.start}
		switch c.kind {
		case stepsChunk:
			s.last, r.info.Hash = rec.Number, rec.Hash
		case baseChunk:
			r.noteRewind(s.last, min(rewind, c.step))
			leftFork := forked && c.step == s.last && rec.Hash != r.info.Hash
			if leftFork && rewind >= s.last {
				r.info.Rewinds = append(r.info.Rewinds, Rewind{From: s.last, To: s.last})
			}
			excused := s.diverged != never || rewind < s.last || leftFork
			s.until, rewind, forked = min(s.last, rewind), never, false
			s = &segment{start: here, last: c.step, diverged: never, excused: excused}
			r.segments = append(r.segments, s)
			r.info.Bases, r.info.Hash = append(r.info.Bases, c.step), rec.Hash
		case seekChunk:
			s.seeks = append(s.seeks, here)
			r.info.SeekSnapshots++
			r.info.SeekSize += chunks.offset - chunks.start
		case markChunk:
			r.info.Marks = append(r.info.Marks, rec.mark)
			// A wrong state can win the vote, as the host's does on a tie.
			if rec.mark.Kind == lockstep.MarkDiverged || rec.mark.Kind == lockstep.MarkDesync {
				s.diverged = min(s.diverged, max(c.step, s.start.step+1))
			}
			forked = forked || rec.mark.Kind == lockstep.MarkFork
			if rec.mark.Kind == lockstep.MarkRewind {
				rewind = min(rewind, c.step)
			}
		default:
			r.info.Complete = true
		}
	}
	if r.info.Complete && chunks.offset < r.info.Size {
		return fmt.Errorf("%w at byte %d: there is more after its end", ErrDamaged, chunks.offset)
	}
	r.noteRewind(s.last, rewind) // the peer may have left before it had the base
	s.until = s.last
	r.buildTimeline()
	return nil
}

func (r *Replay) noteRewind(from, to int64) {
	if to < from {
		r.info.Rewinds = append(r.info.Rewinds, Rewind{From: from, To: to})
	}
}

// buildTimeline works out which segments count. A rewind or a healed desync starts a segment at an
// earlier step, which undoes what the segments before it recorded after that step.
func (r *Replay) buildTimeline() {
	if len(r.segments) > 1 && r.segments[0].last == 0 {
		r.segments = r.segments[1:] // the record begins with a base
	}
	undoneFrom := int64(never)
	for _, s := range slices.Backward(r.segments) {
		s.until = min(s.until, undoneFrom)
		if s.start.step < undoneFrom && s.start.step <= s.until {
			r.timeline = append(r.timeline, s)
		}
		undoneFrom = min(undoneFrom, s.start.step)
	}
	slices.Reverse(r.timeline)

	r.info.First, r.info.Last = r.timeline[0].start.step, r.timeline[len(r.timeline)-1].until
	for i, s := range r.timeline[1:] {
		if before := r.timeline[i]; before.until < s.start.step {
			r.info.Gaps = append(r.info.Gaps, Gap{After: before.until, Resume: s.start.step})
		}
	}
}

// segmentAt returns the index in the timeline of the last segment that starts at or before the step.
func (r *Replay) segmentAt(step int64) int {
	i := len(r.timeline) - 1
	for i > 0 && r.timeline[i].start.step > step {
		i--
	}
	return i
}

// checkpointBefore returns the latest checkpoint at or before the step that a desync has not spoiled.
func (s *segment) checkpointBefore(step int64) checkpoint {
	for _, p := range slices.Backward(s.seeks) {
		if p.step <= step && p.step < s.diverged {
			return p
		}
	}
	return s.start
}

// snapshotAt returns the snapshot at a checkpoint, or nil for the fresh game, and a cursor after it.
func (r *Replay) snapshotAt(p checkpoint) ([]byte, *cursor, error) {
	c := r.cursorAt(p.offset)
	if p.fresh {
		return nil, c, nil
	}
	_, snapshot, err := c.nextUnpacked()
	return snapshot, c, err
}
