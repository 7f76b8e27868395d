// Package netsync plays a [lockstep.Game]: alone, or as a match between peers over QUIC.
//
// To begin, call [Host], [Join] or [Solo]. Each returns a [Match], which steps the game on a
// goroutine of its own until the match ends or you call [Match.Close].
//
// In a frame loop, draw the game inside [Match.Read], give orders with [Match.Send], and show
// [Match.Status] and [Match.Events]. None of them waits for the network. To see every step, for
// sounds and effects, use [Match.Watch]. Without a frame loop, use [Match.Await] or [Match.Changed].
//
// To let others in, pass on [Status.Invite]. To run the table, use [Match.Start], [Match.Pause],
// [Match.SetSpeed], [Match.Kick] and [Match.Chat]. To keep a replay, set [Options.Record], and to
// continue from one, [HostOptions.Resume].
//
// For peers whose routers keep them apart, run [ListenRelay] on a machine with a public address.
//
// A match mends itself: a peer whose link drops dials again, another player takes over from a dead
// host, and a peer whose state has diverged saves a report and reloads. Each shows as an [Event].
package netsync
