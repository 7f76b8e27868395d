// Package game goes wrong in each way that the check looks for, and does the same things where they are harmless.
package game

import (
	"errors"
	"maps"
	"math"
	"math/bits"
	dice "math/rand/v2"
	"slices"
	"sort"
	"strconv"
	"sync"
	wall "time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/state"
)

type hulls map[string]int32

var (
	errSunk = errors.New("sunk")
	names   = [...]string{"Aster", "Briar"}
	launch  struct{ count int32 }
	scratch sync.Pool
	known   = hulls{}
	zoom    int
	frames  int
	mask    uint
	squares [8]int32
	sines   [8]int32
	root    = int64(math.Sqrt(200)) // want: a float, reached from race.Step
	unused  = int64(math.Sqrt(300))
)

//determinism:allow a buffer is cleared before each use
var buffers sync.Pool

func init() { fillSquares() }

func fillSquares() { squares[2] = 4 }

func init() { sines[1] = int32(100 * math.Sin(1)) } // want: a float

type race struct{}

func (*race) Describe(*state.Visitor) {}

func (*race) Seats() int { return 2 }

func (r *race) Step([]lockstep.Entry) {
	floats(root, "")
	iteration(known, known)
	clocks(0)
	globals()
	allowed()
	excused()
	r.dispatch(nil)
	across()
}

// Draw is a renderer, which no step reaches.
func (*race) Draw() float64 {
	frames++
	zoom++ // want: a global that changes, reached from race.Step
	for name := range known {
		known[name] = 0 //determinism:allow it is 0 already
	}
	return math.Sin(float64(wall.Now().Unix()+unused)) * dice.Float64()
}

func floats(n int64, text string) int64 {
	const million = 1e6
	half := 0.5                               // want: a float, reached from race.Step
	n += int64(math.Sqrt(2) * half)           // want: a float
	parsed, _ := strconv.ParseFloat(text, 64) // want: a float
	_ = parsed                                // want: a float
	return n * million
}

func iteration[M ~map[string]int32](named hulls, generic M) (order []string) {
	for name := range named { // want: map iteration
		order = append(order, name)
	}
	for name := range generic { // want: map iteration
		order = append(order, name)
	}
	order = slices.AppendSeq(order, maps.Keys(named)) // want: map iteration
	return append(order, slices.Sorted(maps.Keys(named))...)
}

func clocks(pause wall.Duration) int64 {
	now := wall.Now      // want: a clock
	roll := dice.Int64() // want: randomness from outside the state
	return now().Unix() + int64(pause/wall.Second) + roll
}

func globals() (string, error) {
	launch.count++          // want: a global that changes
	known["Aster"] = 1      // want: a global that changes
	delete(known, "Aster")  // want: a global that changes
	slices.Sort(names[:])   // want: a global that changes
	sort.Strings(names[:])  // want: a global that changes
	maps.Copy(known, known) // want: a global that changes
	_ = &launch             // want: a global that changes
	_ = scratch.Get()       // want: a global that changes
	_ = buffers.Get()
	_ = bits.Reverse(mask) // it has only the name of slices.Reverse
	local := names
	local[zoom] = errSunk.Error()
	return local[squares[1]+sines[1]], errSunk
}

func allowed() (n int) {
	//determinism:allow it only counts
	for range known {
		n++
	}
	n += int(math.Sqrt(4)) //determinism:allow the root is exact
	n += int(math.Sqrt(5)) // want: a float
	log()                  //determinism:allow it only logs
	/* want: …determinism:allow needs a reason */ //determinism:allow
	return n + int(math.Sqrt(6))                  // want: a float
}

func log() { println(wall.Now().Unix()) }

// excused is covered from end to end.
//
//determinism:allow it only measures
func excused() {
	began := wall.Now()
	println(wall.Since(began).Seconds())
}
