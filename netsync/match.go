package netsync

import (
	"context"
	"errors"

	"github.com/starstep-engine/starstep/lockstep"
)

// Host begins a match of the game that id names, and returns once others can join it. The context
// bounds only that.
func Host(ctx context.Context, def lockstep.Definition, id lockstep.Identity, opts HostOptions) (*Match, error) {
	return nil, errors.ErrUnsupported
}

// Join joins the match of an invite, and returns once the host has let this peer in. The context
// bounds only that: a snapshot may still be [Loading].
func Join(ctx context.Context, def lockstep.Definition, invite string, opts JoinOptions) (*Match, error) {
	return nil, errors.ErrUnsupported
}

// Solo plays alone, with no socket. The options about players and addresses do not apply.
func Solo(def lockstep.Definition, id lockstep.Identity, opts HostOptions) (*Match, error) {
	return nil, errors.ErrUnsupported
}

// Match is one peer's part in a running match. Its methods are safe to call from any goroutine.
type Match struct{}

// Send gives a command for this peer's seat. It runs on every peer, on the same later step.
func (m *Match) Send(command []byte) error { return errors.ErrUnsupported }

// SendAsHost gives a [lockstep.HostCommand].
func (m *Match) SendAsHost(command []byte) error { return errors.ErrUnsupported }

// Read calls read with the game as it is after the given step. No step runs meanwhile, so be
// brief. Neither change the game nor keep it: a reload replaces it.
func (m *Match) Read(read func(game lockstep.Game, step int64)) {}

// Watch calls watch as [Match.Read] would, after every step and every reload, until stop is called.
func (m *Match) Watch(watch func(game lockstep.Game, step int64)) (stop func()) { return func() {} }

// Status returns the match as it is now.
func (m *Match) Status() Status { return Status{} }

// Stats sums up the match so far.
func (m *Match) Stats() Stats { return Stats{} }

// Events returns the events whose number is above after, of the latest thousand.
func (m *Match) Events(after int) []Event { return nil }

// Changed returns a channel that is closed at the next step, event or change of status.
func (m *Match) Changed() <-chan struct{} { return nil }

// Start ends the lobby without waiting for more players. It is for the host.
func (m *Match) Start() error { return errors.ErrUnsupported }

// Pause pauses or resumes the match for everyone.
func (m *Match) Pause(paused bool) error { return errors.ErrUnsupported }

// SetSpeed sets the pace as a multiple of real time. It is for the host.
func (m *Match) SetSpeed(speed float64) error { return errors.ErrUnsupported }

// Kick puts out the peer with this [Peer.ID]. It is for the host.
func (m *Match) Kick(peer int) error { return errors.ErrUnsupported }

// Chat says a line to everyone.
func (m *Match) Chat(text string) error { return errors.ErrUnsupported }

// Fork lets a [Stranded] peer and those on its side go on as a match of their own.
func (m *Match) Fork() error { return errors.ErrUnsupported }

// Done returns a channel that is closed when the match has ended for this peer.
func (m *Match) Done() <-chan struct{} { return nil }

// Err returns why the match failed, or nil if it is running, has run to its end or was closed.
func (m *Match) Err() error { return nil }

// Close leaves the match, handing over if this peer is the host, and returns [Match.Err]. The game
// can still be read.
func (m *Match) Close() error { return nil }
