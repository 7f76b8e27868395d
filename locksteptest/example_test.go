package locksteptest_test

import (
	"testing"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/locksteptest"
	"github.com/starstep-engine/starstep/state"
)

// tug is a tug of war.
type tug struct{ rope int32 }

func (g *tug) Describe(v *state.Visitor) { state.Int(v, "rope", &g.rope) }
func (g *tug) Seats() int                { return 2 }

func (g *tug) Step(entries []lockstep.Entry) {
	for _, e := range entries {
		g.rope += int32(2*e.Seat - 1)
	}
}

func testTug(t *testing.T) {
	locksteptest.Run(t, locksteptest.Match{
		Definition: lockstep.Definition{Name: "tug", Rules: 1, New: func(int, []byte) (lockstep.Game, error) {
			return &tug{}, nil
		}},
		Entries: func(step int64, _ lockstep.Game) []lockstep.Entry {
			return []lockstep.Entry{{Kind: lockstep.Command, Seat: int(step % 3 % 2)}}
		},
	})
}

// In a real test file, name the function TestTug and go test calls it.
func Example() { _ = testTug }
