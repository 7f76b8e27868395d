package protocol

import (
	"cmp"
	"fmt"
	"time"

	"github.com/starstep-engine/starstep/lockstep"
)

const goodbyeWait = 2 * time.Second

// An exit is how far this peer is on its way out of the match, and why.
type exit struct {
	quitAt Time // when to stop waiting for a goodbye to be acknowledged; never, unless quitting
	ended  bool
	err    error
}

func (e *exit) quitting() bool { return e.quitAt != never }

// check returns [ErrEnded] once the peer takes no more requests.
func (e *exit) check() error {
	if e.ended || e.quitting() {
		return ErrEnded
	}
	return nil
}

// begin starts to quit, because of err if that is not nil. It returns false if that had begun already.
func (e *exit) begin(now Time, err error) bool {
	if e.err = cmp.Or(e.err, err); e.quitting() {
		return false
	}
	e.quitAt = now + goodbyeWait
	return true
}

// err returns the error with which a dismissed peer ends, if any.
func (d *dismissal) err() error {
	var err error
	switch d.cause {
	case resigned, farewell:
		return nil
	case refused:
		err = ErrRefused
	case dropped:
		err = ErrDropped
	case diverged:
		err = fmt.Errorf("%w: %w", ErrDropped, ErrDesync)
	case otherGame:
		err = lockstep.ErrOtherGame
	case otherRules:
		err = lockstep.ErrOtherRules
	case otherStepTime:
		err = lockstep.ErrOtherStepTime
	}
	return fmt.Errorf("%w: %s", err, d.reason)
}
