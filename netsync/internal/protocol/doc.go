// Package protocol is the match protocol as a pure state machine. It has no socket, clock,
// goroutine or file, so the same inputs always give the same match. docs/protocol.md describes it.
//
// A peer is a [Node] and a [Sim]. The node talks: it is given datagrams, links that come and go,
// and the time, and [Node.Poll] returns what to send, whom to dial and what to tell the player. The
// sim holds the game and does the slow work, one [Job] at a time, so that a long step or a large
// snapshot never makes a peer look dead. Neither is safe for concurrent use, but each can have a
// goroutine of its own.
//
// From the bottom up: a pipe makes datagrams reliable; messages travel in it; the host's turns form
// a history, from which every peer derives the same table of who is in; playback feeds the turns'
// steps to the sim; and a ledger compares two peers' hashes.
package protocol
