// Package wording puts the protocol's events and desync reports into words for people.
package wording

import (
	"fmt"
	"strings"

	"github.com/starstep-engine/starstep/netsync/internal/protocol"
)

const maxDifference = 900 // bytes of one line in a report: a path and two values

// Event returns a sentence for a player, printable and on one line. It is empty for an event that
// is only for the driver.
func Event(e protocol.Event) string {
	switch e.Kind {
	case protocol.Joined:
		return e.Name + " joined."
	case protocol.Left:
		return e.Name + " left: " + e.Text + "."
	case protocol.Started:
		return "The match has started."
	case protocol.Chat:
		return e.Text
	case protocol.Paused:
		return e.Name + " paused the match."
	case protocol.Resumed:
		return e.Name + " resumed the match."
	case protocol.PauseSpent:
		return e.Name + " has no time for pauses left, so the match goes on."
	case protocol.PauseBudgetSet:
		return fmt.Sprintf("Each player may now pause for %v in all.", e.Budget)
	case protocol.SpeedSet:
		return fmt.Sprintf("The speed is now %g times real time.", float64(e.Speed)/protocol.NormalSpeed)
	case protocol.Lag:
		return e.Name + " cannot keep up."
	case protocol.HostLost:
		return loss(e)
	case protocol.HostFound:
		return "Connected to the host again."
	case protocol.NoQuorum:
		return "Too few of the match's players can be reached. Wait until most are back, restarted or not, or fork."
	case protocol.NewHost:
		return e.Name + " is the host now."
	case protocol.Forked:
		return fmt.Sprintf("This side goes on as a fork, match %016x.", e.Match)
	case protocol.Desync:
		return fmt.Sprintf("The peers' states differed at step %d.", e.Report.Step)
	case protocol.Healed:
		return fmt.Sprintf("Reloaded the others' state at step %d.", e.Step)
	case protocol.Rewound:
		return fmt.Sprintf("The match went on differently after step %d. Reloading.", e.Step)
	}
	return ""
}

func loss(e protocol.Event) string {
	switch e.Loss {
	case protocol.HostResigned:
		return "The host has stepped down."
	case protocol.SteppedDown:
		return "This peer is no longer the host: " + e.Text + "."
	}
	return "The host is not answering."
}

// Report returns a desync report as text to save.
func Report(r *protocol.Report) string {
	var b strings.Builder
	fmt.Fprintf(&b, "Desync in match %016x: the hashes first differed at step %d.\n\n", r.Match, r.Step)
	for _, side := range r.Sides {
		outcome := "outvoted"
		if !r.Decided {
			outcome = "no vote was held"
		} else if side.Hash == r.Hash {
			outcome = "stands"
		}
		fmt.Fprintf(&b, "  %016x  %s (%s)\n", side.Hash, side.Name, outcome)
	}
	if len(r.Findings) == 0 {
		b.WriteString("\nNo peer has compared the two states. Compare two peers' replays to find the fields.\n")
	}
	for _, f := range r.Findings {
		if len(f.Parts) > 0 {
			fmt.Fprintf(&b, "\nWhat differed on %s at step %d:\n  %s\n", f.Peer, f.Step, strings.Join(f.Parts, "\n  "))
		}
		fmt.Fprintf(&b, "\nFields at step %d (on %s != in the state that stands):\n", f.ComparedStep, f.Peer)
		for _, d := range f.Differences {
			fmt.Fprintf(&b, "  %s\n", protocol.Clean(d.String(), maxDifference))
		}
		if f.More {
			fmt.Fprintf(&b, "  and more; %s's report has both states\n", f.Peer)
		} else if len(f.Differences) == 0 {
			b.WriteString("  none: the states had become equal again, or a cached hash is stale\n")
		}
	}
	return b.String()
}
