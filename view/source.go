package view

import (
	"github.com/starstep-engine/starstep/galaxy"
)

// source is where a server's game comes from: a live match, or the playback of a replay.
type source interface {
	// read calls f between steps, unless there is no galaxy yet.
	read(f func(g *galaxy.Galaxy))

	// changed returns a channel that is closed when there is something new to show.
	changed() <-chan struct{}

	// report returns all that the galaxy itself cannot tell, with the news that a tab has not had.
	report(after told) report

	// control carries out a request that is about the match or the replay, and not the game.
	control(r request) error

	close()
}

// told is the numbers of the last event and the last notice that a tab has had.
type told struct{ event, notice int }
