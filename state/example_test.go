package state_test

import (
	"fmt"

	"github.com/starstep-engine/starstep/state"
)

type herd struct {
	day     int32
	tags    []uint16
	weights []int32
}

func (h *herd) Describe(v *state.Visitor) {
	state.Int(v, "day", &h.day)
	v.Section("cows", func(v *state.Visitor) {
		v.Key("tag")
		state.Column(v, "tag", &h.tags)
		state.Column(v, "weight", &h.weights)
	})
}

func Example() {
	mine := &herd{day: 3, tags: []uint16{7, 9}, weights: []int32{410, 388}}

	yours := &herd{}
	if err := state.Load(yours, state.Save(mine)); err != nil {
		panic(err)
	}
	fmt.Println(state.Hash(mine) == state.Hash(yours))

	yours.weights[1]++
	fmt.Println(state.Diff(state.Save(mine), state.Save(yours), 10))
	// Output:
	// true
	// [cows[tag=9]/weight: 388 != 389] <nil>
}
