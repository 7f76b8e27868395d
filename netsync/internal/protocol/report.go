package protocol

import (
	"fmt"
	"strings"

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

// String returns the report as text to save.
func (r *Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Desync in match %016x: the hashes first differed at step %d.\n\n", r.Match, r.Step)
	for _, side := range r.Sides {
		outcome := "outvoted"
		if !r.Decided {
			outcome = "no vote was held"
		} else if side.Hash == r.Hash {
			outcome = "stands"
		}
		fmt.Fprintf(&b, "  %016x  %s (%s)\n", side.Hash, side.Name, outcome)
	}
	if len(r.Findings) == 0 {
		b.WriteString("\nNo peer has compared the two states. Compare two peers' replays to find the fields.\n")
	}
	for _, f := range r.Findings {
		if len(f.Parts) > 0 {
			fmt.Fprintf(&b, "\nWhat differed on %s at step %d:\n  %s\n", f.Peer, f.Step, strings.Join(f.Parts, "\n  "))
		}
		fmt.Fprintf(&b, "\nFields at step %d (on %s != in the state that stands):\n", f.ComparedStep, f.Peer)
		for _, d := range f.Differences {
			fmt.Fprintf(&b, "  %s\n", Clean(d.String(), 3*maxPath))
		}
		if f.More {
			fmt.Fprintf(&b, "  and more; %s's report has both states\n", f.Peer)
		} else if len(f.Differences) == 0 {
			b.WriteString("  none: the states had become equal again, or a cached hash is stale\n")
		}
	}
	return b.String()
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
	recorder.Base(e.step, e.moments[0].hash, e.moments[0].snapshot)
	for i, m := range e.moments[1:] {
		recorder.Step(e.step+1+int64(i), m.entries, m.hash)
	}
	return nil
}
