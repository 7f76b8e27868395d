package view

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"

	"github.com/coder/websocket"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/netsync"
)

// tab is one browser tab's connection. One goroutine takes its requests and another sends its
// frames, and neither holds the game while it waits for the tab.
type tab struct {
	server *Server
	conn   *websocket.Conn
	wanted chan struct{} // holds a token while the page waits for a frame

	mu   sync.Mutex
	look look
}

// message is the JSON that the server sends. It is a world, a status or an answer.
type message struct {
	World  *world  `json:"world,omitempty"`
	Status *status `json:"status,omitempty"`

	Answers int    `json:"answers,omitempty"` // the request with this id
	Refused string `json:"refused,omitempty"`
	Warning string `json:"warning,omitempty"` // nothing was done, and the request can be made again with Sure
}

func newTab(s *Server, conn *websocket.Conn) *tab {
	return &tab{server: s, conn: conn, wanted: make(chan struct{}, 1), look: look{Planet: -1, Seat: -1}}
}

// serve returns when the tab has gone or the context has ended.
func (t *tab) serve(ctx context.Context) {
	ctx, cancel := context.WithCancel(ctx)
	var sender sync.WaitGroup
	sender.Go(func() {
		t.sendFrames(ctx)
		cancel()
	})
	t.takeRequests(ctx)
	cancel()
	sender.Wait()
}

func (t *tab) takeRequests(ctx context.Context) {
	for {
		_, text, err := t.conn.Read(ctx)
		if err != nil {
			return
		}
		r, err := parseRequest(text)
		if err == nil {
			err = t.handle(r)
		}
		answer := message{Answers: r.ID}
		if w, ok := errors.AsType[warning](err); ok {
			answer.Warning = string(w)
		} else if err != nil {
			answer.Refused = sentence(err)
		}
		if answer != (message{}) && t.send(ctx, answer) != nil {
			return
		}
		if r.Verb != "next" {
			t.server.asked.signal()
		}
	}
}

func (t *tab) handle(r request) error {
	switch r.Verb {
	case "next":
		select {
		case t.wanted <- struct{}{}:
		default:
		}
		return nil
	case "look":
		t.mu.Lock()
		if r.Look.selected = t.look.selected; r.Ships != nil {
			r.Look.selected = galaxy.ShipsOf(r.Ships...)
		}
		t.look = r.Look
		t.mu.Unlock()
		if r.Look.Planet >= 0 {
			t.server.markShown()
		}
		return nil
	case "resume":
		return t.server.resume(max(t.looking().Seat, 0))
	}
	from := t.server.current()
	o := r.order(t.server.extensions)
	if o == nil {
		return from.control(r)
	}
	if match, ok := from.(*live); ok {
		return match.give(o, r)
	}
	return errors.New("a replay takes no orders")
}

func (t *tab) looking() look {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.look
}

func (t *tab) sendFrames(ctx context.Context) {
	var f *framer
	defer func() { f.close() }()
	var changed, asked <-chan struct{}
	commanded := -1 // the planet of this tab's last view command
	for {
		select {
		case <-t.wanted:
		case <-ctx.Done():
			return
		}
		if f != nil && !f.unfinished {
			select {
			case <-changed:
			case <-asked:
			case <-ctx.Done():
				return
			}
		}
		// The channels are taken first, so that what changes from here on gets a frame of its own.
		changed, asked = t.server.current().changed(), t.server.asked.next()
		if from := t.server.current(); f == nil || f.source != from {
			f.close()
			f, changed, commanded = newFramer(from, t.server.extensions), from.changed(), -1
		}
		l := t.looking()
		frame := f.frame(l)
		if l.Planet != commanded && commandView(f.source, frame.status, l.Planet, commanded < 0) {
			commanded = l.Planet
		}
		if t.sendFrame(ctx, frame) != nil {
			return
		}
	}
}

// commandView has the player's seat view a planet, and reports whether that is settled. If it is
// not, the next frame tries again. A tab that opens on the planet that the seat views sends nothing.
func commandView(from source, s *status, at int, opening bool) bool {
	match, ok := from.(*live)
	if !ok || s.Phase != string(netsync.Playing) || s.Seat < 0 || s.Seat >= len(s.Seats) || at < 0 {
		return false
	}
	return opening && s.Seats[s.Seat].View == at || match.view(at) == nil
}

func (t *tab) sendFrame(ctx context.Context, f frame) error {
	if f.world != nil {
		f.world.Server, f.world.FromStart = t.server.id, t.server.fromStart
		for i, s := range f.world.Factions {
			f.world.Factions[i].Colour = cmp.Or(t.server.assets.Factions[s.Name], s.Colour)
		}
		if err := t.send(ctx, message{World: f.world}); err != nil {
			return err
		}
	}
	if len(f.tables) > 0 {
		if err := t.conn.Write(ctx, websocket.MessageBinary, f.tables); err != nil {
			return err
		}
	}
	return t.send(ctx, message{Status: f.status})
}

func (t *tab) send(ctx context.Context, m message) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return t.conn.Write(ctx, websocket.MessageText, text)
}
