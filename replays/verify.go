package replays

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sort"
	"strings"

	"github.com/starstep-engine/starstep/internal/synccheck"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// Mismatch is the error for a game that did not come out as it must.
type Mismatch struct {
	Step   int64 // the first step after which it differed
	Reason string

	// Fields are the first 20 fields that differ, with the simulated value as A. A replay holds
	// hashes and few states, so they may come from a later step, FieldsStep, or be unknown.
	Fields     []state.Difference
	FieldsStep int64
}

// Error gives the step and the reason, and then a line for each field.
func (m *Mismatch) Error() string {
	var b strings.Builder
	fmt.Fprintf(&b, "step %d: %s", m.Step, m.Reason)
	if len(m.Fields) > 0 && m.FieldsStep != m.Step {
		fmt.Fprintf(&b, "\nby the snapshot of step %d (simulated != recorded):", m.FieldsStep)
	}
	for _, field := range m.Fields {
		b.WriteString("\n" + field.String())
	}
	return b.String()
}

func wrongHash(step Step, hash uint64) *Mismatch {
	return &Mismatch{Step: step.Number, Reason: fmt.Sprintf("the hash is %016x, and %016x was recorded", hash, step.Hash)}
}

// Variant is the same game run in another way, such as on more workers, that must give the same
// hashes.
type Variant struct {
	Name       string // to follow "the game differs when run", as in "on 8 workers"
	Definition lockstep.Definition
}

// VerifyOptions are the choices of [Verify]. The zero value works.
type VerifyOptions struct {
	// Deep runs copies of the game side by side: a second one, one restored from a snapshot at every
	// step, and one for each of the Variants. It also computes every hash afresh.
	Deep     bool
	Variants []Variant

	// Progress, if set, is called after each step.
	Progress func()
}

// Verify simulates a replay again, from the start and afresh from each base snapshot, and compares
// every hash and every seek snapshot with the result. It returns the hash after [Info.Last].
//
// A difference gives a [*Mismatch]. So does a desync that the peer never healed, and a base snapshot
// that contradicts the state recorded for its step, with no mark to account for it. The hashes
// between a marked desync and the next base snapshot are not compared. A replay that was cut passes,
// and so does one with [Info.Gaps] or [Info.Rewinds].
func Verify(ctx context.Context, def lockstep.Definition, r *Replay, opts VerifyOptions) (uint64, error) {
	v := verifier{def: def, replay: r, opts: opts}
	if err := v.run(ctx); err != nil {
		return 0, err
	}
	if v.segment.diverged != never && r.info.Complete {
		return 0, &Mismatch{Step: v.segment.diverged, Reason: "the peer diverged, and the desync was never healed"}
	}
	return v.hash, nil
}

// verifier simulates a whole file in its own order, steps that were later undone included.
type verifier struct {
	def    lockstep.Definition
	replay *Replay
	opts   VerifyOptions
	passed func(rec record, snapshot []byte) // if set, gets each record that has been checked

	cursor  *cursor
	segment *segment
	game    lockstep.Game
	checker *synccheck.Checker // when deep
	hasher  state.Hasher
	hash    uint64

	standing []stepHash // the states that no rewind has undone, in step order
}

type stepHash struct {
	step int64
	hash uint64
}

func (v *verifier) run(ctx context.Context) error {
	segments := v.replay.segments
	v.cursor = v.replay.cursorAt(v.replay.firstChunk)
	if segments[0].start.fresh {
		if err := v.begin(segments[0], nil); err != nil {
			return err
		}
		segments = segments[1:]
	}
	for ctx.Err() == nil {
		rec, snapshot, err := v.cursor.nextUnpacked()
		if errors.Is(err, io.EOF) {
			return nil
		}
		switch {
		case err != nil:
		case rec.kind == baseChunk && len(segments) > 0:
			err = v.base(segments[0], rec, snapshot)
			segments = segments[1:]
		case v.segment == nil: // what comes before the first base needs no game
		case rec.kind == stepsChunk:
			err = v.step(ctx, rec.Step)
		case rec.kind == seekChunk && rec.Number < v.segment.diverged:
			err = v.checkSeek(rec.Number, snapshot)
		}
		if err != nil {
			return err
		}
		if v.passed != nil {
			v.passed(rec, snapshot)
		}
	}
	return ctx.Err()
}

