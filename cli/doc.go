// Package cli is the starstep command as a library. A game that extends the galaxy gets every
// subcommand (host, join, play, verify and the rest) for its own program by calling [Program.Main].
//
// Results go to standard output, progress and logs to standard error. The exit status is 0 for
// success, 1 for a check or a match that failed, and 2 for bad usage or input.
package cli
