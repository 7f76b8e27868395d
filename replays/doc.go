// Package replays stores a match of any [lockstep.Game] in one file, which is also its saved game.
//
// To record a running match, use a [Recorder], which never makes it wait. To record as fast as the
// disk allows, use a [Writer].
//
// To read, call [Open]. [Replay.Info] and [Replay.Steps] need no game. To watch, seek or resume, use
// a [Player].
//
// To simulate a replay again and compare every hash, call [Verify]. To find where two replays part,
// call [Diff]. To drop or remake the snapshots that make seeking fast, call [Strip] or [Rebuild].
//
// The file's layout is in docs/replay-format.md.
package replays
