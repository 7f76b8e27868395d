// Package botcmd lets another program play a seat, over JSON lines on its standard input and output.
// docs/bots.md states the protocol.
//
// An [Observer] writes what a seat may know. A [Player] runs the program: [Player.Turn] waits for its
// answers, and [Player.Follow] never does.
package botcmd

import "time"

// Protocol is the version of the protocol. New keys and new columns leave it as it is.
const Protocol = 1

// DefaultTimeout is how long a program may take over an answer, unless its user says otherwise.
const DefaultTimeout = 10 * time.Second

const (
	maxLineBytes    = 8 << 20 // leaves room for the largest order, written ship by ship
	maxJunkLines    = 100     // before one answer
	maxCommands     = 1024    // in one answer; this and the next are what a match lets wait for a turn
	maxCommandBytes = 256 << 10
	maxEvents       = 100_000 // between two observations
	maxComplaints   = 10      // that the user is shown for one program

	// Of a program's standard error.
	maxLogLine        = 4096
	logBurst          = 1000
	logLinesPerSecond = 100
)
