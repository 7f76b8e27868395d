package protocol

import (
	"fmt"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// maxSharedFindings is how many bytes of its findings a peer sends to the others.
const maxSharedFindings = 16 << 10

// Report explains one desync, as far as this peer knows it so far.
type Report struct {
	Match   uint64
	Step    int64 // the first whose hashes differed
	Sides   []Side
	Decided bool   // there was a vote
	Hash    uint64 // the one that stands

	// Findings come from each peer that lost the vote, once it has the right state to compare with.
	Findings []Findings

	// Ours is a snapshot of this peer's game after SavedStep. A peer that lost the vote has the
	// winners' too, in Theirs. Either may be nil.
	Ours, Theirs []byte
	SavedStep    int64

	excerpt *excerpt
}

// Side is one peer's hash at the step of a [Report].
type Side struct {
	Name string
	Hash uint64
}

// Findings say how one peer's state differed from the one that stood.
type Findings struct {
	Peer         string
	Step         int64
	Parts        []string           // the groups near the root, such as planets, that differed at Step
	ComparedStep int64              // the earliest step that both sides could still produce
	Differences  []state.Difference // at that step; A is the peer's value
	More         bool               // the lists are cut short
}

func (f *Findings) code(c *coder) {
	c.count(&f.Step)
	c.count(&f.ComparedStep)
	c.flags(&f.More)
	list(c, &f.Parts, maxParts, func(path *string) { c.text(path, maxPath) })
	list(c, &f.Differences, maxDifferences, func(d *state.Difference) {
		c.text(&d.Path, maxPath)
		c.text(&d.A, maxPath)
		c.text(&d.B, maxPath)
	})
}

// abridged encodes as much of the findings as may be sent.
func (f *Findings) abridged() []byte {
	short := *f
	for {
		b := encode(nil, &short)
		if len(b) <= maxSharedFindings {
			return b
		}
		if short.More = true; len(short.Parts) > len(short.Differences) {
			short.Parts = short.Parts[:len(short.Parts)*3/4]
		} else {
			short.Differences = short.Differences[:len(short.Differences)*3/4]
		}
	}
}

// CanReproduce reports whether [Report.Reproduce] has anything to record. It has not for a very
// large game, or if the news came long after the step.
func (r *Report) CanReproduce() bool { return r.excerpt != nil }

// Reproduce records the last state before the desync and the steps into it, with this peer's hashes.
func (r *Report) Reproduce(record func(lockstep.Identity) (lockstep.Recorder, error)) error {
	e := r.excerpt
	if e == nil {
		return fmt.Errorf("%w: the state before step %d is gone", ErrInvalid, r.Step)
	}
	recorder, err := record(e.identity)
	if err != nil {
		return err
	}
	recorder.Base(e.step, e.steps[0].hash, e.steps[0].snapshot)
	for i, m := range e.steps[1:] {
		recorder.Step(e.step+1+int64(i), m.entries, m.hash)
	}
	return nil
}
