package netsync

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/starstep-engine/starstep/internal/histogram"
	"github.com/starstep-engine/starstep/netsync/internal/link"
	"github.com/starstep-engine/starstep/netsync/internal/protocol"
	"github.com/starstep-engine/starstep/replays"
)

// Match is one peer's part in a running match. Its methods are safe to call from any goroutine.
type Match struct {
	opts     Options
	began    time.Time
	secret   secret
	keyring  *keyring       // nil in solo play
	endpoint *link.Endpoint // likewise
	recorder *replays.Recorder

	wake     chan struct{} // the node has had input
	jobs     chan protocol.Job
	admitted chan struct{}
	stranded chan struct{} // closed when this peer is first stranded
	done     chan struct{}
	stop     context.CancelFunc // ends the goroutines, without a goodbye
	running  sync.WaitGroup

	// gameMu is held for as long as a step takes, and so is never taken under mu.
	gameMu   sync.Mutex
	sim      *protocol.Sim
	watchers []*watcher

	// mu is never held across anything slow: the node must answer whatever the disk, the game or
	// one link is doing.
	mu          sync.Mutex
	node        *protocol.Node
	err         error // why this side of the node gave up, if it did
	invite      string
	connections map[protocol.LinkID]*connection
	lastLink    protocol.LinkID
	toHost      *connection             // the last that led to a host, open or not
	unsaved     map[string]func() error // by path, the write that is due
	saving      bool
	changed     chan struct{}
	events      []Event
	lastEvent   int

	directoryChanged bool // since it was saved
	directorySaves   *rate.Limiter

	loaded, loadSize  int64
	desyncs           []Desync
	stepTook          time.Duration
	stepTimes, delays histogram.Histogram
	sent, received    int64 // on connections that have closed
}

// Send gives a command for this peer's seat. It runs on every peer, on the same later step.
func (m *Match) Send(command []byte) error {
	return m.request(func() error { return m.node.Command(m.now(), command) })
}

// SendAsHost gives a lockstep.HostCommand.
func (m *Match) SendAsHost(command []byte) error {
	return m.request(func() error { return m.node.HostCommand(m.now(), command) })
}

// Start ends the lobby without waiting for more players. It is for the host.
func (m *Match) Start() error { return m.request(m.node.Start) }

// Pause pauses or resumes the match for everyone. A pause ends by itself with its player's budget.
func (m *Match) Pause(paused bool) error {
	return m.request(func() error { return m.node.Pause(paused) })
}

// SetPauseBudget changes [HostOptions.PauseBudget]. Pauses so far still count, and 0 allows no more. It
// is for the host.
func (m *Match) SetPauseBudget(budget time.Duration) error {
	return m.request(func() error { return m.node.SetPauseBudget(budget) })
}

// SetSpeed sets the pace as a multiple of real time, from 0.01 to 1000. It is for the host.
func (m *Match) SetSpeed(speed float64) error {
	n, err := thousandths(speed)
	if err != nil {
		return err
	}
	return m.request(func() error { return m.node.SetSpeed(n) })
}

// Kick puts out the peer with this [Peer.ID]. It is for the host.
func (m *Match) Kick(peer int) error { return m.request(func() error { return m.node.Kick(peer) }) }

// MaxChat is the most bytes in a line of chat.
const MaxChat = protocol.MaxChat

// Chat says a line to everyone.
func (m *Match) Chat(text string) error { return m.request(func() error { return m.node.Chat(text) }) }

// Fork lets a [Stranded] peer and those on its side go on as a match of their own.
func (m *Match) Fork() error { return m.request(m.node.Fork) }

// Done returns a channel that is closed when the match has ended for this peer, and its socket and
// goroutines are gone.
func (m *Match) Done() <-chan struct{} { return m.done }

// Err returns why the match failed, or nil if it is running, has run to its end or was closed.
func (m *Match) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.failure()
}

func (m *Match) failure() error { return cmp.Or(m.err, m.node.Err()) }

// Close leaves the match, handing over if this peer is the host, and returns [Match.Err]. It waits
// a few seconds at most for the others to acknowledge. The game can still be read.
func (m *Match) Close() error {
	m.input(m.node.Quit)
	<-m.done
	return m.Err()
}
