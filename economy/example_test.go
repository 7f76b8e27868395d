package economy_test

import (
	"fmt"
	"log"

	"github.com/starstep-engine/starstep/bases"
	"github.com/starstep-engine/starstep/economy"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

const scenario = `
faction = [{ name = "Blue", control = "player", view = "Aster" }]
planet = [{ name = "Aster" }]

[[base]]
planet = "Aster"
faction = "Blue"
at = [0, 0]
generators = 1
furnaces = 1
storages = 1
ore = 10
wood = 5
`

func Example() {
	config := galaxy.Config{Mods: []galaxy.Mod{economy.Mod()}}
	setup, err := config.Resolve("example", []byte(scenario), galaxy.Overrides{})
	if err != nil {
		log.Fatal(err)
	}
	game, err := config.New(galaxy.Rules, setup)
	if err != nil {
		log.Fatal(err)
	}

	wall := &economy.Build{Kind: bases.Wall, Cell: bases.Cell{X: 2, Z: 1}}
	data, err := game.Encode(wall)
	if err != nil {
		log.Fatal(err)
	}
	game.Step([]lockstep.Entry{{Kind: lockstep.Command, Data: data}})
	for range 100 {
		game.Step(nil)
	}
	fmt.Println(economy.At(game, 0).Stock(0))

	fmt.Println(wall.Check(game, 0))
	wall.Cell.Z++
	fmt.Println(wall.Check(game, 0))
	// Output:
	// 1 wood, 5 metal
	// the cell is taken
	// not enough in stock: it takes 3 wood more
}
