package netsync

import (
	"context"
	"errors"
	"slices"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

const (
	keptEvents = 1000
	maxText    = 1000 // bytes of an event's text that comes from an error
)

// EventKind says what an [Event] is about.
type EventKind string

// The kinds of event.
const (
	EventJoined  EventKind = "joined"  // a peer came in, or came back
	EventLeft    EventKind = "left"    // a peer quit, dropped or was put out
	EventStarted EventKind = "started" // the lobby is over
	EventChat    EventKind = "chat"    // Text is what the peer said
	EventPace    EventKind = "pace"    // the match was paused or resumed, or its speed or pause budget was set
	EventLag     EventKind = "lag"     // a peer cannot keep up
	EventLink    EventKind = "link"    // this peer lost the host, or found it again
	EventNewHost EventKind = "host"    // a peer took over as host
	EventFork    EventKind = "fork"    // this side went on as a match of its own
	EventDesync  EventKind = "desync"  // hashes differed; Text names the report
	EventHealed  EventKind = "healed"  // this peer reloaded the state that the others have
	EventWarning EventKind = "warning" // something failed, and the match goes on
	EventEnded   EventKind = "ended"   // the last event
)

// Event is something that a player should be told.
type Event struct {
	Number int // from 1, without gaps
	Kind   EventKind
	Step   int64  // the last step run when it happened
	Name   string // the peer that it is about, if any
	Text   string // a sentence to show, printable and on one line
}

// String returns the event as a line to show.
func (e Event) String() string {
	if e.Kind == EventChat {
		return "<" + e.Name + "> " + e.Text
	}
	return e.Text
}

// shownAs gives the kind of event under which a player is told of each of the protocol's.
var shownAs = map[protocol.EventKind]EventKind{
	protocol.Joined: EventJoined, protocol.Left: EventLeft, protocol.Started: EventStarted,
	protocol.Chat: EventChat, protocol.Lag: EventLag,
	protocol.Paused: EventPace, protocol.Resumed: EventPace, protocol.SpeedSet: EventPace,
	protocol.PauseSpent: EventPace, protocol.PauseBudgetSet: EventPace,
	protocol.HostLost: EventLink, protocol.HostFound: EventLink, protocol.NoQuorum: EventLink,
	protocol.NewHost: EventNewHost, protocol.Forked: EventFork,
	protocol.Healed: EventHealed, protocol.Rewound: EventHealed,
}

// Events returns the events whose number is above after, of the latest thousand.
func (m *Match) Events(after int) []Event {
	m.mu.Lock()
	defer m.mu.Unlock()
	unseen := min(max(m.lastEvent-max(after, 0), 0), len(m.events))
	return slices.Clone(m.events[len(m.events)-unseen:])
}

// Changed returns a channel that is closed at the next step, event or change of status. To miss
// nothing, take the channel first and look at the match afterwards.
func (m *Match) Changed() <-chan struct{} {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.changed
}

// Await returns once reached reports true. It asks at once, and after every change. If the match
// ends first, the error is [ErrEnded], along with [Match.Err].
func (m *Match) Await(ctx context.Context, reached func(Status) bool) error {
	for changed := m.Changed(); !reached(m.Status()); changed = m.Changed() {
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-m.done:
			if !reached(m.Status()) {
				return errors.Join(ErrEnded, m.Err())
			}
			return nil
		}
	}
	return nil
}

// The caller of these holds mu.

func (m *Match) notify() {
	close(m.changed)
	m.changed = make(chan struct{})
}

func (m *Match) tell(kind EventKind, name, text string) {
	m.lastEvent++
	event := Event{Number: m.lastEvent, Kind: kind, Name: name, Text: text}
	if m.node != nil {
		event.Step = m.node.Status().Step
	}
	m.events = append(m.events[max(0, len(m.events)+1-keptEvents):], event)
	m.notify()
}

func (m *Match) warn(err error) { m.tell(EventWarning, "", protocol.Clean(err.Error(), maxText)) }
