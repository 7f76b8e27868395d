package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
)

// release returns the version that the Go toolchain stamped on the program.
func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

type modVersion struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
}

type modVersions []modVersion

func (mods modVersions) String() string {
	var texts []string
	for _, mod := range mods {
		texts = append(texts, fmt.Sprint(mod.Name, " ", mod.Version))
	}
	return cmp.Or(strings.Join(texts, ", "), "none")
}

// modsOf returns the mods that a match uses. It loads no galaxy, since this program may lack one of them.
func modsOf(id lockstep.Identity) modVersions {
	var setup struct{ Mods map[string]json.RawMessage }
	mods := modVersions{}
	if id.Game != (galaxy.Config{}).Definition().Name || json.Unmarshal(id.Setup, &setup) != nil {
		return mods
	}
	delete(setup.Mods, "galaxy") // the core's record, whose version is that of the rules
	for _, name := range slices.Sorted(maps.Keys(setup.Mods)) {
		var record struct{ Version int } // under rules 1 it is the number alone
		if json.Unmarshal(setup.Mods[name], &record) == nil || json.Unmarshal(setup.Mods[name], &record.Version) == nil {
			mods = append(mods, modVersion{name, record.Version})
		}
	}
	return mods
}

func (a *app) versionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of the program, protocol, replay format, rules and mods",
		Example: "starstep version --json",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			var mods modVersions
			for _, mod := range a.config().Mods {
				mods = append(mods, modVersion{mod.Name, mod.Version})
			}
			if a.json {
				return a.printJSON(map[string]any{
					"version": release(), "go": runtime.Version(), "platform": platform,
					"protocol": netsync.ProtocolVersion(), "replay_format": replays.Format, "rules": galaxy.Rules, "mods": mods,
				})
			}
			a.printf("%s %s (%s, %s)", a.Name, release(), runtime.Version(), platform)
			a.printf("protocol %d, replay format %d, rules %d", netsync.ProtocolVersion(), replays.Format, galaxy.Rules)
			a.printf("mods: %v", mods)
			return nil
		},
	}
	a.jsonFlag(cmd)
	return cmd
}
