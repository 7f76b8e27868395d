package locksteptest

import (
	"cmp"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/starstep-engine/starstep/internal/synccheck"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/state"
)

// Match says what to play. Only the Definition is needed.
type Match struct {
	// Definition's games may use goroutines within a step, but none that a step starts may outlast it.
	Definition lockstep.Definition
	Setup      []byte
	Steps      int64 // the default is 100, or 10 s of game time if that is more

	// Entries returns the entries of a step, counted from 1. It may read the game, as a bot would.
	Entries func(step int64, game lockstep.Game) []lockstep.Entry

	// Read looks at the game between steps in every way that its interface does.
	Read func(game lockstep.Game)

	// Variants are other ways to run the game that must give the same hashes.
	Variants []replays.Variant
}

// Watchable is a game that collects events for a renderer only while it is watched, as the galaxy does.
// One copy of it is watched and one is not, since no rule may depend on that.
type Watchable interface {
	// WatchAll turns the collecting on or off, everywhere in the game. It is called between steps.
	WatchAll(on bool)
}

var _ synccheck.Watchable = Watchable(nil)

// Run plays the match, and ends the test at the first difference. It returns the last hash.
func Run(t *testing.T, m Match) uint64 {
	t.Helper()
	hash, err := Check(t, m)
	if err != nil {
		t.Fatal(err)
	}
	return hash
}

// Check is [Run], but returns the error. That of a difference is a [*replays.Mismatch].
//
// It needs t for the other clock, so neither it nor Run can be called within [synctest.Test].
func Check(t *testing.T, m Match) (uint64, error) {
	var step int64
	copies := []synccheck.Copy{
		{Name: "it is read between steps", Definition: m.Definition},
		{Name: "its clock shows another time", Definition: m.Definition, Step: func(game lockstep.Game, entries []lockstep.Entry) {
			synctest.Test(t, func(*testing.T) {
				time.Sleep(time.Duration(step%10_000) * clockStride)
				game.Step(entries)
			})
		}},
	}
	for _, v := range m.Variants {
		copies = append(copies, synccheck.Copy{Name: "run " + v.Name, Definition: v.Definition})
	}
	id := m.Definition.Identity(m.Setup)
	checker, err := synccheck.New(m.Definition, id, nil, copies)
	if err != nil {
		return 0, err
	}
	observed, last := copies[0].Game, cmp.Or(m.Steps, max(100, int64(10*time.Second/id.StepDuration())))

	for {
		divergence, err := checker.Compare()
		if err != nil {
			return 0, err
		}
		if divergence != nil {
			return 0, &replays.Mismatch{Step: step, Reason: divergence.Reason, Fields: divergence.Fields, FieldsStep: step}
		}
		if step >= last {
			return state.Hash(checker.Reference), nil
		}
		step++
		entries, err := m.readAndAct(step, observed)
		if err != nil {
			return 0, fmt.Errorf("step %d: %w", step, err)
		}
		checker.Step(entries)
	}
}

// clockStride is how far the other clock moves from step to step. It changes every unit of time.
const clockStride = 25*time.Hour + time.Minute + time.Second + time.Millisecond + time.Microsecond + 1

// readAndAct reads the game, and returns the step's entries as they would come off the wire.
func (m Match) readAndAct(step int64, game lockstep.Game) (entries []lockstep.Entry, err error) {
	if m.Read != nil {
		m.Read(game)
	}
	if m.Entries != nil {
		entries, _, err = lockstep.DecodeEntries(lockstep.AppendEntries(nil, m.Entries(step, game)))
	}
	return entries, err
}
