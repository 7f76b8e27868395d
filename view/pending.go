package view

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/starstep-engine/starstep/galaxy"
	"github.com/starstep-engine/starstep/lockstep"
	"github.com/starstep-engine/starstep/netsync"
)

// token is how the page shows an order while it is pending. The page makes it, and gets it back with each frame.
type token struct {
	place
	Text    string  `json:"text"`
	Kind    string  `json:"kind"`
	Planet  int     `json:"planet"` // of its place, or -1
	Shape   Shape   `json:"shape"`
	Preview float64 `json:"preview"`
	Turns   uint8   `json:"turns"`
}

// pendingOrder is one that has been sent, and of whose commands some have yet to run.
type pendingOrder struct {
	token
	commands [][]byte
	settings *galaxy.Settings // if it is the host's command that puts these in force
	secret   bool             // a reason could tell what fog hides

	ships  int
	reason error // of the first command that was refused
	trip   *galaxy.Travel
	setOut int // of the ships; those at the trip's end are only stopped
}

// ledger keeps a player's orders until their turns have said what became of them.
type ledger struct {
	mu     sync.Mutex
	orders []*pendingOrder // oldest first, which is the order in which they run
}

var errUnseen = errors.New("this peer never saw it run")

// send sends an order's commands. If the match takes only some, those are pending.
func (l *ledger) send(o pendingOrder, send func([]byte) error) (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	o.Text, o.Kind = clip(cmp.Or(o.Text, "order"), maxName), clip(o.Kind, maxName)
	for i, data := range o.commands {
		if err = send(data); err != nil {
			o.commands = o.commands[:i]
			break
		}
	}
	if len(o.commands) > 0 {
		l.orders = append(l.orders, &o)
	}
	return err
}

// settle takes the outcomes of a step, and returns the orders that they finish.
func (l *ledger) settle(outcomes []galaxy.Outcome, seat int) (finished []*pendingOrder) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, outcome := range outcomes {
		e := outcome.Entry
		i := slices.IndexFunc(l.orders, func(o *pendingOrder) bool {
			return (o.settings != nil) == (e.Kind == lockstep.HostCommand) && bytes.Equal(o.commands[0], e.Data)
		})
		if i < 0 || e.Kind == lockstep.Command && e.Seat != seat {
			continue
		}
		o := l.orders[i]
		if o.ships, o.commands = o.ships+outcome.Ships, o.commands[1:]; !o.secret {
			o.reason = cmp.Or(o.reason, outcome.Err)
		}
		if trip, ok := outcome.Command.(*galaxy.Travel); ok && outcome.Ships > 0 {
			o.trip, o.setOut = trip, o.setOut+outcome.Ships
		}
		if len(o.commands) == 0 {
			finished, l.orders = append(finished, o), slices.Delete(l.orders, i, i+1)
		}
	}
	return finished
}

// writeOff returns the orders that can no longer be seen to run: the match has ended, or has run them in steps that this peer
// skipped, or they were the host's and the host has changed.
func (l *ledger) writeOff(match *netsync.Match) (lost []*pendingOrder) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.orders) == 0 {
		return nil
	}
	if s := match.Status(); s.Waiting == 0 || s.Phase == netsync.Ended {
		lost, l.orders = l.orders, nil
	}
	for _, o := range lost {
		o.reason = cmp.Or(o.reason, errUnseen)
	}
	return lost
}

// pending returns the tokens of the orders, and the settings that they will leave, if they change any.
func (l *ledger) pending() (tokens []token, settings *galaxy.Settings) {
	l.mu.Lock()
	defer l.mu.Unlock()
	tokens = []token{}
	for _, o := range l.orders {
		tokens, settings = append(tokens, o.token), cmp.Or(o.settings, settings)
	}
	return tokens, settings
}

// verdicts words what became of orders, where the scene doesn't show it. Like sentences are counted together.
func verdicts(finished []*pendingOrder, planetName func(int) string) (all []notice) {
	counts := map[notice]int{}
	for _, o := range finished {
		n := notice{Planet: nowhere, Warning: o.reason != nil}
		switch {
		case o.reason != nil && o.ships > 0:
			n.Text = fmt.Sprintf("%s, for some of the ships: %v", o.Text, o.reason)
		case o.reason != nil:
			n.Text = fmt.Sprintf("%s: %v", o.Text, o.reason)
		case o.Kind == "travel" && o.trip != nil && o.trip.Queue:
			n.Text = fmt.Sprintf("%s will go on to %s", countShips(o.setOut), planetName(o.trip.To))
		case o.Kind == "travel" && o.trip != nil:
			n.Text = fmt.Sprintf("%s set out for %s", countShips(o.setOut), planetName(o.trip.To))
		case o.Kind == "act" && o.Planet == nowhere:
			n.Text = o.Text + ": ordered"
		default:
			continue
		}
		if counts[n]++; counts[n] == 1 {
			all = append(all, n)
		}
	}
	for i, n := range all {
		if counts[n] > 1 {
			n.Text = fmt.Sprint(counts[n], " × ", n.Text)
		}
		all[i].Text = sentence(errors.New(n.Text))
	}
	return all
}

func countShips(n int) string {
	if n == 1 {
		return "1 ship"
	}
	return fmt.Sprint(n, " ships")
}
