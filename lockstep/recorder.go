package lockstep

import "fmt"

// SeekInterval is how many steps apart a match offers its [Recorder] seek snapshots. A game whose
// steps are shorter than [StepTime] gets them as far apart in game time, which is 20 s.
const SeekInterval = 200

// Recorder is told a match as one peer lives it, from one goroutine and in order. Its methods must
// not block, and return no error: a match keeps its pace whatever becomes of its record.
//
// A record starts from the game fresh from its [Identity], at step 0, unless Base comes first.
// Snapshots are the bytes of state.Save. The recorder may keep them, but must not change them.
type Recorder interface {
	// Step records that the game ran these entries and then had this hash. The first step is 1,
	// and each follows the last Step or Base. The entries are valid only during the call.
	Step(step int64, entries []Entry, hash uint64)

	// Base records that the game was replaced by a snapshot taken after the given step, which
	// may lie before, at or after the last one recorded.
	Base(step int64, hash uint64, snapshot []byte)

	// SeekPoint offers a snapshot of the game after the step that was just recorded. It is only an aid.
	SeekPoint(step int64, snapshot []byte)

	// Mark records something that happened to the match.
	Mark(mark Mark)
}

// MarkKind says what a [Mark] records.
type MarkKind uint8

// The kinds of mark. Their numbers are part of the replay format.
const (
	// MarkDesync says that the peers' hashes first differed at the step, and that this peer's
	// state stood. Even so, its hashes from there to the Base that follows may not be reproducible.
	MarkDesync MarkKind = 1
	// MarkDiverged says that this peer's state was the wrong one from the step on, which is
	// already recorded. Its hashes from there to the next Base do not follow from the entries.
	MarkDiverged MarkKind = 2
	// MarkRewind says that the steps recorded after the step were not the match's. A Base follows.
	MarkRewind MarkKind = 3
	// MarkHostChange says that the peer named in the note took over as host after the step.
	MarkHostChange MarkKind = 4
	// MarkFork says that the match went on after the step as another, whose id is in the note.
	MarkFork MarkKind = 5
	// MarkSeat says whom a seat is kept for from the step on. The note has the seat's number, a space, and
	// the fingerprint of that peer's public key in hexadecimal.
	MarkSeat MarkKind = 6
	// MarkPanic says that the game panicked in the step, which is the last. Its entries are recorded,
	// with a hash of 0.
	MarkPanic MarkKind = 7
)

// String returns the kind's name in lower case.
func (k MarkKind) String() string {
	switch k {
	case MarkDesync:
		return "desync"
	case MarkDiverged:
		return "diverged"
	case MarkRewind:
		return "rewind"
	case MarkHostChange:
		return "host change"
	case MarkFork:
		return "fork"
	case MarkSeat:
		return "seat"
	case MarkPanic:
		return "panic"
	}
	return fmt.Sprintf("mark kind %d", uint8(k))
}

// Mark is a place in a record where something happened to the match, and not in the game.
type Mark struct {
	Kind MarkKind
	Step int64
	Note string
}
