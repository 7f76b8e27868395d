package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/view"
)

// Program is a command-line program. The zero Program is starstep itself.
type Program struct {
	// Name is what the program is called in its help, and names its XDG folders.
	Name string

	// Mods extend the galaxy, which already has the economy.
	Mods []galaxy.Mod

	// View draws the mods' own things in the browser, and offers their commands there.
	View view.Extension

	// Renderer shows the game in place of the page. With its Play, the program has no start screen, and a double click runs play.
	Renderer Renderer

	// Commands are more subcommands. One with the name of a built-in one replaces that.
	Commands []Command
}

// Main runs the program on the process's arguments and exits. A double click opens the start screen.
//
// Ctrl-C, SIGTERM or a closed terminal asks it to stop cleanly. Five seconds later, or at a second Ctrl-C, it closes
// its files and exits with status 1, whatever is still running.
func (p Program) Main() {
	// Most systems have UDP buffers smaller than quic-go likes, and ample for a match.
	_ = os.Setenv("QUIC_GO_DISABLE_RECEIVE_BUFFER_WARNING", "true") // or it warns, which does no harm
	args := os.Args[1:]
	if cobra.MousetrapHelpText = ""; len(args) == 0 && doubleClicked() { // cobra would tell its user to find a terminal
		if args = []string{"menu"}; p.Renderer.Play != nil {
			args = []string{"play"}
		}
	}
	a := p.newApp(os.Stdin, os.Stdout, os.Stderr)
	os.Exit(a.exitStatus(a.untilStopped(), args))
}

// Run runs the program on the arguments that follow its name, and returns its exit status.
func (p Program) Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return p.newApp(stdin, stdout, stderr).exitStatus(ctx, args)
}

func (p Program) newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	p.Name = cmp.Or(p.Name, "starstep")
	return &app{Program: p, stdin: stdin, stdout: stdout, stderr: stderr, cleanups: new(cleanups)}
}

// exitStatus runs the subcommand that the arguments name, and prints its error.
func (a *app) exitStatus(ctx context.Context, args []string) int {
	root := a.rootCommand()
	a.addOwnCommands(root)
	cmd, err := a.execute(ctx, root, args)
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = failed(errors.New("interrupted"))
	}
	a.noteLines(a.Name, err.Error())
	if a.log == nil {
		a.notef("Try \"%s --help\".", cmd.CommandPath())
	}
	if errors.As(err, new(failure)) {
		return 1
	}
	return 2
}

// failure is an error that gives exit status 1. Any other is bad usage or input, and gives 2.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// failed marks err, unless it is nil, as a check or a match that failed.
func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// app is one run of a program: its streams and the flags that subcommands share.
type app struct {
	Program
	stdin          io.Reader
	stdout, stderr io.Writer
	cleanups       *cleanups
	log            *slog.Logger      // nil until the arguments have been accepted
	screen         *view.StartScreen // if pages are shown in its place
	windows        chan *window      // to the goroutine that draws them, if there is a renderer

	workers  int // 0 for every CPU
	portable bool
	verbose  bool
	json     bool
	force    bool
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   a.Name,
		Short: "Play, host, record and check lockstep matches that span a galaxy",
		Long: `Play, host, record and check lockstep matches that span a galaxy.

Results go to standard output, progress and logs to standard error. The exit status is
0 for success, 1 for a check or a match that failed, and 2 for bad usage or input.`,
		Example: `starstep play
starstep host skirmish --players 2
starstep run duel --steps 600 --record duel.replay
starstep verify duel.replay`,
		Version:       release(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(*cobra.Command, []string) {
			level := slog.LevelWarn
			if a.verbose {
				level = slog.LevelDebug
			}
			a.log = slog.New(slog.NewTextHandler(a.stderr, &slog.HandlerOptions{Level: level}))
		},
	}
	root.AddCommand(
		a.hostCommand(),
		a.joinCommand(),
		a.demoCommand(),
		a.playCommand(),
		a.watchCommand(),
		a.runCommand(),
		a.verifyCommand(),
		a.replayCommand(),
		a.diffCommand(),
		a.relayCommand(),
		a.fairnessCommand(),
		a.matchupCommand(),
		a.soakCommand(),
		a.benchCommand(),
		a.versionCommand(),
	)
	if a.Renderer.Play == nil {
		root.Example = "starstep menu\n" + root.Example
		root.AddCommand(a.menuCommand())
	}
	a.formatExamples(root)
	return root
}

// formatExamples indents every example, and puts the program's own name in it.
func (a *app) formatExamples(cmd *cobra.Command) {
	var example strings.Builder
	for line := range strings.Lines(cmd.Example) {
		example.WriteString("  " + strings.ReplaceAll(strings.TrimLeft(line, " "), "starstep ", a.Name+" "))
	}
	cmd.Example = example.String()
	for _, sub := range cmd.Commands() {
		a.formatExamples(sub)
	}
}

// takes accepts exactly the named arguments, and says which one is missing.
func takes(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s is missing", names[len(args)])
		}
		if len(args) > len(names) {
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}
