package cli_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/planet"
)

// This is the whole main function of a game that extends the galaxy.
func Example() {
	minefields := galaxy.Mod{Name: "minefields", Version: 1}
	cli.Program{Name: "minewar", Mods: []galaxy.Mod{minefields}}.Main()
}

func ExampleProgram_Run() {
	status := cli.Program{Name: "minewar"}.Run(context.Background(), []string{"diff", "mine.replay"}, nil, io.Discard, os.Stdout)
	fmt.Println("status", status)
	// Output:
	// minewar: B is missing
	// Try "minewar diff --help".
	// status 2
}

// A renderer that draws the planet which its player views, as a line of text a second.
func ExampleRenderer() {
	play := func(ctx context.Context, match *netsync.Match) error {
		for frames := time.Tick(time.Second); ; {
			select {
			case <-frames:
			case <-ctx.Done():
				return nil
			}
			seat := match.Status().Seat
			var ships []planet.Ship
			match.Read(func(game lockstep.Game, _ int64) {
				g := game.(*galaxy.Galaxy)
				sight, at := g.SightOfAll(), 0
				if seat != netsync.NoSeat {
					sight, at = g.Sight(g.Seat(seat).Faction), g.Seat(seat).View
				}
				ships = slices.Collect(sight.Ships(at))
			})
			fmt.Println(len(ships), "ships")
		}
	}
	cli.Program{Name: "textwar", Renderer: cli.Renderer{Play: play}}.Main()
}
