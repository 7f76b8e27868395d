package galaxy_test

import (
	"fmt"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/planet"
)

// A player's command takes the same path alone as in a match: it is encoded, and given to Step.
func Example() {
	var config galaxy.Config
	setup, err := config.Load("duel", galaxy.Overrides{Set: []string{"bundle=5"}})
	if err != nil {
		panic(err)
	}
	g, err := config.New(galaxy.Rules, setup)
	if err != nil {
		panic(err)
	}
	crux, _ := g.FindPlanet("Crux")
	data, err := g.Encode(&galaxy.View{Planet: crux})
	if err != nil {
		panic(err)
	}
	entry := lockstep.Entry{Kind: lockstep.Command, Seat: 0, Data: data}

	fmt.Println("tier", g.Site(crux).Tier)
	g.Step([]lockstep.Entry{entry})
	fmt.Printf("%s\n", g.AppendLine(nil, g.Steps(), entry))
	fmt.Println("tier", g.Site(crux).Tier)
	// Output:
	// tier 3
	// {"step":1,"seat":0,"view":"Crux"}
	// tier 1
}

// flare is a command that burns every ship on a planet, other than the giver's.
type flare struct {
	planet int
	damage fixed.Amount
}

func (*flare) Name() string { return "flare" }

func (c *flare) Fields(f *galaxy.Fields) {
	f.Planet("planet", &c.planet)
	f.Amount("damage", &c.damage, 0, 50*fixed.Point)
}

func (c *flare) Apply(g *galaxy.Galaxy, by planet.Faction) {
	p := g.Edit(c.planet)
	for row, ship := range p.Ships() {
		if ship.Faction != by {
			p.Hurt(row, c.damage)
		}
	}
}

func ExampleMod() {
	config := galaxy.Config{Mods: []galaxy.Mod{{
		Name:     "flares",
		Commands: []func() galaxy.Command{func() galaxy.Command { return &flare{} }},
	}}}
	setup, err := config.Resolve("example", []byte(`
		faction = [{ name = "Blue", control = "player" }, { name = "Red", control = "none" }]
		planet = [{ name = "Aster" }]
		fleet = [{ planet = "Aster", faction = "Red", class = "drone", count = 1 }]
		class.drone = { hull = 100, speed = 0, radius = 5 }
	`), galaxy.Overrides{})
	if err != nil {
		panic(err)
	}
	g, err := config.New(galaxy.Rules, setup)
	if err != nil {
		panic(err)
	}
	_, _, err = g.ParseLine([]byte(`{"step": 1, "seat": 0, "flare": {"planet": "Aster", "damage": 99}}`))
	fmt.Println(err)

	_, entry, _ := g.ParseLine([]byte(`{"step": 1, "seat": 0, "flare": {"planet": "Aster", "damage": 12.5}}`))
	g.Step([]lockstep.Entry{entry})
	fmt.Println(g.Inspect(0).Ship(0).Hull)
	// Output:
	// bad command: flare.damage: want a number from 0 to 50, not 99
	// 87.5
}