// base begins a segment at its snapshot, which must be the state that stands for its step, if one does.
func (v *verifier) base(s *segment, rec record, snapshot []byte) error {
	if v.segment == nil && rec.Number == 0 { // the setup says what step 0 is
		if err := v.begin(new(segment), nil); err != nil {
			return err
		}
	}
	// A desync that is marked after the snapshot may have been in it already.
	if s.excused || s.diverged != never {
		v.standing = nil
	}
	v.standing = v.standing[:sort.Search(len(v.standing), func(i int) bool { return v.standing[i].step > rec.Number })]
	before, beforeHash, last := v.game, v.hash, len(v.standing)-1
	if err := v.begin(s, snapshot); err != nil {
		return err
	}
	if v.hash != rec.Hash {
		return wrongHash(rec.Step, v.hash)
	}
	if last < 0 || v.standing[last].step != rec.Number || v.standing[last].hash == v.hash {
		return nil
	}
	m := &Mismatch{Step: rec.Number, Reason: "a base snapshot contradicts the simulated state, and no mark accounts for it"}
	if beforeHash == v.standing[last].hash {
		// Both were just saved, and a failure would only leave the fields unknown.
		m.Fields, _ = state.Diff(state.Save(before), state.Save(v.game), synccheck.MaxFields)
		m.FieldsStep = rec.Number
	}
	return m
}

func (v *verifier) begin(s *segment, snapshot []byte) (err error) {
	v.segment = s
	if v.opts.Deep {
		var copies []synccheck.Copy
		for _, variant := range v.opts.Variants {
			copies = append(copies, synccheck.Copy{Name: "run " + variant.Name, Definition: variant.Definition})
		}
		if v.checker, err = synccheck.New(v.def, v.replay.info.Identity, snapshot, copies); err == nil {
			v.game = v.checker.Reference
		}
	} else {
		v.game, err = v.def.Restore(v.replay.info.Identity, snapshot)
	}
	if err != nil {
		return err
	}
	return v.hashAndCompare(s.start.step)
}

// hashAndCompare sets v.hash after a step. In a deep verification it compares the copies first.
func (v *verifier) hashAndCompare(step int64) error {
	if v.checker != nil {
		divergence, err := v.checker.Compare()
		if err != nil {
			return err
		}
		if divergence != nil {
			return &Mismatch{Step: step, Reason: divergence.Reason, Fields: divergence.Fields, FieldsStep: step}
		}
	}
	v.hash = v.hasher.Sum(v.game)
	v.standing = append(v.standing, stepHash{step, v.hash})
	return nil
}

func (v *verifier) step(ctx context.Context, step Step) error {
	if v.checker != nil {
		v.checker.Step(step.Entries)
	} else {
		v.game.Step(step.Entries)
	}
	if err := v.hashAndCompare(step.Number); err != nil {
		return err
	}
	if v.hash != step.Hash && step.Number < v.segment.diverged {
		return v.explain(ctx, wrongHash(step, v.hash))
	}
	if v.opts.Progress != nil {
		v.opts.Progress()
	}
	return nil
}

// explain runs on to the segment's next seek snapshot, if there is one, to name the fields.
func (v *verifier) explain(ctx context.Context, m *Mismatch) *Mismatch {
	if seeks := v.segment.seeks; len(seeks) == 0 || seeks[len(seeks)-1].step < m.Step {
		return m
	}
	for ctx.Err() == nil {
		rec, snapshot, err := v.cursor.nextUnpacked()
		if err != nil {
			break
		}
		if rec.kind == stepsChunk {
			v.game.Step(rec.Entries)
		} else if rec.kind == seekChunk {
			// A snapshot that can't be read only leaves the fields unknown.
			m.Fields, _ = state.Diff(state.Save(v.game), snapshot, synccheck.MaxFields)
			m.FieldsStep = rec.Number
			break
		}
	}
	return m
}

// checkSeek loads the snapshot as a player would, since one from an older release need not have the
// same bytes as a new one.
func (v *verifier) checkSeek(step int64, snapshot []byte) error {
	game, err := v.def.Restore(v.replay.info.Identity, snapshot)
	if err != nil {
		return v.cursor.chunks.damaged(err)
	}
	if state.Hash(game) == v.hash {
		return nil
	}
	fields, err := state.Diff(state.Save(v.game), state.Save(game), synccheck.MaxFields)
	if err != nil {
		return err
	}
	return &Mismatch{Step: step, Reason: "the seek snapshot is not the simulated state", Fields: fields, FieldsStep: step}
}
