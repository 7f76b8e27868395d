// Package view shows a galaxy in a web browser. A [Server] on loopback serves a page that is
// embedded in the program. The page draws the game and sends commands, and does nothing else.
//
//   - To play a match, or to follow it as a spectator, call [Play].
//   - To watch a replay, call [Watch].
//   - For a start screen, on which a person chooses among those, call [ServeStart].
//   - To draw a game's own things and offer its own commands, fill in an [Extension]. The economy's is always added.
//
// The package uses only the public API of the others, so it is also a model for a renderer of
// your own.
//
// The page asks for each frame when it has drawn the last, and gets the newest state of the one
// planet that it shows. A slow tab thus skips steps, and never holds up the match.
package view
