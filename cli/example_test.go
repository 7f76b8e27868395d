package cli_test

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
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
