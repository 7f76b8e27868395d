// Package rules1 is sealed: nobody edits it. It holds release 1's built-in classes, scenarios,
// reinforcements and generator, which rules 1 resolve a scenario with, and the places of planets,
// which decide the hashes of any setup that gives none.
//
// Newer rules may call it for as long as they want the same result.
package rules1

import (
	"embed"
	"io/fs"

	"github.com/starstep-engine/starstep/galaxy/internal/document"
)

// Classes is the built-in classes, as TOML.
//
//go:embed classes.toml
var Classes string

//go:embed scenarios
var scenarios embed.FS

// Scenarios returns the built-in scenarios.
func Scenarios() fs.FS {
	files, _ := fs.Sub(scenarios, "scenarios") // fails only on a malformed path
	return files
}

// Reinforcements returns the defaults of the [reinforcements] table.
func Reinforcements() document.Table {
	return document.Table{
		"every": document.Whole(20),
		"ships": []any{"fighter", "fighter", "fighter", "bomber", "frigate"},
		"limit": document.Whole(80),
	}
}
