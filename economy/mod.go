package economy

import (
	"embed"
	"io/fs"

	"github.com/starstep-engine/starstep/galaxy"
)

const modName = "economy"

//go:embed scenarios/*.toml
var scenarios embed.FS

const classes = `
[class.miner]
hull = 300
speed = 80
radius = 5
`

func keys() []string { return []string{"economy", "base", "ore", "forest", "recipe", "miner"} }

// Mod returns the economy, for a [galaxy.Config].
func Mod() galaxy.Mod {
	additions, _ := fs.Sub(scenarios, "scenarios") // fails only for an invalid name
	return galaxy.Mod{
		Name:      modName,
		Version:   2,
		Additions: []galaxy.Addition{{Version: 2, Commands: []string{"station_rally"}}},
		Editions:  []galaxy.Edition{editionV1()},
		Keys:      keys(),
		Classes:   classes,
		Scenarios: additions,
		Commands: []func() galaxy.Command{
			func() galaxy.Command { return &Build{} },
			func() galaxy.Command { return &Repair{} },
			func() galaxy.Command { return &Demolish{} },
			func() galaxy.Command { return &Craft{} },
			func() galaxy.Command { return &StationRally{} },
		},
		Start:      start,
		Advise:     adviseAI,
		AdviseBot:  adviseBot,
		Report:     report,
		AllowsDraw: allowsDraw,
	}
}
