// Mission is a story told with the galaxy's own combat: its classes are data, and its Go is a director, two abilities
// and research. It has every subcommand of starstep, so try "go run . story".
// The folder assets gives its page another look.
package main

import (
	"context"
	"embed"
	"io/fs"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/planet"
	"github.com/starstep-engine/starstep/view"
)

//go:embed corefall.toml
var scenarios embed.FS

//go:embed assets
var embedded embed.FS

var assets, _ = fs.Sub(embedded, "assets") // it fails only on a malformed name

var mod = galaxy.Mod{
	Name:      "mission",
	Version:   1,
	Keys:      []string{"mission"},
	ClassKeys: []string{"bounty", "ability"},
	Scenarios: scenarios,
	Columns:   []string{"ability_ready"},
	Commands: []func() galaxy.Command{
		func() galaxy.Command { return &blink{Ships: galaxy.AllShips()} },
		func() galaxy.Command { return &research{} },
	},
	Start:  start,
	Advise: advise,
	Brief:  func(g *galaxy.Galaxy, f planet.Faction) galaxy.Briefing { return missionOf(g).brief(g, f) },
}

var page = view.Extension{Assets: assets, Actions: []view.Action{
	{
		Name: "Blink", Key: "Q", Hint: "The selected raiders jump toward a place.", Aimed: true,
		Command: func(_ *galaxy.Galaxy, use view.Use) (galaxy.Command, error) {
			return &blink{Planet: use.Planet, Ships: use.Ships, To: use.Pos}, nil
		},
	},
	{
		Name: "Research", Key: "W", Hint: "Spend credits to make all your ships hit harder and last longer.",
		Ready:   func(g *galaxy.Galaxy, use view.Use) error { return (&research{}).Check(g, use.Faction) },
		Command: func(*galaxy.Galaxy, view.Use) (galaxy.Command, error) { return &research{}, nil },
	},
}}

var story = cli.Command{
	Name: "story", Summary: "Play Corefall, with an AI for your ally",
	Run: func(_ context.Context, env cli.Env, _ []string) error { return env.Run("play", "corefall") },
}

var program = cli.Program{Name: "mission", Mods: []galaxy.Mod{mod}, View: page, Commands: []cli.Command{story}}

func main() { program.Main() }

// advise has AI factions and bots research when they can, and blink their hurt ships back toward the planet's centre.
func advise(g *galaxy.Galaxy, f planet.Faction, at int) galaxy.Command {
	if r := (&research{}); r.Check(g, f) == nil {
		return r
	}
	hurt := func(s planet.Ship) bool { return s.Hull < g.Classes()[s.Class].Hull/2 }
	if g.Site(at).Fighting {
		if c := (&blink{Planet: at, Ships: g.Select(at, f, hurt)}); c.Check(g, f) == nil {
			return c
		}
	}
	return nil
}
