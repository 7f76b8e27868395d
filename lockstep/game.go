package lockstep

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/starstep-engine/starstep/state"
)

// StepTime is the game time that one step covers, unless the game's [Definition] says otherwise.
const StepTime = 100 * time.Millisecond

// The limits of [Definition.StepTime].
const (
	MinStepTime = time.Second / 120
	MaxStepTime = time.Second
)

// MaxSeats is the most seats that a game can have.
const MaxSeats = 255

// Game is a deterministic simulation: from equal states, equal entries lead to equal states on
// every machine.
//
// Its Describe method lists all of its state. The hash, the snapshot and the desync report derive
// from that list. A snapshot is loaded into a game fresh from [Definition.New].
type Game interface {
	state.Describer

	// Seats returns how many players the game has room for, at most [MaxSeats]. It never changes.
	Seats() int

	// Step applies the entries in order and advances the game by its step time. Commands come from
	// other machines: one that makes no sense must be dropped, never cause a panic. Step must not
	// keep or change the entries.
	Step(entries []Entry)
}

// Ender is a [Game] that can come to an end by its own rules.
type Ender interface {
	// Over reports whether the game has ended. A match stops at the first step after which it has.
	Over() bool
}

// DesyncPlanter is a [Game] on which a desync can be rehearsed.
type DesyncPlanter interface {
	// PlantDesync makes one small change to the state, as a bug on one peer would.
	PlantDesync()
}

// Errors of [Definition.Open].
var (
	ErrOtherGame  = errors.New("another game")
	ErrOtherRules = errors.New("another version of the rules")

	ErrOtherStepTime = errors.New("another step time")
)

// Definition names a game and makes instances of it.
type Definition struct {
	// Name tells this game from other games and mods.
	Name string

	// Rules is the newest version of the rules, counted from 1. Older ones stay playable.
	Rules int

	// New returns the game before its first step. The setup comes from a file or another machine,
	// so New must check it.
	New func(rules int, setup []byte) (Game, error)

	// StepTime is the game time that one step covers under the newest rules, such as time.Second / 30.
	// It is from [MinStepTime] to [MaxStepTime], or 0 for [StepTime]. To change it, raise Rules: replays
	// and matches of older rules keep their own.
	StepTime time.Duration
}

// Identity is all that it takes to make the same game again. A replay begins with it, and a host
// sends it to those who join.
type Identity struct {
	Game  string // the [Definition]'s name
	Rules int    // the version of the rules that is played
	Setup []byte // the scenario as resolved

	StepTime time.Duration // of those rules; 0 is [StepTime]
}

// StepDuration returns the game time that one step covers, which is never 0.
func (id Identity) StepDuration() time.Duration { return cmp.Or(id.StepTime, StepTime) }

// CheckStepTime returns an error unless d is 0, or from [MinStepTime] to [MaxStepTime].
func CheckStepTime(d time.Duration) error {
	if d != 0 && (d < MinStepTime || d > MaxStepTime) {
		return fmt.Errorf("the step time is %v, and must be from %v to %v", d, MinStepTime, MaxStepTime)
	}
	return nil
}

// Identity returns the identity of a game with this setup under the newest rules.
func (d Definition) Identity(setup []byte) Identity {
	return Identity{Game: d.Name, Rules: d.Rules, Setup: setup, StepTime: d.StepTime}
}

// Open makes the game that id names. If this definition cannot, the error is [ErrOtherGame],
// [ErrOtherRules] or [ErrOtherStepTime], and names both sides.
func (d Definition) Open(id Identity) (Game, error) {
	if id.Game != d.Name {
		return nil, fmt.Errorf("%w: it is %q, and this program plays %q", ErrOtherGame, id.Game, d.Name)
	}
	if id.Rules < 1 || id.Rules > d.Rules {
		return nil, fmt.Errorf("%w: it has rules %d, and this program's newest are rules %d",
			ErrOtherRules, id.Rules, d.Rules)
	}
	if err := cmp.Or(CheckStepTime(d.StepTime), CheckStepTime(id.StepTime)); err != nil {
		return nil, err
	}
	if ours := cmp.Or(d.StepTime, StepTime); id.Rules == d.Rules && id.StepDuration() != ours {
		return nil, fmt.Errorf("%w: it has steps of %v, and this program steps of %v", ErrOtherStepTime, id.StepDuration(), ours)
	}
	game, err := d.New(id.Rules, id.Setup)
	if err != nil {
		return nil, err
	}
	if seats := game.Seats(); seats < 0 || seats > MaxSeats {
		return nil, fmt.Errorf("the game has %d seats, and the limit is %d", seats, MaxSeats)
	}
	return game, nil
}

// Restore is [Definition.Open], and then loads a snapshot from state.Save unless that is nil.
func (d Definition) Restore(id Identity, snapshot []byte) (Game, error) {
	game, err := d.Open(id)
	if err == nil && snapshot != nil {
		err = state.Load(game, snapshot)
	}
	if err != nil {
		return nil, err
	}
	return game, nil
}
