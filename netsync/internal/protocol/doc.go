// Package protocol is the match protocol as a pure state machine. It has no socket, clock,
// goroutine or file, so the same inputs always give the same match. docs/protocol.md describes it.
//
// A peer is a [Node] and a [Sim]. The node talks: it is given datagrams, links that come and go,
// and the time, and [Node.Poll] returns, as plain data, what to send, whom to dial and what has
// happened. The sim holds the game and does the slow work, one [Job] at a time, so that a long step
// or a large snapshot never makes a peer look dead. Neither is safe for concurrent use, but each can
// have a goroutine of its own.
//
// A node passes inputs to its parts and switches between its three roles. No part knows the node.
// Every message is first held to what its [sender] may say.
//
//   - Links: a [transport] holds the links, each a reliable [channel], and a [directory] the addresses.
//   - The replicated log: a [replica] holds the [turnLog], from which every peer derives the same
//     [table] of members, and the promises that this peer has made in elections.
//   - The game: [playback] turns the log into jobs, and a [fetch] gets a game from another peer. A large
//     one is a [download] of pieces, from those who keep a [share].
//   - Desyncs: a [hashChecker] compares two peers' hashes, the host's [dispute] counts the vote, and
//     [desyncs] applies the verdicts and keeps the reports.
//   - The roles: a [host] appends turns, with a [tracker] of its followers and a [pacer]; a [guest]
//     follows one; a [search] looks for one, and holds an [election] if there is none.
package protocol
