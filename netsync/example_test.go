package netsync_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/state"
)

// tug is a tug of war for two. Each command is a pull, and three pulls ahead win.
type tug struct{ rope int32 }

func (t *tug) Describe(v *state.Visitor) { state.Int(v, "rope", &t.rope) }
func (t *tug) Seats() int                { return 2 }
func (t *tug) Over() bool                { return t.rope*t.rope >= 9 }

func (t *tug) Step(entries []lockstep.Entry) {
	for _, e := range entries {
		if e.Kind == lockstep.Command && !t.Over() {
			t.rope += int32(2*e.Seat - 1)
		}
	}
}

var tugOfWar = lockstep.Definition{
	Name: "tug of war", Rules: 1,
	New: func(int, []byte) (lockstep.Game, error) { return new(tug), nil },
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// Two peers play over loopback. Usually each is a program of its own.
func Example() {
	dir, err := os.MkdirTemp("", "tug")
	check(err)
	defer os.RemoveAll(dir)
	ctx, opts := context.Background(), netsync.Options{Listen: "127.0.0.1:0", Dir: dir}

	host, err := netsync.Host(ctx, tugOfWar, tugOfWar.Identity(nil), netsync.HostOptions{Options: opts})
	check(err)
	guest, err := netsync.Join(ctx, tugOfWar, host.Status().Invite, netsync.JoinOptions{Options: opts})
	check(err)
	for range 3 {
		check(guest.Send([]byte("pull")))
	}

	for _, m := range []*netsync.Match{host, guest} {
		<-m.Done()
		check(m.Err())
		m.Read(func(game lockstep.Game, _ int64) { fmt.Println("the rope is at", game.(*tug).rope) })
	}
	// Output:
	// the rope is at 3
	// the rope is at 3
}

// A frame loop reads and sends at its own pace. It would be the same for a host or a guest.
func ExampleSolo() {
	m, err := netsync.Solo(tugOfWar, tugOfWar.Identity(nil), netsync.HostOptions{})
	check(err)
	defer m.Close()

	frames := time.Tick(time.Second / 60)
	for frame, over := 0, false; !over; frame++ {
		<-frames
		if frame < 3 {
			check(m.Send([]byte("pull")))
		}
		m.Read(func(game lockstep.Game, _ int64) {
			if over = game.(*tug).Over(); over {
				fmt.Println("the rope is at", game.(*tug).rope)
			}
		})
	}
	// Output: the rope is at -3
}
