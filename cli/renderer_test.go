package cli_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/starstep-engine/starstep/cli"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
	"github.com/starstep-engine/starstep/view"
)

func runs(t *testing.T, p cli.Program, status int, text string, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	got := p.Run(t.Context(), args, strings.NewReader(""), &stdout, &stderr)
	if out := stdout.String() + stderr.String(); got != status || !strings.Contains(out, text) || strings.Contains(out, "http://") {
		t.Errorf("%q gave status %d, want %d with %q and no page:\n%s", args, got, status, text, out)
	}
}

// drawing is a program whose renderer quits once the match has run some steps.
func drawing(steps int64, opened func(*netsync.Match)) cli.Program {
	return cli.Program{Renderer: cli.Renderer{Play: func(ctx context.Context, m *netsync.Match) error {
		opened(m)
		return m.Await(ctx, func(s netsync.Status) bool { return s.Step >= steps })
	}}}
}

func TestARendererGetsHostingJoiningResumingAndReplays(t *testing.T) {
	dir, state, data := t.TempDir(), xdg.StateHome, xdg.DataHome
	xdg.StateHome, xdg.DataHome = dir, dir
	defer func() { xdg.StateHome, xdg.DataHome = state, data }()
	replay, left := filepath.Join(dir, "a.replay"), make(chan struct{})

	runs(t, drawing(30, func(m *netsync.Match) {
		go func() {
			defer close(left)
			runs(t, drawing(10, func(*netsync.Match) {}), 0, `"seat":1`, "join", m.Status().Invite, "--listen", "127.0.0.1:0", "--json")
		}()
	}), 0, "The replay is", "host", "duel", "--listen", "127.0.0.1:0", "--speed", "10", "--record", replay)
	<-left
	runs(t, drawing(0, func(m *netsync.Match) {
		if step := m.Status().Step; step < 20 {
			t.Errorf("the resumed match is at step %d", step)
		}
	}), 0, "hash", "play", "--resume", replay, "--at", "20")

	watcher := cli.Program{Renderer: cli.Renderer{Watch: func(ctx context.Context, p *replays.Player, resume view.Resumer) error {
		if err := p.Seek(ctx, 5); err != nil {
			return err
		}
		_, err := resume(p.Game().(*galaxy.Galaxy), 1)
		return errors.Join(err, errors.New("the window broke"))
	}}}
	runs(t, watcher, 1, `"seat":1`, "watch", replay, "--json")
	runs(t, watcher, 1, "the window broke", "watch", replay)

	windows := 0
	twice := drawing(1, func(*netsync.Match) { windows++ })
	twice.Commands = []cli.Command{{Name: "twice", Run: func(_ context.Context, env cli.Env, _ []string) error {
		return errors.Join(env.Run("play"), env.Run("play"))
	}}}
	if runs(t, twice, 0, "hash", "twice"); windows != 2 {
		t.Errorf("it opened %d windows", windows)
	}
}

func TestAGamesOwnSubcommands(t *testing.T) {
	var times int
	p := cli.Program{Name: "mine", Commands: []cli.Command{
		{
			Name: "planets", Args: []string{"SCENARIO"}, Summary: "Count them",
			Flags: func(f *flag.FlagSet) {
				f.IntVar(&times, "times", 1, "multiply by `N`")
				f.IntVar(&times, "h", 1, "the same")
			},
			Run: func(_ context.Context, env cli.Env, args []string) error {
				setup, err := env.Config.Load(args[0], galaxy.Overrides{})
				if err != nil {
					return err
				}
				g, err := env.Config.New(galaxy.Rules, setup)
				if err == nil {
					_, err = fmt.Fprintln(env.Stdout, times*g.Planets(), "planets")
				}
				return err
			},
		},
		{Name: "run", Args: []string{"N"}, Run: func(_ context.Context, env cli.Env, args []string) error {
			return env.Run("run", "duel", "--steps", args[0])
		}},
		{Name: "both", Run: func(_ context.Context, env cli.Env, _ []string) error {
			return errors.Join(env.Run("run", "duel", "--steps=0", "--workers=77"), env.Run("run", "duel", "--steps=0", "--json"))
		}},
		{Name: "fail", Run: func(context.Context, cli.Env, []string) error { return errors.New("it \x1b[2Jfailed") }},
	}}
	runs(t, p, 0, "Count them", "--help")
	runs(t, p, 0, "42 planets", "planets", "skirmish", "--times", "2")
	runs(t, p, 0, "63 planets", "planets", "skirmish", "--h", "3")
	runs(t, p, 0, "multiply by N", "planets", "-h")
	runs(t, p, 2, "SCENARIO is missing", "planets")
	runs(t, p, 2, "bad scenario", "planets", "nowhere")
	runs(t, p, 0, "step     3 ", "run", "3")
	runs(t, p, 2, "whole number", "run", "x")
	runs(t, p, 0, fmt.Sprintf(`"workers":%d,`, runtime.GOMAXPROCS(0)), "both")
	runs(t, p, 1, `mine: it \x1b[2Jfailed`, "fail")
}
