package view_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/starstep-engine/starstep/fixed"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view"
)

func ExamplePlay() {
	var config galaxy.Config
	setup, err := config.Load("duel", galaxy.Overrides{})
	if err != nil {
		log.Fatal(err)
	}
	def := config.Definition()
	match, err := netsync.Solo(def, def.Identity(setup), netsync.HostOptions{})
	if err != nil {
		log.Fatal(err)
	}
	defer match.Close()

	page, err := view.Play(match, view.Extension{})
	if err != nil {
		log.Fatal(err)
	}
	defer page.Close()

	// A game would open the address in a browser, and wait for match.Done.
	fmt.Println(strings.HasPrefix(page.URL(), "http://127.0.0.1:"))
	// Output: true
}

// This extension rings the wormholes that ships are about to come out of, and adds a button that
// sends the selected ships home.
func ExampleExtension() {
	extension := view.Extension{
		Markers: func(g *galaxy.Galaxy, at int, mark func(view.Marker)) {
			for traveller := range g.Inspect(at).Inbound() {
				mark(view.Marker{Shape: view.Ring, Pos: traveller.Ship.Pos, Radius: 120 * fixed.Unit, Faction: traveller.Ship.Faction})
			}
		},
		Actions: []view.Action{{
			Name: "Retreat",
			Hint: "Sends the selected ships home.",
			Command: func(g *galaxy.Galaxy, use view.Use) (galaxy.Command, error) {
				home := g.Faction(use.Faction).Home
				if home == use.Planet {
					return nil, errors.New("these ships are at home")
				}
				return &galaxy.Travel{Planet: use.Planet, Ships: use.Ships, To: home}, nil
			},
		}},
	}
	fmt.Println(extension.Actions[0].Name)
	// Output: Retreat
}
