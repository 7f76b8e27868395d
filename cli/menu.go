package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/view"
)

func (a *app) menuCommand() *cobra.Command {
	f := hostFlags{at: -1, steps: -1, peer: peerFlags{patience: defaultPatience}}
	cmd := &cobra.Command{
		Use:   "menu",
		Short: "Open the start screen in the browser",
		Long: `Open the start screen in the browser, as a double click on the program does.

There you can play alone, host or join a match, and watch, resume or delete replays.
It ends with its Quit button or Ctrl-C, or a minute after you close its page.`,
		Example: `starstep menu
starstep menu --listen :4747`,
		Args: takes(),
		RunE: func(cmd *cobra.Command, _ []string) error { return a.menu(cmd.Context(), f) },
	}
	f.options.Speed, f.options.PauseBudget = 1, netsync.DefaultPauseBudget
	cmd.Flags().StringVar(&f.peer.options.Listen, "listen", "", "the UDP `ADDR` for matches, as host:port (default: any free port)")
	advertiseFlag(cmd, &f.options.Advertise)
	seekBudgetFlag(cmd, &f.peer.options.SeekBudget)
	noBrowserFlag(cmd, &f.peer.noBrowser)
	a.simulationFlags(cmd)
	return cmd
}

func (a *app) menu(ctx context.Context, f hostFlags) error {
	scenarios := slices.DeleteFunc(a.config().Scenarios(), func(name string) bool { return name == defaultScenario })
	screen, err := view.ServeStart(view.Launcher{
		Scenarios: append([]string{defaultScenario}, scenarios...), ScenarioDir: a.scenarioDir(), ReplayDir: a.replayDir(),
		Run: func(ctx context.Context, screen *view.StartScreen, c view.Choice) error {
			a.screen = screen
			return a.launch(ctx, c, f)
		},
	}, a.View)
	if err != nil {
		return err
	}
	a.showPage(screen.URL(), f.peer.noBrowser)
	screen.Wait(ctx)
	return screen.Close()
}

// launch carries out a choice as the subcommand of that name would.
func (a *app) launch(ctx context.Context, c view.Choice, f hostFlags) error {
	f.peer.options.Name, f.peer.options.MapPort = strings.TrimSpace(c.Name), c.MapPort
	switch c.Kind {
	case "watch":
		return a.watch(ctx, c.Replay, -1, &f.peer)
	case "join":
		return a.join(ctx, c.Invite, c.Spectate, &f.peer)
	}
	f.solo, f.peer.awaitPage = c.Kind == "play", c.Kind == "play"
	f.resume, f.options.Relay, f.options.ManualStart = c.Replay, strings.TrimSpace(c.Relay), true
	f.overrides = galaxy.Overrides{Difficulty: c.Difficulty}
	if text := strings.TrimSpace(c.Seed); text != "" {
		seed, err := wholeNumber(text)
		if err != nil {
			return fmt.Errorf("the seed is %q, and %w", text, err)
		}
		f.overrides.Seed = &seed
	}
	err := a.host(ctx, cmp.Or(c.Replay, c.Scenario), f)
	if errors.Is(err, errOver) {
		return errors.New(`that game is over: watch it, and choose "Resume from here" at an earlier time`)
	}
	return err
}
