package netsync

import (
	"errors"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

// Errors of [Host], [Join] and [Solo]. A match of another game, rules or step time gives
// lockstep.ErrOtherGame, lockstep.ErrOtherRules or lockstep.ErrOtherStepTime.
var (
	ErrInvalid       = protocol.ErrInvalid // an option, or the argument of a method, makes no sense
	ErrBadInvite     = errors.New("bad invite")
	ErrUnreachable   = protocol.ErrUnreachable // the match, or for a host its relay
	ErrOtherProtocol = protocol.ErrOtherProtocol
	ErrRefused       = protocol.ErrRefused // the match is full, or the invite is not its own
)

// Errors of [Match.Err]. A peer that was kicked gets ErrDropped from [Join] too.
var (
	ErrDropped = protocol.ErrDropped // kicked, or past a limit
	ErrDesync  = protocol.ErrDesync  // the peers' states differed to the end, or kept on diverging
)

// Errors of a [Match]'s methods.
var (
	ErrNoSeat   = protocol.ErrNoSeat
	ErrNotHost  = protocol.ErrNotHost
	ErrTooLarge = protocol.ErrTooLarge // also of [Match.Err], past [Options.MaxSnapshot]
	ErrBacklog  = protocol.ErrBacklog  // too much is waiting to be sent; the command was not given
	ErrEnded    = protocol.ErrEnded

	ErrPauseBudget = protocol.ErrPauseBudget // this player has no time for pauses left
)

// relayError makes a failure to reach the relay an [ErrUnreachable], without that error's text,
// which speaks of a match.
type relayError struct{ error }

func (e relayError) Unwrap() []error { return []error{ErrUnreachable, e.error} }
