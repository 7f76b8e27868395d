package lockstep_test

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

// tug is a tug of war: any command pulls the rope towards its seat.
type tug struct{ rope int32 }

func (g *tug) Seats() int                { return 2 }
func (g *tug) Describe(v *state.Visitor) { state.Int(v, "rope", &g.rope) }
func (g *tug) Over() bool                { return g.rope < -9 || g.rope > 9 }

func (g *tug) Step(entries []lockstep.Entry) {
	for _, e := range entries {
		if e.Kind == lockstep.Command {
			g.rope += int32(2*e.Seat - 1)
		}
	}
}

var tugOfWar = lockstep.Definition{
	Name: "tug", Rules: 1,
	New: func(int, []byte) (lockstep.Game, error) { return new(tug), nil },
}

// Two peers that run the same entries have the same hash.
func Example() {
	here, _ := tugOfWar.Open(tugOfWar.Identity(nil))
	there, _ := tugOfWar.Open(tugOfWar.Identity(nil))
	pull := []lockstep.Entry{{Kind: lockstep.Command, Seat: 1}}

	here.Step(pull)
	fmt.Println(state.Hash(here) == state.Hash(there))
	there.Step(pull)
	fmt.Println(state.Hash(here) == state.Hash(there))
	// Output:
	// false
	// true
}

func ExampleDefinition_Open() {
	_, err := tugOfWar.Open(lockstep.Identity{Game: "chess", Rules: 1})
	fmt.Println(err)
	_, err = tugOfWar.Open(lockstep.Identity{Game: "tug", Rules: 2})
	fmt.Println(errors.Is(err, lockstep.ErrOtherRules), err)
	// Output:
	// another game: it is "chess", and this program plays "tug"
	// true another version of the rules: it has rules 2, and this program's newest are rules 1
}
