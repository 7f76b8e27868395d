package view

import (
	"errors"
	"fmt"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// live is a running match as a source.
type live struct {
	match *netsync.Match
	meter meter
	stop  func()
}

func newLive(match *netsync.Match) *live {
	l := &live{match: match}
	l.stop = match.Watch(func(game lockstep.Game, _ int64) {
		if g, ok := game.(*galaxy.Galaxy); ok {
			l.meter.loaded(g)
			l.meter.stepped(match.Status().StepTook)
		}
	})
	l.read(l.meter.loaded)
	return l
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

func (l *live) report(afterEvent int) report {
	s := l.match.Status()
	r := report{
		Phase: string(s.Phase), Seat: s.Seat, Hosting: s.Hosting, Paused: s.Paused, Speed: s.Speed,
		Invite: s.Invite, Players: s.Players, Loaded: float64(s.Loaded) / float64(max(s.LoadSize, 1)),
		Agreed:  hashedStep{s.AgreedStep, fmt.Sprintf("%016x", s.AgreedHash)},
		reading: l.meter.read(),
	}
	if err := l.match.Err(); err != nil {
		r.Failure = err.Error()
	}
	for _, p := range s.Peers {
		r.Peers = append(r.Peers, peer{
			ID: p.ID, Name: p.Name, Seat: p.Seat, Self: p.Self, Host: p.Host, Connected: p.Connected,
			Loading: p.Loading, Ping: milliseconds(p.Ping), Behind: p.Behind, Lagging: p.Lagging, Relayed: p.Relayed,
		})
	}
	for _, e := range l.match.Events(afterEvent) {
		r.Events = append(r.Events, event{Number: e.Number, Kind: string(e.Kind), Name: e.Name, Text: e.Text})
	}
	return r
}

func (l *live) control(r request) error {
	switch r.Verb {
	case "pause":
		return l.match.Pause(r.On)
	case "speed":
		return l.match.SetSpeed(r.Speed)
	case "chat":
		return l.match.Chat(r.Text)
	case "start":
		return l.match.Start()
	case "kick":
		return l.match.Kick(r.Peer)
	case "fork":
		return l.match.Fork()
	case "set":
		return l.set(r.Text)
	}
	return fmt.Errorf("a match cannot %q", r.Verb)
}

var errNotLoaded = errors.New("the match has not been loaded yet")

// set changes one of the galaxy's settings, given as KEY=VALUE.
func (l *live) set(assignment string) error {
	var data []byte
	err := errNotLoaded
	l.read(func(g *galaxy.Galaxy) {
		settings := g.Settings()
		if err = settings.Set(assignment); err == nil {
			data, err = g.EncodeSettings(settings)
		}
	})
	if err != nil {
		return err
	}
	return l.match.SendAsHost(data)
}
