// Package broken breaks the determinism check in each way that it looks for.
package broken

import (
	"errors"
	"maps"
	"math"
	dice "math/rand/v2" // violation: randomness from outside the state
	"slices"
	"strconv"
	"sync"
	wall "time"
)

type (
	hulls map[string]int32
	ratio float32 // violation: a float
)

var (
	errSunk = errors.New("sunk")
	names   = [...]string{"Aster", "Briar"}
	launch  struct{ count int32 }
	scratch sync.Pool
	known   = hulls{}
)

func floats(n int64, text string) int64 {
	const million = 1e6
	half := 0.5                               // violation: a float
	n += int64(math.Sqrt(2) * half)           // violation: a float
	parsed, _ := strconv.ParseFloat(text, 64) // violation: a float
	_ = parsed                                // violation: a float
	return n * million
}

func iteration[M ~map[string]int32](named hulls, generic M) (order []string) {
	for name := range named { // violation: map iteration
		order = append(order, name)
	}
	for name := range generic { // violation: map iteration
		order = append(order, name)
	}
	order = slices.AppendSeq(order, maps.Keys(named)) // violation: map iteration
	//determinism:allow it only counts
	for range named {
		order = append(order, "")
	}
	return append(order, slices.Sorted(maps.Keys(named))...)
}

func clocks(pause wall.Duration) int64 {
	now := wall.Now // violation: a clock
	return now().Unix() + int64(pause/wall.Second) + dice.Int64()
}

func globals() (string, error) {
	launch.count++         // violation: a global that changes
	known["Aster"] = 1     // violation: a global that changes
	delete(known, "Aster") // violation: a global that changes
	slices.Sort(names[:])  // violation: a global that changes
	_ = &launch            // violation: a global that changes
	_ = scratch.Get()      // violation: a global that changes
	local := names
	local[0] = errSunk.Error()
	return local[known["Briar"]], errSunk
}
