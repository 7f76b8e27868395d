package cli

import (
	"context"
	"errors"
	"flag"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/starstep-engine/starstep/galaxy"
)

// Command is a game's own subcommand.
type Command struct {
	Name    string
	Args    []string // the names of the arguments that it needs, such as "SCENARIO"
	Summary string   // one line for the program's help
	Help    string   // more, for its own

	// Flags, unless it is nil, defines its flags. They are typed with two dashes.
	Flags func(*flag.FlagSet)

	// Run carries it out. An error is printed, and gives exit status 1, or 2 if it is a bad scenario or command.
	// The context ends with Ctrl-C, and [Program.Main] then waits five seconds at most.
	Run func(ctx context.Context, env Env, args []string) error
}

// Env is what a [Command] has to work with.
type Env struct {
	Config         galaxy.Config // with the program's mods, and the economy
	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Run runs one of the built-in subcommands, as in Run("play", "campaign").
	Run func(args ...string) error
}

// ownCommand is the annotation of a game's own subcommand.
const ownCommand = "own"

// addOwnCommands lets each replace a built-in one of its name, which a later release may have added.
func (a *app) addOwnCommands(root *cobra.Command) {
	for _, own := range a.Commands {
		root.RemoveCommand(slices.DeleteFunc(slices.Clone(root.Commands()), func(c *cobra.Command) bool { return c.Name() != own.Name })...)
		cmd := &cobra.Command{
			Use: strings.Join(append([]string{own.Name}, own.Args...), " "), Short: own.Summary, Long: own.Help, Args: takes(own.Args...),
			Annotations: map[string]string{ownCommand: own.Name},
			RunE:        func(cmd *cobra.Command, args []string) error { return a.runOwn(cmd.Context(), own, args) },
		}
		if own.Flags != nil {
			flags := flag.NewFlagSet(own.Name, flag.ContinueOnError)
			own.Flags(flags)
			flags.VisitAll(func(f *flag.Flag) {
				long := pflag.PFlagFromGoFlag(f)
				long.Shorthand = "" // a flag named h would otherwise claim the -h of help
				cmd.Flags().AddFlag(long)
			})
		}
		root.AddCommand(cmd)
	}
}

// builtInError is the error of a built-in subcommand, which keeps its exit status.
type builtInError struct{ error }

func (e builtInError) Unwrap() error { return e.error }

func (a *app) runOwn(ctx context.Context, own Command, args []string) error {
	err := own.Run(ctx, Env{Config: a.config(), Stdin: a.stdin, Stdout: a.stdout, Stderr: a.stderr, Run: func(args ...string) error {
		fresh := a.newApp(a.stdin, a.stdout, a.stderr) // so that no flag of one call reaches the next
		fresh.cleanups = a.cleanups
		if _, err := fresh.execute(ctx, fresh.rootCommand(), args); err != nil {
			return builtInError{err}
		}
		return nil
	}}, args)
	if errors.As(err, new(builtInError)) || errors.Is(err, galaxy.ErrScenario) || errors.Is(err, galaxy.ErrCommand) {
		return err
	}
	return failed(err)
}
