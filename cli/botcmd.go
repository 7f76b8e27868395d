package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/starstep-engine/starstep/cli/internal/botcmd"
	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
)

// botFlags are the flags for programs that play seats.
type botFlags struct {
	commands []string
	timeout  time.Duration
}

func (f *botFlags) add(cmd *cobra.Command, usage string) {
	cmd.Flags().StringArrayVar(&f.commands, "bot-cmd", nil, usage)
	cmd.Flags().DurationVar(&f.timeout, "bot-timeout", botcmd.DefaultTimeout, "stop a program that takes this `TIME` over one answer; 0 never does")
}

func (f *botFlags) check() error {
	if f.timeout < 0 {
		return errors.New("--bot-timeout cannot be negative")
	}
	for _, text := range f.commands {
		if strings.TrimSpace(seatPrefix.ReplaceAllString(text, "")) == "" {
			return errors.New("--bot-cmd needs a command")
		}
	}
	return nil
}

// seatPrefix cannot be the start of a shell's assignment, whose name begins with no digit.
var seatPrefix = regexp.MustCompile(`^(\d+)=`)

// bySeat returns each seat's command, or "". Those that name no seat take the lowest that are left.
func (f *botFlags) bySeat(seats int) ([]string, error) {
	if len(f.commands) > seats {
		return nil, fmt.Errorf("--bot-cmd is given for %s, and the scenario has %d", count(len(f.commands), "seat"), seats)
	}
	commands, rest := make([]string, seats), []string{}
	for _, text := range f.commands {
		prefix := seatPrefix.FindStringSubmatch(text)
		if prefix == nil {
			rest = append(rest, text)
			continue
		}
		switch seat, err := strconv.Atoi(prefix[1]); {
		case err != nil || seat >= seats:
			return nil, fmt.Errorf("--bot-cmd names seat %s, and the scenario's seats are 0 to %d", prefix[1], seats-1)
		case commands[seat] != "":
			return nil, fmt.Errorf("--bot-cmd names seat %d twice", seat)
		default:
			commands[seat] = text[len(prefix[0]):]
		}
	}
	for _, text := range rest {
		commands[slices.Index(commands, "")] = text
	}
	return commands, nil
}

// startBot runs a program, whose messages and log appear under a name.
func (a *app) startBot(ctx context.Context, name, command string, timeout time.Duration) (*botcmd.Player, error) {
	under := func(prefix string) func(string) {
		return func(line string) { a.interject("%s%s", prefix, line) }
	}
	return botcmd.Start(ctx, botcmd.Shell(command), botcmd.Options{Timeout: timeout, View: a.View, Note: under(name + ": "), Log: under(name + " | ")})
}

// runBots are the programs of a run, by seat. A seat without one has nil.
type runBots []*botcmd.Player

// startRunBots returns nil if there is no --bot-cmd.
func (a *app) startRunBots(ctx context.Context, f botFlags, seats int) (runBots, error) {
	if err := f.check(); err != nil || len(f.commands) == 0 {
		return nil, err
	}
	commands, err := f.bySeat(seats)
	if err != nil {
		return nil, err
	}
	bots := make(runBots, seats)
	for seat, command := range commands {
		if command == "" {
			continue
		}
		if bots[seat], err = a.startBot(ctx, fmt.Sprint("bot ", seat), command, f.timeout); err != nil {
			bots.finish(nil)
			return nil, err
		}
	}
	return bots, nil
}

// entries returns those of the next step: the script's, and then the programs' in the order of their seats.
func (bots runBots) entries(g *galaxy.Galaxy, s script) []lockstep.Entry {
	entries := s[g.Steps()+1]
	for seat, bot := range bots {
		if bot != nil {
			entries = append(entries, bot.Turn(g, seat)...)
		} else if g.Steps() == 0 && !s.plays(seat) {
			entries = append(entries, lockstep.Entry{Kind: lockstep.Vacant, Seat: seat})
		}
	}
	return entries
}

func (bots runBots) finish(g *galaxy.Galaxy) (reports []botcmd.Report) {
	for _, bot := range bots {
		if bot != nil {
			reports = append(reports, bot.Finish(g))
		}
	}
	return reports
}

func (a *app) printPrograms(reports []botcmd.Report) {
	for _, r := range reports {
		name := "bot"
		if r.Seat != nil {
			name = fmt.Sprint("bot ", *r.Seat)
		}
		line := fmt.Sprintf("%-8s %s, %s, %s", name, count(r.Observations, "observation"), count(r.Commands, "command"), count(r.Mistakes, "mistake"))
		a.printf("%s", strings.TrimSuffix(line+"; "+r.Error, "; "))
	}
}
