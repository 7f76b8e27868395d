// Package lockstep says what a game must be to run in lockstep: peers exchange only commands, each
// runs the same steps, and a hash of the whole state proves that they agree.
//
// To make a game, implement [Game] and name it with a [Definition]. Package netsync then plays it
// over the network, and package replays records and verifies it.
//
// To see what a game is told, read [Entry]. To end a match from inside the game, implement [Ender].
// To rehearse a desync, implement [DesyncPlanter]. To run at 30 or 60 steps a second, set
// [Definition.StepTime].
//
// The package has no sockets, clocks or files.
package lockstep
