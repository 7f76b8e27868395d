package netsync

// EventKind says what an [Event] is about.
type EventKind string

// The kinds of event.
const (
	EventJoined  EventKind = "joined"  // a peer came in, or came back
	EventLeft    EventKind = "left"    // a peer quit, dropped or was put out
	EventStarted EventKind = "started" // the lobby is over
	EventChat    EventKind = "chat"    // Text is what the peer said
	EventPace    EventKind = "pace"    // the match was paused or resumed, or its speed was set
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
