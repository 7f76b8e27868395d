// Minefields is the galaxy with one more mechanic: warships lay mines. It has every subcommand of
// starstep, so try "go run . play ambush".
package main

import (
	"embed"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/view"
)

//go:embed ambush.toml
var scenarios embed.FS

var mod = galaxy.Mod{
	Name:      "mines",
	Version:   1,
	Keys:      []string{"mines"},
	Scenarios: scenarios,
	Columns:   []string{"mines_laid"},
	Commands:  []func() galaxy.Command{func() galaxy.Command { return &lay{Ships: galaxy.AllShips()} }},
	Planners:  []galaxy.PlannerKind{{Name: "sapper", Version: 1, New: func() galaxy.Planner { return &sapper{} }}},
	Start:     start,
}

var page = view.Extension{
	Markers: func(g *galaxy.Galaxy, at int, mark func(view.Marker)) {
		if field, ok := g.Inspect(at).System("mines").(*minefield); ok {
			for _, m := range field.mines {
				mark(view.Marker{Shape: view.Ring, Pos: m.pos, Radius: field.reach, Faction: m.owner})
			}
		}
	},
	Actions: []view.Action{{
		Name: "Lay mines",
		Hint: "Each selected warship drops a mine where it is.",
		Command: func(_ *galaxy.Galaxy, use view.Use) (galaxy.Command, error) {
			return &lay{Planet: use.Planet, Ships: use.Ships}, nil
		},
	}},
}

var program = cli.Program{Name: "minefields", Mods: []galaxy.Mod{mod}, View: page}

func main() { program.Main() }
