package cli

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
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

func (a *app) versionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Print the versions of the program, protocol, replay format and rules",
		Example: "starstep version --json",
		Args:    takes(),
		RunE: func(*cobra.Command, []string) error {
			platform := runtime.GOOS + "/" + runtime.GOARCH
			if a.json {
				return a.printJSON(map[string]any{
					"version": release(), "go": runtime.Version(), "platform": platform,
					"protocol": netsync.ProtocolVersion(), "replay_format": replays.Format, "rules": galaxy.Rules,
				})
			}
			a.printf("%s %s (%s, %s)", a.Name, release(), runtime.Version(), platform)
			a.printf("protocol %d, replay format %d, rules %d", netsync.ProtocolVersion(), replays.Format, galaxy.Rules)
			return nil
		},
	}
	a.jsonFlag(cmd)
	return cmd
}
