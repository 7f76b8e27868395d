// Cycles is a game of light cycles for the terminal. It has no galaxy: it gets its matches, changes
// of host and replays by implementing lockstep.Game.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/starstep-engine/starstep/netsync"
	"github.com/starstep-engine/starstep/replays"
)

const usage = "usage: cycles [flags] solo | host | join INVITE | verify REPLAY"

func main() {
	var host netsync.HostOptions
	flag.StringVar(&host.Name, "name", "", "the name that others see, and that gets your seat back")
	flag.StringVar(&host.Listen, "listen", "", "the UDP address to use")
	flag.IntVar(&host.Players, "players", 2, "how many players a host waits for")
	goal := flag.String("goal", "5", "the score that wins")
	record := flag.String("record", "", "a new file for the replay")
	flag.Parse()

	ctx, id := context.Background(), definition.Identity([]byte(*goal))
	var err error
	switch flag.Arg(0) {
	case "solo":
		err = attend(&host.Options, *record, func() (*netsync.Match, error) { return netsync.Solo(definition, id, host) })
	case "host":
		err = attend(&host.Options, *record, func() (*netsync.Match, error) { return netsync.Host(ctx, definition, id, host) })
	case "join":
		err = attend(&host.Options, *record, func() (*netsync.Match, error) {
			return netsync.Join(ctx, definition, flag.Arg(1), netsync.JoinOptions{Options: host.Options})
		})
	case "verify":
		err = verify(ctx, flag.Arg(1))
	default:
		err = errors.New(usage)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "cycles:", err)
		os.Exit(1)
	}
}

// attend enters a match and gives it the terminal.
func attend(options *netsync.Options, record string, enter func() (*netsync.Match, error)) error {
	terminal := int(os.Stdin.Fd())
	if !term.IsTerminal(terminal) {
		return errors.New("the game needs a terminal")
	}
	if record != "" {
		file, err := os.OpenFile(record, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		defer file.Close()
		options.Record = file
	}
	m, err := enter()
	if err != nil {
		return err
	}
	cooked, err := term.MakeRaw(terminal)
	if err != nil {
		return errors.Join(err, m.Close())
	}
	return errors.Join(play(m, readKeys(), os.Stdout), term.Restore(terminal, cooked))
}

func readKeys() <-chan byte {
	keys := make(chan byte)
	go func() {
		in := bufio.NewReader(os.Stdin)
		for key, err := in.ReadByte(); err == nil; key, err = in.ReadByte() {
			keys <- key
		}
		keys <- 'q'
	}()
	return keys
}

func verify(ctx context.Context, path string) error {
	replay, err := replays.Open(path)
	if err != nil {
		return err
	}
	defer replay.Close()
	hash, err := replays.Verify(ctx, definition, replay, replays.VerifyOptions{Deep: true})
	if err == nil {
		fmt.Printf("%s verifies: step %d, hash %016x\n", path, replay.Info().Last, hash)
	}
	return err
}
