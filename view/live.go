package view

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

const (
	keptNotices  = 32
	maxChatLines = 4 // that one long line is cut into
)

// live is a running match as a source.
type live struct {
	match   *netsync.Match
	meter   meter
	ledger  ledger
	lookout lookout // only between steps
	stop    func()

	mu         sync.Mutex
	notices    []notice // the latest
	lastNotice int
}

func newLive(match *netsync.Match) *live {
	l := &live{match: match}
	l.stop = match.Watch(func(game lockstep.Game, _ int64) {
		if g, ok := game.(*galaxy.Galaxy); ok {
			l.stepped(g)
		}
	})
	return l
}

// stepped follows every step and reload, whether or not a tab is looking.
func (l *live) stepped(g *galaxy.Galaxy) {
	s := l.match.Status()
	l.meter.stepped(s.StepTook)
	g.WatchCommands(true)
	l.tell(verdicts(l.ledger.settle(g.Outcomes(), s.Seat), func(at int) string { return g.Site(at).Name }))
	l.tell(l.lookout.look(g, s.Seat))
}

func (l *live) tell(news []notice) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.notices, l.lastNotice = append(l.notices, news...), l.lastNotice+len(news)
	l.notices = l.notices[max(0, len(l.notices)-keptNotices):]
}

func (l *live) read(f func(g *galaxy.Galaxy)) {
	l.match.Read(func(game lockstep.Game, _ int64) {
		if g, ok := game.(*galaxy.Galaxy); ok {
			f(g)
		}
	})
}

func (l *live) changed() <-chan struct{} { return l.match.Changed() }

func (l *live) close() { l.stop() }

func (l *live) report(after told) report {
	s := l.match.Status()
	r := report{
		Phase: string(s.Phase), Seat: s.Seat, Hosting: s.Hosting, Paused: s.Paused, Speed: s.Speed,
		Invite: s.Invite, Players: s.Players, Loaded: float64(s.Loaded) / float64(max(s.LoadSize, 1)),
		CanFork: s.CanFork, CanPause: s.Phase == netsync.Playing && mayPause(s),
		Agreed:  hashedStep{s.AgreedStep, fmt.Sprintf("%016x", s.AgreedHash)},
		reading: l.meter.read(), places: s.Lineup,
	}
	if s.Replay != "" {
		r.Replay, _ = filepath.Abs(s.Replay) // with no working folder, it shows none
	}
	if err := l.match.Err(); err != nil {
		r.Failure, r.Dropped = sentence(err), errors.Is(err, netsync.ErrDropped)
	}
	for _, p := range s.Peers {
		r.Peers = append(r.Peers, peer{
			ID: p.ID, Name: p.Name, Seat: p.Seat, Self: p.Self, Host: p.Host, Connected: p.Connected, Kicked: p.Kicked,
			Loading: p.Loading, Ping: milliseconds(p.Ping), Behind: p.Behind, Lagging: p.Lagging, Relayed: p.Relayed,
		})
	}
	for _, e := range l.match.Events(after.event) {
		r.Events = append(r.Events, event{Number: e.Number, Kind: string(e.Kind), Name: e.Name, Text: e.Text})
	}
	l.tell(verdicts(l.ledger.writeOff(l.match), nil))
	r.Pending, r.settings = l.ledger.pending()

	l.mu.Lock()
	defer l.mu.Unlock()
	r.Notices, r.lastNotice = append(r.Notices, l.notices[max(0, len(l.notices)-(l.lastNotice-after.notice)):]...), l.lastNotice
	return r
}

// mayPause is false for a spectator, and for a player among others if the host allows no pause.
func mayPause(s netsync.Status) bool {
	if s.Seat == netsync.NoSeat {
		return s.Hosting
	}
	return s.PauseBudget > 0 || s.Paused || !slices.ContainsFunc(s.Peers, func(p netsync.Peer) bool { return p.Seat != netsync.NoSeat && p.Connected && !p.Self })
}

func (l *live) control(r request) error {
	switch r.Verb {
	case "pause":
		return l.match.Pause(r.On)
	case "speed":
		return l.match.SetSpeed(r.Speed)
	case "chat":
		return l.chat(r.Text)
	case "start":
		return l.match.Start()
	case "kick":
		return l.match.Kick(r.Peer)
	case "fork":
		return l.match.Fork()
	case "set":
		return l.set(r.Text, r.Token)
	case "sit":
		return l.match.Sit(r.Seat)
	case "close":
		return l.match.CloseSeat(r.Seat, r.On)
	case "lineup":
		return l.choose(r.Seat, galaxy.Lineup{Team: r.Team, Difficulty: r.Difficulty})
	}
	return fmt.Errorf("a match cannot %q", r.Verb)
}

// chat says a text, in several lines if it is too long for one.
func (l *live) chat(text string) error {
	if text = strings.TrimSpace(text); len(text) > maxChatLines*netsync.MaxChat {
		return errors.New("that is too long to say")
	}
	for len(text) > netsync.MaxChat {
		end := netsync.MaxChat
		for !utf8.RuneStart(text[end]) {
			end--
		}
		if err := l.match.Chat(text[:end]); err != nil {
			return err
		}
		text = strings.TrimSpace(text[end:])
	}
	return l.match.Chat(text)
}

var errNotLoaded = errors.New("the match has not been loaded yet")

// set changes one of the galaxy's settings, given as KEY=VALUE, on top of the changes that are pending.
func (l *live) set(assignment string, t token) error {
	err := errNotLoaded
	l.read(func(g *galaxy.Galaxy) {
		_, pending := l.ledger.pending()
		settings := *cmp.Or(pending, new(g.Settings()))
		var data []byte
		if err = settings.Set(assignment); err == nil {
			data, err = g.EncodeSettings(settings)
		}
		if g.WatchCommands(true); err == nil {
			err = l.ledger.send(pendingOrder{token: t, commands: [][]byte{data}, settings: &settings}, l.match.SendAsHost)
		}
	})
	return err
}
