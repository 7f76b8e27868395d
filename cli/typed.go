package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/starstep-engine/starstep/netsync"
)

// A typedCommand is one that a peer without a page takes on standard input.
type typedCommand struct {
	name, argument, help string
	do                   func(argument string) error
}

func (c *console) typedCommands() []typedCommand {
	m := c.match
	return []typedCommand{
		{"help", "", "list these commands", c.listCommands},
		{"who", "", "show the state of the match, and who is in it", c.listPeers},
		{"invite", "", "show the invite", func(string) error { c.showInvite(m.Status().Invite); return nil }},
		{"start", "", "start without waiting for more players (host)", c.start},
		{"pause", "", "pause the match", func(string) error { return m.Pause(true) }},
		{"resume", "", "end a pause", func(string) error { return m.Pause(false) }},
		{"budget", "TIME", "let each player pause for TIME in all, such as 10m (host)", c.setPauseBudget},
		{"speed", "X", "play at X times real time (host)", c.setSpeed},
		{"chat", "TEXT", "say TEXT to everyone", m.Chat},
		{"kick", "NAME", "put out a peer, by its name or its #number (host)", c.kick},
		{"fork", "", "when cut off from most of the players, go on without them", func(string) error { return m.Fork() }},
		{"quit", "", "leave the match; a host hands over", func(string) error { c.quitting = true; return nil }},
	}
}

// obey carries out one line. A bad one is only answered, since it is no reason to leave a match.
func (c *console) obey(line string) {
	if len(line) >= maxTypedLine {
		c.note("A line was ignored: it must be under %d bytes.", maxTypedLine)
		return
	}
	name, argument := strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")), ""
	if i := strings.IndexFunc(name, unicode.IsSpace); i >= 0 {
		name, argument = name[:i], strings.TrimSpace(name[i:])
	}
	commands := c.typedCommands()
	switch i := slices.IndexFunc(commands, func(t typedCommand) bool { return strings.EqualFold(t.name, name) }); {
	case name == "":
	case i < 0:
		c.note("There is no command %.40q. Type help for the commands.", name)
	case (argument == "") != (commands[i].argument == ""):
		c.note("Usage: %s", commands[i].usage())
	default:
		c.hideBar()
		if err := commands[i].do(argument); err != nil {
			c.notef("%s: %v", commands[i].name, err)
		}
	}
}

func (t typedCommand) usage() string { return strings.TrimSpace(t.name + " " + t.argument) }

func (c *console) listCommands(string) error {
	for _, t := range c.typedCommands() {
		c.notef("  %-11s %s", t.usage(), t.help)
	}
	return nil
}

func (c *console) listPeers(string) error {
	status := c.match.Status()
	line, _, _ := statusLine(status)
	c.notef("%s", line)
	for _, p := range status.Peers {
		facts := []string{"no seat"}
		if p.Seat != netsync.NoSeat {
			facts[0] = fmt.Sprint("seat ", p.Seat)
		}
		switch {
		case p.Host:
			facts = append(facts, "host")
		case p.Connected:
			facts = append(facts, fmt.Sprintf("ping %d ms", p.Ping.Milliseconds()))
		default:
			facts = append(facts, "away")
		}
		if p.Self {
			facts = append(facts, "this peer")
		}
		c.notef("  #%d %s (%s)", p.ID, p.Name, strings.Join(facts, ", "))
	}
	return nil
}

func (c *console) start(string) error {
	if s := c.match.Status(); s.Hosting && s.Phase != netsync.Lobby {
		return errors.New("the lobby is over")
	}
	return c.match.Start()
}

func (c *console) setPauseBudget(text string) error {
	budget, err := time.ParseDuration(text)
	if err != nil {
		return fmt.Errorf("%.40q is not a time such as 90s or 10m", text)
	}
	return c.match.SetPauseBudget(budget)
}

func (c *console) setSpeed(text string) error {
	speed, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return fmt.Errorf("%.40q is not a number", text)
	}
	return c.match.SetSpeed(speed)
}

// kick takes a number before a name, so that no peer can hide behind a name that is another's number.
func (c *console) kick(who string) error {
	peers := c.match.Status().Peers
	if i := slices.IndexFunc(peers, func(p netsync.Peer) bool { return who == fmt.Sprint("#", p.ID) }); i >= 0 {
		return c.match.Kick(peers[i].ID)
	}
	switch named := slices.DeleteFunc(peers, func(p netsync.Peer) bool { return p.Name != who }); len(named) {
	case 0:
		return fmt.Errorf("nobody is called %.70q; type who for the names", who)
	case 1:
		return c.match.Kick(named[0].ID)
	default:
		return fmt.Errorf("%d peers are called %q; type who, and give the #number", len(named), who)
	}
}
