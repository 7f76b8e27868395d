package netsync

import "errors"

// Errors of [Host], [Join] and [Solo]. A match of another game or rules gives
// [lockstep.ErrOtherGame] or [lockstep.ErrOtherRules].
var (
	ErrBadOptions    = errors.New("bad options")
	ErrBadInvite     = errors.New("bad invite")
	ErrUnreachable   = errors.New("could not reach the match")
	ErrOtherProtocol = errors.New("another version of the protocol")
	ErrRefused       = errors.New("refused by the host")
)

// Errors of [Match.Err].
var (
	ErrDropped = errors.New("dropped from the match") // kicked, or past a limit
	ErrDesync  = errors.New("a desync was not healed")
)

// Errors of a [Match]'s methods.
var (
	ErrNoSeat   = errors.New("this peer has no seat")
	ErrNotHost  = errors.New("only the host can do that")
	ErrTooLarge = errors.New("too large")
	ErrBacklog  = errors.New("too much is already waiting to be sent")
	ErrEnded    = errors.New("the match has ended")
)
