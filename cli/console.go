package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/starstep-engine/starstep/netsync"
)

const (
	redrawEvery = 100 * time.Millisecond
	logEvery    = 10 * time.Second // how often a log gets the line that a terminal shows all the time
)

// console shows a match on standard error: its events, and under them a line of status.
type console struct {
	*app
	match    *netsync.Match
	seen     int // the last event shown
	bar      *progressbar.ProgressBar
	barTotal int64
	loggedAt time.Time
	logged   string
	typing   bool // a person types commands, which a line that is redrawn would cover
	quitting bool
}

// follow shows a match until it or the context ends. It passes each status that it polls to
// onStatus, whose error ends it too. It obeys the typed lines, if any, one at each poll: so each sees
// what the last did, and endless input costs little.
func (a *app) follow(ctx context.Context, m *netsync.Match, typed <-chan string, onStatus func(*console, netsync.Status) error) error {
	c := &console{app: a, match: m, loggedAt: time.Now(), typing: typed != nil && isTerminal(a.stdin)}
	if c.typing {
		c.notef("Type help for the commands.")
	}
	defer c.hideBar()
	redraw := time.NewTicker(redrawEvery)
	defer redraw.Stop()
	for {
		c.showEvents()
		status := m.Status()
		if err := onStatus(c, status); err != nil {
			return err
		}
		c.showStatus(status)
		select {
		case line := <-typed:
			if c.obey(line); c.quitting {
				return nil
			}
		default:
		}
		select {
		case <-redraw.C:
		case <-ctx.Done():
			return nil
		case <-m.Done():
			c.showEvents()
			return nil
		}
	}
}

func (c *console) note(format string, args ...any) {
	c.hideBar()
	c.notef(format, args...)
}

func (c *console) showEvents() {
	for _, event := range c.match.Events(c.seen) {
		if c.seen = event.Number; event.Kind == netsync.EventEnded {
			continue // the summary or the error says more
		}
		c.note("%v", event)
		if event.Kind == netsync.EventNewHost || event.Kind == netsync.EventFork {
			if status := c.match.Status(); status.Hosting {
				c.showInvite(status.Invite)
			}
		}
	}
}

func (a *app) showInvite(invite string) { a.notef("To join: %s join %s", a.Name, invite) }

func (c *console) showStatus(s netsync.Status) {
	line, done, total := statusLine(s)
	if !c.onTerminal() || c.typing {
		due := time.Since(c.loggedAt) >= logEvery && !(c.typing && c.onTerminal())
		if line != c.logged && (s.Phase == netsync.Lobby || due) {
			c.notef("%s", line)
			c.logged, c.loggedAt = line, time.Now()
		}
		return
	}
	if c.bar == nil || total != c.barTotal {
		c.hideBar()
		c.barTotal = total
		c.bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(c.stderr), progressbar.OptionSetWidth(12),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	}
	c.bar.Describe(c.fit(printable(line)))
	_ = c.bar.Set64(done) // a terminal that fails is no reason to leave a match
}

// fit cuts a line to leave room for the bar, since one that wraps cannot be drawn over.
func (c *console) fit(line string) string {
	const barColumns = 24
	columns, _, err := term.GetSize(int(c.stderr.(*os.File).Fd()))
	if err != nil || columns <= barColumns {
		return line
	}
	return runewidth.Truncate(line, columns-barColumns, "…")
}

func (c *console) hideBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
		c.bar = nil
	}
}

// statusLine returns a line on the match, and how far along it is. The total is -1 if there is no
// telling.
func statusLine(s netsync.Status) (line string, done, total int64) {
	switch s.Phase {
	case netsync.Lobby:
		seated := func(p netsync.Peer) bool { return p.Connected && p.Seat != netsync.NoSeat }
		count, names := countPeers(s, seated)
		line = fmt.Sprintf("Lobby, %d of %d players", count, s.Players)
		if count > 0 {
			line += ": " + names
		}
		return line + loadingOrLagging(s), 0, -1
	case netsync.Loading:
		if s.LoadSize == 0 {
			return "Loading the galaxy", 0, -1
		}
		return fmt.Sprintf("Loading the galaxy, %d of %d kB", s.Loaded/1000, s.LoadSize/1000), s.Loaded, s.LoadSize
	case netsync.Reconnecting:
		return fmt.Sprintf("Step %d, looking for the host", s.Step), 0, -1
	case netsync.Stranded:
		return fmt.Sprintf("Step %d, cut off from most of the players", s.Step), 0, -1
	}
	line, total = fmt.Sprint("Step ", s.Step), -1
	if s.LastStep > 0 {
		line, total = fmt.Sprint(line, " of ", s.LastStep), s.LastStep
	}
	if s.Paused {
		line += ", paused"
	}
	return line + loadingOrLagging(s) + routeText(s), s.Step, total
}

// routeText says how a guest reaches the host, and how many peers a host has.
func routeText(s netsync.Status) string {
	if s.Hosting {
		if guests, _ := countPeers(s, func(p netsync.Peer) bool { return p.Connected && !p.Self }); guests > 0 {
			relayed, _ := countPeers(s, func(p netsync.Peer) bool { return p.Connected && p.Relayed })
			return fmt.Sprintf("; guests: %d direct, %d relayed", guests-relayed, relayed)
		}
		return ""
	}
	host, ok := hostOf(s)
	self := slices.IndexFunc(s.Peers, func(p netsync.Peer) bool { return p.Self })
	if !ok || self < 0 {
		return ""
	}
	return fmt.Sprintf("; %s, ping %d ms", routeTo(host), s.Peers[self].Ping.Milliseconds())
}

// hostOf returns the host that this peer is a guest of, while it is in touch with one.
func hostOf(s netsync.Status) (netsync.Peer, bool) {
	i := slices.IndexFunc(s.Peers, func(p netsync.Peer) bool { return p.Host && !p.Self })
	if i < 0 || s.Phase != netsync.Lobby && s.Phase != netsync.Playing {
		return netsync.Peer{}, false
	}
	return s.Peers[i], true
}

func routeTo(p netsync.Peer) string {
	if p.Relayed {
		return "relayed"
	}
	return "direct"
}

func loadingOrLagging(s netsync.Status) (text string) {
	if count, names := countPeers(s, func(p netsync.Peer) bool { return p.Connected && p.Loading }); count > 0 {
		text += "; loading: " + names
	}
	if count, names := countPeers(s, func(p netsync.Peer) bool { return p.Connected && p.Lagging }); count > 0 {
		text += "; lagging: " + names
	}
	return text
}

// countPeers counts some of the peers, and names the first few.
func countPeers(s netsync.Status, chosen func(netsync.Peer) bool) (count int, names string) {
	const named = 8
	var first []string
	for _, p := range s.Peers {
		if chosen(p) {
			if count++; count <= named {
				first = append(first, p.Name)
			}
		}
	}
	if names = strings.Join(first, ", "); count > named {
		names += fmt.Sprintf(" and %d more", count-named)
	}
	return count, names
}
